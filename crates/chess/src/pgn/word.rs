//! The words of movetext: moves, numbers, glyphs and results.

use super::lexer::Token;
use super::{GameResult, Glyph, scan, score::Score};
use crate::typography::plain;
use crate::{File, PieceKind, Rank, San, Square, UciMove, san::loose};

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
        // `1.0-0` castles, but `1.0-0.0` is a result.
        if dots > 0 && !(word.starts_with(b"1.0") && word.ends_with(b"0.0")) {
            return (Token::Number(number), digits + dots);
        }
    } else if let Some(san) = San::from_bytes(word) {
        return (move_token(san), word.len());
    }
    longest_known_start(word)
}

#[inline(always)]
fn leading_number(word: &[u8]) -> (u32, usize) {
    word.iter().take_while(|byte| byte.is_ascii_digit()).fold((0, 0), |(number, length), digit| {
        (number.saturating_mul(10).saturating_add(u32::from(digit - b'0')), length + 1)
    })
}

#[inline(always)]
fn move_token(san: San) -> Token {
    if san.is_b_pawn_capture() { Token::BPawnCapture(san) } else { Token::Move(san) }
}

/// Splits words that run together, such as `Nf3±`.
fn longest_known_start(word: &[u8]) -> (Token, usize) {
    let text = word.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let lengths = text.char_indices().rev().map(|(at, symbol)| at + symbol.len_utf8());
    let known =
        lengths.filter(|&length| can_part(&text[..length], &text[length..])).find_map(|length| {
            let token = meaning(&plain(&text[..length]))?;
            // `1/2-0` does not start with a draw, `52-54` with a number or `N-KB3` with a glyph.
            let goes_on = match plain(&text[length..]).as_bytes() {
                [b'-' | b'/' | b':', ..] => {
                    matches!(
                        token,
                        Token::Result(_)
                            | Token::Score(_)
                            | Token::Digits(_)
                            | Token::Glyph(Glyph::NOVELTY)
                    )
                }
                [b'.' | b',', b'0'..=b'9', ..] => {
                    matches!(token, Token::Result(_) | Token::Score(_))
                }
                _ => false,
            };
            (!goes_on).then_some((token, length))
        });
    known.unwrap_or((Token::Unknown, if text.is_empty() { word.len() } else { text.len() }))
}

/// Never within letters and digits, a run such as `----`, or a promotion.
fn can_part(before: &str, after: &str) -> bool {
    let (before, after) = (plain(before), plain(after));
    let (Some(last), Some(next)) = (before.chars().last(), after.chars().next()) else {
        return true;
    };
    let promotes = |rest: &str| {
        rest.starts_with(|symbol: char| symbol.is_alphabetic() || symbol == '(')
            && !before.ends_with(['=', '+'])
    };
    !(last.is_alphanumeric() && next.is_alphanumeric()
        || next == '('
        || last == next && matches!(last, '-' | '=')
        || last.is_ascii_digit() && after.strip_prefix('=').is_some_and(promotes))
}

fn meaning(word: &str) -> Option<Token> {
    let (number, digits) = leading_number(word.as_bytes());
    match word {
        "--" | "Z0" | "@@@@" | "<>" | "0000" => Some(Token::NullMove),
        "" | "..." | "." | "," | "e.p." | "e.p" | "ep" | "+" | "#" => Some(Token::Filler),
        _ if digits == word.len() => Some(Token::Digits(number)),
        _ if digits > 0 && word[digits..].bytes().all(|byte| byte == b'.') => {
            Some(Token::Number(number))
        }
        // In `Nf3+-` the plus belongs to the glyph.
        _ if word.ends_with('+') && word.starts_with(char::is_alphanumeric) => None,
        _ if word.ends_with(' ') => None,
        _ => (Glyph::from_text(word).map(Token::Glyph))
            .or_else(|| San::from_bytes(word.as_bytes()).map(move_token))
            .or_else(|| result(word))
            .or_else(|| (!loose::readings(word).is_empty()).then_some(Token::LooseMove)),
    }
}

/// A double forfeit that could be castling or a ruled line needs its `Result` tag, and is left out.
pub(super) fn result(word: &str) -> Option<Token> {
    if let Some(result) = GameResult::from_standard(word.as_bytes()) {
        return Some(Token::Result(result));
    }
    match Score::read(word)? {
        Score::Usual(result) => Some(Token::Result(result)),
        Score::Forfeit(None) if !word.contains([':', 'F']) => None,
        score => Some(Token::Score(score)),
    }
}

/// A move in ICCF numbers: two squares as file and rank, then 1 to 4 for a promotion.
pub(super) fn iccf(word: &[u8]) -> Option<UciMove> {
    use PieceKind::{Bishop, Knight, Queen, Rook};
    let index = |at: usize| Some(usize::from(word.get(at)?.checked_sub(b'1')?));
    let square =
        |at| Some(Square::new(*File::ALL.get(index(at)?)?, *Rank::ALL.get(index(at + 1)?)?));
    let promotion = match word.len() {
        4 => None,
        5 => Some(*[Queen, Rook, Bishop, Knight].get(index(4)?)?),
        _ => return None,
    };
    Some(UciMove { from: square(0)?, to: square(2)?, promotion })
}
