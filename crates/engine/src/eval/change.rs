//! What a move does to the board, as an accumulator needs it.

use halfmove_chess::{Color, Move, Piece, PieceKind, Position, Square};
use halfmove_network::{KingBuckets, Perspective};

pub type Placed = (Piece, Square);

/// The pieces that a move lifts and puts down.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub lifted: Placed,
    pub put: Placed,
    /// A captured piece, or the castling rook.
    pub also_lifted: Option<Placed>,
    /// The castling rook.
    pub also_put: Option<Placed>,
}

impl Change {
    /// `None` only for a move from an empty square.
    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Option<Change> {
        let (us, from, to) = (position.turn(), mv.from(), mv.to());
        let piece = position.piece_at(from)?;
        let mut change = Change {
            lifted: (piece, from),
            put: (piece, to),
            also_lifted: position.piece_at(to).map(|target| (target, to)),
            also_put: None,
        };
        if let Some(side) = mv.castling_side() {
            let rook = Piece::new(us, PieceKind::Rook);
            change.put = (piece, Square::new(side.king_file(), from.rank()));
            change.also_put = Some((rook, Square::new(side.rook_file(), from.rank())));
        } else if let Some(kind) = mv.promotion() {
            change.put = (Piece::new(us, kind), to);
        } else if mv.is_en_passant() {
            let victim = Piece::new(!us, PieceKind::Pawn);
            change.also_lifted = Some((victim, Square::new(to.file(), from.rank())));
        }
        Some(change)
    }

    /// Whether the side's king changes wing or bucket, which renumbers all the features that it sees.
    #[inline(always)]
    pub fn changes_perspective(&self, buckets: &KingBuckets, color: Color) -> bool {
        self.put.0 == Piece::new(color, PieceKind::King)
            && Perspective::new(buckets, color, self.lifted.1)
                != Perspective::new(buckets, color, self.put.1)
    }
}
