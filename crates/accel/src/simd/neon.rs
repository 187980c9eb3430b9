//! Two lanes.

use super::{Simd, sealed};
use crate::lanes::Vector;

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

    #[inline(always)]
    fn load(self, words: &[u64]) -> Self::Lanes {
        Vector::load(self.0, words)
    }

    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}
