//! Tests that span lines: games-core, `id`, `epd` and `perft`, or a FEN with its counts below.

use halfmove_chess::text::excerpt;

use super::draft::{Draft, Parsed, add_count, set_name};
use super::forum::{self, after_label};
use super::{cells, epd_line};
use crate::Test;

pub(super) enum Entry<'a> {
    Name(&'a str),
    Position(&'a str),
    Count(&'a str),
}

impl<'a> Entry<'a> {
    pub(super) fn of(text: &'a str, own_prefix: Option<&str>) -> Option<Entry<'a>> {
        let after_any = |words: &[&str]| words.iter().find_map(|word| after_word(text, word));
        if let Some(position) = own_prefix.and_then(|prefix| text.strip_prefix(prefix)) {
            return Some(Entry::Position(position.trim()));
        }
        if let Some(name) = after_any(&["name", "id"]) {
            return Some(Entry::Name(name));
        }
        if let Some(rest) = after_any(&["position", "start", "epd", "fen", "fen:"]) {
            let position = after_word(rest, "fen").unwrap_or(rest);
            // "Start positions" is a title.
            let is_meant = position != rest || cells::has_board(position) || position == "startpos";
            return is_meant.then_some(Entry::Position(position));
        }
        let count = after_label(text, &["perft"])?.trim_start();
        count.starts_with(|first: char| first.is_ascii_digit()).then_some(Entry::Count(count))
    }
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let rest = after_label(text, &[word])?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| rest.trim_start())
}

/// The test that is being read.
#[derive(Default)]
pub(super) struct Block {
    name: Option<(usize, String)>,
    test: Option<Test>,
    columns: Option<forum::Columns>,
    /// A fault of this test has been reported, so what follows from it need not be.
    is_spoilt: bool,
}

impl Block {
    pub(super) fn read(&mut self, draft: &mut Draft, line: usize, entry: Entry) {
        let read = match entry {
            Entry::Name(name) => {
                self.end(draft);
                self.name = Some((line, name.to_owned()));
                Ok(())
            }
            Entry::Position(text) => self.start(draft, line, text),
            Entry::Count(text) => self.count(line, text),
        };
        if let Err(message) = read {
            self.spoil();
            draft.fault(line, message);
        }
    }

    /// Takes the line if it has counts of this test, or heads a table of them.
    pub(super) fn read_counts(&mut self, draft: &mut Draft, line: usize, text: &str) -> bool {
        if self.test.is_none() && !self.is_spoilt {
            return false;
        }
        if let Some(columns) = forum::Columns::of(text) {
            self.columns = Some(columns);
            return true;
        }
        let row = self.columns.and_then(|columns| columns.row(text));
        let Some(counts) = row.map(|row| vec![row]).or_else(|| forum::counts(text)) else {
            return false;
        };
        if let Some(test) = &mut self.test
            && let Err(message) =
                counts.iter().try_for_each(|(depth, nodes)| add_count(test, line, depth, nodes))
        {
            self.spoil();
            draft.fault(line, message);
        }
        true
    }

    pub(super) fn spoil(&mut self) {
        self.is_spoilt = true;
    }

    fn start(&mut self, draft: &mut Draft, line: usize, text: &str) -> Parsed<()> {
        let name = self.name.take();
        self.end(draft);
        let respelt = forum::as_epd(text);
        let mut test = if text.contains(';') || respelt.is_some() {
            epd_line::read(draft, line, respelt.as_deref().unwrap_or(text))?
        } else {
            draft.start_test(line, text)?
        };
        if let Some((_, name)) = name {
            set_name(&mut test, &name);
        }
        self.test = Some(test);
        Ok(())
    }

    fn count(&mut self, line: usize, text: &str) -> Parsed<()> {
        let (depth, nodes) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match &mut self.test {
            Some(test) => add_count(test, line, depth.trim_end_matches(':'), nodes),
            None if self.is_spoilt => Ok(()),
            None => {
                Err(format!("expected \"position fen FEN\" before the count {:?}", excerpt(text)))
            }
        }
    }

    pub(super) fn end(&mut self, draft: &mut Draft) {
        match std::mem::take(self) {
            Block { is_spoilt: true, .. } => {}
            Block { test: Some(test), .. } => draft.add(test.line, Ok(test)),
            Block { name: Some((line, name)), .. } => {
                draft.fault(
                    line,
                    format!("expected a position after the name {:?}", excerpt(&name)),
                );
            }
            _ => {}
        }
    }
}
