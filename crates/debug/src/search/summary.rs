//! What a report amounts to.

use super::Report;

/// Why a search checked nothing.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unchecked {
    /// Every case needs Chess960, which the generator does not play.
    Chess960,
    /// The generator showed nothing of the positions that it was asked about.
    NothingShown,
    /// The time ran out before the first question.
    NoTime,
}

impl Report {
    /// How many positions were looked at.
    pub fn positions(&self) -> usize {
        self.spare_cases + self.depths.iter().filter(|&&depth| depth > Some(0)).count()
    }

    /// Why the lack of faults means nothing, if it does not.
    #[doc(hidden)]
    pub fn unchecked(&self) -> Option<Unchecked> {
        if self.depths.iter().all(Option::is_none) {
            Some(Unchecked::Chess960)
        } else if self.interrupted || self.progress.questions > 0 {
            None
        } else if self.progress.passed_over > 0 {
            Some(Unchecked::NothingShown)
        } else {
            Some(Unchecked::NoTime)
        }
    }
}
