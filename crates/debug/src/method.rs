//! The ways of learning an engine's moves.

use std::fmt;

/// How an engine's moves are learnt. The earlier ones see more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// It has a perft command.
    Perft,
    /// With the UCI option `MultiPV` at its greatest, each move begins a line.
    MultiPv,
    /// It plays a move when `go searchmoves` leaves it no other.
    SearchMoves,
    /// It names each move in `info currmove`.
    CurrMove,
    /// In xboard's force mode it refuses the moves that it does not have.
    Refusal,
    /// It plays the only legal move, no move, or the only mate.
    BestMove,
}

/// Writes the name used in reports, such as `multipv`.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Method::Perft => "perft",
            Method::MultiPv => "multipv",
            Method::SearchMoves => "searchmoves",
            Method::CurrMove => "currmove",
            Method::Refusal => "refusal",
            Method::BestMove => "best-move",
        })
    }
}
