//! The lane interface for quantised networks: 32 numbers of 16 bits, in as many registers as that takes.

use std::ops::{Add, Sub};

/// One cache line of neurons or their weights. It is also the plain array of [`Neurons`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Block(pub [i16; Block::LEN]);

impl Block {
    /// How many numbers a block holds.
    pub const LEN: usize = 32;
    /// [`Neurons::Sums`] are exact for so many blocks of products below 2^23.
    pub const MAX_SUMMED: usize = 64;
}

/// A [`Block`] in registers. Arithmetic is lane by lane, and wraps.
pub trait Neurons: Copy + Add<Output = Self> + Sub<Output = Self> {
    /// Running sums of products.
    type Sums: Copy;

    /// The lanes.
    fn to_block(self) -> Block;

    /// Sums of nothing. `self` only proves that the processor has such lanes.
    fn no_sums(self) -> Self::Sums;

    /// `sums`, plus SCReLU of each lane times its weight: the lane is clipped to `0..=one`, and
    /// squared. The square would not fit 16 bits, so `one` times any weight must.
    fn add_screlu(self, one: i16, weights: Self, sums: Self::Sums) -> Self::Sums;

    /// The sum of all that was added.
    fn total(sums: Self::Sums) -> i64;
}

impl Block {
    #[inline(always)]
    fn zip(mut self, other: Block, operation: impl Fn(i16, i16) -> i16) -> Block {
        for at in 0..Block::LEN {
            self.0[at] = operation(self.0[at], other.0[at]);
        }
        self
    }
}

impl Add for Block {
    type Output = Block;

    #[inline(always)]
    fn add(self, other: Block) -> Block {
        self.zip(other, i16::wrapping_add)
    }
}

impl Sub for Block {
    type Output = Block;

    #[inline(always)]
    fn sub(self, other: Block) -> Block {
        self.zip(other, i16::wrapping_sub)
    }
}

impl Neurons for Block {
    type Sums = i64;

    #[inline(always)]
    fn to_block(self) -> Block {
        self
    }

    #[inline(always)]
    fn no_sums(self) -> i64 {
        0
    }

    #[inline(always)]
    fn add_screlu(self, one: i16, weights: Block, sums: i64) -> i64 {
        // One loop: as a pass for each operation, it is vectorised far worse.
        let mut sum = 0;
        for (&value, &weight) in self.0.iter().zip(&weights.0) {
            let clipped = value.clamp(0, one);
            sum += i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped);
        }
        sums + i64::from(sum)
    }

    #[inline(always)]
    fn total(sums: i64) -> i64 {
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Arrays, Cpu, Kernel, Simd};

    /// Every operation, on pairs of blocks.
    struct Results<'a>(&'a [[Block; 2]]);

    impl Kernel for Results<'_> {
        type Output = (Vec<[Block; 2]>, i64);

        fn run<S: Simd>(self, simd: S) -> Self::Output {
            let (mut results, mut sums) = (vec![], simd.neurons(&Block::default()).no_sums());
            for [left, right] in self.0 {
                let (a, b) = (simd.neurons(left), simd.neurons(right));
                results.push([a + b, a - b].map(Neurons::to_block));
                sums = a.add_screlu(255, b, sums);
            }
            (results, S::Neurons::total(sums))
        }
    }

    #[test]
    fn every_path_agrees_with_plain_arrays_even_at_the_limits() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut block = |reach: i16| Block(std::array::from_fn(|_| rng.i16(-reach..=reach)));
        let random = [400, i16::MAX].map(|reach| {
            (0..Block::MAX_SUMMED).map(|_| [block(reach), block(128)]).collect::<Vec<_>>()
        });
        let extreme = [128, -128]
            .map(|weight| vec![[Block([i16::MAX; _]), Block([weight; _])]; Block::MAX_SUMMED]);
        assert_eq!(Results(&extreme[1]).run(Arrays::<1>).1, -255 * 255 * 128 * 2048);
        for pairs in random.iter().chain(&extreme) {
            for cpu in Cpu::available() {
                assert_eq!(cpu.run(Results(pairs)), Results(pairs).run(Arrays::<1>), "{cpu}");
            }
        }
    }
}
