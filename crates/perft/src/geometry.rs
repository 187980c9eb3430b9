//! Board geometry for a mover whose pawns always go up.

use halfmove_chess::{Bitboard, Color, Rank, Square};

/// The colour whose tables suit the mover.
pub const UP: Color = Color::White;
/// The colour whose tables suit the opponent.
pub const DOWN: Color = Color::Black;

/// The first bit of each back rank.
pub const A1: u64 = 1;
pub const A8: u64 = 1 << 56;

pub const RANK_1: Bitboard = Bitboard::rank(Rank::First);
pub const RANK_2: Bitboard = Bitboard::rank(Rank::Second);
pub const RANK_3: Bitboard = Bitboard::rank(Rank::Third);
pub const RANK_4: Bitboard = Bitboard::rank(Rank::Fourth);
pub const RANK_5: Bitboard = Bitboard::rank(Rank::Fifth);
pub const RANK_6: Bitboard = Bitboard::rank(Rank::Sixth);
pub const RANK_7: Bitboard = Bitboard::rank(Rank::Seventh);
pub const RANK_8: Bitboard = Bitboard::rank(Rank::Eighth);

static BEYOND: [[u64; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (from, through) = (pair / 64, pair % 64);
        let (files, ranks): (i32, i32) = (through % 8 - from % 8, through / 8 - from / 8);
        if from != through && (files == 0 || ranks == 0 || files.abs() == ranks.abs()) {
            let (mut file, mut rank) = (through % 8 + files.signum(), through / 8 + ranks.signum());
            while 0 <= file && file < 8 && 0 <= rank && rank < 8 {
                table[from as usize][through as usize] |= 1 << (rank * 8 + file);
                file += files.signum();
                rank += ranks.signum();
            }
        }
        pair += 1;
    }
    table
};

/// The rest of the ray that starts at `from` and passes `through`.
#[inline(always)]
pub fn beyond(from: Square, through: Square) -> Bitboard {
    Bitboard(BEYOND[from.index()][through.index()])
}

/// The square of a set that holds exactly one.
#[inline(always)]
pub fn only(set: Bitboard) -> Square {
    Square::from_index(set.0.trailing_zeros() as usize % 64).unwrap_or(Square::A1)
}

/// `set` if the condition holds, else nothing; with no branch.
#[inline(always)]
pub fn when(condition: bool, set: Bitboard) -> Bitboard {
    Bitboard(set.0 & u64::from(condition).wrapping_neg())
}

/// The size of a set, signed so that it can be part of a difference.
#[inline(always)]
pub fn size(set: Bitboard) -> i64 {
    set.count().into()
}
