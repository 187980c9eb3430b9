//! CPU dispatch, vector operations, large allocations and mapped files: all of halfmove's hardware-facing
//! `unsafe`, behind safe functions. They serve halfmove's other crates, and no promise covers the
//! hidden ones.
//!
//! Hot code is written once, generic over `Simd`, and compiled once for each [`Cpu`] path:
//!
//! ```
//! use halfmove_accel::{Cpu, Kernel, Simd};
//!
//! struct CountBits(u64);
//!
//! impl Kernel for CountBits {
//!     type Output = u32;
//!
//!     #[inline(always)]
//!     fn run<S: Simd>(self, _simd: S) -> u32 {
//!         self.0.count_ones()
//!     }
//! }
//!
//! assert_eq!(Cpu::detect().run(CountBits(0b1011)), 3);
//! ```

#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
mod container;
mod cpu;
mod lanes;
mod mapping;
mod memory;
mod room;
mod simd;

pub use cpu::{Cpu, CpuError};
#[doc(hidden)]
pub use lanes::{Block, Lanes, MAX_LANES, Neurons};
#[doc(hidden)]
pub use mapping::MappedFile;
pub use memory::AllocationError;
#[doc(hidden)]
pub use memory::{SharedWords, prefetch};
#[doc(hidden)]
pub use room::{affordable_threads, available_megabytes};
#[doc(hidden)]
pub use simd::{Arrays, Baseline, Kernel, Simd};
