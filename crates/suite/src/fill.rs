//! Making the counts that tests lack.

use halfmove_perft::{Perft, PerftError};

use crate::batch::count_in_batches;
use crate::{Count, Progress, Test, estimate, verify};

/// About a day's work for a desktop computer.
const MAX_LEAVES: f64 = 1e15;

/// Why missing counts were not made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FillError {
    /// One count alone would take days.
    #[error(
        "depth {depth} of {fen} is too large to count: the limit is about {MAX_LEAVES:e} leaves"
    )]
    #[non_exhaustive]
    TooLarge {
        /// The position.
        fen: String,
        /// The depth that is missing.
        depth: u32,
    },
    /// The counter was stopped, or refused.
    #[error(transparent)]
    Perft(#[from] PerftError),
}

/// Counts every depth that a test skips, as EPD and games-core files need, and says how many there were.
pub fn fill_gaps(
    tests: &mut [Test],
    perft: &Perft,
    on_progress: impl FnMut(Progress) + Send,
) -> Result<usize, FillError> {
    let gaps: Vec<Vec<u32>> = tests.iter().map(Test::gaps).collect();
    let work = plan(tests, &gaps)?;
    // The recorded counts say which reading of a castling field the new ones must follow.
    for (test, gaps) in tests.iter_mut().zip(&gaps) {
        if !gaps.is_empty() && test.other_reading().is_some() {
            verify(std::slice::from_mut(test), perft, None, |_| {})?;
        }
    }
    carry_out(&work, tests, perft, on_progress)?;
    Ok(work.len())
}

/// A count to make, and its estimated size.
pub(crate) struct Job {
    test: usize,
    depth: u32,
    leaves: f64,
}

/// A job for each of the `depths` of each test.
pub(crate) fn plan(tests: &[Test], depths: &[Vec<u32>]) -> Result<Vec<Job>, FillError> {
    let mut work = Vec::new();
    for (index, (test, depths)) in tests.iter().zip(depths).enumerate() {
        for &depth in depths {
            // Shallow counts are over sooner than their estimates.
            let leaves = if depth < 4 { 0.0 } else { estimate::leaves(test.position(), depth) };
            if leaves > MAX_LEAVES {
                return Err(FillError::TooLarge { fen: test.fen().to_owned(), depth });
            }
            work.push(Job { test: index, depth, leaves: leaves + 1.0 });
        }
    }
    Ok(work)
}

pub(crate) fn carry_out(
    work: &[Job],
    tests: &mut [Test],
    perft: &Perft,
    mut on_progress: impl FnMut(Progress) + Send,
) -> Result<(), PerftError> {
    let positions: Vec<_> = tests.iter().map(|test| *test.position()).collect();
    let requests = work.iter().map(|job| (positions[job.test], job.depth));
    let total: f64 = work.iter().map(|job| job.leaves).sum();
    let mut fraction = 0.0;
    count_in_batches(perft, requests, |index, nodes| {
        let Job { test, depth, leaves } = work[index];
        let counts = &mut tests[test].counts;
        counts
            .insert(counts.partition_point(|count| count.depth < depth), Count::new(depth, nodes));
        fraction = f64::min(fraction + leaves / total, 1.0);
        on_progress(Progress { fraction, depth, failed: 0 });
    })
}
