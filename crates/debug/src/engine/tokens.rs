//! A line of perft output as moves, numbers and words, with the punctuation dropped.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// In UCI notation, or `O-O` or `O-O-O`.
    Move(String),
    Number(u128),
    /// In lower case.
    Word(String),
}

/// Units come and go with the size of a timing, so they say nothing about a line's shape.
const UNITS: [&str; 13] =
    ["ns", "us", "µs", "μs", "ms", "s", "sec", "secs", "seconds", "k", "m", "g", "min"];

pub(super) fn tokens(line: &str) -> Vec<Token> {
    let chars = plain_chars(line);
    let (mut found, mut at) = (Vec::new(), 0);
    while at < chars.len() {
        let rest = &chars[at..];
        let starts_word = at == 0 || !chars[at - 1].is_alphanumeric();
        let read = starts_word.then(|| castling(rest).or_else(|| coordinates(rest))).flatten();
        let Some((token, length)) = read.or_else(|| number(rest)).or_else(|| word(rest)) else {
            at += 1;
            continue;
        };
        let is_unit = matches!((&token, found.last()), (Token::Word(word), Some(Token::Number(_))) if UNITS.contains(&word.as_str()));
        if !is_unit {
            found.push(token);
        }
        at += length;
    }
    found
}

/// Whether the line has a move with a number, or a number that is at least `least`.
pub(super) fn holds_count(line: &str, least: u128) -> bool {
    let tokens = tokens(line);
    let has_move = tokens.iter().any(|token| matches!(token, Token::Move(_)));
    tokens
        .iter()
        .any(|token| matches!(token, Token::Number(number) if has_move || *number >= least))
}

/// In lower case, and without terminal colour codes.
fn plain_chars(line: &str) -> Vec<char> {
    let mut plain = Vec::with_capacity(line.len());
    let mut chars = line.chars();
    while let Some(c) = chars.next() {
        if c == '\x1b' {
            chars.find(char::is_ascii_alphabetic);
        } else {
            plain.push(c.to_ascii_lowercase());
        }
    }
    plain
}

fn run(chars: &[char], belongs: impl Fn(char) -> bool) -> usize {
    chars.iter().take_while(|&&c| belongs(c)).count()
}

fn castling(chars: &[char]) -> Option<(Token, usize)> {
    match chars {
        ['o', '-', 'o', '-', 'o', ..] | ['0', '-', '0', '-', '0', ..] => {
            Some((Token::Move("O-O-O".to_owned()), 5))
        }
        ['o', '-', 'o', ..] | ['0', '-', '0', ..] => Some((Token::Move("O-O".to_owned()), 3)),
        _ => None,
    }
}

/// `e2e4`, `Ng1-f3`, `e2 -> e4`, `e7xd8=Q`. A target just off the board is a move too, as the
/// generator that prints one has a fault to report.
fn coordinates(chars: &[char]) -> Option<(Token, usize)> {
    let start = usize::from(matches!(chars, ['p' | 'n' | 'b' | 'r' | 'q' | 'k', 'a'..='h', ..]));
    let &[file @ 'a'..='h', rank @ '1'..='8', ref rest @ ..] = &chars[start..] else { return None };
    let gap = run(rest, |c| " -x>:,→".contains(c)).min(4);
    let &[to_file @ '`'..='i', to_rank @ '0'..='9', ref rest @ ..] = &rest[gap..] else {
        return None;
    };
    let mut text = String::from_iter([file, rank, to_file, to_rank]);
    let mut length = start + gap + 4;
    let sign = run(rest, |c| "=(/ ".contains(c)).min(2);
    let letters = &rest[sign..][..run(&rest[sign..], char::is_alphabetic)];
    // Set apart from the move, a letter may be a column of its own, such as the moving piece.
    let may_promote = sign == 0 || matches!(to_rank, '1' | '8') && matches!(rank, '2' | '7');
    if let (&[piece @ ('q' | 'r' | 'b' | 'n' | 'k' | 'p')], true) = (letters, may_promote) {
        text.push(piece);
        length += sign + 1;
    }
    Some((Token::Move(text), length))
}

/// Digits with any grouping in threes. A fraction is passed over, and a huge number saturates.
fn number(chars: &[char]) -> Option<(Token, usize)> {
    let digits = |from: usize| run(chars.get(from..).unwrap_or_default(), |c| c.is_ascii_digit());
    let mut length = digits(0);
    if length == 0 {
        return None;
    }
    while chars.get(length).is_some_and(|&c| ",._'\u{a0}\u{202f}".contains(c))
        && digits(length + 1) == 3
    {
        length += 4;
    }
    let value = chars[..length].iter().filter_map(|c| c.to_digit(10));
    let value = value.fold(0u128, |sum, digit| sum.saturating_mul(10).saturating_add(digit.into()));
    if chars.get(length) == Some(&'.') && digits(length + 1) > 0 {
        length += 1 + digits(length + 1);
    }
    Some((Token::Number(value), length))
}

fn word(chars: &[char]) -> Option<(Token, usize)> {
    let length = run(chars, char::is_alphabetic);
    (length > 0).then(|| (Token::Word(chars[..length].iter().collect()), length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_read_however_they_are_spelt() {
        for (line, text) in [
            ("e2e4: 20", "e2e4"),
            ("E2E4 20", "e2e4"),
            ("Ng1-f3\t20", "g1f3"),
            ("Bb5xc6+ 20", "b5c6"),
            ("b2b4 - 20", "b2b4"),
            ("e2 -> e4 = 20", "e2e4"),
            ("a7b8Q -> 20", "a7b8q"),
            ("a7-a8=N 20", "a7a8n"),
            ("a7a8 (r): 20", "a7a8r"),
            ("h4i5: 20", "h4i5"),
            ("0-0-0: 20", "O-O-O"),
            ("\x1b[1;32me2e4\x1b[0m: 20", "e2e4"),
        ] {
            assert_eq!(tokens(line), [Token::Move(text.to_owned()), Token::Number(20)], "{line}");
        }
    }

    #[test]
    fn grouping_joins_digits_and_units_vanish() {
        let expected = [Token::Number(1_234_567), Token::Word("in".to_owned()), Token::Number(12)];
        for line in ["1,234,567 in 12ms", "1.234.567 in 12.5 s", "1_234_567 in 12µs"] {
            assert_eq!(tokens(line), expected, "{line}");
        }
    }
}
