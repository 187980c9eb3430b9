//! Positions and moves as the input and output of a neural network.
//!
//! ```
//! use halfmove_chess::{CastlingMode, Position, planes};
//!
//! let start = Position::start();
//! assert_eq!(planes::of(&start)[0].count(), 8);
//! let index = planes::move_index(start.parse_san("e4")?, CastlingMode::Standard);
//! assert_eq!(planes::moves().nth(index).unwrap().to_string(), "e2e4");
//! # Ok::<(), halfmove_chess::MoveError>(())
//! ```

use crate::{
    Bitboard, CastlingMode, CastlingSide, Color, Move, PieceKind, Position, Square, UciMove,
};

/// How many planes a position has.
pub const PLANES: usize = 18;
/// How many moves UCI notation can name in any position.
pub const MOVES: usize = 1968;

/// For each origin and target, the index of its first move. One more entry ends the last.
static FIRST_INDEX: [u16; 64 * 64 + 1] = {
    let (mut table, mut pair) = ([0; 64 * 64 + 1], 0_usize);
    while pair < 64 * 64 {
        let (from_rank, to_rank) = (pair / 64 / 8, pair % 64 / 8);
        let (files, ranks) = ((pair / 64 % 8).abs_diff(pair % 8), from_rank.abs_diff(to_rank));
        let is_line = (files == 0) != (ranks == 0) || files == ranks && files > 0;
        let may_promote = files <= 1 && matches!((from_rank, to_rank), (6, 7) | (1, 0));
        table[pair + 1] =
            table[pair] + (is_line || files * ranks == 2) as u16 + 4 * may_promote as u16;
        pair += 1;
    }
    assert!(table[pair] as usize == MOVES);
    table
};

/// The planes, always seen from White's side: the pieces `PNBRQKpnbrqk`; one that is full if White
/// is to move; one for each of the castling rights `KQkq`, full if it is held; and the target of a
/// legal en passant capture.
pub fn of(position: &Position) -> [Bitboard; PLANES] {
    let full_if = |is_so: bool| if is_so { Bitboard::FULL } else { Bitboard::EMPTY };
    std::array::from_fn(|plane| match plane {
        0..12 => position.pieces(Color::ALL[plane / 6], PieceKind::ALL[plane % 6]),
        12 => full_if(position.turn() == Color::White),
        13..17 => {
            let (color, side) = (Color::ALL[(plane - 13) / 2], CastlingSide::ALL[(plane - 13) % 2]);
            full_if(position.castling_rook(color, side).is_some())
        }
        _ => position.en_passant().map_or(Bitboard::EMPTY, Bitboard::square),
    })
}

/// The place among [`moves`] of a move that a position has generated.
pub fn move_index(mv: Move, mode: CastlingMode) -> usize {
    let UciMove { from, to, promotion } = mv.to_uci(mode);
    usize::from(FIRST_INDEX[from.index() * 64 + to.index()]) + promotion.map_or(0, PieceKind::index)
}

/// Every move of a queen or a knight, and every promotion: by origin from a1 to h8, then by target,
/// then with no promotion, a knight, a bishop, a rook and a queen. The order never changes.
pub fn moves() -> impl Iterator<Item = UciMove> {
    let pairs = Square::all().flat_map(|from| Square::all().map(move |to| (from, to)));
    pairs.zip(FIRST_INDEX.windows(2)).flat_map(|((from, to), indices)| {
        (0..usize::from(indices[1] - indices[0])).map(move |kind| UciMove {
            from,
            to,
            promotion: (kind > 0).then(|| PieceKind::ALL[kind]),
        })
    })
}
