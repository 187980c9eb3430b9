//! From bytes to tokens.

mod ahead;

use std::borrow::Cow;
use std::io::{self, Read};

use super::buffer::Buffer;
use super::scan::{find_brace_or_line_end, find_or_line_end};
use super::word::{self, MAX_WORD_BYTES, Memo};
use super::{GameResult, Glyph, prose::markup_length, score::Score};
use crate::San;

const CURLY_QUOTE_START: u8 = "“".as_bytes()[0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Move(San),
    /// Such as `bxc3`, which in small letters is a bishop's move too.
    BPawnCapture(San),
    /// A move as people type it, to be read from the token's text.
    LooseMove,
    NullMove,
    Number(u32),
    /// A number with no dot.
    Digits(u32),
    Glyph(Glyph),
    Comment,
    Open,
    Close,
    Result(GameResult),
    /// A result that the standard lacks.
    Score(Score),
    /// From `[` to the `]` that ends it, or else to the end of the line.
    Tag,
    /// Dots, `e.p.`, a `%` line and the like.
    Filler,
    Unknown,
    UnclosedComment,
    /// A tag or comment that does not fit the buffer.
    Oversized,
    End,
}

/// It reads UTF-8 in which every line ends in `\n`.
pub(super) struct Lexer<R> {
    buffer: Buffer<R>,
    memo: Memo,
    /// The bytes and the line breaks of the current token.
    length: usize,
    inner_breaks: u64,
    /// The line on which the current token starts.
    pub line: u64,
    /// The line breaks between the last token and this one.
    pub breaks_before: u64,
    /// The line of a comment with a `{` in it that nothing closes, so that a `}` may be lost.
    pub lone_brace: Option<u64>,
}

impl<R: Read> Lexer<R> {
    pub fn new(source: R) -> Lexer<R> {
        let (buffer, memo) = (Buffer::new(source), Memo::new());
        Lexer {
            buffer,
            memo,
            length: 0,
            inner_breaks: 0,
            line: 1,
            breaks_before: 0,
            lone_brace: None,
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Token {
        self.leave_token();
        let token;
        let first = self.skip_space();
        (token, self.length) = self.token_at(first);
        token
    }

    #[inline(always)]
    fn token_at(&mut self, first: Option<u8>) -> (Token, usize) {
        match first {
            None => (Token::End, 0),
            Some(b'{') => self.braced_comment(),
            Some(b'[') => self.tag(),
            Some(first) => match self.memo.recall(self.buffer.window()) {
                Some(known) => known,
                None => self.other_token(first),
            },
        }
    }

    #[cold]
    #[inline(never)]
    fn token_after_blanks(&mut self) -> (Token, usize) {
        let first = self.buffer.byte(0);
        self.token_at(first)
    }

    /// The current token as it was written.
    #[inline(always)]
    pub fn text(&self) -> &[u8] {
        &self.buffer.window()[..self.length]
    }

    /// The current comment without its marks.
    pub fn comment(&self) -> &[u8] {
        match self.text() {
            [b'{', inner @ .., _] | [_, inner @ ..] => inner,
            [] => &[],
        }
    }

    /// Makes the current token the next one too.
    pub fn put_back(&mut self) {
        (self.length, self.inner_breaks) = (0, 0);
    }

    /// Whether a comment is next on this line. It does not wait for a further line.
    pub fn comment_follows(&mut self) -> bool {
        self.leave_token();
        while matches!(self.buffer.byte(0), Some(b' ' | b'\t')) {
            self.buffer.advance(1);
        }
        matches!(self.buffer.byte(0), Some(b'{' | b';'))
    }

    /// The first byte after the current token that is no white space.
    pub fn next_visible_byte(&mut self) -> Option<u8> {
        let at =
            self.buffer.find(self.length, |bytes| bytes.iter().position(|&byte| byte > b' '))?;
        Some(self.buffer.window()[at])
    }

    pub fn begin_game(&mut self) {
        self.buffer.begin_game();
        self.lone_brace = None;
    }

    pub fn game_bytes(&self) -> u64 {
        self.buffer.game_bytes()
    }

    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.buffer.failure.take()
    }

    #[inline(always)]
    fn leave_token(&mut self) {
        self.buffer.advance(std::mem::take(&mut self.length));
        self.line += std::mem::take(&mut self.inner_breaks);
    }

    #[inline(always)]
    fn skip_space(&mut self) -> Option<u8> {
        self.breaks_before = 0;
        if let [b' ', first @ b'!'..=u8::MAX, ..] = *self.buffer.window() {
            self.buffer.advance(1);
            return Some(first);
        }
        loop {
            let byte = self.buffer.byte(0)?;
            if byte > b' ' {
                return Some(byte);
            }
            if byte == b'\n' {
                self.breaks_before += 1;
                self.line += 1;
            }
            self.buffer.advance(1);
        }
    }

    #[inline(never)]
    fn other_token(&mut self, first: u8) -> (Token, usize) {
        let whole = match first {
            b'(' => return (Token::Open, 1),
            b')' => return (Token::Close, 1),
            b';' => return self.rest_of_line(Token::Comment),
            b'%' if self.buffer.previous() == b'\n' => return self.rest_of_line(Token::Filler),
            b'!' | b'?' => 1 + usize::from(matches!(self.buffer.byte(1), Some(b'!' | b'?'))),
            0x80.. if self.skip_blanks() => return self.token_after_blanks(),
            _ => self.word_length(),
        };
        let (token, length) = word::classify(&self.buffer.window()[..whole]);
        // What follows the space decides, so such a word is not remembered.
        if !matches!(token, Token::Move(_) | Token::BPawnCapture(_) | Token::Number(1..))
            && Score::may_start_with(&as_text(&self.buffer.window()[..whole]))
        {
            return self.spaced_score(whole).unwrap_or((token, length));
        }
        self.memo.learn(self.buffer.window(), token, length);
        (token, length)
    }

    fn word_length(&mut self) -> usize {
        let end = self.buffer.find(1, |bytes| {
            let mut candidates = bytes.iter().enumerate();
            candidates.position(|(at, &byte)| word::is_delimiter(byte) || at == MAX_WORD_BYTES)
        });
        let end = end.unwrap_or(self.buffer.window().len()).min(MAX_WORD_BYTES);
        // The parentheses in `c8(Q)` are no variation.
        let promotes = matches!(self.buffer.window()[end - 1], b'1' | b'8' | b'=')
            && self.buffer.byte(end) == Some(b'(')
            && self.buffer.byte(end + 1).is_some_and(|byte| byte.is_ascii_alphabetic())
            && self.buffer.byte(end + 2) == Some(b')')
            && matches!(self.buffer.window()[0], b'a'..=b'h');
        if promotes { end + 3 } else { end }
    }

    /// A line that starts the next game ends the search, so a lost `}` spoils one game only.
    #[inline(always)]
    fn braced_comment(&mut self) -> (Token, usize) {
        let (mut from, mut has_inner_brace) = (1, false);
        while let Some(at) = self.buffer.find(from, find_brace_or_line_end) {
            from = at + 1;
            match self.buffer.window()[at] {
                b'}' if has_inner_brace => return (Token::Comment, self.nested_comment_end(from)),
                b'}' => return (Token::Comment, from),
                b'\n' => {
                    self.inner_breaks += 1;
                    if self.game_starts_at(from) {
                        return (Token::UnclosedComment, from);
                    }
                }
                other => has_inner_brace |= other == b'{',
            }
        }
        self.whole_window(Token::UnclosedComment)
    }

    /// Whether the line at `start` opens an `Event` tag, or any tag after a blank line.
    fn game_starts_at(&mut self, start: usize) -> bool {
        if self.buffer.byte(start) != Some(b'[') {
            return false;
        }
        let is_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        let mut end = start + 1;
        while self.buffer.byte(end).is_some_and(is_name) {
            end += 1;
        }
        let window = self.buffer.window();
        (window[start - 2] == b'\n' || window[start..end] == *b"[Event")
            && self.buffer.byte(end) == Some(b' ')
            && matches!(self.buffer.byte(end + 1), Some(b'"' | CURLY_QUOTE_START))
    }

    #[inline(always)]
    fn tag(&mut self) -> (Token, usize) {
        let mut from = 1;
        while let Some(at) = self.buffer.find(from, |bytes| find_or_line_end(b']', bytes)) {
            let window = self.buffer.window();
            if window[at] != b']' {
                return (Token::Tag, at);
            }
            if ends_in_closing_quote(&window[..at]) || from == 1 && needs_no_quote(&window[..=at]) {
                return (Token::Tag, at + 1);
            }
            from = at + 1;
        }
        self.whole_window(Token::Tag)
    }

    fn rest_of_line(&mut self, token: Token) -> (Token, usize) {
        match self.buffer.find(1, |bytes| find_or_line_end(b'\n', bytes)) {
            Some(length) => (token, length),
            None => self.whole_window(token),
        }
    }

    /// For a token whose end was not found, because the input ended or the buffer is full.
    fn whole_window(&self, token: Token) -> (Token, usize) {
        (if self.buffer.is_full() { Token::Oversized } else { token }, self.buffer.window().len())
    }
}

/// Only a token that was cut at a limit can fail to be UTF-8.
#[inline(always)]
pub(super) fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// Markup and tags in curly quotes end at their bracket, so that a line of them is read once.
#[cold]
fn needs_no_quote(tag: &[u8]) -> bool {
    !tag.contains(&b'"') && (!tag.is_ascii() || markup_length(&as_text(tag), true).is_some())
}

/// Whether the tag so far ends in a quote that is neither escaped nor the opening one.
#[inline(always)]
fn ends_in_closing_quote(tag: &[u8]) -> bool {
    let [before @ .., b'"'] = tag.trim_ascii_end() else { return false };
    before.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0
        && find_or_line_end(b'"', before).is_some()
}
