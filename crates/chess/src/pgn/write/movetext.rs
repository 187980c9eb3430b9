//! Laying moves and notes out in lines.

use super::is_control;
use crate::pgn::Glyph;
use crate::{Color, Move, Position};

const LINE_WIDTH: usize = 79;

/// Each word is written after a space, which becomes a line break if the word turns out too long.
pub(in crate::pgn) struct Movetext {
    /// UTF-8.
    text: Vec<u8>,
    line_start: usize,
    word_start: usize,
    needs_number: bool,
}

impl Movetext {
    /// Goes on from the tags.
    pub fn after(mut text: Vec<u8>) -> Movetext {
        text.push(b'\n');
        Movetext { line_start: text.len(), word_start: text.len(), needs_number: true, text }
    }

    /// Writes the move that `position` is about to play, but for its sign of check.
    #[inline]
    pub fn start_move(&mut self, position: &Position, mv: Option<Move>) {
        self.start_word();
        if std::mem::take(&mut self.needs_number) || position.turn() == Color::White {
            self.number(position.fullmove_number());
            self.text.push(b'.');
            if position.turn() == Color::Black {
                self.text.extend_from_slice(b"..");
            }
            self.text.push(b' ');
        }
        match mv {
            Some(mv) => position.write_san_body(mv, &mut self.text),
            None => self.text.extend_from_slice(b"--"),
        }
    }

    #[inline]
    pub fn end_move(&mut self, after: &Position) {
        if after.is_check() {
            self.text.push(if after.has_legal_moves() { b'+' } else { b'#' });
        }
    }

    pub fn glyph(&mut self, glyph: Glyph) {
        self.start_word();
        self.text.push(b'$');
        self.number(glyph.0.into());
    }

    /// A comment keeps its own line breaks and gains none, so it reads back as it was.
    pub fn comment(&mut self, comment: &str) {
        let is_blank = |symbol: char| symbol.is_whitespace() || is_control(symbol);
        let comment = comment.trim_matches(is_blank);
        if is_plain(comment.as_bytes()) {
            return self.plain_comment(comment.as_bytes());
        }
        let lines = comment
            .lines()
            .map(|line| line.trim_matches(is_blank).replace('}', ")").replace(is_control, " "));
        // The indent keeps a line from passing for a tag or a `%` escape.
        self.plain_comment(Vec::from_iter(lines).join("\n ").as_bytes());
    }

    /// For text that needs no change.
    #[inline]
    pub fn plain_comment(&mut self, comment: &[u8]) {
        self.start_word();
        self.text.push(b'{');
        self.text.extend_from_slice(comment);
        self.text.push(b'}');
        self.needs_number = true;
    }

    pub fn open_variation(&mut self) {
        self.start_word();
        self.text.push(b'(');
        self.needs_number = true;
    }

    pub fn close_variation(&mut self) {
        if self.text.len() - self.word_start >= LINE_WIDTH / 2 && self.text.ends_with(b")") {
            self.start_word();
        }
        self.text.push(b')');
        self.needs_number = true;
    }

    pub fn finish(mut self, result: &str) -> String {
        self.start_word();
        self.text.extend_from_slice(result.as_bytes());
        self.wrap();
        self.text.extend_from_slice(b"\n\n");
        String::from_utf8(self.text).expect("only whole characters were written")
    }

    /// The word joins a `(` before it.
    #[inline]
    fn start_word(&mut self) {
        if !matches!(self.text[self.word_start..], [] | [b'(']) {
            self.wrap();
            self.text.push(b' ');
            self.word_start = self.text.len();
        }
    }

    #[inline]
    fn wrap(&mut self) {
        if self.text.len() - self.line_start > LINE_WIDTH && self.word_start > self.line_start {
            self.text[self.word_start - 1] = b'\n';
            self.line_start = self.word_start;
        }
    }

    #[inline]
    fn number(&mut self, number: u32) {
        match number {
            0..10 => self.text.push(b'0' + number as u8),
            10..100 => self.text.extend([b'0' + number as u8 / 10, b'0' + number as u8 % 10]),
            _ => self.text.extend(number.to_string().bytes()),
        }
    }
}

/// Whether a comment is printable ASCII with no `}`.
#[inline]
pub(in crate::pgn) fn is_plain(comment: &[u8]) -> bool {
    // With no early exit, this compiles to vector code.
    comment.iter().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..b'}'))
}
