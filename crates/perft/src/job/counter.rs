//! Counting a job's units, a batch at a time.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use halfmove_chess::Position;

use crate::counter::check_depth;
use crate::key::Salts;
use crate::split::estimate;
use crate::sum::Sum;
use crate::{Options, Perft, PerftError};

/// Counts units on its threads, and keeps its table from one batch to the next. It needs no folder.
///
/// A [`Perft`] sizes its table for one count at a time. Units have much in common, so this table
/// grows with all that it has been given.
#[derive(Debug)]
pub struct Counter {
    perft: Perft,
    table_load: Mutex<f64>,
}

impl Counter {
    /// Reserves the table. Its memory is touched only as counts need it.
    pub fn new(options: Options) -> Result<Counter, PerftError> {
        Counter::with_salts(options, Salts::USUAL)
    }

    pub(super) fn with_salts(options: Options, salts: Salts) -> Result<Counter, PerftError> {
        let mut perft = Perft::new(options)?;
        perft.salts = salts;
        Ok(Counter { perft, table_load: Mutex::new(0.0) })
    }

    /// The count of each position to its depth, in the same order.
    pub fn count(&self, batch: &[(Position, u32)]) -> Result<Vec<u128>, PerftError> {
        let mut counts = vec![0; batch.len()];
        self.count_each(batch, |place, count| {
            counts[place] = count;
            ControlFlow::Continue(())
        })?;
        Ok(counts)
    }

    pub(super) fn count_each<T: Sum>(
        &self,
        batch: &[(Position, u32)],
        report: impl FnMut(usize, T) -> ControlFlow<()> + Send,
    ) -> Result<(), PerftError> {
        batch.iter().try_for_each(|&(_, depth)| check_depth(depth))?;
        let loads =
            batch.iter().map(|(position, depth)| estimate(position, depth.saturating_sub(2)));
        let table_load = {
            let mut so_far = self.table_load.lock().unwrap_or_else(PoisonError::into_inner);
            *so_far += loads.sum::<f64>();
            *so_far
        };
        // Each unit must end soon after it begins, or an interruption would lose them all.
        self.perft.run(batch, table_load, false, report)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_that_are_split_still_end_one_after_another() {
        let start = Position::start();
        let batch: Vec<_> =
            start.legal_moves().iter().map(|&mv| (start.play_unchecked(mv), 5)).collect();
        let options = Options { threads: 1, hash_mb: Some(8), ..Options::default() };
        let mut ended = Vec::new();
        let note = |place, _: u128| {
            ended.push(place);
            ControlFlow::Continue(())
        };
        Counter::new(options).unwrap().count_each(&batch, note).unwrap();
        assert_eq!(ended, Vec::from_iter(0..batch.len()));
    }
}
