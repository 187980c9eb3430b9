//! Lanes in a vector register, by `fearless_simd`, which has the instructions of every set.

use std::ops;

use fearless_simd::prelude::*;

use super::Lanes;

/// The widest vector of words in the instruction set `S`.
#[derive(Clone, Copy, Debug)]
pub struct Vector<S: Simd>(S::u64s);

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub(crate) fn load(proof: S, words: &[u64]) -> Self {
        Vector(S::u64s::from_slice(proof, &words[..S::u64s::LEN]))
    }
}

impl<S: Simd> Lanes for Vector<S> {
    const LEN: usize = S::u64s::LEN;

    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        Vector(S::u64s::splat(self.0.token(), word))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        self.0.store_slice(&mut words[..Self::LEN]);
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> (Self, Self) {
        let (even, odd) = self.0.deinterleave(other.0);
        (Vector(even), Vector(odd))
    }

    #[inline(always)]
    fn compress(self, keep: Self) -> (Self, usize) {
        let mask = !keep.0.simd_eq(0);
        (Vector(self.0.compress(mask)), mask.to_bitmask().count_ones() as usize)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.simd_eq(0).any_false()
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        Vector(self.0.simd_eq(0).to_vector().bitcast())
    }

    #[inline(always)]
    fn shift(self, bits: i32) -> Self {
        Vector(if bits >= 0 { self.0 << bits as u32 } else { self.0 >> -bits as u32 })
    }

    #[inline(always)]
    fn count(self) -> Self {
        Vector(self.0.count_ones())
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Vector((self.0 & u64::from(u32::MAX)) * (other.0 & u64::from(u32::MAX)))
    }
}

impl<S: Simd> ops::Not for Vector<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Vector(!self.0)
    }
}

macro_rules! operator {
    ($trait:ident $method:ident $assign_trait:ident $assign_method:ident) => {
        impl<S: Simd> ops::$trait for Vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Vector(ops::$trait::$method(self.0, other.0))
            }
        }

        impl<S: Simd> ops::$trait<u64> for Vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: u64) -> Self {
                Vector(ops::$trait::$method(self.0, other))
            }
        }

        impl<S: Simd> ops::$assign_trait for Vector<S> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                self.0 = ops::$trait::$method(self.0, other.0);
            }
        }
    };
}

operator!(BitAnd bitand BitAndAssign bitand_assign);
operator!(BitOr bitor BitOrAssign bitor_assign);
operator!(BitXor bitxor BitXorAssign bitxor_assign);
operator!(Add add AddAssign add_assign);
operator!(Sub sub SubAssign sub_assign);
