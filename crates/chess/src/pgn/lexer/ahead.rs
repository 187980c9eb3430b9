//! Looking past the current token, which only unusual text needs.

use std::io::Read;

use super::{Lexer, Token};
use crate::pgn::prose::{self, Content};
use crate::pgn::score::Score;
use crate::pgn::{scan::find_or_line_end, word};
use crate::typography::{is_blank, plain};

/// How far ahead anything is sought, so that no text is read again and again.
const MAX_BYTES: usize = 8 << 10;
const MAX_LINES: usize = 40;
const MAX_BRACE_DEPTH: usize = 4;

/// The text from some byte of the window to the end of its line.
pub(in crate::pgn) struct Peek {
    pub text: String,
    /// False if the line goes on past what may be sought.
    pub is_whole: bool,
}

impl Peek {
    pub fn content(&self) -> (Content, usize) {
        let (content, length) = prose::classify(&self.text);
        let is_cut = !self.is_whole && length == self.text.len();
        (if is_cut { content.max(Content::Fragment) } else { content }, length)
    }
}

impl<R: Read> Lexer<R> {
    /// The rest of the line, `from` bytes after the start of the token; `None` past the input.
    pub fn peek(&mut self, from: usize) -> Option<Peek> {
        self.peek_within(from, MAX_BYTES.saturating_sub(from))
    }

    fn peek_within(&mut self, from: usize, limit: usize) -> Option<Peek> {
        self.buffer.byte(from)?;
        let mut bytes = 0;
        while bytes < limit && self.buffer.byte(from + bytes).is_some_and(|byte| byte != b'\n') {
            let rest = &self.buffer.window()[from + bytes..];
            let rest = &rest[..rest.len().min(limit - bytes)];
            bytes += find_or_line_end(b'\n', rest).unwrap_or(rest.len());
        }
        let line = &self.buffer.window()[from..from + bytes];
        let text = line.utf8_chunks().next().map_or("", |chunk| chunk.valid()).to_owned();
        Some(Peek { is_whole: bytes < limit && text.len() == bytes, text })
    }

    /// Passes over lines that hold no more than `passed`. Returns what comes then, and where;
    /// `None` for the end of the input.
    pub fn after_headings(&mut self, mut from: usize, passed: Content) -> Option<(Content, usize)> {
        for _ in 0..MAX_LINES {
            let line = self.peek(from)?;
            match line.content() {
                (content, _) if content > passed || !line.is_whole => return Some((content, from)),
                (_, length) if length < line.text.len() => {
                    return Some((Content::Tag, from + length));
                }
                (_, length) => from += length + 1,
            }
        }
        Some((Content::Fragment, from))
    }

    /// Makes the current token this many bytes long. They must have been peeked at.
    pub fn resize(&mut self, length: usize) {
        self.length = length;
        self.inner_breaks = self.text().iter().filter(|&&byte| byte == b'\n').count() as u64;
    }

    /// Whether white space comes before the current token.
    pub fn stands_apart(&self) -> bool {
        // The last bytes of the no-break space, and of Unicode's other spaces.
        matches!(self.buffer.previous(), 0..=b' ' | 0xa0 | 0x80..=0x8b | 0xaf)
    }

    /// Whether the current token is joined to the signs after a move, as the `N` of `Nf3!N` is.
    pub fn follows_sign(&self) -> bool {
        matches!(self.buffer.previous(), b'!' | b'?' | b'+' | b'#')
    }

    /// Whether the current token is short enough to be read a second time.
    pub fn is_within_reach(&self) -> bool {
        self.length <= MAX_BYTES
    }

    /// Passes over white space beyond ASCII's. Returns whether there was any.
    #[cold]
    pub(super) fn skip_blanks(&mut self) -> bool {
        let mut has_skipped = false;
        while let Some(first @ 0xc2..) = self.buffer.byte(0) {
            let length = first.leading_ones() as usize;
            self.buffer.byte(length - 1);
            let bytes = self.buffer.window().get(..length).unwrap_or_default();
            if !str::from_utf8(bytes).is_ok_and(|symbol| symbol.starts_with(is_blank)) {
                break;
            }
            self.buffer.advance(length);
            let breaks = self.breaks_before;
            self.skip_space();
            self.breaks_before += breaks;
            has_skipped = true;
        }
        has_skipped
    }

    /// The score with spaces in it that starts here, such as `1 - 0`.
    #[cold]
    pub(super) fn spaced_score(&mut self, word_length: usize) -> Option<(Token, usize)> {
        let line = self.peek_within(0, word::MAX_WORD_BYTES)?;
        let is_end = |&end: &usize| {
            line.text.as_bytes().get(end).map_or(line.is_whole, |&byte| word::is_delimiter(byte))
        };
        let score = (word_length + 1..=line.text.len()).filter(is_end).find_map(|end| {
            let text = line.text.get(..end).filter(|text| !text.ends_with(is_blank))?;
            Score::read(text).map(|_| (word::result(text).unwrap_or(Token::Unknown), end))
        });
        // `1/2 - 1` does not start with a draw.
        let (word, rest) = line.text.split_at_checked(word_length)?;
        let goes_on = word::result(word).is_some() && plain(rest).trim_start().starts_with('-');
        score.or(goes_on.then_some((Token::Unknown, word_length)))
    }

    /// The end of a comment with a `{` in it. PGN's comments do not nest, but people's do: this one
    /// does if its braces balance. Else it ends at its first `}`.
    #[cold]
    pub(super) fn nested_comment_end(&mut self, first_end: usize) -> usize {
        let mut depth =
            self.buffer.window()[..first_end].iter().filter(|&&b| b == b'{').count() - 1;
        for at in first_end..first_end + MAX_BYTES {
            match self.buffer.byte(at) {
                Some(b'}') if depth == 1 => {
                    self.resize(at + 1);
                    return at + 1;
                }
                Some(b'}') => depth -= 1,
                Some(b'{') if depth < MAX_BRACE_DEPTH => depth += 1,
                Some(b'\n') if self.game_starts_at(at + 1) => break,
                Some(b'{') | None => break,
                Some(_) => {}
            }
        }
        self.lone_brace = Some(self.line);
        first_end
    }
}
