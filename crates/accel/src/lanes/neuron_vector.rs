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
    fn clip(self, high: i16) -> Self {
        NeuronVector(self.0.max(0).min(high))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        NeuronVector(self.0 * other.0)
    }

    #[inline(always)]
    fn no_sums(self) -> i32x16<S> {
        i32x16::splat(self.0.token(), 0)
    }

    #[inline(always)]
    fn add_products(self, other: Self, sums: i32x16<S>) -> i32x16<S> {
        sums + self.0.pairwise_dot_product(other.0)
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
