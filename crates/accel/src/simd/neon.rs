//! Two lanes.

use super::{Simd, sealed};
use crate::lanes::{Block, NeuronVector, Vector};

/// The vectors of every 64-bit Arm.
#[derive(Clone, Copy, Debug)]
pub struct Neon(fearless_simd::Neon);

impl Neon {
    pub(crate) fn detect() -> Option<Neon> {
        fearless_simd::Level::new().as_neon().map(Neon)
    }
}

impl sealed::Sealed for Neon {}

impl Simd for Neon {
    type Lanes = Vector<fearless_simd::Neon>;
    type Neurons = NeuronVector<fearless_simd::Neon>;

    #[inline(always)]
    fn load(self, words: &[u64]) -> Self::Lanes {
        Vector::load(self.0, words)
    }

    #[inline(always)]
    fn neurons(self, block: &Block) -> Self::Neurons {
        NeuronVector::load(self.0, block)
    }

    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}
