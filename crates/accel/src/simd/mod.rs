//! Tokens that prove an instruction set is present, and the way into code compiled for it.

mod arrays;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod baseline;
#[cfg(target_arch = "aarch64")]
mod neon;

pub use arrays::Arrays;
#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;
#[cfg(target_arch = "x86_64")]
pub use avx512::Avx512;
pub use baseline::Baseline;
#[cfg(target_arch = "aarch64")]
pub use neon::Neon;

use crate::{Block, Lanes, Neurons};

mod sealed {
    pub trait Sealed {}
}

/// Proof that the processor has some instruction set.
///
/// Only code inlined into [`Simd::enter`] is compiled for that set. A helper or closure left out of
/// line silently gets the baseline, without even POPCNT, so mark hot ones `#[inline(always)]`.
///
/// It is sealed, so that instruction sets can be added.
pub trait Simd: sealed::Sealed + Copy + Send + Sync + 'static {
    /// Its vector of words.
    type Lanes: Lanes;
    /// Its vector of neurons.
    type Neurons: Neurons;

    /// Whether work in lanes is faster here than scalar work.
    const HAS_VECTORS: bool = true;

    /// A vector of the first of `words`.
    fn load(self, words: &[u64]) -> Self::Lanes;

    /// A vector of the block's numbers.
    fn neurons(self, block: &Block) -> Self::Neurons;

    /// Calls `body` in a function of its own that is compiled for this instruction set. This is how
    /// hot code recurses, or keeps a rare branch out of line.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;
}

/// Work that [`Cpu::run`](crate::Cpu::run) compiles once for each path.
pub trait Kernel {
    /// What the work returns.
    type Output;

    /// Does the work. Implementations are `#[inline(always)]`.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}
