//! Cutting a line into the cells of a table.

use super::number;

/// In the order they are tried: a comma comes late, since it may also group digits.
const SEPARATORS: [char; 4] = [';', '\t', '|', ','];

/// Every way to cut `text` into several cells, with the separator that does it.
pub(super) fn candidates(text: &str) -> impl Iterator<Item = (char, Vec<String>)> {
    let present = SEPARATORS.into_iter().filter(|&separator| text.contains(separator));
    present
        .map(|separator| (separator, split(text, separator)))
        .filter(|(_, cells)| cells.len() > 1)
}

/// The cells, trimmed and without their quotes, inside which `""` is a quote.
pub(super) fn split(text: &str, separator: char) -> Vec<String> {
    let (mut cells, mut cell, mut is_quoted) = (Vec::new(), String::new(), false);
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '"' if is_quoted && letters.next_if_eq(&'"').is_some() => cell.push('"'),
            '"' if is_quoted => is_quoted = false,
            '"' if cell.is_empty() => is_quoted = true,
            _ if letter == separator && !is_quoted => cells.push(std::mem::take(&mut cell)),
            _ if letter.is_whitespace() && cell.is_empty() => {}
            _ => cell.push(letter),
        }
    }
    cells.push(cell);
    cells.iter().map(|cell| cell.trim_end().to_owned()).collect()
}

/// Whether the line is a row with nothing in it.
pub(super) fn is_blank(text: &str) -> bool {
    text.chars()
        .all(|letter| letter.is_whitespace() || letter == '"' || SEPARATORS.contains(&letter))
}

/// Whether a word of `text` is the board of a FEN, or was meant as one.
pub(super) fn has_board(text: &str) -> bool {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_castling =
        |word: &str| word.chars().all(|letter| "-KQkqABCDEFGHabcdefgh".contains(letter));
    words.iter().any(|word| word.matches('/').count() >= 4 && !word.contains("://"))
        || words.windows(4).any(|fields| matches!(fields[1], "w" | "b") && is_castling(fields[2]))
}

/// Whether `text` begins with a board, or is just `startpos`.
pub(super) fn starts_with_position(text: &str) -> bool {
    text.trim_end() == "startpos" || text.split_whitespace().next().is_some_and(has_board)
}

/// Whether the cell holds a position and nothing else.
pub(super) fn is_position(cell: &str) -> bool {
    let has_fields =
        cell.contains(char::is_whitespace) || cell.contains("_w") || cell.contains("_b");
    cell == "startpos" || has_board(cell) && has_fields && !cell.contains([';', '|', ','])
}

/// Whether the line has a position in a cell of its own.
pub(super) fn is_row(text: &str) -> bool {
    candidates(text)
        .any(|(_, cells)| cells.iter().any(|cell| is_position(cell) && !cell.contains('#')))
}

/// Whether other cells stand before a position, and some cell is a number. The first may then be
/// a name such as "start" or "position 3", and no keyword.
pub(super) fn is_named_row(text: &str) -> bool {
    let is_fen =
        |cell: &String| is_position(cell) && cell.split_whitespace().next().is_some_and(has_board);
    candidates(text).any(|(_, cells)| {
        cells[1..].iter().any(is_fen) && cells.iter().any(|cell| number::nodes(cell).is_ok())
    })
}

/// Whether the line has cells of counts. Headings that number the depths do not pass for them.
pub(super) fn has_counts(text: &str) -> bool {
    candidates(text).any(|(_, cells)| {
        let numbers: Vec<u128> = cells.iter().filter_map(|cell| number::nodes(cell).ok()).collect();
        numbers.len() > 1 && numbers.iter().zip(1..).any(|(&number, depth)| number != depth)
    })
}
