//! Taking away pieces, moves and rights for as long as the fault stays.

use std::time::Instant;

use halfmove_chess::Bitboard;

use super::examiner::Examiner;
use crate::naming::judge;
use crate::symptom::{Specimen, Symptom, WrongMove};
use crate::{BreakdownKind, Error, Question};

/// Removing a piece frees others, so a smaller position may have this much larger a tree.
const GROWTH: u128 = 4;
const SMALL_TREE: u128 = 50_000;

/// What must stay wrong.
///
/// For a move it is only the move, not the reason: if it stays missing without the check or the
/// pin that it was found in, then these were not the rule it breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Move(WrongMove),
    /// A total at depth 1 that errs in this direction.
    Surplus(i128),
    Count,
    Breakdown(BreakdownKind),
}

impl Goal {
    /// One goal for each rule that the specimen seems to break; at least one.
    pub fn all_of(specimen: &Specimen) -> Vec<Goal> {
        let Specimen { question, symptom } = specimen;
        if let Some(breakdown) = &symptom.breakdown {
            return vec![Goal::Breakdown(breakdown.kind)];
        } else if question.depth > 1 || symptom.refused {
            return vec![Goal::Count];
        } else if symptom.wrong_moves.is_empty() {
            return vec![Goal::Surplus(symptom.surplus().signum())];
        }
        let position = question.position();
        let mut moves = symptom.wrong_moves.clone();
        moves.sort_by_cached_key(|wrong| judge(&position, wrong).rule);
        moves.dedup_by_key(|wrong| judge(&position, wrong).rule);
        moves.into_iter().map(Goal::Move).collect()
    }

    pub fn first_of(specimen: &Specimen) -> Goal {
        Goal::all_of(specimen).swap_remove(0)
    }

    pub fn is_met_by(&self, symptom: &Symptom) -> bool {
        match (self, &symptom.breakdown) {
            (Goal::Breakdown(kind), Some(breakdown)) => *kind == breakdown.kind,
            (Goal::Breakdown(_), None) | (_, Some(_)) => false,
            (Goal::Move(wrong), None) => symptom.wrong_moves.contains(wrong),
            (Goal::Surplus(sign), None) => symptom.surplus().signum() == *sign,
            (Goal::Count, None) => true,
        }
    }
}

struct Shrinker<'a, 'b> {
    examiner: &'a mut Examiner<'b>,
    best: Specimen,
    goal: &'a Goal,
    largest_tree: u128,
    deadline: Instant,
}

impl Examiner<'_> {
    /// Past the deadline, the smallest specimen so far is returned.
    pub fn shrink(
        &mut self,
        specimen: Specimen,
        goal: &Goal,
        deadline: Instant,
    ) -> Result<Specimen, Error> {
        let largest_tree = (GROWTH * specimen.symptom.expected).max(SMALL_TREE);
        let mut shrinker =
            Shrinker { examiner: self, best: specimen, goal, largest_tree, deadline };
        while shrinker.simplify()? | shrinker.remove_pieces()? {}
        Ok(shrinker.best)
    }
}

impl Shrinker<'_, '_> {
    fn simplify(&mut self) -> Result<bool, Error> {
        let mut has_shrunk = false;
        'again: loop {
            for question in self.best.question.simpler() {
                if self.adopts(&question)? {
                    has_shrunk = true;
                    continue 'again;
                }
            }
            return Ok(has_shrunk);
        }
    }

    fn remove_pieces(&mut self) -> Result<bool, Error> {
        let mut tried: Vec<Bitboard> = Vec::new();
        let mut has_shrunk = false;
        for group in self.best.question.removals() {
            let group = group & self.best.question.start.occupied();
            if !tried.contains(&group) {
                tried.push(group);
                if let Some(question) = self.best.question.without_pieces(group) {
                    has_shrunk |= self.adopts(&question)?;
                }
            }
        }
        Ok(has_shrunk)
    }

    fn adopts(&mut self, question: &Question) -> Result<bool, Error> {
        // Resetting the counters is never skipped: a finding that keeps them is said to need them.
        let counters = |it: &Question| (it.start.halfmove_clock(), it.start.fullmove_number());
        let resets_counters =
            counters(question) == (0, 1) && counters(&self.best.question) != (0, 1);
        let is_fixed = self.examiner.abilities.fixed_depth.is_some();
        if Instant::now() > self.deadline && !resets_counters
            || is_fixed && question.depth != self.best.question.depth
            || halfmove_perft::count(&question.position(), question.depth)? > self.largest_tree
        {
            return Ok(false);
        }
        let found = self.examiner.check(question)?;
        let found = found.filter(|found| self.goal.is_met_by(&found.symptom));
        Ok(found.map(|found| self.best = found).is_some())
    }
}
