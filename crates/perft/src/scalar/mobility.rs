//! The moves of their pieces other than the king, and how a move that gives no check and leaves
//! the pins alone changes them.
//!
//! A pinned piece keeps to its line, which such a move does not touch. The others move to empty
//! squares and capture ours alike, so the count changes in just these ways:
//!
//! - Lifting our piece lengthens each ray that ended on it.
//! - Dropping it on an empty square cuts each ray through that square short.
//! - Capturing removes the victim's moves, and gives one to each piece that defended it.
//!
//! The last two depend on the target alone, so they are summed over a [`Tally`]. Lifting and dropping
//! interfere only if both touch one ray, which means moving along it; [`Mobility::lifts`] allows for that.
//! Pawns follow the same plan in [`pawn_mobility`](super::pawn_mobility).

use halfmove_chess::{Bitboard, Square, attacks};

use super::pawn_mobility::PawnMobility;
use super::stack::Stack;
use super::tally::Tally;
use crate::board::Board;
use crate::geometry::{DOWN, RANK_1, RANK_6, beyond, size, when};

/// Each free slider's square and moves. A queen has two entries, so there are at most 124.
pub type Sliders = Stack<(Square, Bitboard), 128>;

pub fn sliders() -> Sliders {
    Stack::new((Square::A1, Bitboard::EMPTY))
}

pub struct Mobility<'a> {
    /// Their moves other than the king's, had we passed.
    pub count: i64,
    /// As [`Board::their_attacks`], which falls out of the same work.
    pub attacked: Bitboard,
    /// The squares from which lifting a piece changes the count.
    pub involved: Bitboard,
    /// Their pieces that are not pinned.
    free: Bitboard,
    rays: Bitboard,
    sliders: &'a [(Square, Bitboard)],
    pawns: PawnMobility,
}

impl<'a> Mobility<'a> {
    #[inline(always)]
    pub fn new(board: &Board, pinned: Bitboard, sliders: &'a mut Sliders) -> Mobility<'a> {
        let (theirs, occupied) = (board.theirs(), board.occupied());
        let free = theirs & !pinned;
        let pawns = PawnMobility::new(board, board.pawns() & free);
        let mut count = pawns.count;
        let mut attacked =
            attacks::pawns(DOWN, board.pawns() & theirs) | attacks::king(board.their_king());
        for knight in board.knights() & free {
            attacked |= attacks::knight(knight);
            count += size(attacks::knight(knight) & !theirs);
        }
        let mut rays = Bitboard::EMPTY;
        sliders.clear();
        for square in board.diagonal() & free {
            let reach = attacks::bishop(square, occupied);
            rays |= reach;
            count += size(reach & !theirs);
            sliders.push_if((reach & !theirs).any(), (square, reach & !theirs));
        }
        for square in board.straight() & free {
            let reach = attacks::rook(square, occupied);
            rays |= reach;
            count += size(reach & !theirs);
            sliders.push_if((reach & !theirs).any(), (square, reach & !theirs));
        }
        for square in pinned {
            let reach = piece_attacks(board, square);
            let line = attacks::line(square, board.their_king());
            attacked |= reach;
            count += size(reach & line & !theirs)
                + pinned_pawn_moves(board, board.pawns() & square, line);
        }
        let involved = rays | pawns.involved();
        Mobility { count, attacked: attacked | rays, involved, free, rays, sliders, pawns }
    }

    /// The moves from `from` for which [`Mobility::lifts`] could be wrong.
    #[inline(always)]
    pub fn hard_to(&self, from: Square) -> Bitboard {
        self.pawns.hard_to(from)
    }

    /// What moves from `from` to `targets` add to the count, beyond [`Mobility::drops`].
    #[inline(always)]
    pub fn lifts(&self, board: &Board, from: Square, targets: Bitboard) -> i64 {
        let mut change = self.pawns.lifts(from, targets);
        if self.rays.contains(from) {
            let diagonal = attacks::bishop(from, board.occupied());
            let straight = attacks::rook(from, board.occupied());
            for slider in (diagonal & board.diagonal() | straight & board.straight()) & self.free {
                let behind = beyond(slider, from);
                let extension = behind & (diagonal | straight) & !board.theirs();
                // Moving towards the slider, or taking it, keeps the ray short.
                change +=
                    size(extension) * size(targets & !(attacks::between(slider, from) | slider));
                // Moving away ends the ray on the new square, which is one more move if a piece stood there.
                for to in targets & behind {
                    change += i64::from(board.theirs().contains(to))
                        - size(extension & beyond(slider, to));
                }
            }
        }
        change
    }

    /// What the tallied moves add to the count by landing where they do.
    #[inline(always)]
    pub fn drops(&self, board: &Board, tally: &Tally) -> i64 {
        let (theirs, occupied) = (board.theirs(), board.occupied());
        let mut change = self.pawns.drops(board, tally);
        let reached = tally.reached();
        for &(slider, moves) in self.sliders {
            for square in moves & reached {
                change -= tally.at(square) * size(moves & beyond(slider, square));
            }
        }
        for victim in reached & theirs {
            let (diagonal, straight) =
                (attacks::bishop(victim, occupied), attacks::rook(victim, occupied));
            let knight = attacks::knight(victim);
            let defenders = diagonal & board.diagonal()
                | straight & board.straight()
                | knight & board.knights();
            let lost = when(board.diagonal().contains(victim), diagonal)
                | when(board.straight().contains(victim), straight)
                | when(board.knights().contains(victim), knight);
            change += tally.at(victim) * (size(defenders & self.free) - size(lost & !theirs));
        }
        change
    }
}

/// The attacks of the knight or slider on `square`; none for a pawn.
#[inline(always)]
fn piece_attacks(board: &Board, square: Square) -> Bitboard {
    when(board.diagonal().contains(square), attacks::bishop(square, board.occupied()))
        | when(board.straight().contains(square), attacks::rook(square, board.occupied()))
        | when(board.knights().contains(square), attacks::knight(square))
}

#[inline(always)]
fn pinned_pawn_moves(board: &Board, pawn: Bitboard, line: Bitboard) -> i64 {
    let single = pawn.forward(DOWN) & !board.occupied();
    let double = (single & RANK_6).forward(DOWN) & !board.occupied();
    let targets = (single | double | attacks::pawns(DOWN, pawn) & board.ours()) & line;
    size(targets) + 3 * size(targets & RANK_1)
}
