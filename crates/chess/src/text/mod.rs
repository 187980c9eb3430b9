//! Text files as people save them.
//!
//! Every reader of users' files starts here, so that all of them take the same archives, encodings
//! and line ends. [`Utf8Reader`] gives a clean byte stream, [`lines`] gives numbered lines, and
//! [`Kind`] tells games from positions.
//!
//! ```
//! use halfmove_chess::text;
//!
//! let saved = b"# caf\xe9\r\n\r\n  e2e4\0\r";
//! let lines = text::lines(&saved[..]).collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(lines[0].text, "# café");
//! assert_eq!((lines[2].number, lines[2].text.as_str()), (3, "e2e4"));
//! # Ok::<(), text::TextError>(())
//! ```

mod encoding;
mod kind;
mod lines;
mod reader;
mod stream;
#[cfg(test)]
mod tests;
#[cfg(feature = "compression")]
mod unpack;

pub use encoding::{Encoding, UnknownEncoding};
pub use kind::Kind;
pub(crate) use kind::has_board;
pub use lines::{Line, Lines, MAX_LINE_BYTES, TextError, lines};
pub use reader::Utf8Reader;

/// The start of `text`, short enough to quote in an error.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 100;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// What to add to a message that quotes `text`, in which ASCII was expected: the code point of the
/// first other letter, which may look just like the right one, or else of any other character.
///
/// ```
/// use halfmove_chess::text::code_points;
///
/// assert_eq!(code_points("2\u{41e}"), " (with the Cyrillic U+041E)");
/// assert_eq!(code_points("2O"), "");
/// ```
#[doc(hidden)]
pub fn code_points(text: &str) -> String {
    let mut others = text.chars().filter(|letter| !letter.is_ascii() && !letter.is_whitespace());
    let Some(odd) = others.clone().find(|letter| letter.is_alphanumeric()).or(others.next()) else {
        return String::new();
    };
    let script = match odd {
        '\u{370}'..='\u{3ff}' => "the Greek ",
        '\u{400}'..='\u{52f}' => "the Cyrillic ",
        '\u{ff01}'..='\u{ff5e}' => "the full-width ",
        _ => "",
    };
    format!(" (with {script}U+{:04X})", u32::from(odd))
}
