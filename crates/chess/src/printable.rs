//! Users' text on its way to a terminal.

use std::borrow::Cow;

/// `text` with a code point such as `<U+202E>` for each character that a terminal would obey: the
/// controls, apart from tabs and line feeds, and the marks that reorder what follows them.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_obeyed) {
        return text.into();
    }
    let mut shown = String::new();
    for letter in text.chars() {
        match is_obeyed(letter) {
            true => shown += &format!("<U+{:04X}>", u32::from(letter)),
            false => shown.push(letter),
        }
    }
    shown.into()
}

fn is_obeyed(letter: char) -> bool {
    letter.is_control() && !matches!(letter, '\t' | '\n')
        || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
