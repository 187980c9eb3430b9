//! A glance at a position's attacks and checks, for ordering and pruning moves.

use arrayvec::ArrayVec;
use halfmove_chess::PieceKind::{Knight, Queen};
use halfmove_chess::{Bitboard, Move, MoveFilter, Position, attacks};
use halfmove_network::Control;

use super::exchange;

/// Whether a move captures or promotes.
#[inline(always)]
pub fn is_noisy(position: &Position, mv: Move) -> bool {
    position.captured_by(mv).is_some() || mv.promotion().is_some()
}

#[derive(Clone, Copy)]
pub struct Tactics {
    /// The squares that the opponent attacks.
    pub theirs: Control,
    /// By kind: the squares from which it would give check.
    checks_from: [Bitboard; 6],
    /// The pieces that alone stand between a slider of ours and the enemy king.
    unmasking: Bitboard,
}

impl Tactics {
    #[inline(always)]
    pub fn of(position: &Position) -> Tactics {
        let (them, occupied, none) = (!position.turn(), position.occupied(), Bitboard::EMPTY);
        let king = position.king(them);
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
            theirs: Control::of(position, them),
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
        (self.theirs.once & (Bitboard::from(mv.from()) | mv.to())).is_empty() && !mv.is_en_passant()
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
}

/// The index of the kind of man that moves.
#[inline(always)]
pub fn mover(position: &Position, mv: Move) -> usize {
    position.piece_at(mv.from()).map_or(0, |piece| piece.kind().index())
}
