//! Eight lanes, with a population count of their own.

use super::{Simd, sealed};
use crate::lanes::{Block, NeuronVector, Vector};

/// AVX-512 as Intel has had it since Ice Lake, and AMD since Zen 4.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(fearless_simd::Avx512);

impl Avx512 {
    pub(crate) fn detect() -> Option<Avx512> {
        fearless_simd::Level::new().as_avx512().map(Avx512)
    }
}

impl sealed::Sealed for Avx512 {}

impl Simd for Avx512 {
    type Lanes = Vector<fearless_simd::Avx512>;
    type Neurons = NeuronVector<fearless_simd::Avx512>;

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
        #[target_feature(enable = "adx,aes,avx512bitalg,avx512bw,avx512cd,avx512dq,avx512f")]
        #[target_feature(enable = "avx512ifma,avx512vbmi,avx512vbmi2,avx512vl,avx512vnni")]
        #[target_feature(enable = "avx512vpopcntdq,bmi1,bmi2,cmpxchg16b,fma,gfni,lzcnt,movbe")]
        #[target_feature(enable = "pclmulqdq,popcnt,rdrand,rdseed,sha,vaes,vpclmulqdq")]
        #[target_feature(enable = "xsave,xsavec,xsaveopt,xsaves")]
        #[inline(never)]
        fn with_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: the token in `self` exists only once each of these features has been found.
        unsafe { with_features(body) }
    }
}
