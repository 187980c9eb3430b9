//! Ending games early. Both engines must agree, so neither can gain by lying about its score.

use std::fmt;
use std::sync::Arc;

use halfmove_chess::{Color, Position};
use halfmove_uci::Score;

use crate::Ending;

/// When to stop a game before the rules do. The default never does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adjudication {
    /// When a game is won.
    pub resign: Option<ResignRule>,
    /// When a game is drawn.
    pub draw: Option<DrawRule>,
    /// Draws a game once each engine has made this many moves.
    pub max_moves: Option<u32>,
}

/// A win once both engines have seen a large lead for long enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ResignRule {
    /// The least lead, in centipawns.
    pub score: u32,
    /// How many moves in a row each engine must report it.
    pub moves: u32,
}

impl ResignRule {
    /// A lead of `score` centipawns for `moves` moves.
    pub fn new(score: u32, moves: u32) -> ResignRule {
        ResignRule { score, moves }
    }
}

/// A draw once both engines have seen a level game for long enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawRule {
    /// The greatest lead, in centipawns.
    pub score: u32,
    /// How many moves in a row each engine must report it, with no capture or pawn move.
    pub moves: u32,
    /// The first move number at which the rule applies.
    pub from_move: u32,
}

impl DrawRule {
    /// No lead over `score` centipawns for `moves` moves, from move `from_move`.
    pub fn new(score: u32, moves: u32, from_move: u32) -> DrawRule {
        DrawRule { score, moves, from_move }
    }
}

/// Endgame tablebases, which end a game as soon as they know its result.
#[derive(Clone)]
pub struct Oracle {
    pub(crate) description: String,
    probe: Arc<Probe>,
}

type Probe = dyn Fn(&Position) -> Option<Option<Color>> + Send + Sync;

impl Oracle {
    /// `probe` gives the winner with best play, `Some(None)` for a draw, and `None` if it cannot
    /// tell. A [`Job`](crate::Job) goes on only with an oracle of the same `description`.
    pub fn new(
        description: impl Into<String>,
        probe: impl Fn(&Position) -> Option<Option<Color>> + Send + Sync + 'static,
    ) -> Oracle {
        Oracle { description: description.into(), probe: Arc::new(probe) }
    }

    pub(crate) fn judge(&self, position: &Position) -> Option<Ending> {
        (self.probe)(position).map(Ending::Tablebase)
    }
}

impl fmt::Debug for Oracle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Oracle").field(&self.description).finish()
    }
}

/// Follows the scores of one game.
#[derive(Debug, Default)]
pub(crate) struct Adjudicator {
    rules: Adjudication,
    plies: u32,
    level_plies: u32,
    /// For each colour, the plies in a row on which it was thought to be winning.
    winning_plies: [u32; 2],
}

impl Adjudicator {
    pub fn new(rules: Adjudication) -> Adjudicator {
        Adjudicator { rules, ..Adjudicator::default() }
    }

    /// Takes the position after a move, and the score that its mover reported.
    pub fn judge(&mut self, position: &Position, score: Option<Score>) -> Option<Ending> {
        let mover = !position.turn();
        let lead = score.map(|score| match score {
            Score::Centipawns(centipawns) => i64::from(centipawns),
            Score::Mate(1..) => i64::MAX,
            Score::Mate(_) => -i64::MAX,
        });
        let extend = |run: &mut u32, holds: bool, moves: u32| {
            *run = if holds { *run + 1 } else { 0 };
            *run / 2 >= moves.max(1)
        };
        if let Some(rule) = self.rules.resign {
            for side in Color::ALL {
                let lead = lead.map(|lead| if side == mover { lead } else { -lead });
                let winning = lead.is_some_and(|lead| lead >= rule.score.max(1).into());
                if extend(&mut self.winning_plies[side.index()], winning, rule.moves) {
                    return Some(Ending::AdjudicatedWin(side));
                }
            }
        }
        if let Some(rule) = self.rules.draw {
            let level = lead.is_some_and(|lead| lead.abs() <= rule.score.into());
            if extend(&mut self.level_plies, level && position.halfmove_clock() > 0, rule.moves)
                && position.fullmove_number() >= rule.from_move
            {
                return Some(Ending::AdjudicatedDraw);
            }
        }
        self.plies += 1;
        self.rules.max_moves.is_some_and(|max| self.plies / 2 >= max).then_some(Ending::TooLong)
    }
}
