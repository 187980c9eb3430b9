//! Our castling, and both sides' en passant captures.

use halfmove_accel::{Lanes, MAX_LANES, Simd};
use halfmove_chess::{Bitboard, PieceKind};

use super::TwoPly;
use super::king_lines::KingLines;
use crate::board::Board;
use crate::geometry::{A1, RANK_1, RANK_4};
use crate::moves::{self, Special};
use crate::recount::Totals;
use crate::setwise::*;

impl<S: Simd<Lanes = V>, V: Lanes> TwoPly<'_, S, V> {
    #[inline(always)]
    pub(super) fn castle(&mut self) {
        let boards = self.boards;
        let (king, rooks) = (boards.kings() & boards.ours(), boards.rights() & RANK_1.0);
        if rooks.any() {
            for wing in Wing::both(king, rooks, A1) {
                let legal = wing.is_legal(boards, boards.theirs(), self.their_threats.attacked);
                if legal.any() {
                    let castled = boards
                        .edited(king | wing.rook, PieceKind::King, king.splat(wing.king_to))
                        .edited(boards.none(), PieceKind::Rook, king.splat(wing.rook_to));
                    self.recounts.push(self.simd, (&castled, *self.parents.1), legal);
                }
            }
        }
    }

    /// Their en passant captures after our double steps, and the steps that it leaves in doubt. A
    /// capture exposes their king only if our pawn uncovered a check or pin, if theirs was pinned, or
    /// if the two leave the king's rank together.
    #[inline(always)]
    pub(super) fn en_passant_replies(
        &self,
        steps: V,
        lines: &KingLines<V>,
        our_threats: &Threats<V>,
    ) -> (V, V) {
        let boards = self.boards;
        let pawns = boards.pawns() & boards.theirs();
        let (east, west) = (steps & aside(pawns, 1), steps & aside(pawns, -1));
        if !(east | west).any() {
            return (boards.none(), boards.none());
        }
        let pinned = our_threats.shields(pawns);
        let on_the_rank = (boards.kings() & boards.theirs() & RANK_4.0).where_any()
            & (boards.straight() & boards.ours() & RANK_4.0).where_any();
        let doubtful = (east | west)
            & (lines.hard_from.shift(16) | aside(pinned, 1) | aside(pinned, -1) | on_the_rank);
        ((east & !doubtful | (west & !doubtful).shift(8)).count(), doubtful)
    }
}

/// Adds, one board at a time, the replies to our en passant captures, and their captures of the
/// `doubtful` double steps.
#[inline(always)]
pub fn count_en_passant(
    simd: impl Simd,
    boards: &[Board],
    owners: &[u64],
    doubtful: [u64; MAX_LANES],
    totals: &mut Totals,
) {
    simd.enter(
        #[inline(always)]
        move || {
            for (&owner, doubtful) in owners.iter().zip(doubtful) {
                let (board, mut count) = (&boards[owner as usize], 0);
                for to in Bitboard(doubtful) {
                    count +=
                        moves::en_passant_capturers(&board.after_double_step(to.into())).count();
                }
                Special::en_passant(board).for_each(
                    board,
                    #[inline(always)]
                    |moved, _| count += moves::count(&moved.turned(false)) as u32,
                );
                totals.add(owner, count);
            }
        },
    );
}
