//! The seam between the diagnosis and whatever is being diagnosed.

use std::time::Duration;

use halfmove_chess::{CastlingMode, CastlingSide, Color, Position, Square};

use crate::{Error, Notation, Question};

/// A move generator that can be asked for counts.
pub trait Generator {
    /// Which questions it understands.
    fn abilities(&self) -> Abilities;

    /// Asks one question, and waits no longer than `patience` if waiting can be cut short.
    fn ask(&mut self, question: &Question, patience: Duration) -> Result<Answer, Error>;

    /// Makes it forget every earlier question. This is also called after each breakdown.
    fn restart(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// The lines with which a person can ask these questions in turn.
    fn recipe(&self, _questions: &[Question]) -> Vec<String> {
        Vec::new()
    }
}

/// What a generator can do besides counting from a FEN of standard chess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Abilities {
    /// It gives a count for each move, not only a total.
    pub lists_moves: bool,
    /// It plays the moves of a [`Question`].
    pub plays_moves: bool,
    /// It plays them at least from the start position.
    pub plays_from_start: bool,
    /// It reads Chess960 positions in [`Notation::Shredder`].
    pub shredder_fen: bool,
    /// It reads them in [`Notation::XFen`].
    pub x_fen: bool,
    /// It takes both sides to have begun with the same back rank.
    pub lacks_double_chess960: bool,
    /// It counts to this depth only, though it can still be asked for a list of moves if it lists
    /// them. One that cannot count at all has a fixed depth of one.
    pub fixed_depth: Option<u32>,
    /// It shows only the best of its moves, and the rest of its list is taken to be right. It is
    /// given positions in which one move decides.
    pub shows_few_moves: bool,
}

impl Abilities {
    pub(crate) fn plays_moves_of(self, question: &Question) -> bool {
        self.plays_moves || self.plays_from_start && question.start == Position::start()
    }

    /// The notations in which it can be given this position, the best first; perhaps none.
    pub fn notations(self, position: &Position) -> impl Iterator<Item = Notation> + use<> {
        let standard = position.castling_mode() == CastlingMode::Standard;
        let chess960 = !(standard || self.lacks_double_chess960 && is_double_chess960(position));
        [
            standard.then_some(Notation::Standard),
            (chess960 && self.shredder_fen).then_some(Notation::Shredder),
            (chess960 && self.x_fen).then_some(Notation::XFen),
        ]
        .into_iter()
        .flatten()
    }
}

/// Whether the castling rights show that the sides began with different back ranks.
fn is_double_chess960(position: &Position) -> bool {
    let files = |color| {
        let rook = |side| position.castling_rook(color, side).map(Square::file);
        let rooks = [CastlingSide::Kingside, CastlingSide::Queenside].map(rook);
        [rooks[0].or(rooks[1]).map(|_| position.king(color).file()), rooks[0], rooks[1]]
    };
    let mut pairs = files(Color::White).into_iter().zip(files(Color::Black));
    pairs.any(|pair| matches!(pair, (Some(white), Some(black)) if white != black))
}

/// What a generator said.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A count for each move.
    Divide {
        /// Each move in UCI notation, legal or not, with its count.
        moves: Vec<(String, u128)>,
        /// The total, if one was given.
        total: Option<u128>,
    },
    /// Only a total.
    Total(u128),
    /// No usable answer.
    Breakdown(Breakdown),
}

impl Answer {
    /// The number of leaves, or why there is none.
    pub fn total(&self) -> Result<u128, &Breakdown> {
        match self {
            Answer::Total(total) | Answer::Divide { total: Some(total), .. } => Ok(*total),
            Answer::Divide { moves, .. } => {
                Ok(moves.iter().fold(0, |sum, (_, count)| count.saturating_add(sum)))
            }
            Answer::Breakdown(breakdown) => Err(breakdown),
        }
    }
}

/// How a generator failed to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BreakdownKind {
    /// It exited, or raised an error.
    Crash,
    /// It gave no answer in time.
    Hang,
    /// It would not stop printing.
    Flood,
    /// What it printed holds no count.
    Unreadable,
    /// Its method shows nothing here, which is no fault and no right answer either.
    PassedOver,
}

/// A question that got no usable answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakdown {
    /// The kind of failure.
    pub kind: BreakdownKind,
    /// A clause such as "the engine exited with status 101".
    pub what: String,
    /// The last lines exchanged, if there are any.
    pub transcript: String,
}

impl Breakdown {
    /// A breakdown with no transcript.
    pub fn new(kind: BreakdownKind, what: impl Into<String>) -> Breakdown {
        Breakdown { kind, what: what.into(), transcript: String::new() }
    }
}
