//! The rules of chess, Chess960 and double Chess960.
//!
//! An unchecked [`Setup`] becomes a [`Position`], which generates legal [`Move`]s and is copied to
//! play them; a [`Game`] adds history and endings. The modules read and write text: [`fen`],
//! [`epd`], [`san`] and [`pgn`]. [`polyglot`] has opening books, and [`planes`] the input of
//! neural networks.
//!
//! ```
//! use halfmove_chess::Position;
//!
//! fn perft(position: &Position, depth: u32) -> u64 {
//!     if depth == 1 {
//!         return position.count_legal_moves().into();
//!     }
//!     let moves = position.legal_moves();
//!     moves.iter().map(|&mv| perft(&position.play_unchecked(mv), depth - 1)).sum()
//! }
//!
//! assert_eq!(perft(&Position::start(), 4), 197_281);
//! ```
//!
//! Castling rights are rook squares, so Chess960 needs no mode of its own: a [`CastlingMode`] only
//! chooses the notation. Nothing is initialised at run time, and there is no `unsafe` code.
//!
//! With the `serde` feature, a position is stored as FEN, a game as `{start, moves}`, and a
//! [`UciMove`], [`San`], [`Square`], [`Color`], [`PieceKind`] or [`Piece`] as its text. With
//! `compression`, which is on by default, every reader unpacks gzip, zstd, bzip2 and zip.

#![forbid(unsafe_code)]

pub mod attacks;
pub mod epd;
pub mod fen;
pub mod pgn;
pub mod planes;
pub mod polyglot;
pub mod san;
pub mod text;
#[doc(hidden)]
pub mod typography;

mod bitboard;
mod castling;
mod diagram;
mod game;
mod move_error;
mod movegen;
mod moves;
mod oddity;
mod outcome;
mod piece;
mod play;
mod position;
mod printable;
#[cfg(feature = "serde")]
mod serde_text;
mod setup;
mod square;
mod start;
mod svg;
mod uci_move;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use castling::{CastlingMode, CastlingSide};
pub use game::Game;
pub use move_error::MoveError;
pub use movegen::{MAX_MOVES, MoveFilter, MoveList, MoveSet, MoveSetIter};
pub use moves::Move;
pub use oddity::Oddity;
pub use outcome::Outcome;
pub use piece::{Color, Piece, PieceKind};
pub use position::Position;
#[doc(hidden)]
pub use printable::printable;
pub use san::San;
pub use setup::{Setup, SetupError, SetupFault};
pub use square::{File, ParseSquareError, Rank, Square};
#[doc(hidden)]
pub use svg::PIECE_DRAWINGS;
pub use svg::Svg;
pub use uci_move::UciMove;

use text::excerpt;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
