//! What an engine with no perft shows of its moves: in a search, or by refusing one.

use std::collections::BTreeSet;
use std::time::Instant;

use halfmove_chess::UciMove;
use halfmove_uci::Error as ProcessError;

use super::dialect::Dialect;
use super::manners::Protocol;
use super::session::{Said, Session};
use crate::Question;

/// Scores this far from zero are mates, in xboard's output.
const XBOARD_MATE: u32 = 5_000;

/// What a search printed.
#[derive(Debug, Default)]
pub(super) struct Search {
    /// The first move of each principal variation.
    pub pv_moves: BTreeSet<String>,
    pub current_moves: BTreeSet<String>,
    /// The move that it chose, if that is a move at all.
    pub best: Option<String>,
    /// Whether any score was a mate; nothing if it gave no score.
    pub saw_mate: Option<bool>,
    /// It resigned or claimed a draw, which says nothing of its moves.
    pub gave_up: bool,
}

/// A session, and when the question that it is being asked runs out of time.
pub(super) struct Observer<'a> {
    pub dialect: &'a Dialect,
    pub session: &'a mut Session,
    pub deadline: Instant,
}

impl Observer<'_> {
    /// Loads the position, sends the lines of `go`, and reads up to the engine's move.
    pub fn search(&mut self, question: &Question, go: &str) -> Result<Search, ProcessError> {
        let mut lines = self.dialect.loading(question, &mut self.session.in_chess960);
        lines.extend(go.lines().map(str::to_owned));
        self.session.put(&lines)?;
        let is_uci = self.dialect.manners.protocol == Protocol::Uci;
        let (mut search, position) = (Search::default(), question.position());
        loop {
            let Said::Line(line) = self.session.next(self.deadline)? else { continue };
            let words: Vec<&str> = line.split_whitespace().collect();
            let after = |key| words.iter().skip_while(|word| **word != key).nth(1).copied();
            let mut note_score = |is_mate| search.saw_mate = search.saw_mate.max(Some(is_mate));
            match words[..] {
                ["info", "string", ..] => {}
                ["info", ..] => {
                    let is_huge = |cp: &str| {
                        cp.parse::<i64>().is_ok_and(|cp| cp.unsigned_abs() > XBOARD_MATE.into())
                    };
                    after("score").inspect(|kind| {
                        note_score(*kind == "mate" || after("cp").is_some_and(is_huge))
                    });
                    search.pv_moves.extend(after("pv").and_then(as_move));
                    search.current_moves.extend(after("currmove").and_then(as_move));
                }
                ["bestmove", ..] if is_uci => {
                    search.best = after("bestmove").and_then(as_move);
                    break;
                }
                _ if is_uci => {}
                ["move", text, ..] => {
                    let san = position.parse_san(text).ok().map(|mv| question.text(mv));
                    search.best = as_move(text).or(san);
                    break;
                }
                ["resign" | "1-0" | "0-1" | "1/2-1/2", ..] => {
                    search.gave_up = !line.to_lowercase().replace("material", "").contains("mate");
                    break;
                }
                [depth, score, _, _, ..] if depth.starts_with(|c: char| c.is_ascii_digit()) => {
                    let _ = score
                        .parse::<i32>()
                        .map(|score| note_score(score.unsigned_abs() > XBOARD_MATE));
                }
                _ => {}
            }
        }
        // Its searching thread may outlive its move, and drop what is sent meanwhile.
        self.session.settle(self.deadline)?;
        Ok(search)
    }

    /// Those of `moves` that the engine accepts in force mode; nothing if it refuses the position.
    ///
    /// Each that it accepts is taken back with `undo`, unless the position is loaded for each.
    pub fn accepted(
        &mut self,
        question: &Question,
        moves: &[String],
        loads_for_each: bool,
    ) -> Result<Option<BTreeSet<String>>, ProcessError> {
        let mut loading = self.dialect.loading(question, &mut self.session.in_chess960);
        if loads_for_each && !self.dialect.renews {
            loading.splice(..0, self.dialect.manners.new_game.iter().map(ToString::to_string));
        }
        let mut accepted = BTreeSet::new();
        for (index, text) in moves.iter().enumerate() {
            if (index == 0 || loads_for_each) && self.refuses(&loading)? {
                return Ok(None);
            }
            if !self.refuses(&[self.dialect.user_move(text)])? {
                accepted.insert(text.clone());
                if !loads_for_each {
                    self.refuses(&["undo".to_owned()])?;
                }
            } else if self.session.has_ended {
                // It exits on a refusal, so the rest are not known to be refused.
                accepted.extend(moves[index + 1..].iter().cloned());
                break;
            }
        }
        Ok(Some(accepted))
    }

    fn refuses(&mut self, lines: &[String]) -> Result<bool, ProcessError> {
        self.session.put(lines)?;
        self.session.nudge()?;
        let mut refuses = false;
        loop {
            match self.session.next(self.deadline) {
                Ok(Said::Line(line)) => {
                    let line = line.to_lowercase();
                    refuses |=
                        ["illegal", "invalid", "error"].iter().any(|word| line.contains(word));
                }
                Ok(Said::Ready) => return Ok(refuses),
                Err(ProcessError::Exited(_)) if refuses => return Ok(true),
                Err(error) => return Err(error),
            }
        }
    }
}

/// Engines with no move print `0000`, `(none)`, `a1a1` and the like.
fn as_move(text: &str) -> Option<String> {
    let mv: UciMove = text.to_lowercase().parse().ok()?;
    (mv.from != mv.to).then(|| mv.to_string())
}
