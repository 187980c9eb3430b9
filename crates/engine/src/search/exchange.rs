//! Static exchange evaluation: the outcome of all captures on one square.

use halfmove_chess::{Bitboard, Move, PieceKind, Position, Square, attacks};

#[inline(always)]
pub fn worth(kind: PieceKind) -> i32 {
    [100, 320, 320, 510, 980, 0][kind.index()]
}

/// The material that a move wins at once.
#[inline(always)]
pub fn gain(position: &Position, mv: Move) -> i32 {
    position.captured_by(mv).map_or(0, worth)
        + mv.promotion().map_or(0, |kind| worth(kind) - worth(PieceKind::Pawn))
}

/// Whether the move wins at least `threshold` when both sides go on capturing on its target, each
/// with its least piece and for as long as it pays. Pins are ignored.
#[inline(always)]
pub fn wins(position: &Position, mv: Move, threshold: i32) -> bool {
    let (from, to) = (mv.from(), mv.to());
    let (Some(mover), false) = (position.piece_at(from), mv.is_castling()) else {
        return threshold <= 0;
    };
    let mut balance = gain(position, mv) - threshold;
    if balance < 0 {
        return false;
    }
    balance -= worth(mv.promotion().unwrap_or(mover.kind()));
    if balance >= 0 {
        return true;
    }

    let mut occupied = position.occupied() ^ from;
    if mv.is_en_passant() {
        occupied ^= Square::new(to.file(), from.rank());
    }
    let mut attackers = position.attackers(to, occupied) & occupied;
    // `side` loses the exchange unless it captures again.
    let mut side = !position.turn();
    while let Some((kind, square)) = least(position, attackers & position.by_color(side)) {
        occupied ^= square;
        balance = -balance - 1 - worth(kind);
        if balance >= 0 && kind != PieceKind::King {
            return side == position.turn();
        }
        attackers |= attacks::bishop(to, occupied) & position.diagonal_sliders()
            | attacks::rook(to, occupied) & position.straight_sliders();
        attackers &= occupied;
        if kind == PieceKind::King {
            return (side == position.turn()) != (attackers & position.by_color(!side)).any();
        }
        side = !side;
    }
    side != position.turn()
}

/// The least of some men. Which kind that is cannot be predicted, so this has no branch on it.
#[inline(always)]
fn least(position: &Position, men: Bitboard) -> Option<(PieceKind, Square)> {
    let mut present = 0u32;
    for kind in PieceKind::ALL {
        present |= u32::from((men & position.by_kind(kind)).any()) << kind.index();
    }
    let kind = *PieceKind::ALL.get(present.trailing_zeros() as usize)?;
    Some((kind, (men & position.by_kind(kind)).first()?))
}
