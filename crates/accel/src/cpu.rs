//! Choosing a code path at run time.

use std::{fmt, str::FromStr};

#[cfg(target_arch = "aarch64")]
use crate::simd::Neon;
#[cfg(target_arch = "x86_64")]
use crate::simd::{Avx2, Avx512};
use crate::{Baseline, Kernel, Simd};

/// A code path that this processor can run. Its name, as in `avx2`, parses and displays.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(Path);

#[derive(Clone, Copy, Debug)]
enum Path {
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

impl Cpu {
    /// The portable path.
    pub const BASELINE: Cpu = Cpu(Path::Baseline);

    /// The fastest path that has been tested and timed on a real processor. NEON has not, so it must be
    /// asked for by name.
    pub fn detect() -> Cpu {
        #[cfg(target_arch = "x86_64")]
        if let Some(path) = Avx512::detect().map(Path::Avx512).or(Avx2::detect().map(Path::Avx2)) {
            return Cpu(path);
        }
        Cpu::BASELINE
    }

    /// Every path this processor can run, narrowest first.
    pub fn available() -> Vec<Cpu> {
        let paths = [
            Some(Path::Baseline),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Path::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Path::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Path::Neon),
        ];
        paths.into_iter().flatten().map(Cpu).collect()
    }

    /// The path's name.
    pub fn name(self) -> &'static str {
        match self.0 {
            Path::Baseline => "baseline",
            #[cfg(target_arch = "x86_64")]
            Path::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Path::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Path::Neon(_) => "neon",
        }
    }

    /// Runs `kernel` as compiled for this path. Each worker thread makes its own call.
    #[doc(hidden)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Path::Baseline => run_on(Baseline, kernel),
            #[cfg(target_arch = "x86_64")]
            Path::Avx2(avx2) => run_on(avx2, kernel),
            #[cfg(target_arch = "x86_64")]
            Path::Avx512(avx512) => run_on(avx512, kernel),
            #[cfg(target_arch = "aarch64")]
            Path::Neon(neon) => run_on(neon, kernel),
        }
    }
}

fn run_on<S: Simd, K: Kernel>(simd: S, kernel: K) -> K::Output {
    simd.enter(
        #[inline(always)]
        || kernel.run(simd),
    )
}

impl Default for Cpu {
    fn default() -> Cpu {
        Cpu::detect()
    }
}

impl PartialEq for Cpu {
    fn eq(&self, other: &Cpu) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Cpu {}

impl fmt::Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no path of this processor.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this processor has no code path {name:?}: choose from {choices}")]
pub struct CpuError {
    name: String,
    choices: String,
}

impl FromStr for Cpu {
    type Err = CpuError;

    fn from_str(name: &str) -> Result<Cpu, CpuError> {
        let paths = Cpu::available();
        paths.iter().copied().find(|path| path.name() == name).ok_or_else(|| CpuError {
            name: name.to_owned(),
            choices: paths.iter().map(|path| path.name()).collect::<Vec<_>>().join(", "),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_parse_back_and_unknown_ones_list_the_choices() {
        for path in Cpu::available() {
            assert_eq!(path.name().parse(), Ok(path));
        }
        assert!("mmx".parse::<Cpu>().unwrap_err().to_string().contains("choose from baseline"));
    }
}
