//! Rows of cells: `FEN; depth; count`, `FEN,20,400,8902`, or whatever a header row says.

use halfmove_chess::MAX_MOVES;
use halfmove_chess::text::excerpt;

use super::draft::{Draft, Parsed, add_count, set_name};
use super::header::Header;
use super::{cells, number};
use crate::Test;

const TWO_TABS: &str = "two tabs in a row may skip a depth or only align the columns: \
                        put one tab between counts, or add a header row";

/// A row whose numbers cannot be understood until the other rows are known.
struct Row {
    test: Test,
    numbers: Vec<String>,
    separator: char,
}

#[derive(Default)]
pub(super) struct Rows {
    header: Option<Header>,
    rows: Vec<Row>,
}

impl Rows {
    /// Takes the line as a header if it is one.
    pub(super) fn read_header(&mut self, draft: &mut Draft, line: usize, text: &str) -> bool {
        Header::read(draft, line, text).map(|header| self.header = Some(header)).is_some()
    }

    /// Whether a header says what the cells of this line hold.
    pub(super) fn has_header_for(&self, text: &str) -> bool {
        self.header.as_ref().is_some_and(|header| text.contains(header.separator))
    }

    /// Takes the line as a row if one of its cells is a position.
    pub(super) fn read_row(&mut self, draft: &mut Draft, line: usize, text: &str) -> bool {
        let with_place = |(separator, cells): (char, Vec<String>)| {
            Some((separator, cells.iter().position(|cell| cells::is_position(cell))?, cells))
        };
        let Some((separator, place, cells)) = cells::candidates(text).find_map(with_place) else {
            return false;
        };
        let mut test = match draft.start_test(line, &cells[place]) {
            Ok(test) => test,
            Err(message) => {
                draft.fault(line, message);
                return true;
            }
        };
        if let Some(header) = self.header.as_ref().filter(|header| header.separator == separator) {
            draft.add(line, header.fill(test, &cells, place));
            return true;
        }
        let filled = cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or(place);
        let numbers = cells[place + 1..=filled].to_vec();
        if separator == '\t' && numbers.contains(&String::new()) {
            draft.fault(line, TWO_TABS.to_owned());
        } else {
            set_name(&mut test, &cells[..place].join(" "));
            draft.reserve(numbers.len());
            self.rows.push(Row { test, numbers, separator });
        }
        true
    }

    /// Two numbers are a depth and its count, or the counts at depths 1 and 2. The rows that have the
    /// same separator vote, so that a wrong count is reported as one, and does not change the format.
    pub(super) fn end(mut self, draft: &mut Draft) {
        while let Some(separator) = self.rows.first().map(|row| row.separator) {
            let rows: Vec<Row> =
                self.rows.extract_if(.., |row| row.separator == separator).collect();
            let votes: i64 = rows.iter().map(Row::vote_for_pairs).sum();
            let holds_pairs = if votes == 0 { separator != ',' } else { votes > 0 };
            for row in rows {
                draft.add_reserved(
                    row.test.line,
                    if holds_pairs { row.read_pair() } else { row.read_series() },
                );
            }
        }
    }
}

impl Row {
    fn vote_for_pairs(&self) -> i64 {
        let [first, second] = &self.numbers[..] else { return -1 };
        let (Ok(first), Ok(second)) = (number::nodes(first), number::nodes(second)) else {
            return 0;
        };
        let at = |depth| halfmove_perft::count(self.test.position(), depth).ok();
        let fits_depth_two = second <= first.saturating_mul(MAX_MOVES as u128);
        let as_pair = !fits_depth_two || (first <= 3 && at(first as u32) == Some(second));
        let as_series = fits_depth_two && (at(1) == Some(first) || at(2) == Some(second));
        i64::from(as_pair) - i64::from(as_series)
    }

    fn read_pair(mut self) -> Parsed<Test> {
        let [depth, nodes] = &self.numbers[..] else {
            let found = excerpt(&self.numbers.join(&self.separator.to_string()));
            return Err(format!(
                "expected a depth and a count as in the other rows, found {found:?}"
            ));
        };
        let line = self.test.line;
        add_count(&mut self.test, line, depth, nodes)?;
        Ok(self.test)
    }

    fn read_series(mut self) -> Parsed<Test> {
        let line = self.test.line;
        for (depth, nodes) in (1..).zip(&self.numbers).filter(|(_, nodes)| !nodes.is_empty()) {
            if let Some(next) = self.numbers.get(depth as usize).filter(|_| self.separator == ',') {
                number::refuse_cut(self.test.position(), depth, nodes, next)?;
            }
            add_count(&mut self.test, line, &u32::to_string(&depth), nodes)?;
        }
        Ok(self.test)
    }
}
