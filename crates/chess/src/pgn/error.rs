//! Why a game could not be read.

use std::{fmt, io};

use super::{GameResult, Tags};
use crate::{MoveError, fen::FenError, text::code_points};

/// A faulty game, or input that could not be read. Only [`Fault::Io`] ends the reading.
#[derive(Debug, thiserror::Error)]
#[error("game {game}, line {line}: {fault}")]
#[non_exhaustive]
pub struct PgnError {
    /// The game's place in the input, from one.
    pub game: u64,
    /// The line of the fault, from one.
    pub line: u64,
    /// The game's first fault.
    pub fault: Fault,
    /// The game's tags, as far as they could be read.
    pub tags: Box<Tags>,
}

/// What is wrong with a game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A move, in the main line or a variation, is invalid, illegal or ambiguous.
    #[error("move {number} {error}")]
    #[non_exhaustive]
    Move {
        /// Its number, as in `12.` or `12...`.
        number: String,
        /// What is wrong with it.
        error: MoveError,
    },
    /// The `FEN` tag is unusable.
    #[error("{0}")]
    Fen(FenError),
    /// The `SetUp` tag promises a `FEN` tag, and there is none.
    #[error("the SetUp tag says that the game starts from a position, but there is no FEN tag")]
    MissingFen,
    /// The `Variant` tag names another game than chess or Chess960.
    #[error("the variant {0:?} is not supported: expected standard chess or Chess960")]
    Variant(String),
    /// This text opens a tag, but is not one.
    #[error("{0:?} is not a tag{names}: expected [Name \"value\"]", names = code_points(.0.split([' ', '"']).next().unwrap_or_default()))]
    Tag(String),
    /// A comment runs into the next game or the end of the input.
    #[error("the comment that starts here has no closing }}")]
    UnclosedComment,
    /// A variation runs into the next game or the end of the input.
    #[error("the variation that starts here has no closing )")]
    UnclosedVariation,
    /// A variation starts where there is no move for it to replace.
    #[error("a variation must follow the move that it replaces")]
    MisplacedVariation,
    /// A `)` has no `(`.
    #[error("this ) closes no variation")]
    StrayParenthesis,
    /// Moves with no tags start at this number, as they do after a result that came too early.
    #[error("move {0} belongs to no game: expected tags, or move 1")]
    StrayMoves(u32),
    /// The `Result` tag and the result after the moves name different outcomes.
    #[error("the Result tag says {tag}, but the moves end in {marker}")]
    #[non_exhaustive]
    ResultConflict {
        /// What the tag says.
        tag: GameResult,
        /// What follows the moves.
        marker: GameResult,
    },
    /// The game passes one of the limits that [`Reader`](super::Reader) states.
    #[error("the game is too large: the limit is {limit} {unit}")]
    #[non_exhaustive]
    TooLarge {
        /// The most that is allowed.
        limit: usize,
        /// What is counted.
        unit: &'static str,
    },
    /// The input failed, or is not PGN at all.
    #[error("cannot read: {0}")]
    Io(io::Error),
    /// The input holds text that starts like this, and no game.
    #[error("{0:?} is not a move or a tag, and no game follows it")]
    NoGame(String),
    /// The `Variant` tag says that odds are given, and no `FEN` tag says which.
    #[error("the Variant tag says that the game is at odds, but there is no FEN tag")]
    OddsWithoutFen,
    /// A FEN stands before the moves on its own.
    #[error("a start position must be a tag: expected [FEN \"...\"]")]
    StrayFen,
    /// A `}` has no `{`.
    #[error("this }} closes no comment: a comment ends at its first }}")]
    StrayBrace,
    /// As [`Fault::ResultConflict`], where a result is one that [`GameResult`] lacks.
    #[error("the Result tag says {tag}, but the moves end in {marker}")]
    #[non_exhaustive]
    UnusualResultConflict {
        /// What the tag says.
        tag: String,
        /// What follows the moves.
        marker: String,
    },
}

pub(super) fn not_pgn(sign: fmt::Arguments<'_>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("this is not PGN: {sign}"))
}
