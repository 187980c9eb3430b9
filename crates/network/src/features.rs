//! What the network sees of a position.

use halfmove_chess::{Color, Piece, PieceKind, Position, Square};

use crate::KingBuckets;

/// In each king bucket: six kinds of piece, one's own and then the opponent's, on 64 squares.
pub const FEATURES: usize = 2 * 6 * 64;
/// The output layer has this many sets of weights, for ever fuller boards.
pub const OUTPUT_BUCKETS: usize = 8;
/// The numbers that bypass the hidden layer: see [`balance`].
pub const BALANCE_TERMS: usize = 6;

/// One side's way of seeing the board: itself at the bottom, and its king on files a to d.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    color: Color,
    square_flips: usize,
    king_bucket: usize,
}

impl Perspective {
    /// That of the side whose king stands on `king`.
    #[inline(always)]
    pub fn new(buckets: &KingBuckets, color: Color, king: Square) -> Perspective {
        let square_flips = color.pick(0, 56) ^ if king.file().index() >= 4 { 7 } else { 0 };
        Perspective { color, square_flips, king_bucket: buckets.of(king.relative_to(color)) }
    }

    /// The row of weights that a piece turns on.
    #[inline(always)]
    pub fn feature(self, piece: Piece, square: Square) -> usize {
        let plane = 6 * usize::from(piece.color() != self.color) + piece.kind().index();
        FEATURES * self.king_bucket + 64 * plane + (square.index() ^ self.square_flips)
    }

    /// How many there are: one for each side, wing and king bucket.
    pub fn count(buckets: &KingBuckets) -> usize {
        4 * buckets.count()
    }

    /// Its number, below [`Perspective::count`].
    #[inline(always)]
    pub fn index(self) -> usize {
        4 * self.king_bucket + 2 * (self.square_flips & 1) + self.color.index()
    }
}

/// The output bucket of a board with so many men, kings included.
#[inline(always)]
pub fn output_bucket(men: u32) -> usize {
    ((men as usize - 1) / 4).min(OUTPUT_BUCKETS - 1)
}

/// The mover's surplus of pawns, knights, bishops, rooks and queens, and a one for the move itself.
/// Neurons saturate; these keep the count of material right however lopsided it is.
#[inline(always)]
pub fn balance(position: &Position) -> [i32; BALANCE_TERMS] {
    use PieceKind::{Bishop, Knight, Pawn, Queen, Rook};

    let (us, mut terms) = (position.turn(), [1; BALANCE_TERMS]);
    for kind in [Pawn, Knight, Bishop, Rook, Queen] {
        terms[kind.index()] =
            position.pieces(us, kind).count() as i32 - position.pieces(!us, kind).count() as i32;
    }
    terms
}
