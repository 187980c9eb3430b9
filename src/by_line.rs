//! Messages about the lines of a file, each said once.

use std::collections::HashMap;

use crate::console::{self, amount};

/// Each message with all its lines, in the order of their first.
fn grouped(messages: impl Iterator<Item = (usize, String)>) -> Vec<(String, Vec<usize>)> {
    let mut lines = HashMap::<String, Vec<usize>>::new();
    messages.for_each(|(line, message)| lines.entry(message).or_default().push(line));
    let mut groups = Vec::from_iter(lines);
    groups.sort_by(|one, other| (one.1[0], &one.0).cmp(&(other.1[0], &other.0)));
    groups
}

/// Names every line, since each must be mended.
pub fn errors(file: &str, errors: impl Iterator<Item = (usize, String)>) {
    for (message, lines) in grouped(errors) {
        let runs = lines[1..].chunk_by(|line, next| line + 1 == *next).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        let again = match (lines.len(), runs.collect::<Vec<_>>().join(", ")) {
            (1, _) => String::new(),
            (2, other) => format!(" (and on line {other})"),
            (_, others) => format!(" (and on lines {others})"),
        };
        console::error(format_args!("{file}:{}: {message}{again}", lines[0]));
    }
}

/// Gives only so many that the results stay on the screen.
pub fn warnings(file: &str, warnings: impl Iterator<Item = (usize, String)>) {
    const MAX_MESSAGES: usize = 20;
    let groups = grouped(warnings);
    for (message, lines) in groups.iter().take(MAX_MESSAGES) {
        let again = match lines.len() - 1 {
            0 => String::new(),
            repeats => format!(" (and on {})", amount(repeats, "more line")),
        };
        console::warn(format_args!("{file}:{}: {message}{again}", lines[0]));
    }
    let left_out: usize = groups.iter().skip(MAX_MESSAGES).map(|(_, lines)| lines.len()).sum();
    if left_out > 0 {
        console::warn(format_args!("{file}: {}", amount(left_out, "more warning")));
    }
}
