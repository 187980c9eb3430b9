//! Counts as people post them: `perft(6) = N`, `depth 6: N`, `6 N`, and Markdown round them.

use std::borrow::Cow;

use halfmove_chess::epd;

use super::cells;
use super::epd_line::starts_with_digit;

const DEPTH_LABELS: [&str; 4] = ["perft", "depth", "ply", "d"];
const COUNT_LABELS: [&str; 6] = ["nodes", "leaves", "positions", "count", "total", "result"];

/// The line without the marks of Markdown or a forum's code block. Nothing is left of a rule.
pub(super) fn without_markup(line: &str) -> Cow<'_, str> {
    let is_rule = line.contains('-') && line.chars().all(|mark| "-–—:|+ \t;,\"".contains(mark));
    let is_fence = line.starts_with("```") && !cells::has_board(line);
    if is_rule || is_fence {
        return "".into();
    }
    let line = after_label(line, &["[code]", "[fen]", "[d]"]).unwrap_or(line);
    let line = before_label(line, &["[/code]", "[/fen]", "[/d]"]).unwrap_or(line).trim();
    let line = after_bullet(line).unwrap_or(line);
    if line.starts_with(['|', '`']) || line.starts_with("**") {
        return line.replace("**", "").replace('`', "").into();
    }
    line.into()
}

/// The position or labelled count in an item of a list, or in a quotation.
fn after_bullet(line: &str) -> Option<&str> {
    let (bullet, item) = line.split_once(' ')?;
    let is_number = bullet.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u32>().is_ok());
    let item = item.trim_start();
    let is_test =
        item.split_whitespace().next().is_some_and(cells::has_board) || pair(item, true).is_some();
    ((is_number || ["-", "*", "•", ">"].contains(&bullet)) && is_test).then_some(item)
}

/// `FEN; perft 6 = N` or `FEN ;1 20 ;2 400` in EPD's spelling, if it is not in that already.
pub(super) fn as_epd(line: &str) -> Option<String> {
    let (fen, tail) = epd::split(line);
    let tail = tail.strip_prefix("- ").unwrap_or(tail);
    // In a table, the first number is never long enough to have a space in it.
    let is_unlabelled = tail.starts_with(';') && pair(pieces(tail).next()?, false).is_some();
    let (mut text, mut is_changed) = (fen.trim_end_matches([',', ':']).to_owned(), false);
    let mut is_quoted = false;
    for piece in pieces(tail) {
        let respelt = pair(piece, !is_unlabelled).filter(|_| !is_quoted);
        let respelt = respelt.map(|(depth, nodes)| format!("D{depth} {nodes}"));
        is_changed |= respelt.as_ref().is_some_and(|it| !it.eq_ignore_ascii_case(piece.trim()));
        text = text + ";" + respelt.as_deref().unwrap_or(piece);
        is_quoted ^= piece.matches('"').count() % 2 == 1;
    }
    let is_fen =
        cells::starts_with_position(fen) && !fen.trim_end_matches(',').contains([',', '|', '"']);
    (is_changed && is_fen).then_some(text)
}

/// The depths and counts of a line that holds nothing else.
pub(super) fn counts(line: &str) -> Option<Vec<(&str, &str)>> {
    let pairs: Vec<_> = pieces(line).map(|piece| pair(piece, false)).collect::<Option<_>>()?;
    (!pairs.is_empty()).then_some(pairs)
}

/// A table below a FEN: depths in its first column, counts in another, and perhaps more.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    count: usize,
    nodes: usize,
}

impl Columns {
    /// The table that the line heads, if it does.
    pub(super) fn of(line: &str) -> Option<Columns> {
        let titles = columns(line);
        let (depth, others) = titles.split_first()?;
        let is_nodes = |title: &&str| {
            after_label(title, &COUNT_LABELS).or(after_label(title, &["perft"])).is_some()
        };
        // "Total time" may come before "Nodes".
        let exact = others.iter().position(|title| title.eq_ignore_ascii_case("nodes"));
        let nodes = 1 + exact.or_else(|| others.iter().position(is_nodes))?;
        (after_label(depth, &DEPTH_LABELS) == Some("") && !line.contains(char::is_numeric))
            .then_some(Columns { count: titles.len(), nodes })
    }

    /// The depth and count in a row.
    pub(super) fn row(self, line: &str) -> Option<(&str, &str)> {
        let cells = columns(line);
        let (depth, nodes) = (*cells.first()?, *cells.get(self.nodes)?);
        // With more cells than titles, a space may lie within the count. With fewer, it may have moved.
        let fits = cells.len() == self.count || cells.len() < self.count && self.nodes == 1;
        (starts_with_digit(depth) && fits).then_some((depth, nodes))
    }
}

fn columns(line: &str) -> Vec<&str> {
    let separator = ['|', '\t', ';'].into_iter().find(|&separator| line.contains(separator));
    let ends_cell = |letter: char| separator.map_or(letter.is_whitespace(), |it| it == letter);
    line.split(ends_cell).map(str::trim).filter(|cell| !cell.is_empty()).collect()
}

/// Cuts at semicolons, and at commas that come before a label.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let cuts = text.match_indices([';', ',']).filter(|&(at, mark)| {
        let rest = after_label(text[at + 1..].trim_start(), &DEPTH_LABELS);
        mark == ";" || rest.is_some_and(|it| starts_with_digit(it.trim_start_matches([' ', '('])))
    });
    let mut start = 0;
    let pieces = cuts.map(|(at, _)| at).chain([text.len()]).map(move |end| {
        let piece = &text[start..end];
        start = end + 1;
        piece
    });
    pieces.filter(|piece| !piece.trim().is_empty())
}

/// A depth and the text of its count, which is not checked here.
fn pair(text: &str, needs_label: bool) -> Option<(&str, &str)> {
    let text = text.trim();
    let text = match after_label(text, &DEPTH_LABELS) {
        // "D 2 400" may be a slip for D2 400, or have lost its depth.
        Some(rest) if text.len() - rest.len() == 1 && !starts_with_digit(rest) => return None,
        Some(rest) => rest.trim_start_matches(|it: char| it.is_whitespace() || "(=:".contains(it)),
        None if needs_label => return None,
        None => text,
    };
    let (depth, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
    let is_gap = |letter: char| letter.is_whitespace() || ")=:".contains(letter);
    let nodes = after_label(rest, &[", ", ". "]).unwrap_or(rest).trim_start_matches(is_gap);
    let nodes = nodes.strip_prefix("->").unwrap_or(nodes).trim_start();
    let nodes = after_label(nodes, &COUNT_LABELS).unwrap_or(nodes).trim_start_matches(is_gap);
    let is_pair = !depth.is_empty() && nodes.len() < rest.len() && starts_with_digit(nodes);
    // A remark in brackets, such as the time taken, may follow.
    let is_remark = |it: &str| it.ends_with(')') && !it.split([' ', '(']).any(is_label);
    let nodes = nodes
        .split_once('(')
        .filter(|(_, rest)| is_remark(rest))
        .map_or(nodes, |it| it.0.trim_end());
    is_pair.then(|| (depth, before_label(nodes, &COUNT_LABELS).unwrap_or(nodes).trim_end()))
}

pub(super) fn is_label(word: &str) -> bool {
    DEPTH_LABELS.iter().chain(&COUNT_LABELS).any(|label| word.eq_ignore_ascii_case(label))
}

pub(super) fn after_label<'a>(text: &'a str, labels: &[&str]) -> Option<&'a str> {
    labels.iter().find_map(|label| {
        let (start, rest) = text.split_at_checked(label.len())?;
        start.eq_ignore_ascii_case(label).then_some(rest)
    })
}

fn before_label<'a>(text: &'a str, labels: &[&str]) -> Option<&'a str> {
    labels.iter().find_map(|label| {
        let (rest, end) = text.split_at_checked(text.len().checked_sub(label.len())?)?;
        end.eq_ignore_ascii_case(label).then_some(rest)
    })
}
