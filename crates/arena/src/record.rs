//! A finished game.

use std::time::SystemTime;

use halfmove_chess::pgn::{GameResult, GameTree, NodeId};
use halfmove_chess::{CastlingMode, Color, Game};
use halfmove_uci::Score;

use crate::seat::Thought;
use crate::{Ending, Limits, Warning};

/// A finished game of a match.
#[derive(Clone, Debug)]
pub struct GameRecord {
    /// Its place in the schedule, from 1. Concurrent games may finish out of order.
    pub number: u32,
    /// White's name and Black's.
    pub names: [String; 2],
    /// The moves, with those of the opening.
    pub game: Game,
    /// Why it ended.
    pub ending: Ending,
    /// What the engines reported that was not so: the first of each kind for each side.
    pub warnings: Vec<Warning>,
    pub(crate) round: u32,
    pub(crate) first_side: Color,
    /// The name that a job has given it.
    pub(crate) id: Option<String>,
    pub(crate) mode: CastlingMode,
    pub(crate) limits: [Limits; 2],
    /// One for each move after the opening.
    pub(crate) thoughts: Vec<Thought>,
    pub(crate) started: SystemTime,
}

/// The tag by which a job knows its games in a file.
pub(crate) const ID_TAG: &str = "JobGame";

impl GameRecord {
    /// The number of its pair among those between these two engines, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The colour that the first engine had: of these two, the one that was entered earlier.
    pub fn first_engine_side(&self) -> Color {
        self.first_side
    }

    /// The result.
    pub fn result(&self) -> GameResult {
        GameResult::from_winner(self.ending.winner())
    }

    /// The game as PGN, with each move's score, depth and time as Cute Chess writes them.
    pub fn to_pgn(&self) -> GameTree {
        let mut tree = GameTree::from(&self.game);
        tree.set_castling_mode(self.mode);
        tree.set_result(self.result());
        self.write_tags(&mut tree);

        let book_plies = self.game.moves().len() - self.thoughts.len();
        let book = std::iter::repeat_n("book".to_owned(), book_plies);
        let nodes: Vec<NodeId> = tree.main_line().collect();
        for (node, comment) in nodes.into_iter().zip(book.chain(self.thoughts.iter().map(comment)))
        {
            tree[node].comments.push(comment);
        }
        let end = tree.end();
        match tree[end].comments.last_mut() {
            Some(last) => *last += &format!(", {}", self.ending),
            None => tree[end].comments.push(self.ending.to_string()),
        }
        tree
    }

    fn write_tags(&self, tree: &mut GameTree) {
        let started = humantime::format_rfc3339_seconds(self.started).to_string();
        let tags = &mut tree.tags;
        tags.set("Event", "Engine match");
        tags.set("Date", started[.."2000-01-01".len()].replace('-', "."));
        tags.set("Round", self.round());
        tags.set("White", &self.names[0]);
        tags.set("Black", &self.names[1]);
        tags.set("GameStartTime", started);
        let [white, black] = self
            .limits
            .map(|limits| limits.clock.map_or("-".to_owned(), |clock| clock.to_string()));
        if white == black {
            tags.set("TimeControl", white);
        } else {
            tags.set("WhiteTimeControl", white);
            tags.set("BlackTimeControl", black);
        }
        tags.set("PlyCount", self.game.moves().len());
        tags.set("Termination", self.ending.termination());
        if let Some(id) = &self.id {
            tags.set(ID_TAG, id);
        }
    }
}

/// As in `+0.35/12 0.104s`, for the side that moved. A mate's distance is in plies.
fn comment(thought: &Thought) -> String {
    let time = format!("{:.3}s", thought.time.as_secs_f64());
    let score = match thought.score {
        Some(Score::Centipawns(centipawns)) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        Some(Score::Mate(moves @ 1..)) => format!("+M{}", 2 * i64::from(moves) - 1),
        Some(Score::Mate(moves)) => format!("-M{}", -2 * i64::from(moves)),
        None => return time,
    };
    format!("{score}/{} {time}", thought.depth.unwrap_or(0))
}
