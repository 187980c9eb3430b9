//! Lanes as a plain array: the oracle, with which any machine can test a kernel at any width.

use std::{array, ops};

use super::Lanes;

/// `N` words.
#[derive(Clone, Copy, Debug)]
pub struct Array<const N: usize>(pub(crate) [u64; N]);

impl<const N: usize> Lanes for Array<N> {
    const LEN: usize = N;

    fn splat(self, word: u64) -> Self {
        Array([word; N])
    }

    fn store(self, words: &mut [u64]) {
        words[..N].copy_from_slice(&self.0);
    }

    fn unzip(self, other: Self) -> (Self, Self) {
        let both = [self.0, other.0];
        let from = |first| Array(array::from_fn(|lane| both.as_flattened()[2 * lane + first]));
        (from(0), from(1))
    }

    fn compress(self, keep: Self) -> (Self, usize) {
        let (mut kept, mut count) = ([0; N], 0);
        for lane in (0..N).filter(|&lane| keep.0[lane] != 0) {
            kept[count] = self.0[lane];
            count += 1;
        }
        (Array(kept), count)
    }

    fn any(self) -> bool {
        self.0 != [0; N]
    }

    fn where_zero(self) -> Self {
        Array(self.0.map(|word| if word == 0 { !0 } else { 0 }))
    }

    fn shift(self, bits: i32) -> Self {
        Array(self.0.map(|word| if bits >= 0 { word << bits } else { word >> -bits }))
    }

    fn count(self) -> Self {
        Array(self.0.map(|word| word.count_ones().into()))
    }

    fn times(self, other: Self) -> Self {
        let low = |word: u64| u64::from(word as u32);
        Array(array::from_fn(|lane| low(self.0[lane]) * low(other.0[lane])))
    }
}

impl<const N: usize> ops::Not for Array<N> {
    type Output = Self;

    fn not(self) -> Self {
        Array(self.0.map(|word| !word))
    }
}

macro_rules! operator {
    ($trait:ident $method:ident $assign_trait:ident $assign_method:ident $on_words:path) => {
        impl<const N: usize> ops::$trait for Array<N> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Array(array::from_fn(|lane| $on_words(self.0[lane], other.0[lane])))
            }
        }

        impl<const N: usize> ops::$trait<u64> for Array<N> {
            type Output = Self;

            fn $method(self, other: u64) -> Self {
                ops::$trait::$method(self, self.splat(other))
            }
        }

        impl<const N: usize> ops::$assign_trait for Array<N> {
            fn $assign_method(&mut self, other: Self) {
                *self = ops::$trait::$method(*self, other);
            }
        }
    };
}

operator!(BitAnd bitand BitAndAssign bitand_assign ops::BitAnd::bitand);
operator!(BitOr bitor BitOrAssign bitor_assign ops::BitOr::bitor);
operator!(BitXor bitxor BitXorAssign bitxor_assign ops::BitXor::bitxor);
operator!(Add add AddAssign add_assign u64::wrapping_add);
operator!(Sub sub SubAssign sub_assign u64::wrapping_sub);
