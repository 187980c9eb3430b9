//! A glance at a position's threats and checks, for ordering and pruning quiet moves.

use arrayvec::ArrayVec;
use halfmove_chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use halfmove_chess::{Bitboard, Move, MoveFilter, Position, attacks};

use super::exchange;
use crate::tunables::{order_check, order_threat};

/// Whether a move captures or promotes.
#[inline(always)]
pub fn is_noisy(position: &Position, mv: Move) -> bool {
    position.captured_by(mv).is_some() || mv.promotion().is_some()
}

#[derive(Clone, Copy, Default)]
pub struct Tactics {
    /// The squares that the opponent attacks.
    pub attacked: Bitboard,
    /// By kind: the squares that a lesser enemy piece attacks.
    unsafe_for: [Bitboard; 6],
    /// By kind: the squares from which it would give check.
    checks_from: [Bitboard; 6],
    /// The pieces that alone stand between a slider of ours and the enemy king.
    unmasking: Bitboard,
}

impl Tactics {
    #[inline(always)]
    pub fn of(position: &Position) -> Tactics {
        let (them, occupied, none) = (!position.turn(), position.occupied(), Bitboard::EMPTY);
        let by_pawns = attacks::pawns(them, position.pieces(them, Pawn));
        let mut by_minors = by_pawns;
        for knight in position.pieces(them, Knight) {
            by_minors |= attacks::knight(knight);
        }
        for bishop in position.pieces(them, Bishop) {
            by_minors |= attacks::bishop(bishop, occupied);
        }
        let mut by_rooks = by_minors;
        for rook in position.pieces(them, Rook) {
            by_rooks |= attacks::rook(rook, occupied);
        }
        let king = position.king(them);
        let mut attacked = by_rooks | attacks::king(king);
        for queen in position.pieces(them, Queen) {
            attacked |= attacks::queen(queen, occupied);
        }
        let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let (pawn, knight) = (attacks::pawn(them, king), attacks::knight(king));
        let aligned = attacks::bishop_rays(king) & position.diagonal_sliders()
            | attacks::rook_rays(king) & position.straight_sliders();
        let mut unmasking = none;
        for slider in aligned & position.by_color(!them) {
            let blockers = attacks::between(king, slider) & occupied;
            if !blockers.several() {
                unmasking |= blockers;
            }
        }
        Tactics {
            attacked,
            unsafe_for: [none, by_pawns, by_pawns, by_minors, by_rooks, none],
            checks_from: [pawn, knight, diagonal, straight, diagonal | straight, none],
            unmasking,
        }
    }

    /// Whether the move checks, castling, promotion and en passant apart.
    #[inline(always)]
    pub fn checks(&self, position: &Position, mv: Move) -> bool {
        self.checks_from[mover(position, mv)].contains(mv.to())
            || self.unmasking.contains(mv.from())
                && !attacks::line(position.king(!position.turn()), mv.from()).contains(mv.to())
    }

    /// Whether it is plain, without SEE, that nothing can take the moved man.
    #[inline(always)]
    pub fn is_unopposed(&self, mv: Move) -> bool {
        (self.attacked & (Bitboard::from(mv.from()) | mv.to())).is_empty() && !mv.is_en_passant()
    }

    /// A few quiet moves that check directly without losing material.
    #[inline(always)]
    pub fn safe_quiet_checks(&self, position: &Position) -> ArrayVec<Move, 8> {
        let mut found = ArrayVec::new();
        let squares = self.checks_from[Queen.index()] | self.checks_from[Knight.index()];
        position.visit_moves(
            MoveFilter::Quiet,
            #[inline(always)]
            |set| {
                if (set.targets() & squares).any() {
                    for mv in set {
                        if self.checks(position, mv) && !found.is_full() {
                            found.push(mv);
                        }
                    }
                }
            },
        );
        found.retain(
            #[inline(always)]
            |mv| exchange::wins(position, *mv, 0),
        );
        found
    }

    /// Favours checks and escapes from lesser pieces, and shuns walking into them.
    #[inline(always)]
    pub fn appeal(&self, position: &Position, mv: Move) -> i32 {
        let unsafe_squares = self.unsafe_for[mover(position, mv)];
        let escapes = i32::from(unsafe_squares.contains(mv.from()))
            - i32::from(unsafe_squares.contains(mv.to()));
        order_threat() * escapes + order_check() * i32::from(self.checks(position, mv))
    }
}

#[inline(always)]
fn mover(position: &Position, mv: Move) -> usize {
    position.piece_at(mv.from()).map_or(0, |piece| piece.kind().index())
}
