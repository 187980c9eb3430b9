//! Numbered lines of limited length.

use std::io::{self, BufRead, Read};

use super::{Utf8Reader, excerpt};

/// The longest line that [`lines`] takes.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// A line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its number, from one.
    pub number: usize,
    /// Its text, with no white space at either end.
    pub text: String,
}

/// Why the rest of a file cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// The stream failed, or is not text.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A line is over [`MAX_LINE_BYTES`].
    #[error("line {line} is over the limit of {MAX_LINE_BYTES} bytes: it starts {start:?}")]
    #[non_exhaustive]
    LineTooLong {
        /// The line's number.
        line: usize,
        /// How it starts.
        start: String,
    },
    /// Blank lines and comments go on without end.
    #[error("line {line} is over the limit of {limit} blank lines and comments in a row")]
    #[non_exhaustive]
    NoContent {
        /// The line at which reading stopped.
        line: usize,
        /// The most that are allowed.
        limit: usize,
    },
}

/// Every line of `source`, blank ones too, decoded as [`Utf8Reader`] does. An error is the last item.
pub fn lines<R: Read>(source: R) -> Lines<R> {
    Lines { reader: Utf8Reader::new(source), buffer: Vec::new(), number: 0, failed: false }
}

/// The iterator that [`lines`] returns.
#[derive(Debug)]
pub struct Lines<R> {
    reader: Utf8Reader<R>,
    buffer: Vec<u8>,
    number: usize,
    failed: bool,
}

impl<R: Read> Lines<R> {
    fn read(&mut self) -> Result<Option<Line>, TextError> {
        self.buffer.clear();
        let mut limited = self.reader.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        if limited.read_until(b'\n', &mut self.buffer)? == 0 {
            return Ok(None);
        }
        self.number += 1;
        let text = String::from_utf8_lossy(&self.buffer);
        if self.buffer.len() > MAX_LINE_BYTES && !text.ends_with('\n') {
            return Err(TextError::LineTooLong { line: self.number, start: excerpt(&text) });
        }
        Ok(Some(Line { number: self.number, text: text.trim().to_owned() }))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let line = self.read();
        self.failed = line.is_err();
        line.transpose()
    }
}
