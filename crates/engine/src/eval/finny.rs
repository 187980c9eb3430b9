//! The refresh cache, or Finny table: for each perspective, the last board summed from it.
//!
//! When a king changes wing or bucket, the board that it last saw there is only a few men away.

use halfmove_accel::{Block, Simd};
use halfmove_chess::{Bitboard, Color, Piece, PieceKind, Position};
use halfmove_network::{Nnue, Perspective};

use super::layers::{add, subtract};

#[derive(Clone, Default)]
struct Entry {
    men: [Bitboard; 12],
    /// Empty until it is first used, since a short search visits few perspectives.
    sums: Vec<Block>,
}

pub struct FinnyTable(Vec<Entry>);

impl FinnyTable {
    pub fn new(nnue: &Nnue) -> FinnyTable {
        FinnyTable(vec![Entry::default(); Perspective::count(nnue.shape().king_buckets())])
    }

    /// The sums of `position` in a side's perspective.
    #[inline(always)]
    pub fn refresh<S: Simd>(
        &mut self,
        simd: S,
        nnue: &Nnue,
        position: &Position,
        color: Color,
    ) -> &[Block] {
        let shape = nnue.shape();
        let perspective = Perspective::new(shape.king_buckets(), color, position.king(color));
        let Entry { men, sums } = &mut self.0[perspective.index()];
        if sums.is_empty() {
            *sums = nnue.row(shape.bias_row()).to_vec();
        }
        for owner in [Color::White, Color::Black] {
            for kind in PieceKind::ALL {
                let (piece, now) = (Piece::new(owner, kind), position.pieces(owner, kind));
                let before = std::mem::replace(&mut men[piece.index()], now);
                for square in now & !before {
                    add(simd, sums, nnue.row(perspective.feature(piece, square)));
                }
                for square in before & !now {
                    subtract(simd, sums, nnue.row(perspective.feature(piece, square)));
                }
            }
        }
        sums
    }
}
