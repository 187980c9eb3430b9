//! The searches behind the judgement of one move.

use halfmove_chess::{Game, Move, Position};
use halfmove_engine::{Analyst, AnalystError, Control, Limits, Score};

use super::{Judgement, ReviewedMove, conventional, for_side};

/// How much of a line is kept: its far end is the least reliable part.
const LINE_PLIES: usize = 6;
/// A line goes on this far rather than end amid an exchange.
pub(super) const MAX_LINE_PLIES: usize = 12;

/// White's score in a position, and the best line from it.
pub(super) struct Finding {
    pub score: Score,
    pub line: Vec<Move>,
}

/// Each method gives `None` once `control` is stopped.
pub(super) struct Examiner<'a> {
    pub engine: &'a mut dyn Analyst,
    pub limits: &'a Limits,
    pub control: &'a Control,
}

impl Examiner<'_> {
    pub fn last_position(&mut self, game: &Game) -> Result<Option<Finding>, AnalystError> {
        if game.outcome_with_claims().is_some_and(|outcome| outcome.winner().is_none()) {
            return Ok(Some(Finding { score: Score::Centipawns(0), line: Vec::new() }));
        }
        self.position(game, None)
    }

    /// `otherwise` stands in for a score that the engine does not give.
    pub fn position(
        &mut self,
        game: &Game,
        otherwise: Option<Score>,
    ) -> Result<Option<Finding>, AnalystError> {
        let (score, line) = self.search(game, None)?;
        if self.control.is_stopped() {
            return Ok(None);
        }
        let score = score.or(otherwise).ok_or_else(|| {
            AnalystError::new(format_args!("the engine gave no score for {}", game.position()))
        })?;
        Ok(Some(Finding { score, line: shortened(game.position(), line) }))
    }

    /// Judges the move that is `played` at the end of `game`, given where it leads.
    pub fn review(
        &mut self,
        game: &Game,
        played: Move,
        after: Finding,
    ) -> Result<Option<ReviewedMove>, AnalystError> {
        let position = *game.position();
        // Some engines play an only move with no search.
        let forced = (position.count_legal_moves() == 1).then_some(after.score);
        let Some(best) = self.position(game, forced)? else { return Ok(None) };
        let side = position.turn();
        let judge = |score| Judgement::of(for_side(best.score, side), for_side(score, side));
        let mut judgement = judge(after.score).filter(|_| best.line.first() != Some(&played));
        // Blame needs a second look, from the same position as the better move's. Not every
        // engine heeds `searchmoves`.
        if judgement.is_some()
            && let (Some(again), line) = self.search(game, Some(played))?
            && line.first() == Some(&played)
        {
            judgement = judgement.filter(|_| judge(again).is_some());
        }
        Ok((!self.control.is_stopped()).then(|| ReviewedMove {
            position,
            played,
            before: best.score,
            after: after.score,
            best_line: best.line,
            judgement,
            refutation: if judgement.is_some() { after.line } else { Vec::new() },
        }))
    }

    fn search(
        &mut self,
        game: &Game,
        only: Option<Move>,
    ) -> Result<(Option<Score>, Vec<Move>), AnalystError> {
        let mut limits = self.limits.clone();
        limits.searchmoves = only.into_iter().collect();
        let line = self.engine.analyse(game, &limits, self.control, &mut |_| {})?.best().clone();
        let score = if self.engine.is_halfmove() { conventional(line.score) } else { line.score };
        Ok((line.is_scored().then(|| for_side(score, game.position().turn())), line.moves))
    }
}

fn shortened(start: &Position, line: Vec<Move>) -> Vec<Move> {
    let (mut position, mut kept) = (*start, Vec::new());
    for mv in line.into_iter().take(MAX_LINE_PLIES) {
        let is_quiet = position.captured_by(mv).is_none() && !position.is_check();
        match position.try_play(mv) {
            Ok(next) if kept.len() < LINE_PLIES || !is_quiet || next.is_checkmate() => {
                position = next
            }
            _ => break,
        }
        kept.push(mv);
    }
    kept
}
