//! Neurons in vector registers: one of AVX-512's, two of AVX2's or four of NEON's.

use std::ops::{Add, Sub};

use fearless_simd::{i16x32, i32x16, prelude::*};

use super::{Block, Neurons};

/// A block in the instruction set `S`.
#[derive(Clone, Copy, Debug)]
pub struct NeuronVector<S: Simd>(i16x32<S>);

impl<S: Simd> NeuronVector<S> {
    #[inline(always)]
    pub(crate) fn load(proof: S, block: &Block) -> Self {
        NeuronVector(i16x32::from_slice(proof, &block.0))
    }
}

impl<S: Simd> Neurons for NeuronVector<S> {
    type Sums = i32x16<S>;

    #[inline(always)]
    fn to_block(self) -> Block {
        Block(self.0.into())
    }

    #[inline(always)]
    fn no_sums(self) -> i32x16<S> {
        i32x16::splat(self.0.token(), 0)
    }

    #[inline(always)]
    fn add_screlu(self, one: i16, weights: Self, sums: i32x16<S>) -> i32x16<S> {
        let clipped = self.0.max(0).min(one);
        sums + (clipped * weights.0).pairwise_dot_product(clipped)
    }

    #[inline(always)]
    fn total(sums: i32x16<S>) -> i64 {
        // Eight lanes still have room, with 256 products each.
        let (low, high) = sums.split();
        let (low, high) = (low + high).widen();
        (low + high).reduce_sum()
    }
}

impl<S: Simd> Add for NeuronVector<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        NeuronVector(self.0 + other.0)
    }
}

impl<S: Simd> Sub for NeuronVector<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        NeuronVector(self.0 - other.0)
    }
}
