//! The rules of [`Castling`](crate::castling::Castling), in lanes.

use halfmove_accel::Lanes;

use super::Boards;

/// Castling on one wing. In a lane with no such right, `rook` is empty and the rest means nothing.
#[derive(Clone, Copy)]
pub struct Wing<V> {
    pub rook: V,
    pub king_path: V,
    pub gap: V,
    pub ambush: V,
    pub king_to: u64,
    pub rook_to: u64,
}

impl<V: Lanes> Wing<V> {
    /// The wings of the side whose back rank begins at the bit `a`. For single bits `x <= y`,
    /// `2y - x` is all from `x` to `y`.
    #[inline(always)]
    pub fn both(king: V, rooks: V, a: u64) -> [Wing<V>; 2] {
        let (c, d, f, g) = (a << 2, a << 3, a << 5, a << 6);
        let below_king = king - 1;

        let rook = rooks & !below_king;
        let king_path = (below_king | (2 * g - 1)) - below_king;
        let gap = ((rook + rook - king) | king_path | f) & !(king | rook);
        let kingside = Wing { rook, king_path, gap, ambush: king.splat(0), king_to: g, rook_to: f };

        let rook = rooks & below_king;
        let king_path = (king + king - c) | king | c;
        let gap = ((king - rook) | king_path | d) & !(king | rook);
        [
            kingside,
            Wing { rook, king_path, gap, ambush: rook.shift(-1) & a, king_to: c, rook_to: d },
        ]
    }

    /// All ones in the lanes where it is legal, if `enemies` attack these squares.
    #[inline(always)]
    pub fn is_legal(&self, boards: &Boards<V>, enemies: V, attacked: V) -> V {
        let obstacles = self.gap & !boards.empty()
            | self.king_path & attacked
            | self.ambush & boards.straight() & enemies;
        obstacles.where_zero() & self.rook.where_any()
    }
}
