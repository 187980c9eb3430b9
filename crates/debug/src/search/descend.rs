//! From a wrong count to the position in which it arises.

use halfmove_chess::Move;

use super::examiner::Examiner;
use crate::symptom::{Miscount, Specimen, Truth};
use crate::{Error, Question};

/// How many miscounted moves must come out right when asked about before the parent is blamed.
const WITNESSES: usize = 4;

impl Examiner<'_> {
    /// Ends at a wrong move list, or at a count that is wrong although those below it are right.
    pub fn descend(&mut self, specimen: Specimen) -> Result<Specimen, Error> {
        let line = &specimen.question;
        // The moves that lead here may have gone wrong well before their end.
        for plies in 0..line.moves.len() {
            let earlier = Question { moves: line.moves[..plies].to_vec(), ..line.at_depth(1) };
            if let Some(found) = self.check(&earlier)? {
                return Ok(found);
            }
        }
        let is_fixed = self.abilities.fixed_depth.is_some();
        if is_fixed && !self.abilities.lists_moves {
            return Ok(specimen);
        }
        let mut lowest = specimen.clone();
        for _ in 1..specimen.question.depth + u32::from(is_fixed) {
            match if lowest.question.depth > 1 { self.step_down(&lowest)? } else { None } {
                Some(deeper) => lowest = deeper,
                None => break,
            }
        }
        // At a fixed depth each step also looks further, so only a wrong list is an arrival.
        Ok(if is_fixed && lowest.question.depth > 1 { specimen } else { lowest })
    }

    fn step_down(&mut self, specimen: &Specimen) -> Result<Option<Specimen>, Error> {
        let question = &specimen.question;
        if let Some(found) = self.check(&question.at_depth(1))? {
            return Ok(Some(found));
        }
        for mv in self.suspects(specimen)? {
            if let Some(found) = self.check(&question.below(mv))? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The moves below which to look, those with the smallest trees first.
    fn suspects(&self, specimen: &Specimen) -> Result<Vec<Move>, Error> {
        let symptom = &specimen.symptom;
        let is_itemised = self.abilities.lists_moves && symptom.breakdown.is_none();
        let mut moves = if is_itemised {
            // At a fixed depth, the nearer the fault, the greater its share of the count.
            let order = |it: &Miscount| match self.abilities.fixed_depth {
                Some(_) => it.expected.saturating_mul(100) / it.expected.abs_diff(it.got).max(1),
                None => it.expected,
            };
            symptom.miscounts.iter().map(|miscount| (miscount.mv, order(miscount))).collect()
        } else {
            Truth::of(&specimen.question)?.divide
        };
        moves.sort_by_key(|&(_, nodes)| nodes);
        moves.truncate(if is_itemised { WITNESSES } else { usize::MAX });
        Ok(moves.into_iter().map(|(mv, _)| mv).collect())
    }
}
