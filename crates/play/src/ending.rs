//! How a game between players ends.

use std::fmt;

use halfmove_chess::pgn::GameResult;
use halfmove_chess::{Color, Outcome};

/// An ending on the board, on the clock, or by a player's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Mate, or a draw that is automatic or was claimed.
    Rules(Outcome),
    /// This side resigned.
    Resigned(Color),
    /// This side resigned, but its opponent could never have mated.
    ResignedDraw(Color),
    /// This side ran out of time and lost.
    OutOfTime(Color),
    /// The side to move ran out of time, but its opponent could never have mated.
    OutOfTimeDraw,
    /// The players agreed a draw.
    Agreed,
}

impl Ending {
    /// The winner, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Ending::Rules(outcome) => outcome.winner(),
            Ending::Resigned(loser) | Ending::OutOfTime(loser) => Some(!loser),
            Ending::ResignedDraw(_) | Ending::OutOfTimeDraw | Ending::Agreed => None,
        }
    }

    /// The result.
    pub fn result(self) -> GameResult {
        GameResult::from_winner(self.winner())
    }
}

/// As in `White wins by checkmate` or `Draw by stalemate`.
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.winner().map_or("Draw", |side| side.pick("White wins", "Black wins")))?;
        match self {
            Ending::Rules(outcome) => write!(f, " by {outcome}"),
            Ending::Resigned(_) => f.write_str(" by resignation"),
            Ending::ResignedDraw(_) => f.write_str(" by resignation against insufficient material"),
            Ending::OutOfTime(_) => f.write_str(" on time"),
            Ending::OutOfTimeDraw => f.write_str(" by time out against insufficient material"),
            Ending::Agreed => f.write_str(" by agreement"),
        }
    }
}
