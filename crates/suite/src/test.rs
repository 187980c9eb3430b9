//! A position and its recorded counts.

use halfmove_chess::fen::{self, FenError, Reading, Warning};
use halfmove_chess::{CastlingMode, Position};

/// The number of leaves at one depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The depth in plies.
    pub depth: u32,
    /// The number of leaves.
    pub nodes: u128,
    /// The line that records it, or zero if no file does.
    pub line: usize,
}

impl Count {
    /// A count that comes from no file.
    pub fn new(depth: u32, nodes: u128) -> Count {
        Count { depth, nodes, line: 0 }
    }
}

/// A position and its recorded counts.
#[derive(Clone, Debug)]
pub struct Test {
    /// Its name, which need not be unique.
    pub name: Option<String>,
    /// The line that holds the position, or zero if no file does.
    pub line: usize,
    /// The counts, shallowest first. Depths may be missing.
    pub counts: Vec<Count>,
    reading: Reading,
    fen: String,
    /// The FEN as it was written, while its castling field can still be read in two ways.
    ambiguous_fen: Option<String>,
}

impl Test {
    /// A test with no counts yet. The FEN is read and repaired as by [`fen::read`].
    pub fn new(fen: &str, mode: Option<CastlingMode>) -> Result<Test, FenError> {
        let reading = fen::read(fen, mode)?;
        let written = with_counters(fen, &reading.position);
        let is_guess = |warning: &Warning| matches!(warning, Warning::AssumedMode(_));
        let ambiguous_fen = reading.warnings.iter().any(is_guess).then(|| written.clone());
        let speaks_for_itself = mode.is_none() && reading.warnings.iter().all(is_guess);
        let fen =
            if speaks_for_itself { written } else { plain_fen(&reading.position, reading.mode) };
        Ok(Test { name: None, line: 0, counts: Vec::new(), reading, fen, ambiguous_fen })
    }

    /// The position, after any repairs.
    pub fn position(&self) -> &Position {
        &self.reading.position
    }

    /// Whether this is a test of standard chess or of Chess960.
    pub fn mode(&self) -> CastlingMode {
        self.reading.mode
    }

    /// The six-field FEN to give an engine. Unless it needed a repair it is spelled as in the suite,
    /// since an en passant square that cannot be used, or X-FEN, may be the point of the test.
    pub fn fen(&self) -> &str {
        &self.fen
    }

    /// What was repaired or guessed in reading the FEN.
    pub fn warnings(&self) -> &[Warning] {
        &self.reading.warnings
    }

    /// The same test under the other meaning of its castling field, if that was a guess.
    pub(crate) fn other_reading(&self) -> Option<Test> {
        let other = match self.mode() {
            CastlingMode::Standard => CastlingMode::Chess960,
            CastlingMode::Chess960 => CastlingMode::Standard,
        };
        let mut test = Test::new(self.ambiguous_fen.as_ref()?, Some(other)).ok()?;
        test.reading.warnings.insert(0, Warning::AssumedMode(other));
        Some(Test { name: self.name.clone(), line: self.line, counts: self.counts.clone(), ..test })
    }

    /// The FEN to write to a file. A guess is not written down as a fact.
    pub(crate) fn stored_fen(&self) -> &str {
        self.ambiguous_fen.as_ref().unwrap_or(&self.fen)
    }

    /// The depths that have no count, from one to the deepest that has.
    pub(crate) fn gaps(&self) -> Vec<u32> {
        let deepest = self.counts.iter().map(|count| count.depth).fold(1, u32::max);
        (1..=deepest)
            .filter(|&depth| self.counts.iter().all(|count| count.depth != depth))
            .collect()
    }
}

/// A FEN that has one reading only, and keeps an en passant square that cannot be used.
pub(crate) fn plain_fen(position: &Position, mode: CastlingMode) -> String {
    let fen = position.fen().always_en_passant();
    if mode == CastlingMode::Chess960 { fen.shredder() } else { fen }.to_string()
}

/// The first four fields of `fen`, and the counters of `position`.
pub(crate) fn with_counters(fen: &str, position: &Position) -> String {
    let (clock, number) = (position.halfmove_clock(), position.fullmove_number());
    format!("{} {clock} {number}", fen::without_counters(fen))
}
