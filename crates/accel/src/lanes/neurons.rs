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

    /// Each lane brought into `0..=high`.
    fn clip(self, high: i16) -> Self;

    /// The low 16 bits of each product.
    fn times(self, other: Self) -> Self;

    /// Sums of nothing. `self` only proves that the processor has such lanes.
    fn no_sums(self) -> Self::Sums;

    /// `sums`, plus the whole products of `self` and `other`.
    fn add_products(self, other: Self, sums: Self::Sums) -> Self::Sums;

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
    fn clip(self, high: i16) -> Block {
        self.zip(Block([0; _]), i16::max).zip(Block([high; _]), i16::min)
    }

    #[inline(always)]
    fn times(self, other: Block) -> Block {
        self.zip(other, i16::wrapping_mul)
    }

    #[inline(always)]
    fn no_sums(self) -> i64 {
        0
    }

    #[inline(always)]
    fn add_products(self, other: Block, sums: i64) -> i64 {
        let mut sum = 0;
        for at in 0..Block::LEN {
            sum += i32::from(self.0[at]) * i32::from(other.0[at]);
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
        type Output = (Vec<[Block; 4]>, i64);

        fn run<S: Simd>(self, simd: S) -> Self::Output {
            let (mut results, mut sums) = (vec![], simd.neurons(&Block::default()).no_sums());
            for [left, right] in self.0 {
                let (a, b) = (simd.neurons(left), simd.neurons(right));
                results.push([a + b, a - b, a.times(b), a.clip(255)].map(Neurons::to_block));
                sums = a.clip(255).add_products(b, sums);
            }
            (results, S::Neurons::total(sums))
        }
    }

    #[test]
    fn every_path_agrees_with_plain_arrays_even_at_the_limits() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut block = |reach: i16| Block(std::array::from_fn(|_| rng.i16(-reach..=reach)));
        let random = [400, i16::MAX].map(|reach| {
            (0..Block::MAX_SUMMED).map(|_| [block(reach), block(i16::MAX)]).collect::<Vec<_>>()
        });
        let extreme = [i16::MAX, i16::MIN]
            .map(|weight| vec![[Block([i16::MAX; _]), Block([weight; _])]; Block::MAX_SUMMED]);
        assert_eq!(Results(&extreme[1]).run(Arrays::<1>).1, -255 << 26);
        for pairs in random.iter().chain(&extreme) {
            for cpu in Cpu::available() {
                assert_eq!(cpu.run(Results(pairs)), Results(pairs).run(Arrays::<1>), "{cpu}");
            }
        }
    }
}
