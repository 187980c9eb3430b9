//! A report joined to its tests.

use crate::{Count, Outcome, Report, Test};

const EXCUSE: &str = "wrong, but no game reaches the position";

impl Report {
    /// Each count that failed. `tests` are those that were verified, in their order.
    pub fn failures<'a>(
        &'a self,
        tests: impl IntoIterator<Item = &'a Test>,
    ) -> impl Iterator<Item = (&'a Test, &'a Count, &'a Outcome)> {
        let counts = tests.into_iter().zip(&self.outcomes).flat_map(|(test, outcomes)| {
            test.counts.iter().zip(outcomes).map(move |(count, outcome)| (test, count, outcome))
        });
        counts.filter(|(_, _, outcome)| outcome.is_failure())
    }

    /// Turns the failures in positions that no game reaches into skipped counts, since an engine
    /// need not play those. Returns for each test whether it was excused.
    #[doc(hidden)]
    pub fn excuse_unreachable<'a>(
        &mut self,
        tests: impl IntoIterator<Item = &'a Test>,
    ) -> Vec<bool> {
        let excuse = |(test, outcomes): (&Test, &mut Vec<Outcome>)| {
            let is_excused =
                outcomes.iter().any(Outcome::is_failure) && !test.position().oddities().is_empty();
            for outcome in outcomes.iter_mut().filter(|it| is_excused && it.is_failure()) {
                *outcome = Outcome::Skipped(EXCUSE.to_owned());
            }
            is_excused
        };
        tests.into_iter().zip(&mut self.outcomes).map(excuse).collect()
    }

    /// Why the first skipped count was skipped.
    #[doc(hidden)]
    pub fn first_skip(&self) -> Option<&str> {
        self.outcomes.iter().flatten().find_map(|outcome| match outcome {
            Outcome::Skipped(reason) => Some(reason.as_str()),
            _ => None,
        })
    }
}
