//! Tokens that prove an instruction set is present, and the way into code compiled for it.

mod sealed {
    pub trait Sealed {}

    impl Sealed for super::Baseline {}
    #[cfg(target_arch = "x86_64")]
    impl Sealed for super::Avx2 {}
}

/// Proof that the processor has some instruction set.
///
/// Only code inlined into [`Simd::enter`] is compiled for that set. A helper or closure left out of
/// line silently gets the baseline, without even POPCNT, so mark hot ones `#[inline(always)]`.
///
/// It is sealed, so that instruction sets can be added.
pub trait Simd: sealed::Sealed + Copy + Send + Sync + 'static {
    /// Calls `body` in a function of its own that is compiled for this instruction set. This is how
    /// hot code recurses, or keeps a rare branch out of line.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    /// The proof of AVX2, if this is it. The test vanishes at compile time.
    #[cfg(target_arch = "x86_64")]
    fn avx2(self) -> Option<Avx2>;
}

/// Work that [`Cpu::run`](crate::Cpu::run) compiles once for each path.
pub trait Kernel {
    /// What the work returns.
    type Output;

    /// Does the work. Implementations are `#[inline(always)]`.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// What every processor of the target has.
#[derive(Clone, Copy, Debug)]
pub struct Baseline;

impl Simd for Baseline {
    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        None
    }
}

/// AVX2 with BMI1, BMI2, FMA, LZCNT and POPCNT: Intel since Haswell and AMD since Excavator.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    pub(crate) fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Simd for Avx2 {
    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
        #[inline(never)]
        fn with_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: an `Avx2` exists only once `detect` has found each of these features.
        unsafe { with_features(body) }
    }

    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        Some(self)
    }
}
