//! What a counter may use.

use std::num::NonZeroUsize;
use std::sync::{Arc, atomic::AtomicBool};

use halfmove_accel::Cpu;

/// What a [`Perft`](crate::Perft) may use. Start from the default and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How many threads count. The default is one for each core. Fewer are started if the system
    /// has no room for them.
    pub threads: usize,
    /// The table's size in MB. Zero merges no transpositions; `None`, the default, picks a size
    /// that suits the work and the machine.
    pub hash_mb: Option<usize>,
    /// The code path. The default is the fastest.
    pub cpu: Cpu,
    /// While this is set, counts end with [`PerftError::Stopped`](crate::PerftError::Stopped).
    pub stop: Arc<AtomicBool>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            threads: std::thread::available_parallelism()
                .map_or(1, NonZeroUsize::get)
                .min(crate::MAX_THREADS),
            hash_mb: None,
            cpu: Cpu::detect(),
            stop: Arc::default(),
        }
    }
}

/// The most that a table of unstated size may grow to: 1 GB, or half the free memory if that is less.
pub(crate) fn default_hash_mb() -> usize {
    const CEILING_MB: usize = 1024;
    halfmove_accel::available_megabytes().map_or(CEILING_MB, |free| CEILING_MB.min(free / 2))
}
