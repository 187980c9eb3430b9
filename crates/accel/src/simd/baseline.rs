//! The portable path.

use super::{Arrays, Simd, sealed};
use crate::lanes::{Array, Block};

/// What every processor of the target has.
#[derive(Clone, Copy, Debug)]
pub struct Baseline;

impl sealed::Sealed for Baseline {}

impl Simd for Baseline {
    type Lanes = Array<2>;
    type Neurons = Block;

    const HAS_VECTORS: bool = false;

    #[inline(always)]
    fn load(self, words: &[u64]) -> Array<2> {
        Arrays.load(words)
    }

    #[inline(always)]
    fn neurons(self, block: &Block) -> Block {
        *block
    }

    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}
