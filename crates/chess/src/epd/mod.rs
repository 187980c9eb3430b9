//! Extended position description: a position with named operations.
//!
//! ```
//! use halfmove_chess::epd::Epd;
//!
//! let epd: Epd = r#"6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#; id "back rank"; fmvn 30;"#.parse()?;
//! assert_eq!(epd.operands("bm"), Some(&["Ra8#".to_owned()][..]));
//! assert_eq!(epd.operand("id"), Some("back rank"));
//! assert_eq!(epd.position.fullmove_number(), 30);
//! # Ok::<(), halfmove_chess::epd::EpdError>(())
//! ```
//!
//! A plain FEN is an EPD with no operations, so [`records`] reads opening books too.

mod operation;
mod read;
#[cfg(test)]
mod tests;

use std::{fmt, str::FromStr};

use crate::fen::{self, FenError, Warning};
use crate::text::code_points;
use crate::{CastlingMode, Position};
pub use operation::Operation;
pub use read::{Record, read, records, split};

/// A position and its operations.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Epd {
    /// The position, which holds the values of `hmvc` and `fmvn`.
    pub position: Position,
    /// The castling notation that was asked for, or else the one the text implies.
    pub mode: CastlingMode,
    /// What was repaired or guessed in reading the position.
    pub warnings: Vec<Warning>,
    /// The other operations, in their order.
    pub operations: Vec<Operation>,
    /// Text between semicolons that is no operation, such as `00:02` or `v=31`.
    pub notes: Vec<String>,
}

impl Epd {
    /// A position with no operations.
    pub fn new(position: Position) -> Epd {
        Epd {
            position,
            mode: position.castling_mode(),
            warnings: Vec::new(),
            operations: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Adds an operation.
    #[must_use]
    pub fn with(mut self, opcode: &str, operands: impl IntoIterator<Item: ToString>) -> Epd {
        self.operations.push(Operation::new(opcode, operands));
        self
    }

    /// The operands of the first operation with this opcode, in upper or lower case.
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        self.operations
            .iter()
            .find(|operation| operation.is(opcode))
            .map(|found| &found.operands[..])
    }

    /// The first of [`Epd::operands`].
    pub fn operand(&self, opcode: &str) -> Option<&str> {
        self.operands(opcode)?.first().map(String::as_str)
    }
}

/// Why text is not a usable EPD.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EpdError {
    /// The position is at fault.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// An operation starts with this text, which is no opcode.
    #[error("expected an opcode such as bm or id, found {0:?}{odd}", odd = code_points(.0))]
    Opcode(String),
    /// This operand's quote is never closed.
    #[error("the quote in {0:?} is never closed")]
    UnclosedQuote(String),
    /// This `hmvc` or `fmvn` operation has no usable number.
    #[error("expected one whole number in {0:?}")]
    Counter(String),
    /// This opcode comes twice with different operands, so one set would go unseen.
    #[error("the opcode {0:?} comes twice: give it once, with all its operands")]
    Repeated(String),
    /// This line stands above a file's first position, and is none itself.
    #[error("took {0:?} for a title")]
    Title(String),
}

/// Accepts only a position that needs no repair, as parsing a [`Position`] does.
impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(text: &str) -> Result<Epd, EpdError> {
        let epd = read(text, None)?;
        fen::refuse_repairs(&epd.warnings)?;
        Ok(epd)
    }
}

/// Writes four fields, the operations, `hmvc` and `fmvn` where they are not 0 and 1, and the notes.
impl fmt::Display for Epd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = &self.position;
        position.unambiguous_fen().without_counters().fmt(f)?;
        let has_counters = (position.halfmove_clock(), position.fullmove_number()) != (0, 1);
        if self.operations.is_empty() && !has_counters && !self.notes.is_empty() {
            f.write_str(" ;")?;
        }
        for operation in &self.operations {
            write!(f, " {operation};")?;
        }
        if position.halfmove_clock() != 0 {
            write!(f, " hmvc {};", position.halfmove_clock())?;
        }
        if position.fullmove_number() != 1 {
            write!(f, " fmvn {};", position.fullmove_number())?;
        }
        for note in &self.notes {
            let spaced = note.replace(char::is_whitespace, " ");
            write!(f, " {};", spaced.replace(char::is_control, "\u{fffd}"))?;
        }
        Ok(())
    }
}
