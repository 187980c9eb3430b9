//! A game's tag pairs.

use std::{borrow::Cow, fmt};

use super::GameResult;
use super::scan::{byte_set, find_or_line_end};

/// Tag names and values, in order. A name that a file repeats is kept twice.
///
/// ```
/// let mut tags = halfmove_chess::pgn::Tags::default();
/// tags.set("White", "Ada");
/// tags.set("Round", 3);
/// assert_eq!(tags.get("Round"), Some("3"));
/// assert_eq!(tags.iter().next(), Some(("White", "Ada")));
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Tags {
    /// Every name and value end to end, so that a reader can reuse one allocation.
    text: String,
    /// For each tag, where its name starts, its value starts and its value ends.
    bounds: Vec<[usize; 3]>,
}

static NAME_BYTES: [bool; 256] =
    byte_set(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+#=:-");

#[inline(always)]
fn is_name_byte(byte: u8) -> bool {
    NAME_BYTES[usize::from(byte)]
}

impl Tags {
    /// The value of the last tag with this name.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&str> {
        let is_named = |&&[start, value, _]: &&[usize; 3]| {
            value - start == name.len() && self.text.as_bytes()[start..value] == *name.as_bytes()
        };
        self.bounds.iter().rfind(is_named).map(|&[_, value, end]| &self.text[value..end])
    }

    /// Adds a tag, or changes it where it stands. The value may be any text; in the name, each
    /// character that PGN forbids becomes `_`.
    pub fn set(&mut self, name: &str, value: impl fmt::Display) {
        let is_forbidden = |symbol| !u8::try_from(symbol).is_ok_and(is_name_byte);
        let name = if name.is_empty() { "_".to_owned() } else { name.replace(is_forbidden, "_") };
        let value = value.to_string();
        if self.get(&name).is_none() {
            return self.push(&name, &value);
        }
        for (other, old) in std::mem::take(self).iter() {
            self.push(other, if other == name { &value } else { old });
        }
    }

    /// Removes every tag with this name.
    pub fn remove(&mut self, name: &str) {
        for (other, value) in std::mem::take(self).iter().filter(|(other, _)| *other != name) {
            self.push(other, value);
        }
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        let pair =
            |&[start, value, end]: &[usize; 3]| (&self.text[start..value], &self.text[value..end]);
        self.bounds.iter().map(pair)
    }

    pub(super) fn count(&self) -> usize {
        self.bounds.len()
    }

    pub(super) fn result(&self) -> GameResult {
        self.known_result().unwrap_or_default()
    }

    /// `None` if the `Result` tag is missing, or holds something else, such as a forfeit's `+/-`.
    pub(super) fn known_result(&self) -> Option<GameResult> {
        // Control characters are written as spaces, so they must read as spaces too.
        let is_gap = |symbol: char| symbol.is_whitespace() || symbol.is_control();
        GameResult::from_text(self.get("Result")?.trim_matches(is_gap))
    }

    #[inline]
    pub(super) fn push(&mut self, name: &str, value: &str) {
        let start = self.text.len();
        self.text.push_str(name);
        self.text.push_str(value);
        self.bounds.push([start, start + name.len(), self.text.len()]);
    }

    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.bounds.clear();
    }
}

impl fmt::Debug for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// The name and the value in `[Name "value"]`. Quotes in the value need no escape.
#[inline(always)]
pub(super) fn split(tag: &str) -> Option<(&str, Cow<'_, str>)> {
    let inner = tag.trim_ascii_end().strip_prefix('[')?.strip_suffix(']')?.trim_ascii();
    let (name, quoted) = inner.split_at(inner.bytes().position(|byte| !is_name_byte(byte))?);
    let value = quoted.strip_prefix(" \"").or_else(|| quoted.trim_start().strip_prefix('"'))?;
    let value = value.strip_suffix('"').filter(|_| !name.is_empty())?;
    let has_escapes = find_or_line_end(b'\\', tag.as_bytes()).is_some();
    Some((name, if has_escapes { unescape(value).into() } else { value.into() }))
}

/// A backslash escapes only a quote or a backslash; in `C:\games` it is itself.
#[cold]
fn unescape(value: &str) -> String {
    let pieces: Vec<_> = value.split("\\\\").map(|piece| piece.replace("\\\"", "\"")).collect();
    pieces.join("\\")
}
