//! A game's tag pairs.

use std::{borrow::Cow, fmt};

use super::scan::{byte_set, find_either};
use super::{GameResult, lexer::as_text, score::Score};
use crate::typography::{is_blank, is_quote};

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
    /// Every name and value end to end, so that a reader can reuse one allocation. It is UTF-8,
    /// checked only when a tag is asked for, since most never are.
    text: Vec<u8>,
    /// For each tag, where its name starts, its value starts and its value ends.
    bounds: Vec<[usize; 3]>,
}

static NAME_BYTES: [bool; 256] =
    byte_set(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+#=:-");

#[inline(always)]
fn is_name_byte(byte: u8) -> bool {
    NAME_BYTES[usize::from(byte)]
}

fn allowed_name(name: &str) -> String {
    let is_forbidden = |symbol| !u8::try_from(symbol).is_ok_and(is_name_byte);
    if name.is_empty() { "_".to_owned() } else { name.replace(is_forbidden, "_") }
}

impl Tags {
    /// The value of the last tag with this name.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&str> {
        let is_named = |&&[start, value, _]: &&[usize; 3]| {
            value - start == name.len() && self.text[start..value] == *name.as_bytes()
        };
        self.bounds.iter().rfind(is_named).map(|&[_, value, end]| self.slice(value, end))
    }

    pub(super) fn get_in_any_case(&self, name: &str) -> Option<&str> {
        let is_named = |&&[start, value, _]: &&[usize; 3]| {
            self.text[start..value].eq_ignore_ascii_case(name.as_bytes())
        };
        self.bounds.iter().rfind(is_named).map(|&[_, value, end]| self.slice(value, end))
    }

    fn slice(&self, start: usize, end: usize) -> &str {
        str::from_utf8(&self.text[start..end]).unwrap_or_default()
    }

    /// Adds a tag, or changes it where it stands. The value may be any text; in the name, each
    /// character that PGN forbids becomes `_`.
    pub fn set(&mut self, name: &str, value: impl fmt::Display) {
        let (name, value) = (allowed_name(name), value.to_string());
        if self.get(&name).is_none() {
            return self.push(name.as_bytes(), value.as_bytes());
        }
        for (other, old) in std::mem::take(self).iter() {
            self.push(other.as_bytes(), if other == name { &value } else { old }.as_bytes());
        }
    }

    /// As [`Tags::set`], but adds the tag last even if its name is there.
    pub fn append(&mut self, name: &str, value: impl fmt::Display) {
        self.push(allowed_name(name).as_bytes(), value.to_string().as_bytes());
    }

    /// Removes every tag with this name.
    pub fn remove(&mut self, name: &str) {
        for (other, value) in std::mem::take(self).iter().filter(|(other, _)| *other != name) {
            self.push(other.as_bytes(), value.as_bytes());
        }
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        let pair =
            |&[start, value, end]: &[usize; 3]| (self.slice(start, value), self.slice(value, end));
        self.bounds.iter().map(pair)
    }

    /// As [`Tags::iter`], with no check of the UTF-8.
    pub(super) fn bytes(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.bounds
            .iter()
            .map(|&[start, value, end]| (&self.text[start..value], &self.text[value..end]))
    }

    /// The result as text: `1-0`, `0-1`, `1/2-1/2` or `*`, or as it was written if it is one that
    /// [`GameResult`] lacks, such as `1/2-0` or the forfeit `+--`.
    pub fn result_text(&self) -> &str {
        match (self.score(), self.get("Result")) {
            (Some(Score::Half(_) | Score::Forfeit(_)), Some(text)) => text.trim(),
            _ => self.result().as_str(),
        }
    }

    #[inline]
    pub(super) fn has(&self, name: &[u8]) -> bool {
        self.bounds.iter().any(|&[start, value, _]| self.text[start..value] == *name)
    }

    pub(super) fn count(&self) -> usize {
        self.bounds.len()
    }

    pub(super) fn result(&self) -> GameResult {
        self.known_result().unwrap_or_default()
    }

    /// `None` if the `Result` tag is missing, or holds something else, such as a forfeit's `+/-`.
    pub(super) fn known_result(&self) -> Option<GameResult> {
        match self.score()? {
            Score::Usual(result) => Some(result),
            _ => None,
        }
    }

    pub(super) fn score(&self) -> Option<Score> {
        let value = self.get("Result")?;
        GameResult::from_standard(value.as_bytes())
            .map(Score::Usual)
            .or_else(|| Score::from_tag(value))
    }

    #[inline]
    pub(super) fn push(&mut self, name: &[u8], value: &[u8]) {
        let start = self.text.len();
        self.text.extend_from_slice(name);
        self.text.extend_from_slice(value);
        self.bounds.push([start, start + name.len(), self.text.len()]);
    }

    pub(super) fn pop(&mut self) {
        if let Some([start, ..]) = self.bounds.pop() {
            self.text.truncate(start);
        }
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
pub(super) fn split(tag: &[u8]) -> Option<(&[u8], Cow<'_, [u8]>)> {
    let inner = tag.trim_ascii_end().strip_prefix(b"[")?.strip_suffix(b"]")?.trim_ascii();
    let (name, quoted) = inner.split_at(inner.iter().position(|&byte| !is_name_byte(byte))?);
    let value =
        quoted.strip_prefix(b" \"").or_else(|| quoted.trim_ascii_start().strip_prefix(b"\""))?;
    let value = value.strip_suffix(b"\"").filter(|_| !name.is_empty())?;
    if find_either(b'\\', b'[', &tag[1..]).is_none() {
        return Some((name, value.into()));
    }
    // A lost quote or bracket must not make the next tag on the line a part of this one.
    let value = as_text(value);
    find_opening(&value, false).is_none().then(|| (name, unescape(&value).into_bytes().into()))
}

/// Where `[Name "` first stands in `text`.
#[cold]
pub(super) fn find_opening(text: &str, any_quote: bool) -> Option<usize> {
    text.match_indices('[').map(|(at, _)| at).find(|&at| {
        let name = &text[at + 1..];
        let rest = name.trim_start_matches(|symbol| u8::try_from(symbol).is_ok_and(is_name_byte));
        let quote = rest.strip_prefix(is_blank).and_then(|rest| rest.chars().next());
        rest.len() < name.len() && quote.is_some_and(|it| it == '"' || any_quote && is_quote(it))
    })
}

/// The name, value and length of the tag that `text` starts with, whatever its quotes and spaces.
/// A line break in the value becomes a space.
#[cold]
pub(super) fn split_loosely(text: &str) -> Option<(String, String, usize)> {
    let (head, rest) = text.strip_prefix('[')?.split_once(is_quote)?;
    let name: String =
        head.trim_matches(is_blank).chars().filter(|&it| it == ' ' || !is_blank(it)).collect();
    let (value, after) = rest.match_indices(is_quote).find_map(|(at, quote)| {
        let after = rest[at + quote.len()..].trim_start_matches(is_blank).strip_prefix(']')?;
        Some((&rest[..at], after))
    })?;
    let is_tag =
        !name.is_empty() && name.bytes().all(is_name_byte) && find_opening(value, true).is_none();
    let value = unescape(&value.lines().map(str::trim).collect::<Vec<_>>().join(" "));
    is_tag.then_some((name, value, text.len() - after.len()))
}

/// A backslash escapes only a quote or a backslash; in `C:\games` it is itself.
#[cold]
fn unescape(value: &str) -> String {
    let pieces: Vec<_> = value.split("\\\\").map(|piece| piece.replace("\\\"", "\"")).collect();
    pieces.join("\\")
}
