//! The row of titles that says what each column of a table holds.

use halfmove_chess::text::excerpt;

use super::draft::{Draft, Parsed, add_count, refuse_moves, set_name};
use super::{cells, number};
use crate::Test;

#[derive(Clone, PartialEq)]
enum Column {
    Fen,
    Name,
    Depth,
    Nodes,
    NodesAt(String),
    Moves,
    Untitled,
    Other,
}

impl Column {
    fn of(title: &str) -> Column {
        match title.to_lowercase().replace(['_', '-'], " ").as_str() {
            "fen" | "epd" | "position" => Column::Fen,
            "" => Column::Untitled,
            "moves" => Column::Moves,
            "name" | "id" => Column::Name,
            "depth" | "ply" | "plies" => Column::Depth,
            "nodes" | "count" | "leaves" | "perft" | "expected" | "node count" => Column::Nodes,
            "expected nodes" | "leaf nodes" => Column::Nodes,
            depth if number::depth(depth).is_ok() => Column::NodesAt(depth.to_owned()),
            label => number::labelled_depth(label)
                .map_or(Column::Other, |depth| Column::NodesAt(depth.to_owned())),
        }
    }
}

pub(super) struct Header {
    /// Rows with another separator come from another file.
    pub(super) separator: char,
    columns: Vec<Column>,
    fen: usize,
    depth: Option<usize>,
}

impl Header {
    /// The line as a header, if it names a column of positions and some of counts.
    pub(super) fn read(draft: &mut Draft, line: usize, text: &str) -> Option<Header> {
        let (header, titles) = cells::candidates(text)
            .find_map(|(separator, titles)| Some((Header::of(separator, &titles)?, titles)))?;
        for (title, column) in titles.iter().zip(&header.columns) {
            // A digit in the title suggests counts at some depth.
            if *column == Column::Other && title.contains(|letter: char| letter.is_ascii_digit()) {
                draft.ignore(line, format!("ignored the column {:?}", excerpt(title)));
            }
        }
        Some(header)
    }

    fn of(separator: char, titles: &[String]) -> Option<Header> {
        let mut columns: Vec<Column> = titles.iter().map(|title| Column::of(title)).collect();
        // Before a column of FENs, "Position" holds their names.
        let fens = titles.iter().position(|title| title.eq_ignore_ascii_case("fen")).unwrap_or(0);
        for (column, title) in columns[..fens].iter_mut().zip(titles) {
            if title.eq_ignore_ascii_case("position") {
                *column = Column::Name;
            }
        }
        // Beside a column of nodes, these hold something else, such as "ok".
        if !columns.contains(&Column::Nodes) {
            let is_count =
                |title: &String| ["result", "total", "positions"].contains(&&*title.to_lowercase());
            if let Some(place) =
                titles.iter().position(is_count).filter(|_| columns.contains(&Column::Depth))
            {
                columns[place] = Column::Nodes;
            }
        }
        let place = |wanted| columns.iter().position(|column| *column == wanted);
        let (fen, depth) = (place(Column::Fen)?, place(Column::Depth));
        let has_counts = depth.and(place(Column::Nodes)).is_some()
            || columns.iter().any(|column| matches!(column, Column::NodesAt(_)));
        has_counts.then_some(Header { separator, columns, fen, depth })
    }

    /// Gives `test` the name and counts of its row, in which its position is at `fen_place`.
    pub(super) fn fill(&self, mut test: Test, cells: &[String], fen_place: usize) -> Parsed<Test> {
        // Trimming the line has taken the empty cells from the start of a row with tabs.
        let Some(trimmed) = self.fen.checked_sub(fen_place) else {
            return Err("the position is not in the column that the header gives it".to_owned());
        };
        let depth = self.depth.and_then(|column| cells.get(column.checked_sub(trimmed)?));
        let line = test.line;
        for (place, cell) in (trimmed..).zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            let is_number = || number::nodes(cell).is_ok();
            let mut count_at = |depth: &str| {
                if let Some(next) = cells.get(place - trimmed + 1).filter(|_| self.separator == ',')
                {
                    number::refuse_cut(test.position(), number::depth(depth)?, cell, next)?;
                }
                add_count(&mut test, line, depth, cell)
            };
            match self.columns.get(place) {
                Some(Column::Name) => set_name(&mut test, cell),
                Some(Column::NodesAt(depth)) => count_at(depth)?,
                Some(Column::Nodes) => count_at(depth.map_or("", |it| it))?,
                // A column of this name may also hold the number of legal moves.
                Some(Column::Moves) if !is_number() => refuse_moves(cell)?,
                Some(Column::Fen) if place != self.fen && cells::is_position(cell) => {
                    return Err(format!("a second position in one row: {:?}", excerpt(cell)));
                }
                // Before the position, numbers with no title are a data frame's index.
                Some(Column::Untitled) if place > self.fen && is_number() => {
                    return Err(no_column(cell));
                }
                Some(_) => {}
                None => return Err(no_column(cell)),
            }
        }
        Ok(test)
    }
}

fn no_column(cell: &str) -> String {
    format!("the header has no column for {:?}", excerpt(cell))
}
