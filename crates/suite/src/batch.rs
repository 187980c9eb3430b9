//! Making any number of counts in little memory.

use std::ops::ControlFlow;

use halfmove_chess::Position;
use halfmove_perft::{Perft, PerftError};

/// A count that waits for a thread takes about 600 bytes.
const BATCH: usize = 1 << 16;

/// As [`Perft::count_each`].
pub(crate) fn count_in_batches(
    perft: &Perft,
    mut requests: impl ExactSizeIterator<Item = (Position, u32)>,
    mut report: impl FnMut(usize, u128) + Send,
) -> Result<(), PerftError> {
    (0..requests.len()).step_by(BATCH).try_for_each(|first| {
        let batch: Vec<_> = requests.by_ref().take(BATCH).collect();
        perft.count_each(&batch, |index, nodes| {
            report(first + index, nodes);
            ControlFlow::Continue(())
        })
    })
}
