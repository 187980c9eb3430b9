//! No instruction set at all, for tests.

use super::{Simd, sealed};
use crate::lanes::{Array, Block};

/// Runs a kernel on plain arrays of `N` lanes.
#[derive(Clone, Copy, Debug)]
pub struct Arrays<const N: usize>;

impl<const N: usize> sealed::Sealed for Arrays<N> {}

impl<const N: usize> Simd for Arrays<N> {
    type Lanes = Array<N>;
    type Neurons = Block;

    fn load(self, words: &[u64]) -> Array<N> {
        Array(std::array::from_fn(|lane| words[lane]))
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
