//! Four lanes.

use super::{Simd, sealed};
use crate::lanes::{Block, NeuronVector, Vector};

/// x86-64-v3, which is AVX2 with BMI2 and POPCNT: Intel since Haswell and AMD since Excavator.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(fearless_simd::Avx2);

impl Avx2 {
    pub(crate) fn detect() -> Option<Avx2> {
        fearless_simd::Level::new().as_avx2().map(Avx2)
    }
}

impl sealed::Sealed for Avx2 {}

impl Simd for Avx2 {
    type Lanes = Vector<fearless_simd::Avx2>;
    type Neurons = NeuronVector<fearless_simd::Avx2>;

    #[inline(always)]
    fn load(self, words: &[u64]) -> Self::Lanes {
        Vector::load(self.0, words)
    }

    #[inline(always)]
    fn neurons(self, block: &Block) -> Self::Neurons {
        NeuronVector::load(self.0, block)
    }

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        // The vector operations are inlined only where all of their features are on.
        #[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,lzcnt,movbe,popcnt,xsave")]
        #[inline(never)]
        fn with_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: the token in `self` exists only once each of these features has been found.
        unsafe { with_features(body) }
    }
}
