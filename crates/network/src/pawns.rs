//! What the features need to know of the pawn structure.

use halfmove_chess::PieceKind::Pawn;
use halfmove_chess::{Bitboard, Color, Position};

/// The squares ahead of some pawns of a side.
#[inline(always)]
pub fn front_span(pawns: Bitboard, color: Color) -> Bitboard {
    let mut span = pawns.forward(color).0;
    for ranks in [8, 16, 32] {
        span |= color.pick(span << ranks, span >> ranks);
    }
    Bitboard(span)
}

/// The side's pawns that no pawn can stop.
#[inline(always)]
pub fn passers(position: &Position, color: Color) -> Bitboard {
    let barred = front_span(position.pieces(!color, Pawn), !color);
    position.pieces(color, Pawn) & !(barred | barred.west() | barred.east())
}

/// From the first file that has a pawn to the last, both included.
#[inline(always)]
pub fn files_spanned(pawns: Bitboard) -> usize {
    let files = front_span(pawns, Color::Black).0 as u8;
    8u32.saturating_sub(files.leading_zeros() + files.trailing_zeros()) as usize
}
