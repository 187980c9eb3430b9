//! Reading suites. The format is told from the content, line by line, so joined files may mix them.

mod cells;
mod draft;
mod epd_line;
mod forum;
mod header;
mod json;
mod keyed;
mod lines;
mod number;
mod table;

use std::fmt;
use std::io::Read;

use halfmove_chess::CastlingMode;
use halfmove_chess::epd::{self, Epd, EpdError};
use halfmove_chess::text::{Kind, TextError, Utf8Reader};

use crate::Test;
use draft::Draft;

const MAX_FILE_BYTES: usize = 64 << 20;

/// What a file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suite {
    /// The tests, in the file's order: at least one, each with at least one count.
    pub tests: Vec<Test>,
    /// Text that was passed over although it is no comment, such as a title.
    pub ignored: Vec<Remark>,
}

/// Something to say about a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// The line's number, from one.
    pub line: usize,
    /// A phrase that quotes the text in question.
    pub message: String,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// Why a stream is not a usable suite.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The stream failed, or is not text.
    #[error(transparent)]
    Text(#[from] TextError),
    /// There are over 64 MiB of text, 250,000 positions or 2,000,000 counts.
    #[error("the suite is over the limit of {limit} {unit}: split it")]
    #[non_exhaustive]
    TooLarge {
        /// The most that is allowed.
        limit: usize,
        /// What is counted.
        unit: &'static str,
    },
    /// There are only blank lines and comments.
    #[error("there are no tests in it: expected lines like \"FEN ;D1 20 ;D2 400\"")]
    Empty,
    /// It is another kind of chess file. The text says which, and what reads it.
    #[error("it is no perft suite: it holds {0}")]
    OtherKind(&'static str),
    /// Every malformed line, in order.
    #[error("{}", .0.iter().map(Remark::to_string).collect::<Vec<_>>().join("\n"))]
    Malformed(Vec<Remark>),
}

/// Reads a suite in any format, with no options.
pub fn read(source: impl Read) -> Result<Suite, ReadError> {
    Reader::new().read(source)
}

type Rewrite = dyn Fn(&str) -> String + Send + Sync;

/// Reads suites, with the options that games-core's parser has.
///
/// ```
/// use halfmove_suite::Reader;
///
/// let reader = Reader::new()
///     .with_position_prefix("board")
///     .with_position_rewrite(|text| format!("{text} w - -"));
/// let suite = reader.read("name kings\nboard k7/8/K7/8/8/8/8/8\nperft 1 3".as_bytes())?;
/// assert_eq!(suite.tests[0].fen(), "k7/8/K7/8/8/8/8/8 w - - 0 1");
/// # Ok::<(), halfmove_suite::ReadError>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Reader {
    mode: Option<CastlingMode>,
    position_prefix: Option<String>,
    rewrite: Option<Box<Rewrite>>,
}

impl Reader {
    /// A reader that works everything out from the content.
    pub fn new() -> Reader {
        Reader::default()
    }

    /// Fixes how castling fields are read; `None` leaves it to each FEN.
    pub fn with_castling_mode(self, mode: Option<CastlingMode>) -> Reader {
        Reader { mode, ..self }
    }

    /// Takes lines that start with `prefix` as positions, as it does after `position fen`, `start`,
    /// `epd` and `fen`.
    pub fn with_position_prefix(self, prefix: impl Into<String>) -> Reader {
        Reader { position_prefix: Some(prefix.into()), ..self }
    }

    /// Passes the text of each position through `rewrite` before reading it as FEN.
    pub fn with_position_rewrite(
        self,
        rewrite: impl Fn(&str) -> String + Send + Sync + 'static,
    ) -> Reader {
        Reader { rewrite: Some(Box::new(rewrite)), ..self }
    }

    /// Reads `source` to its end.
    pub fn read(&self, source: impl Read) -> Result<Suite, ReadError> {
        let mut bytes = Vec::new();
        let mut limited = Utf8Reader::new(source).take(MAX_FILE_BYTES as u64 + 1);
        limited.read_to_end(&mut bytes).map_err(TextError::Io)?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(ReadError::TooLarge { limit: MAX_FILE_BYTES >> 20, unit: "MiB" });
        }
        let mut draft = Draft::new(self);
        let text = String::from_utf8_lossy(&bytes);
        lines::read(&text, &mut draft);
        let has_tests = draft.has_tests();
        match draft.finish() {
            Err(error @ (ReadError::Malformed(_) | ReadError::Empty)) if !has_tests => {
                Err(other_kind(&text).map_or(error, ReadError::OtherKind))
            }
            read => read,
        }
    }
}

/// What a file with no test in it holds instead, so that its lines need not all be refused.
fn other_kind(text: &str) -> Option<&'static str> {
    const LINES: usize = 1000;
    let head = text.split_inclusive('\n').take(LINES).map(str::len).sum();
    if Kind::of(&text[..head])? == Kind::Games {
        return Some("PGN games, which `halfmove pgn` checks");
    }
    let records = epd::records(&text.as_bytes()[..head], None).map_while(Result::ok);
    let records = records.filter(|record| !matches!(record.epd, Err(EpdError::Title(_))));
    let records: Vec<_> = records.map(|record| record.epd.ok()).collect();
    let is_problem = |epd: &Epd| ["bm", "am", "dm"].iter().any(|it| epd.operands(it).is_some());
    let is_bare = |epd: &Epd| epd.operations.is_empty() && epd.notes.is_empty();
    if records.iter().flatten().any(is_problem) {
        Some("moves to find (bm, am or dm), which `halfmove solve` tests")
    } else if records.len() > 1 && records.iter().all(|epd| epd.as_ref().is_some_and(is_bare)) {
        Some("positions with no counts: expected lines like \"FEN ;D1 20 ;D2 400\"")
    } else {
        None
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("mode", &self.mode)
            .field("position_prefix", &self.position_prefix)
            .finish_non_exhaustive()
    }
}
