//! What web pages and word processors do to chess notation.

use std::borrow::Cow;

/// Whether it leaves no mark: white space, or a character with no width.
pub fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || is_invisible(symbol)
}

/// Soft hyphens, zero-width spaces and joiners, marks of direction, and variation selectors.
fn is_invisible(symbol: char) -> bool {
    matches!(
        symbol,
        '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
    )
}

/// Whether it is a double quote of any shape.
pub fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '“'..='‟' | '«' | '»' | '″' | '＂')
}

/// Unicode's dashes and minus signs, and the lines that are used in their place.
fn is_dash(symbol: char) -> bool {
    matches!(symbol, '\u{2010}'..='\u{2015}' | '\u{2e3a}' | '\u{2e3b}' | '\u{fe58}' | '\u{fe63}')
        || "\u{2d7}\u{58a}\u{5be}\u{1806}\u{2043}\u{207b}\u{208b}\u{2212}\u{2500}\u{2796}\u{ff0d}"
            .contains(symbol)
}

/// The text with its punctuation in ASCII. Letters stay, since a Cyrillic `К` is no king.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut ascii = String::with_capacity(text.len());
    for symbol in text.chars().filter(|&symbol| !is_invisible(symbol)) {
        match symbol {
            '…' => ascii.push_str("..."),
            '×' | '✕' | '⨯' => ascii.push('x'),
            '⁄' | '∕' => ascii.push('/'),
            '†' => ascii.push('+'),
            '‡' => ascii.push('#'),
            _ if is_dash(symbol) => ascii.push('-'),
            _ if is_quote(symbol) => ascii.push('"'),
            _ if symbol.is_whitespace() => ascii.push(' '),
            _ => ascii.push(symbol),
        }
    }
    ascii.into()
}
