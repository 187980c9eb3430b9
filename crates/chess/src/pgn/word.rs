//! The words of movetext: moves, numbers, glyphs and results.

use super::lexer::Token;
use super::{GameResult, Glyph, scan};
use crate::San;

/// Longer runs without a delimiter are cut here; nothing so long means anything.
pub(super) const MAX_WORD_BYTES: usize = 40;

static DELIMITERS: [bool; 256] = scan::byte_set(b"{}()[;$*!?");

#[inline(always)]
pub(super) fn is_delimiter(byte: u8) -> bool {
    byte <= b' ' || DELIMITERS[usize::from(byte)]
}

const MEMO_BITS: u32 = 12;

/// What short words meant when they were last seen.
///
/// Games use the same few thousand words, and one lookup costs less than a parser's unpredictable
/// branches. A word is its bytes as a number, which is exact and never zero.
pub(super) struct Memo(Box<[(u64, Token)]>);

impl Memo {
    pub fn new() -> Memo {
        Memo(vec![(0, Token::Unknown); 1 << MEMO_BITS].into())
    }

    /// The token and length of the word that `text` starts with, if it is known.
    #[inline(always)]
    pub fn recall(&self, text: &[u8]) -> Option<(Token, usize)> {
        let (slot, word, length) = Memo::locate(text)?;
        let (known, token) = self.0[slot];
        (known == word).then_some((token, length))
    }

    /// Keeps a token that runs up to white space. What `%` means depends on its place.
    pub fn learn(&mut self, text: &[u8], token: Token, length: usize) {
        if let Some((slot, word, whole)) = Memo::locate(text)
            && whole == length
            && text[0] != b'%'
        {
            self.0[slot] = (word, token);
        }
    }

    #[inline(always)]
    fn locate(text: &[u8]) -> Option<(usize, u64, usize)> {
        let bytes = u64::from_le_bytes(*text.first_chunk()?);
        let length = scan::first_below(b'!', bytes);
        let word = bytes & (1u64.checked_shl(8 * length as u32)? - 1);
        let slot = word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MEMO_BITS);
        Some((slot as usize, word, length))
    }
}

/// The token that `word` starts with, and its length.
#[inline(always)]
pub(super) fn classify(word: &[u8]) -> (Token, usize) {
    if let [b'1'..=b'9', ..] = word {
        let (number, digits) = leading_number(word);
        let dots = word[digits..].iter().take_while(|&&byte| byte == b'.').count();
        if dots > 0 {
            return (Token::Number(number), digits + dots);
        }
    } else if let Some(san) = San::from_bytes(word) {
        return (Token::Move(san), word.len());
    }
    longest_known_start(word)
}

#[inline(always)]
fn leading_number(word: &[u8]) -> (u32, usize) {
    word.iter().take_while(|byte| byte.is_ascii_digit()).fold((0, 0), |(number, length), digit| {
        (number.saturating_mul(10).saturating_add(u32::from(digit - b'0')), length + 1)
    })
}

/// Splits words that run together, such as `Nf3±` or `exd6e.p.`, but never letters and digits.
fn longest_known_start(word: &[u8]) -> (Token, usize) {
    let can_end = |&length: &usize| {
        let is_plain = |index| word.get(index).is_some_and(u8::is_ascii_alphanumeric);
        !is_plain(length - 1) || !is_plain(length) || word[length..].starts_with(b"e.p")
    };
    let mut lengths = (1..=word.len()).rev().filter(can_end);
    let known = lengths.find_map(|length| Some((meaning(&word[..length])?, length)));
    known.unwrap_or((Token::Unknown, word.len()))
}

fn meaning(word: &[u8]) -> Option<Token> {
    let (number, digits) = leading_number(word);
    if digits == word.len() {
        return Some(if word == b"0000" { Token::NullMove } else { Token::Number(number) });
    }
    let word = str::from_utf8(word).ok()?;
    match word {
        "--" | "Z0" | "@@@@" => Some(Token::NullMove),
        "." | "…" | "e.p." | "e.p" | "ep" | "+" | "#" | "\u{a0}" => Some(Token::Filler),
        // In `Nf3+-` the plus belongs to the glyph.
        _ if word.ends_with('+') && word.starts_with(char::is_alphanumeric) => None,
        _ => (GameResult::from_text(word).map(Token::Result))
            .or_else(|| word.strip_prefix('$')?.parse().ok().map(Glyph).map(Token::Glyph))
            .or_else(|| Glyph::from_symbol(word).map(Token::Glyph))
            .or_else(|| San::from_bytes(word.replace('–', "-").as_bytes()).map(Token::Move)),
    }
}
