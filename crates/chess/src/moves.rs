//! A move in two bytes.

use std::{fmt, num::NonZeroU16};

use crate::{CastlingMode, CastlingSide, PieceKind, Square};

/// A move, as a [`Position`](crate::Position) generates it. `Option<Move>` takes two bytes too.
///
/// Castling goes from the king's square to its rook's, in standard chess as in Chess960;
/// [`Move::to_uci`] gives the form that a GUI expects. To make a move from squares or text, resolve
/// a [`UciMove`](crate::UciMove) in the position.
///
/// ```
/// use halfmove_chess::{CastlingMode, CastlingSide, Move, Position, Square};
///
/// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
/// let castle = position.parse_move("O-O")?;
/// assert_eq!((castle.to(), castle.castling_side()), (Square::H1, Some(CastlingSide::Kingside)));
/// assert_eq!(castle.to_uci(CastlingMode::Standard).to_string(), "e1g1");
/// assert_eq!(Move::from_bits(castle.to_bits()), Some(castle));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(NonZeroU16);

// Bits 0-5 hold the origin, 6-11 the target and 12-15 a tag. No tag is zero, so no move is.
pub(crate) const PLAIN: u16 = 1;
pub(crate) const CASTLING: u16 = 2;
pub(crate) const EN_PASSANT: u16 = 3;
/// Promotions run from here, for a knight, to 7, for a queen.
pub(crate) const PROMOTION: u16 = 4;

impl Move {
    #[inline(always)]
    pub(crate) const fn tagged(from: Square, to: Square, tag: u16) -> Move {
        match NonZeroU16::new(from.index() as u16 | (to.index() as u16) << 6 | tag << 12) {
            Some(bits) => Move(bits),
            None => Move(NonZeroU16::MIN),
        }
    }

    #[inline(always)]
    pub(crate) const fn promoting(from: Square, to: Square, kind: PieceKind) -> Move {
        Move::tagged(from, to, PROMOTION + kind as u16 - PieceKind::Knight as u16)
    }

    #[inline(always)]
    pub(crate) const fn tag(self) -> u16 {
        self.0.get() >> 12
    }

    /// The square the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_low_bits(self.0.get() as u32)
    }

    /// The square the piece reaches; for castling, the square its rook leaves.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_low_bits(self.0.get() as u32 >> 6)
    }

    /// What the pawn becomes, if this is a promotion.
    #[inline(always)]
    pub const fn promotion(self) -> Option<PieceKind> {
        if self.tag() >= PROMOTION {
            Some(PieceKind::from_index((self.tag() & 3) as u8 + PieceKind::Knight as u8))
        } else {
            None
        }
    }

    /// Whether this captures en passant.
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.tag() == EN_PASSANT
    }

    /// Whether this castles.
    #[inline(always)]
    pub const fn is_castling(self) -> bool {
        self.tag() == CASTLING
    }

    /// The wing, if this castles.
    #[inline(always)]
    pub fn castling_side(self) -> Option<CastlingSide> {
        self.is_castling().then_some(CastlingSide::of(self.from(), self.to()))
    }

    /// The move as a number for tables and files; never zero, and the same in every version.
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0.get()
    }

    /// The reverse of [`Move::to_bits`]. Check the result with
    /// [`Position::is_legal`](crate::Position::is_legal) before playing it.
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Option<Move> {
        match (bits >> 12, NonZeroU16::new(bits)) {
            (1..=7, Some(bits)) => Some(Move(bits)),
            _ => None,
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_uci(CastlingMode::Chess960), f)
    }
}
