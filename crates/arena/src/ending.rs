//! How a game between engines ends.

use std::fmt;
use std::time::Duration;

use halfmove_chess::{Color, Outcome, UciMove};

/// Why a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// By the rules of chess, with every draw claimed at once.
    Rules(Outcome),
    /// Both engines agreed that this side was winning.
    AdjudicatedWin(Color),
    /// Both engines agreed that the game was level.
    AdjudicatedDraw,
    /// The game reached the greatest length allowed, and is drawn.
    TooLong,
    /// An engine failed.
    #[non_exhaustive]
    Forfeit {
        /// The side that it played.
        side: Color,
        /// What it did.
        fault: Fault,
        /// Its flag fell, but the opponent had no material to mate with.
        drawn: bool,
        /// The last lines exchanged with it.
        transcript: String,
    },
    /// The tablebases know the winner, or that it is a draw.
    Tablebase(Option<Color>),
}

/// What an engine did to forfeit a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Its flag fell; it had this long for the move.
    Time(Duration),
    /// It gave no answer for this long.
    Hang(Duration),
    /// It died, as described.
    Crash(String),
    /// It played a move that is not legal, or claimed to have none.
    IllegalMove(Option<UciMove>),
    /// It broke the protocol, as described.
    Protocol(String),
}

impl Ending {
    /// The winner, or none for a draw.
    pub fn winner(&self) -> Option<Color> {
        match *self {
            Ending::Rules(outcome) => outcome.winner(),
            Ending::AdjudicatedWin(winner) => Some(winner),
            Ending::AdjudicatedDraw | Ending::TooLong => None,
            Ending::Tablebase(winner) => winner,
            Ending::Forfeit { side, drawn, .. } => (!drawn).then_some(!side),
        }
    }

    /// The value of PGN's `Termination` tag.
    pub(crate) fn termination(&self) -> &'static str {
        match self {
            Ending::Rules(_) => "normal",
            Ending::AdjudicatedWin(_)
            | Ending::AdjudicatedDraw
            | Ending::TooLong
            | Ending::Tablebase(_) => "adjudication",
            Ending::Forfeit { fault: Fault::Time(_), .. } => "time forfeit",
            Ending::Forfeit { fault: Fault::Hang(_) | Fault::Crash(_), .. } => "abandoned",
            Ending::Forfeit { .. } => "rules infraction",
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Rules(outcome) => outcome.fmt(f),
            Ending::AdjudicatedWin(_) => f.write_str("adjudicated win"),
            Ending::AdjudicatedDraw => f.write_str("adjudicated draw"),
            Ending::TooLong => f.write_str("move limit"),
            Ending::Tablebase(Some(_)) => f.write_str("tablebase win"),
            Ending::Tablebase(None) => f.write_str("tablebase draw"),
            Ending::Forfeit { side, fault, drawn, .. } => {
                let mercy = if *drawn { ", but the opponent cannot mate" } else { "" };
                write!(f, "{} {fault}{mercy}", side.pick("White", "Black"))
            }
        }
    }
}

/// What follows the engine's name in a sentence.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fault::Time(left) => write!(f, "ran out of time, with {left:.0?} for the move"),
            Fault::Hang(waited) => write!(f, "hung: no answer in {waited:.0?}"),
            Fault::Crash(cause) => write!(f, "crashed: {cause}"),
            Fault::IllegalMove(Some(mv)) => write!(f, "played the illegal move {mv}"),
            Fault::IllegalMove(None) => f.write_str("claimed to have no legal move"),
            Fault::Protocol(cause) => write!(f, "broke the protocol: {cause}"),
        }
    }
}
