//! Counts the leaves of the legal move tree, for standard chess and Chess960.
//!
//! ```
//! use halfmove_chess::Position;
//!
//! assert_eq!(halfmove_perft::count(&Position::start(), 5)?, 4_865_609);
//! # Ok::<(), halfmove_perft::PerftError>(())
//! ```
//!
//! [`Perft`] adds threads, a shared table, counts by move and statistics. The code path is chosen at
//! run time, so no build flags are needed. A [`job`] is a long count that survives interruption.

#![forbid(unsafe_code)]

mod batch;
mod board;
mod castling;
mod children;
mod counter;
mod geometry;
pub mod job;
mod key;
mod moves;
mod options;
mod pawn_steps;
mod pool;
mod recount;
mod scalar;
mod setwise;
mod split;
mod stats;
mod sum;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod two_ply;

use std::sync::atomic::AtomicBool;

use halfmove_chess::Position;

pub use counter::Perft;
pub use halfmove_accel::{AllocationError, Cpu, CpuError};
pub use options::Options;
pub use stats::Stats;

/// The deepest count that is accepted. Only nearly forced positions can be counted so deep.
pub const MAX_DEPTH: u32 = 100;
/// The most threads that are accepted.
pub const MAX_THREADS: usize = 1024;

/// Why there is no count.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PerftError {
    /// The depth is over [`MAX_DEPTH`].
    #[error("depth {0} is over the limit of {MAX_DEPTH}")]
    TooDeep(u32),
    /// The number of threads is zero, or over [`MAX_THREADS`].
    #[error("expected 1 to {MAX_THREADS} threads, not {0}")]
    Threads(usize),
    /// The count does not fit 128 bits.
    #[error("the count is 2^128 or more, which is over the limit")]
    Overflow,
    /// The table could not be reserved.
    #[error(transparent)]
    Allocation(#[from] AllocationError),
    /// The caller stopped the count.
    #[error("the count was stopped")]
    Stopped,
}

/// The number of move sequences of exactly `depth` plies, counted on this thread with no table.
pub fn count(position: &Position, depth: u32) -> Result<u128, PerftError> {
    counter::check_depth(depth)?;
    let never = AtomicBool::new(false);
    tree::Walker::new(None, key::Salts::USUAL, [&never; 2]).count(
        Cpu::detect(),
        board::Board::new(position),
        depth,
    )
}
