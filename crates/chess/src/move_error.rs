//! Why text or a move was not accepted.

use crate::{Position, excerpt, text::code_points};

/// Why a move was not accepted, in any notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not a move in the notation at all.
    #[error("{text:?} is not a move{}: expected {expected}", code_points(text))]
    #[non_exhaustive]
    Invalid {
        /// The text, shortened if it is long.
        text: String,
        /// What the notation looks like.
        expected: &'static str,
    },
    /// The text is well formed, but no legal move fits it.
    #[error("{text} is not legal in {fen}")]
    #[non_exhaustive]
    Illegal {
        /// The move as it was written.
        text: String,
        /// The position in which it was tried.
        fen: String,
    },
    /// Several legal moves fit the text.
    #[error("{text} is ambiguous: it could be {}", candidates.join(" or "))]
    #[non_exhaustive]
    Ambiguous {
        /// The move as it was written.
        text: String,
        /// Each move that fits, in SAN.
        candidates: Vec<String>,
    },
}

impl MoveError {
    #[cold]
    pub(crate) fn invalid(text: &str, expected: &'static str) -> MoveError {
        MoveError::Invalid { text: excerpt(text), expected }
    }

    #[cold]
    pub(crate) fn illegal(text: &str, position: &Position) -> MoveError {
        MoveError::Illegal { text: excerpt(text), fen: position.to_string() }
    }
}
