//! Telling the titles and headings round games from the games' own lines.

use super::{tags::find_opening, word};
use crate::san::loose;
use crate::typography::{is_quote, plain};

/// What a line holds, from the safest to pass over to what never is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Content {
    /// Nothing of chess, or nothing at all.
    Prose,
    /// It names a move or a result: `Alder - Birch 1-0`.
    Mention,
    /// It quotes a line of moves: `The Sicilian, 1. e4 c5`.
    Quotation,
    /// A FEN, a piece of a tag or comment, or binary data.
    Fragment,
    Tag,
    /// Movetext that starts with White's first move.
    FirstMoves,
    Moves,
}

/// What `line` holds, and for how many bytes: a heading ends where a tag starts.
pub(super) fn classify(line: &str) -> (Content, usize) {
    // Two words decide, and a line of moves may be very long.
    let start = plain(&line[..line.floor_char_boundary(80)]);
    if start.trim_start().starts_with('[') {
        return (Content::Tag, line.len());
    }
    if let Some(moves) = leading_moves(start.trim_start_matches([' ', '\t', '('])) {
        let is_variation = start.trim_start().starts_with('(');
        return (if is_variation { Content::Moves } else { moves }, line.len());
    }
    let wrapper = || line.find("[pgn").or_else(|| line.find("[PGN"));
    let length = wrapper().or_else(|| find_opening(line, true)).unwrap_or(line.len());
    (heading(&plain(&line[..length])), length)
}

fn leading_moves(text: &str) -> Option<Content> {
    let after_digits = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let number = &text[..text.len() - after_digits.len()];
    let is_numbered = after_digits.trim_start().starts_with('.') && !number.is_empty();
    let is_bare = after_digits.starts_with(char::is_whitespace) && number.len() < 4;
    let rest = if is_numbered || is_bare { after_digits } else { text };
    let mut words = rest.trim_start_matches(['.', ' ', '\t']).split_whitespace();
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let is_moves = if is_numbered {
        let is_date = first.split('.').count() == 2 && !first.contains(char::is_alphabetic);
        let is_title = rest.split_whitespace().any(is_word)
            && !rest.contains(['{', ';'])
            && !rest.split_whitespace().any(|word| is_move(word) || is_iccf(word));
        !is_date && !is_title
    } else {
        let first = first.split(['{', '(', ';', '$', '*', '[', ',']).next().unwrap_or_default();
        (is_move(first) && !is_word(second)) || (is_iccf(first) && is_iccf(second))
    };
    let is_first = number == "1" && !rest.replacen(' ', "", 2).starts_with("..");
    is_moves.then_some(if is_first { Content::FirstMoves } else { Content::Moves })
}

fn heading(text: &str) -> Content {
    let words: Vec<&str> = text.split_whitespace().collect();
    if text.contains("\"]")
        || text.matches('{').count() != text.matches('}').count()
        || text.contains(|symbol: char| symbol.is_control() && !symbol.is_whitespace())
        || has_fen(text)
    {
        return Content::Fragment;
    }
    let is_result = |word: &str| word::result(word).is_some();
    let ends_in_result = words.last().is_some_and(|word| is_result(word));
    let is_numbered = |word: &str| word.starts_with(|symbol: char| symbol.is_ascii_digit());
    let quotes_moves = words
        .iter()
        .any(|word| is_numbered(word) && word.contains('.') && is_move(word))
        || words.windows(2).any(|pair| {
            is_move(pair[1]) && (is_move(pair[0]) || is_numbered(pair[0]) && pair[0].ends_with('.'))
        });
    match (quotes_moves, ends_in_result) {
        (true, true) => Content::Moves,
        // A heading may give a score, but has no use for `*`.
        _ if matches!(words[..], [first, .., "*"] if first != "*") => Content::Moves,
        (true, false) => Content::Quotation,
        _ if ends_in_result || words.into_iter().any(is_move) => Content::Mention,
        _ => Content::Prose,
    }
}

pub(super) fn has_fen(text: &str) -> bool {
    let is_rank = |rank: &&str| {
        !rank.is_empty() && rank.chars().all(|symbol| "12345678PNBRQKpnbrqk".contains(symbol))
    };
    text.split_whitespace().any(|word| word.split('/').filter(is_rank).count() >= 6)
}

/// Whether it is a word of some language, and no move.
pub(super) fn is_word(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && word.chars().filter(|symbol| symbol.is_alphabetic()).count() >= 3
        && !is_move(word)
}

/// Whether it was likely meant as a move, in any notation or alphabet.
fn is_move(word: &str) -> bool {
    let word = match word.rsplit_once('.') {
        Some((number, rest)) if !number.contains(char::is_alphabetic) => rest,
        _ => word,
    };
    let word = word.trim_end_matches(|symbol: char| !symbol.is_alphanumeric() && symbol != '-');
    let is_short = word.chars().count() <= 7;
    let in_other_alphabet =
        word.strip_suffix(|rank| matches!(rank, '1'..='8')).is_some_and(|rest| {
            !rest.is_ascii() && rest.ends_with(char::is_alphabetic) && rest.chars().count() <= 4
        });
    matches!(word, "--" | "Z0")
        || in_other_alphabet
        || word.len() <= 16 && !loose::readings(word).is_empty()
        || is_short && (loose::has_foreign_letter(word) || loose::is_descriptive(word))
}

fn is_iccf(word: &str) -> bool {
    word::iccf(word.as_bytes()).is_some()
}

/// The length of the forum markup that `line` starts with: `[pgn]`, `[pgn flip=1]` or any `[/end]`,
/// and where `is_outside` a game, any `[word]`.
pub(super) fn markup_length(line: &str, is_outside: bool) -> Option<usize> {
    let (inner, _) = line.strip_prefix('[')?.split_once(']')?;
    let name = inner.split([' ', '=']).next()?;
    let is_name = |name: &str| {
        !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
    };
    let is_markup = if name.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("pgn"))
        && !inner[name.len()..].trim_start().starts_with(is_quote)
    {
        heading(inner) == Content::Prose
    } else {
        inner.strip_prefix('/').map_or(is_outside && is_name(inner), is_name)
    };
    is_markup.then_some(inner.len() + 2)
}
