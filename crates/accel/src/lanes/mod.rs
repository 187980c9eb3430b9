//! The lane interface: several 64-bit words that every operation treats separately, and
//! [`Neurons`], which are the same for a network's 16-bit numbers.

mod array;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod neuron_vector;
mod neurons;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vector;

use std::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Sub, SubAssign,
};

pub use array::Array;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub use neuron_vector::NeuronVector;
pub use neurons::{Block, Neurons};
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub use vector::Vector;

/// The most lanes that any path has.
pub const MAX_LANES: usize = 8;

/// One word in each lane. Arithmetic wraps, and a `u64` operand stands for that word in every lane.
pub trait Lanes:
    Copy
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitAnd<u64, Output = Self>
    + BitAndAssign
    + BitOr<Output = Self>
    + BitOr<u64, Output = Self>
    + BitOrAssign
    + BitXor<Output = Self>
    + Add<Output = Self>
    + AddAssign
    + Sub<Output = Self>
    + Sub<u64, Output = Self>
    + SubAssign
{
    /// How many lanes there are.
    const LEN: usize;

    /// The same word in each lane. `self` only proves that the processor has such lanes.
    fn splat(self, word: u64) -> Self;

    /// Writes the lanes to the start of `words`.
    fn store(self, words: &mut [u64]);

    /// The even and the odd lanes of `self` followed by `other`.
    fn unzip(self, other: Self) -> (Self, Self);

    /// Moves the lanes in which `keep` is not zero to the front, in order. Returns how many they are.
    fn compress(self, keep: Self) -> (Self, usize);

    /// Whether any lane has a bit set.
    fn any(self) -> bool;

    /// All ones in the lanes that are zero, and zero in the others.
    fn where_zero(self) -> Self;

    /// Shifts left by a positive amount, or right by a negative one.
    fn shift(self, bits: i32) -> Self;

    /// The population count of each lane.
    fn count(self) -> Self;

    /// The product of the low 32 bits of each.
    fn times(self, other: Self) -> Self;

    /// All ones in the lanes that have a bit set, and zero in the others.
    #[inline(always)]
    fn where_any(self) -> Self {
        !self.where_zero()
    }

    /// The lowest set bit of each lane.
    #[inline(always)]
    fn lowest(self) -> Self {
        self & !(self - 1)
    }

    /// The lanes, and then zeros.
    #[inline(always)]
    fn to_array(self) -> [u64; MAX_LANES] {
        let mut words = [0; MAX_LANES];
        self.store(&mut words);
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Arrays, Cpu, Kernel, Simd};

    /// Every operation on the same words, so many lanes at a time.
    struct Results<'a>(&'a [u64], &'a [u64]);

    impl Kernel for Results<'_> {
        type Output = Vec<Vec<u64>>;

        fn run<S: Simd>(self, simd: S) -> Vec<Vec<u64>> {
            let (len, mut results) = (S::Lanes::LEN, vec![Vec::new(); 14]);
            for (left, right) in self.0.chunks(len).zip(self.1.chunks(len)) {
                let (a, b) = (simd.load(left), simd.load(right));
                assert_eq!(a.any(), left.iter().any(|&word| word != 0));
                let bitwise = [a & b, a | b, a ^ b, !a, a.shift(9), a.shift(-36), a.lowest()];
                let others = [a + b, a - b, a.times(b), a.count(), a.where_zero(), a.splat(7)];
                for (result, lanes) in results.iter_mut().zip(bitwise.into_iter().chain(others)) {
                    result.extend(&lanes.to_array()[..len]);
                }
                let (kept, count) = a.compress(b);
                results[13].extend(&kept.to_array()[..count]);
                let (even, odd) = a.unzip(b);
                let zipped = even.to_array().into_iter().zip(odd.to_array()).take(len);
                assert!(zipped.flat_map(<[u64; 2]>::from).eq(left.iter().chain(right).copied()));
            }
            results
        }
    }

    #[test]
    fn every_path_agrees_with_plain_arrays() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut word = |_| [0, 0, 0, !0, 1 << rng.u32(..64), rng.u64(..)][rng.usize(..6)];
        let words: Vec<u64> = (0..8000).map(&mut word).collect();
        let (left, right) = words.split_at(4000);
        let plain = Results(left, right).run(Arrays::<1>);
        assert_eq!(Results(left, right).run(Arrays::<MAX_LANES>), plain);
        for cpu in Cpu::available() {
            assert_eq!(cpu.run(Results(left, right)), plain, "{cpu}");
        }
    }
}
