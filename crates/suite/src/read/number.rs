//! Depths and counts as people and spreadsheets write them.

use halfmove_chess::Position;
use halfmove_chess::text::{code_points, excerpt};
use halfmove_perft::MAX_DEPTH;

use super::draft::Parsed;

pub(super) fn depth(text: &str) -> Parsed<u32> {
    let depth = nodes(text).ok().and_then(|depth| u32::try_from(depth).ok());
    depth.filter(|&depth| depth <= MAX_DEPTH).ok_or_else(|| {
        format!(
            "expected a depth of at most {MAX_DEPTH}, found {:?}{}",
            excerpt(text),
            code_points(text)
        )
    })
}

pub(super) fn nodes(text: &str) -> Parsed<u128> {
    let text = text.trim();
    // A column with gaps comes back from a data frame as 20.0.
    let whole = text.strip_suffix(".0").unwrap_or(text);
    let is_digits =
        |digits: &String| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let text = excerpt(text);
    match ungrouped(whole).filter(is_digits) {
        Some(digits) => {
            digits.parse().map_err(|_| format!("the count {text:?} does not fit in 128 bits"))
        }
        None if text.contains(['e', 'E']) && text.replace(',', ".").parse::<f64>().is_ok() => {
            Err(format!("the count {text:?} may have been rounded: save it with all its digits"))
        }
        None => Err(format!("expected a count, found {text:?}{}", code_points(&text))),
    }
}

/// The text without its grouping marks, if they are all alike and stand where such marks do.
fn ungrouped(text: &str) -> Option<String> {
    let is_mark = |letter: &char| letter.is_whitespace() || ",._'’".contains(*letter);
    let Some(mark) = text.chars().find(is_mark) else { return Some(text.to_owned()) };
    let groups: Vec<&str> = if mark.is_whitespace() {
        text.split_whitespace().collect()
    } else {
        text.split(mark).collect()
    };
    let [first, middle @ .., last] = &groups[..] else { return None };
    let all_have = |length| middle.iter().all(|group| group.len() == length);
    let is_grouping = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && (all_have(3) || (mark == ',' && all_have(2)))
        && last.len() == 3;
    is_grouping.then(|| groups.concat())
}

/// The digits of a label such as `D3`, `depth 3` or `perft(3)`.
pub(super) fn labelled_depth(label: &str) -> Option<&str> {
    let (word, digits) = label.split_at(label.find(|letter: char| letter.is_ascii_digit())?);
    let (word, digits) = (word.trim_end_matches([' ', '_', '(']), digits.trim_end_matches(')'));
    let is_label =
        ["d", "depth", "perft", "ply"].iter().any(|known| word.eq_ignore_ascii_case(known));
    (is_label && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

/// Refuses two cells that are really the start of the count at `depth`, cut at a comma.
pub(super) fn refuse_cut(position: &Position, depth: u32, head: &str, next: &str) -> Parsed<()> {
    const DEEPEST_QUICK_COUNT: u32 = 4;
    let is_cut = || match halfmove_perft::count(position, depth.min(DEEPEST_QUICK_COUNT)) {
        Ok(count) if depth > DEEPEST_QUICK_COUNT => count >= 1000,
        Ok(count) => count.to_string().starts_with(&format!("{head}{next}")),
        Err(_) => false,
    };
    let is_group = next.len() == 3 && next.bytes().all(|byte| byte.is_ascii_digit());
    if is_group && (1..=3).contains(&head.len()) && (next.starts_with('0') || is_cut()) {
        return Err(format!(
            "{next:?} is part of a count with commas in it: put that count in quotes"
        ));
    }
    Ok(())
}
