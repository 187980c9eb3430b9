//! Opening books in the Polyglot format, whose files usually end in `.bin`.
//!
//! ```
//! use halfmove_chess::Position;
//! use halfmove_chess::polyglot::{Book, BookBuilder};
//!
//! let start = Position::start();
//! let mut builder = BookBuilder::default();
//! builder.add(&start, start.parse_san("e4")?, 3);
//! builder.add(&start, start.parse_san("d4")?, 1);
//! let file = builder.finish(1)?.to_bytes();
//!
//! let book = Book::read(&file[..])?;
//! assert_eq!(book.entries(&start)[0].mv, start.parse_san("e4")?);
//! assert_eq!(book.choose(&start, 3), Some(start.parse_san("d4")?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod builder;
mod numbers;
mod record;

pub use book::{Book, BookError, Entry};
pub use builder::BookBuilder;

use crate::{CastlingSide, Color, PieceKind, Position, attacks};
use numbers::NUMBERS;

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

/// The key under which books file a position. Unlike [`Position::key`], it counts an en passant
/// square whenever a pawn stands ready to capture there, even a pinned one.
///
/// ```
/// use halfmove_chess::{Position, polyglot};
///
/// assert_eq!(polyglot::key(&Position::start()), 0x463b_9618_1691_fc9c);
/// ```
#[doc(alias = "zobrist_hash")]
pub fn key(position: &Position) -> u64 {
    let turn = position.turn();
    let mut key = turn.pick(NUMBERS[WHITE_TO_MOVE], 0);
    for color in Color::ALL {
        for kind in PieceKind::ALL {
            let row = 64 * (2 * kind.index() + color.pick(1, 0));
            for square in position.pieces(color, kind) {
                key ^= NUMBERS[row + square.index()];
            }
        }
        for (wing, side) in CastlingSide::ALL.into_iter().enumerate() {
            if position.castling_rook(color, side).is_some() {
                key ^= NUMBERS[CASTLING + color.pick(0, 2) + wing];
            }
        }
    }
    if let Some(passed) = position.passed_square()
        && (attacks::pawn(!turn, passed) & position.pieces(turn, PieceKind::Pawn)).any()
    {
        key ^= NUMBERS[EN_PASSANT + passed.file().index()];
    }
    key
}
