//! The moves of their unpinned pawns, and how one move of ours changes them.
//!
//! A piece where a pawn captures gives it a move. One in its way takes the single step, the double
//! step or both; one that captures it takes all its moves. Lifting a piece undoes the first two.
//! Lifting and dropping interfere only when both concern the same pawn: a piece in its way that stays
//! in its way or captures it, which is recounted; and a piece that captures the pawn attacking it.

use halfmove_chess::{Bitboard, Square, attacks};

use super::tally::Tally;
use crate::board::Board;
use crate::geometry::{DOWN, RANK_1, RANK_2, RANK_5, RANK_6, UP, size, when};

pub struct PawnMobility {
    pawns: Bitboard,
    pub count: i64,
    /// The squares on which a piece, were it alone, would stop a step.
    stops_a_step: Bitboard,
    /// Those among them where it would stop the double step too.
    stops_both_steps: Bitboard,
    /// The squares that the pawns attack, towards each wing.
    west: Bitboard,
    east: Bitboard,
}

impl PawnMobility {
    #[inline(always)]
    pub fn new(board: &Board, pawns: Bitboard) -> PawnMobility {
        let (ahead, empty) = (pawns.forward(DOWN), !board.occupied());
        let mut mobility = PawnMobility {
            pawns,
            count: 0,
            stops_a_step: ahead | (ahead & empty).forward(DOWN) & RANK_5,
            stops_both_steps: ahead & RANK_6 & empty.forward(UP),
            west: ahead.west(),
            east: ahead.east(),
        };
        mobility.count = mobility.count_within(board, Bitboard::FULL);
        if (pawns & RANK_2).any() {
            mobility.count += 3 * mobility.count_within(board, RANK_1);
        }
        mobility
    }

    /// The moves onto `squares`, with a promotion as one.
    #[inline(always)]
    fn count_within(&self, board: &Board, squares: Bitboard) -> i64 {
        let victims = board.ours() & squares;
        size(self.stops_a_step & squares & !board.occupied())
            + size(self.west & victims)
            + size(self.east & victims)
    }

    /// The squares from which lifting a piece may change the count.
    #[inline(always)]
    pub fn involved(&self) -> Bitboard {
        self.stops_a_step | self.west | self.east
    }

    /// The moves from `from` for which [`PawnMobility::lifts`] could be wrong. A piece on the fifth
    /// rank behind an occupied square stops nothing, and can only capture there, which changes nothing.
    #[inline(always)]
    pub fn hard_to(&self, from: Square) -> Bitboard {
        let same_pawn = self.pawns | self.stops_a_step | RANK_5;
        when(self.stops_a_step.contains(from), Bitboard::file(from.file()) & same_pawn)
    }

    /// What moves from `from` to `targets` add to the count, beyond [`PawnMobility::drops`].
    #[inline(always)]
    pub fn lifts(&self, from: Square, targets: Bitboard) -> i64 {
        if !self.involved().contains(from) {
            return 0;
        }
        let steps = i64::from(self.stops_a_step.contains(from))
            + i64::from(self.stops_both_steps.contains(from));
        let attackers = attacks::pawn(UP, from) & self.pawns;
        // Taking an attacker would subtract its capture twice, once here and once with the pawn.
        let change = (steps - size(attackers)) * size(targets) + size(attackers & targets);
        if RANK_1.contains(from) { 4 * change } else { change }
    }

    /// What the tallied moves add to the count by landing where they do.
    #[inline(always)]
    pub fn drops(&self, board: &Board, tally: &Tally) -> i64 {
        let promoting = (self.pawns & RANK_2).any();
        self.drops_within(board, tally, Bitboard::FULL)
            + if promoting { 3 * self.drops_within(board, tally, RANK_1) } else { 0 }
    }

    /// The change in moves onto `squares`, with a promotion as one.
    #[inline(always)]
    fn drops_within(&self, board: &Board, tally: &Tally, squares: Bitboard) -> i64 {
        let (west, east) = (self.west & squares, self.east & squares);
        let steps = self.stops_a_step & squares & !board.occupied();
        let halfway = self.stops_both_steps & steps;
        // A step is lost on its target, on its pawn's square, and on the square between.
        let mut change = tally.within(west) + tally.within(east)
            - tally.within(steps | steps.forward(UP) & self.pawns)
            - tally.within(halfway | halfway.forward(UP));
        if (tally.reached() & self.pawns).any() {
            change -= tally.within((west & board.ours()).east().forward(UP))
                + tally.within((east & board.ours()).west().forward(UP));
        }
        change
    }
}
