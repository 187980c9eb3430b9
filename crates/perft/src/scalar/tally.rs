//! How many moves land on each square, as three bit planes.

use halfmove_chess::{Bitboard, Square};

use crate::geometry::size;

/// A number from 0 to 7 for each square.
#[derive(Default)]
pub struct Tally {
    ones: Bitboard,
    twos: Bitboard,
    fours: Bitboard,
}

impl Tally {
    /// The squares at four or more, which could not take [`Tally::add_three`] after one more.
    #[inline(always)]
    pub fn nearly_full(&self) -> Bitboard {
        self.fours
    }

    /// Adds three sets, while no square is above four.
    #[inline(always)]
    pub fn add_three(&mut self, a: Bitboard, b: Bitboard, c: Bitboard) {
        let (ones, twos) = (a ^ b ^ c, a & b | c & (a ^ b));
        let carry = self.ones & ones;
        self.fours |= self.twos & twos | carry & (self.twos ^ twos);
        self.twos ^= twos ^ carry;
        self.ones ^= ones;
    }

    /// The squares that can take no more.
    #[inline(always)]
    pub fn full(&self) -> Bitboard {
        self.ones & self.twos & self.fours
    }

    /// Adds one to each of `squares`, none of which is full.
    #[inline(always)]
    pub fn add(&mut self, squares: Bitboard) {
        let carry = self.ones & squares;
        self.ones ^= squares;
        self.fours |= self.twos & carry;
        self.twos ^= carry;
    }

    /// The squares on which some move lands.
    #[inline(always)]
    pub fn reached(&self) -> Bitboard {
        self.ones | self.twos | self.fours
    }

    #[inline(always)]
    pub fn at(&self, square: Square) -> i64 {
        let (ones, twos, fours) =
            (self.ones.contains(square), self.twos.contains(square), self.fours.contains(square));
        i64::from(ones) + 2 * i64::from(twos) + 4 * i64::from(fours)
    }

    #[inline(always)]
    pub fn within(&self, squares: Bitboard) -> i64 {
        size(self.ones & squares) + 2 * size(self.twos & squares) + 4 * size(self.fours & squares)
    }

    #[inline(always)]
    pub fn total(&self) -> i64 {
        self.within(Bitboard::FULL)
    }
}
