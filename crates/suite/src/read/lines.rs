//! Handing each line to the format it is written in.

use halfmove_chess::epd;
use halfmove_chess::text::{MAX_LINE_BYTES, excerpt};

use super::draft::Draft;
use super::keyed::{Block, Entry};
use super::table::Rows;
use super::{cells, epd_line, forum, json};

/// How many lines of prose may stand above the first test.
const MAX_TITLE_LINES: usize = 10;

/// What the lines so far have left open.
#[derive(Default)]
struct Lines {
    block: Block,
    table: Rows,
    titles: usize,
    has_begun: bool,
}

pub(super) fn read(text: &str, draft: &mut Draft) {
    let (mut lines, mut rest) = (Lines::default(), text);
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let whole = line.trim();
        if !whole.is_empty() {
            if draft.gives_up(number) {
                break;
            } else if json::starts(rest) {
                json::read(rest, number, draft);
                break;
            } else if whole.len() > MAX_LINE_BYTES {
                let start = excerpt(whole);
                draft.fault(number, format!("over the limit of {MAX_LINE_BYTES} bytes: {start:?}"));
            } else {
                lines.read(draft, number, &forum::without_markup(whole), &rest[line.len()..]);
            }
        }
        rest = &rest[line.len()..];
    }
    lines.block.end(draft);
    lines.table.end(draft);
}

impl Lines {
    fn read(&mut self, draft: &mut Draft, number: usize, whole: &str, below: &str) {
        let text = content(whole);
        if cells::is_blank(text) {
            return;
        }
        let (has_board, comment) = (cells::has_board(text), &whole[text.len()..]);
        if has_board && epd_line::has_count(comment) {
            draft.ignore(number, format!("took {:?} for a comment", excerpt(comment.trim())));
        }
        let may_be_title = !std::mem::replace(&mut self.has_begun, true);
        if !has_board && self.table.read_header(draft, number, text) {
            return;
        }
        if !has_board && self.block.read_counts(draft, number, text) {
            return;
        }
        let prefix = draft.reader.position_prefix.as_deref();
        // A name such as "position #3" has no comment in it.
        let name = Entry::of(whole, prefix).filter(|entry| matches!(entry, Entry::Name(_)));
        let entry = name.or_else(|| Entry::of(text, prefix));
        if let Some(entry) = entry.filter(|_| !(has_board && cells::is_named_row(text))) {
            self.block.read(draft, number, entry);
        } else if is_bare_fen(text) {
            self.block.read(draft, number, Entry::Position(text.trim_end_matches(';').trim_end()));
        } else if let Some(respelt) =
            forum::as_epd(text).filter(|_| !self.table.has_header_for(text))
        {
            self.block.end(draft);
            let test = epd_line::read(draft, number, &respelt);
            draft.add(number, test);
        } else if has_board
            || epd_line::has_count(text)
            || text.starts_with("startpos")
            || self.table.has_header_for(text) && cells::is_row(text)
        {
            self.block.end(draft);
            if epd_line::has_count(text) || !self.table.read_row(draft, number, text) {
                let test = epd_line::read(draft, number, text);
                draft.add(number, test);
            }
        } else if heads_a_list(text, below) {
            self.block.read(draft, number, Entry::Name(text.trim_end_matches(':')));
        } else if may_be_title && self.titles < MAX_TITLE_LINES && !is_meant_as_test(text) {
            (self.titles, self.has_begun) = (self.titles + 1, false);
            draft.ignore(number, format!("took {:?} for a title", excerpt(text)));
        } else if text.ends_with(':') && is_heading(text) {
            draft.ignore(number, format!("took {:?} for a heading", excerpt(text)));
        } else {
            self.block.spoil();
            let found = excerpt(text);
            draft.fault(
                number,
                format!("expected a test with a FEN, or a # comment, found {found:?}"),
            );
        }
    }
}

/// Whether the line is a FEN and no more, whose counts may follow.
fn is_bare_fen(text: &str) -> bool {
    let (fen, rest) = epd::split(text);
    matches!(rest, "" | ";")
        && cells::starts_with_position(fen)
        && !fen.contains([',', '|', '"', '\t'])
}

/// Whether the line names the position below it, as "Kiwipete:" or "Position 2" does on a forum.
fn heads_a_list(text: &str, below: &str) -> bool {
    let mut next = below.lines().take(4).map(|line| forum::without_markup(line.trim()));
    let next = next.find(|line| !line.is_empty()).unwrap_or_default();
    is_bare_fen(forum::after_label(&next, &["fen:"]).unwrap_or(&next)) && is_heading(text)
}

fn is_heading(text: &str) -> bool {
    let speaks_of_counts = text.contains(char::is_numeric)
        && text.split(|letter: char| !letter.is_alphabetic()).any(forum::is_label);
    text.starts_with(char::is_alphabetic) && !speaks_of_counts && !is_meant_as_test(text)
}

/// Whether a line with no FEN still has counts, which must not be passed over as a title.
fn is_meant_as_test(text: &str) -> bool {
    let mut words =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    let is_position = |word: &str| ["startpos", "kiwipete"].contains(&&*word.to_lowercase());
    text.starts_with("position startpos")
        || words.next().is_some_and(is_position)
            && words.next().is_some_and(epd_line::starts_with_digit)
        || cells::has_counts(text)
}

/// The line without its comment, unless that is part of a row's name, such as "position #3" or "#3".
fn content(whole: &str) -> &str {
    if whole.starts_with('|') && whole.ends_with('|') {
        return whole;
    }
    let text = without_comment(whole);
    let is_numbered = whole.strip_prefix('#').is_some_and(epd_line::starts_with_digit);
    let may_be_name = || is_numbered || !(cells::is_blank(text) || cells::has_board(text));
    if text.len() < whole.len() && may_be_name() && cells::is_row(whole) { whole } else { text }
}

/// A comment starts with `#` or `//`, outside quotes and not inside a word.
fn without_comment(text: &str) -> &str {
    let (mut is_quoted, mut previous) = (false, ' ');
    for (at, letter) in text.char_indices() {
        let starts_word = previous.is_whitespace() || previous == ';';
        if starts_word && !is_quoted && (letter == '#' || text[at..].starts_with("//")) {
            return text[..at].trim_end();
        }
        is_quoted ^= letter == '"' && previous != '\\';
        previous = letter;
    }
    text
}
