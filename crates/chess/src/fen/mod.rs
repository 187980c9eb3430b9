//! FEN, X-FEN and Shredder-FEN.
//!
//! Parsing a [`Position`] accepts only text that needs no repair. [`read`] also takes what people
//! really write, and says what it repaired:
//!
//! ```
//! use halfmove_chess::fen;
//!
//! let reading = fen::read("4k3/8/8/8/8/8/8/4K2R w KQ -", None)?;
//! assert_eq!(reading.position.to_string(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
//! assert_eq!(reading.warnings, [fen::Warning::DroppedCastlingRight('Q')]);
//! # Ok::<(), fen::FenError>(())
//! ```

mod read;
mod rights;
mod write;

use std::{fmt, str::FromStr};

use crate::{CastlingMode, Position, SetupError, Square, text::code_points};
pub use read::{read, without_counters};
pub use write::Fen;

/// The FEN that `startpos` or `kiwipete` stands for, and any other text as it is.
///
/// ```
/// use halfmove_chess::{Position, fen};
///
/// assert_eq!(fen::expand_name("startpos").parse(), Ok(Position::start()));
/// assert_eq!(fen::read(fen::expand_name("kiwipete"), None)?.position.legal_moves().len(), 48);
/// # Ok::<(), fen::FenError>(())
/// ```
pub fn expand_name(text: &str) -> &str {
    match text.trim() {
        "startpos" => "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "kiwipete" => "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        _ => text,
    }
}

/// A position read from FEN, and how it was understood.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The position, after any repairs.
    pub position: Position,
    /// The castling notation that was asked for, or else the one the text implies.
    pub mode: CastlingMode,
    /// What was repaired or guessed.
    pub warnings: Vec<Warning>,
}

/// Something that [`read`] or a [PGN reader](crate::pgn::Reader::warnings) repaired or had to guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// This letter of the castling field had no king and rook to use it.
    DroppedCastlingRight(char),
    /// No pawn can just have passed over this square.
    DroppedEnPassant(Square),
    /// The castling field means different things in standard chess and Chess960; this was taken.
    AssumedMode(CastlingMode),
    /// There is no castling field, although a king and a rook stand ready; no right was granted.
    NoCastlingField,
    /// In PGN, the input ends with no result although the `Result` tag has one.
    GameCutOff,
}

impl Warning {
    /// What to tell of one position's warnings. Its dropped castling rights share a message.
    pub fn messages(warnings: &[Warning]) -> Vec<String> {
        let letter = |warning: &Warning| match *warning {
            Warning::DroppedCastlingRight(letter) => Some(letter),
            _ => None,
        };
        let runs = warnings.chunk_by(|one, next| letter(one).and(letter(next)).is_some());
        let message = |run: &[Warning]| match run {
            [alone] => alone.to_string(),
            _ => format!(
                "dropped the castling rights {}: no king and rook are placed to use them, or their wing has a right already",
                String::from_iter(run.iter().filter_map(letter))
            ),
        };
        runs.map(message).collect()
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Warning::DroppedCastlingRight(letter) => {
                write!(
                    f,
                    "dropped the castling right {letter}: no king and rook are placed to use it, or its wing has a right already"
                )
            }
            Warning::DroppedEnPassant(square) => {
                write!(
                    f,
                    "dropped the en passant square {square}: no pawn can just have passed over it"
                )
            }
            Warning::AssumedMode(mode) => {
                let name =
                    if *mode == CastlingMode::Standard { "standard chess" } else { "Chess960" };
                write!(f, "a castling king or rook is off its standard square: read as {name}")
            }
            Warning::NoCastlingField => {
                f.write_str("assumed that neither side may castle: the FEN has no castling field")
            }
            Warning::GameCutOff => f.write_str(
                "the input ends before the result that the Result tag gives: it may have been cut off",
            ),
        }
    }
}

/// Why text is not a usable FEN.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// There are fewer than two fields, or more than six.
    #[error(
        "a FEN has 4 to 6 fields (pieces, side to move, castling, en passant, two counters) or at least the first two, but {text:?} has {count}"
    )]
    #[non_exhaustive]
    FieldCount {
        /// The text, shortened if it is long.
        text: String,
        /// How many fields it has.
        count: usize,
    },
    /// One field is malformed.
    #[error("bad {field} {text:?} in FEN{}: {reason}", code_points(text))]
    #[non_exhaustive]
    Field {
        /// The field's name.
        field: &'static str,
        /// The offending text, shortened if it is long.
        text: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The text is well formed, but the position cannot be played.
    #[error("unplayable position: {0}")]
    Unplayable(SetupError),
    /// The text needs a repair, which only [`read`] makes.
    #[error("the FEN is inconsistent; reading it leniently would have {0}")]
    NeedsRepair(Warning),
}

/// Accepts only a position that needs no repair.
impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Position, FenError> {
        let reading = read(text, None)?;
        refuse_repairs(&reading.warnings).map(|()| reading.position)
    }
}

pub(crate) fn refuse_repairs(warnings: &[Warning]) -> Result<(), FenError> {
    match warnings.iter().find(|warning| !matches!(warning, Warning::AssumedMode(_))) {
        Some(&repair) => Err(FenError::NeedsRepair(repair)),
        None => Ok(()),
    }
}
