//! A feature's number within its group, built from digits of mixed bases.

use halfmove_chess::Bitboard;

#[derive(Clone, Copy)]
pub struct Digits(pub usize);

pub const NONE: Digits = Digits(0);

impl Digits {
    #[inline(always)]
    pub fn digit(self, digit: usize, base: usize) -> Digits {
        debug_assert!(digit < base);
        Digits(self.0 * base + digit)
    }

    #[inline(always)]
    pub fn flag(self, flag: bool) -> Digits {
        self.digit(flag.into(), 2)
    }

    #[inline(always)]
    pub fn any(self, squares: Bitboard) -> Digits {
        self.flag(squares.any())
    }

    #[inline(always)]
    pub fn count(self, squares: Bitboard, most: usize) -> Digits {
        self.digit((squares.count() as usize).min(most), most + 1)
    }
}
