//! Standard algebraic notation, such as `Nf3`, `exd8=Q+` and `O-O`.
//!
//! Reading takes two steps: text becomes a [`San`], which is resolved against a position.
//! [`Position::parse_san`] does both. What is written is minimal; what is read may say more than
//! it must, or leave out the signs for capture and check.
//!
//! ```
//! use halfmove_chess::{Position, san::San};
//!
//! let start = Position::start();
//! let mv = "Ng1-f3".parse::<San>()?.resolve(&start)?;
//! assert_eq!(start.san(mv).to_string(), "Nf3");
//! assert_eq!(start.parse_move("g1f3")?, mv);
//! # Ok::<(), halfmove_chess::MoveError>(())
//! ```

pub(crate) mod loose;
mod read;
mod resolve;
mod write;

use crate::{CastlingSide, File, Move, MoveError, PieceKind, Position, Rank, Square};

/// A move in algebraic notation, not yet checked against a position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct San {
    body: Body,
    threat: Option<Threat>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Body {
    Castle(CastlingSide),
    Step(Step),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Step {
    kind: PieceKind,
    file: Option<File>,
    rank: Option<Rank>,
    capture: bool,
    to: Square,
    promotion: Option<PieceKind>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Threat {
    Check,
    Checkmate,
}

impl Position {
    /// Reads a move in SAN or long algebraic notation and resolves it here.
    ///
    /// ```
    /// use halfmove_chess::{MoveError, Position};
    ///
    /// let position: Position = "4k3/8/8/8/8/8/4K3/R6R w - - 0 1".parse()?;
    /// assert!(position.parse_san("Rad1").is_ok());
    /// assert!(matches!(position.parse_san("Rd1"), Err(MoveError::Ambiguous { .. })));
    /// assert!(matches!(position.parse_san("Qd1"), Err(MoveError::Illegal { .. })));
    /// assert!(matches!(position.parse_san("Rd9"), Err(MoveError::Invalid { .. })));
    /// # Ok::<(), halfmove_chess::fen::FenError>(())
    /// ```
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        let san: San = text.parse()?;
        san.find(self).ok_or_else(|| san.failure(text, self))
    }

    /// Reads a move in UCI notation (`g1f3`), SAN (`Nf3`) or long algebraic (`Ng1-f3`, `g1-f3`),
    /// also as people type and paste it: `nf3`, `exd6ep`, `c8(Q)`, `N×f3`, `12. Nf3 ±`.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let usual = San::from_bytes(text.as_bytes()).and_then(|san| san.find_or_coordinates(self));
        usual.map_or_else(|| loose::parse(text, self), Ok)
    }
}
