//! The squares that one side attacks.

use halfmove_chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use halfmove_chess::{Bitboard, Color, Piece, PieceKind, Position, Square, attacks};

pub struct Control {
    by_kind: [Bitboard; 6],
    /// By a pawn; by that or a minor piece; by those or a rook.
    pub up_to: [Bitboard; 3],
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl Control {
    #[inline(always)]
    pub fn of(position: &Position, color: Color) -> Control {
        let (pawns, none) = (position.pieces(color, Pawn).forward(color), Bitboard::EMPTY);
        let mut control = Control { by_kind: [none; 6], up_to: [none; 3], once: none, twice: none };
        control.add(Pawn, pawns.west());
        control.add(Pawn, pawns.east());
        control.up_to[0] = control.once;
        control.add_pieces(position, color, Knight);
        control.add_pieces(position, color, Bishop);
        control.up_to[1] = control.once;
        control.add_pieces(position, color, Rook);
        control.up_to[2] = control.once;
        control.add_pieces(position, color, Queen);
        control.add(King, attacks::king(position.king(color)));
        control
    }

    #[inline(always)]
    fn add_pieces(&mut self, position: &Position, color: Color, kind: PieceKind) {
        for square in position.pieces(color, kind) {
            self.add(kind, attacks::of(Piece::new(color, kind), square, position.occupied()));
        }
    }

    #[inline(always)]
    fn add(&mut self, kind: PieceKind, squares: Bitboard) {
        self.by_kind[kind.index()] |= squares;
        self.twice |= self.once & squares;
        self.once |= squares;
    }

    #[inline(always)]
    pub fn by(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    /// How many of [`Control::up_to`] hold the square: 3 for a pawn's attack, 0 for a queen's or none.
    #[inline(always)]
    pub fn cheapness(&self, square: Square) -> usize {
        let [pawns, minors, rooks] = self.up_to;
        usize::from(pawns.contains(square))
            + usize::from(minors.contains(square))
            + usize::from(rooks.contains(square))
    }
}
