//! Telling games from positions.

use std::io::{self, BufRead, Cursor, Read};

use crate::Position;
use crate::typography::{is_blank, is_quote};

/// How much of a file is looked at.
const HEAD_BYTES: u64 = 1 << 16;

/// What a text holds, whatever its file is called.
///
/// ```
/// use halfmove_chess::text::Kind;
///
/// assert_eq!(Kind::of("My best game\n\n1. e4 e5 *"), Some(Kind::Games));
/// assert_eq!(Kind::of("1. Mates\nk7/8/K7/8/8/8/8/7R w - - bm Rh8#;"), Some(Kind::Positions));
/// assert_eq!(Kind::of("Hello"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// PGN, with or without tags.
    Games,
    /// Lines of FEN or EPD, or a perft suite.
    Positions,
}

impl Kind {
    /// Any PGN tag means games. Otherwise the first line that starts with a move or a board decides,
    /// and failing that, a board anywhere.
    pub fn of(text: &str) -> Option<Kind> {
        let is_comment = |line: &str| line.starts_with(['#', '%', ';']) || line.starts_with("//");
        let lines = || {
            text.lines().map(|line| line.trim_matches(is_blank)).filter(|line| !is_comment(line))
        };
        let by_start = |line: &str| {
            let starts_with_board = line.split_whitespace().next().is_some_and(is_board);
            let moves = starts_moves(line).then_some(Kind::Games);
            starts_with_board.then_some(Kind::Positions).or(moves)
        };
        (lines().any(has_tag).then_some(Kind::Games))
            .or_else(|| lines().find_map(by_start))
            .or_else(|| lines().any(has_board).then_some(Kind::Positions))
    }

    /// Looks at the start of UTF-8 text, and returns its kind and a reader of all of it. It stops at
    /// the first tag or move, so that games on a slow pipe are not held up.
    pub fn peek<R: BufRead>(mut text: R) -> io::Result<(Option<Kind>, impl BufRead)> {
        let (mut start, mut head) = (text.by_ref().take(HEAD_BYTES), Vec::new());
        while let length @ 1.. = start.read_until(b'\n', &mut head)? {
            let line = String::from_utf8_lossy(&head[head.len() - length..]);
            if Kind::of(&line) == Some(Kind::Games) && !line.trim_start().starts_with('{') {
                break;
            }
        }
        Ok((Kind::of(&String::from_utf8_lossy(&head)), Cursor::new(head).chain(text)))
    }
}

fn has_tag(line: &str) -> bool {
    let is_tag = |inside: &str| {
        let after_name = inside.trim_start_matches(char::is_alphanumeric);
        after_name.len() < inside.len() && after_name.trim_start().starts_with(is_quote)
    };
    // A comment of an EPD may quote a tag.
    let (before, tags) = line.split_once('[').unwrap_or_default();
    tags.split('[').map(str::trim_start).any(is_tag) && !has_board(before)
}

/// Whether the line starts with a comment or with moves. "1. Endings" and "e4 lines" are headings.
fn starts_moves(line: &str) -> bool {
    if let Some(inside) = line.strip_prefix('{') {
        return !inside.is_empty() && !inside.trim_start().starts_with('"');
    }
    // The other letters of a move may be those of any language.
    let is_move = |word: &str| {
        word.as_bytes().windows(2).any(|square| matches!(square, [b'a'..=b'h', b'1'..=b'8']))
    };
    let is_prose = |word: &str| word.len() > 3 && word.chars().all(char::is_alphabetic);
    let numbered = line.trim_start_matches(|it: char| it.is_ascii_digit()).strip_prefix('.');
    let mut words = numbered.unwrap_or(line).trim_start_matches('.').split_whitespace();
    let first = words.next().unwrap_or_default();
    is_move(first)
        && (numbered.is_some() || Position::start().parse_move(first).is_ok())
        && !is_board(first)
        && !words.next().is_some_and(is_prose)
}

/// Whether the word is the board of a FEN, or was meant as one.
fn is_board(word: &str) -> bool {
    word.starts_with(char::is_alphanumeric)
        && word.matches('/').count() >= 4
        && !word.contains("//")
}

/// Whether the line has a board, or the fields that follow one.
pub(crate) fn has_board(line: &str) -> bool {
    let words: Vec<&str> = line.split([' ', '\t', '\u{a0}', '"', ',', ';', '|']).collect();
    words.iter().any(|word| is_board(word))
        || words.windows(2).any(|pair| pair[0].contains('/') && matches!(pair[1], "w" | "b"))
}
