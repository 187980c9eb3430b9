//! A finding.

use std::fmt;

use halfmove_chess::Position;

/// The rule that a fault breaks. Where several fit, the earliest is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Castling, or the rights to it.
    Castling,
    /// Capturing en passant.
    EnPassant,
    /// A pawn's move to the last rank.
    Promotion,
    /// What a piece that shields its king may do.
    Pin,
    /// What may be done in check.
    CheckEvasion,
    /// Where a king may step.
    KingSafety,
    /// How pawns move.
    PawnMove,
    /// How the other pieces move.
    PieceMove,
    /// The answer depends on how a position was reached, or parent and children disagree.
    State,
    /// A crash, a hang, a refusal or an unreadable answer.
    Protocol,
}

impl Rule {
    /// Every rule, in order.
    pub const ALL: &[Rule] = &[
        Rule::Castling,
        Rule::EnPassant,
        Rule::Promotion,
        Rule::Pin,
        Rule::CheckEvasion,
        Rule::KingSafety,
        Rule::PawnMove,
        Rule::PieceMove,
        Rule::State,
        Rule::Protocol,
    ];

    /// The rule that reports call `name`.
    pub fn from_name(name: &str) -> Option<Rule> {
        Rule::ALL.iter().copied().find(|rule| rule.to_string() == name)
    }
}

/// Writes the name used in reports, such as `en-passant`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Rule::Castling => "castling",
            Rule::EnPassant => "en-passant",
            Rule::Promotion => "promotion",
            Rule::Pin => "pin",
            Rule::CheckEvasion => "check-evasion",
            Rule::KingSafety => "king-safety",
            Rule::PawnMove => "pawn-move",
            Rule::PieceMove => "piece-move",
            Rule::State => "state",
            Rule::Protocol => "protocol",
        })
    }
}

/// One fault, in the smallest position found to show it. Moves are in UCI notation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// The rule it breaks.
    pub rule: Rule,
    /// What is wrong, in a few plain sentences.
    pub explanation: String,
    /// The FEN that the generator was given.
    pub fen: String,
    /// The moves that it played from there; none unless the fault needs them.
    pub moves: Vec<String>,
    /// The position after those moves.
    pub position: Position,
    /// Whether the question was put as Chess960.
    pub chess960: bool,
    /// The depth of the count that shows the fault: one if a move list shows it.
    pub depth: u32,
    /// The right count.
    pub expected: u128,
    /// The generator's count, if it gave one.
    pub got: Option<u128>,
    /// Legal moves that it left out.
    pub missing: Vec<String>,
    /// Moves that it listed although they are illegal.
    pub illegal: Vec<String>,
    /// Legal moves that it listed more than once.
    pub duplicate: Vec<String>,
    /// For a generator that gives only totals, the moves that best account for the wrong one.
    pub in_doubt: Vec<String>,
    /// The lines that show the fault again in a freshly started generator.
    pub recipe: Vec<String>,
    /// The last lines exchanged before a breakdown.
    pub transcript: String,
    /// The name of the case in which it was found.
    pub found_in: String,
    /// How many wrong answers were traced to it.
    pub sightings: usize,
}
