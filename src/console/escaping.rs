//! A stream that disarms what a terminal would obey.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

use halfmove_chess::printable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Escape {
    Nothing,
    All,
    /// For text in which our own styles stand among the user's words.
    AllButColour,
    /// As `\u202e`, which reads back as the same character.
    Json,
}

impl Escape {
    pub fn apply(self, text: &str) -> Cow<'_, str> {
        let shown = if self == Escape::Nothing { text.into() } else { printable(text) };
        match (self, &shown) {
            (Escape::AllButColour, Cow::Owned(_)) => all_but_colour(text).into(),
            (Escape::Json, Cow::Owned(_)) => text.chars().map(in_json).collect::<String>().into(),
            _ => shown,
        }
    }
}

fn all_but_colour(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let mut shown = printable(pieces.next().unwrap_or_default()).into_owned();
    for piece in pieces {
        shown += &if begins_with_colour(piece) { "\x1b".into() } else { printable("\x1b") };
        shown += &printable(piece);
    }
    shown
}

/// Whether the text after an escape character sets a style, and one that does not hide text.
fn begins_with_colour(text: &str) -> bool {
    let Some((codes, _)) = text.strip_prefix('[').and_then(|rest| rest.split_once('m')) else {
        return false;
    };
    let Ok(codes) = codes.split(';').map(str::parse::<u8>).collect::<Result<Vec<_>, _>>() else {
        return false;
    };
    matches!(codes[..], [38 | 48, 5, _] | [38 | 48, 2, _, _, _]) || !codes.contains(&8)
}

fn in_json(letter: char) -> String {
    let text = letter.to_string();
    if printable(&text) == text { text } else { format!("\\u{:04x}", u32::from(letter)) }
}

/// Each write must hold whole characters.
pub struct Escaping<W> {
    out: W,
    escape: Escape,
}

impl<W> Escaping<W> {
    pub fn new(out: W, escape: Escape) -> Escaping<W> {
        Escaping { out, escape }
    }
}

impl Escaping<anstream::Stdout> {
    pub fn lock(self) -> impl Write {
        Escaping::new(self.out.lock(), self.escape)
    }
}

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.escape == Escape::Nothing {
            return self.out.write(bytes);
        }
        self.out.write_all(self.escape.apply(&String::from_utf8_lossy(bytes)).as_bytes())?;
        Ok(bytes.len())
    }

    /// All at once, since a style is written in pieces.
    fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> io::Result<()> {
        self.write_all(text.to_string().as_bytes())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_passes_and_other_sequences_do_not() {
        let ours = "\x1b[1m\x1b[48;5;8mÅse\t♞\x1b[0m\n";
        assert_eq!(Escape::AllButColour.apply(ours), ours);
        assert_eq!(Escape::All.apply("\x1b[1m"), "<U+001B>[1m");
        for (text, shown) in [
            ("\x1b[2Jam", "<U+001B>[2Jam"),
            ("\x1b[0;8m", "<U+001B>[0;8m"),
            ("\x1b]0;a\x07", "<U+001B>]0;a<U+0007>"),
            ("\u{9b}1m\r\u{202e}\u{2066}\x1b", "<U+009B>1m<U+000D><U+202E><U+2066><U+001B>"),
        ] {
            assert_eq!(Escape::AllButColour.apply(text), shown);
        }
    }

    #[test]
    fn json_reads_back_the_same() {
        let name = "\\\u{7f}\u{9b}\u{202e}\x1b<U+202E>";
        let line = crate::console::json_line(&name.into());
        assert!(line.is_ascii() && serde_json::from_str::<String>(&line).unwrap() == name);
    }
}
