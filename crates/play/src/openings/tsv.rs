//! A list of openings in the format of lichess-org/chess-openings.

use std::io::Read;

use halfmove_chess::Position;
use halfmove_chess::text::{self, excerpt};

use super::Opening;

const MAX_LINES: usize = 100_000;
const MAX_PLIES: usize = 100;
const MAX_NAME_CHARS: usize = 200;
const COLUMNS: [&str; 3] = ["eco", "name", "pgn"];

/// Each row with the key of its position, or the first fault.
pub(super) fn read(list: impl Read) -> Result<Vec<(u64, Opening)>, String> {
    let (mut places, mut rows) = ([0, 1, 2], Vec::new());
    for line in text::lines(list) {
        let line = line.map_err(|error| error.to_string())?;
        if line.number > MAX_LINES {
            return Err(format!("it is over the limit of {MAX_LINES} lines"));
        }
        let cells: Vec<String> = line.text.split('\t').map(unquoted).collect();
        if cells.iter().all(String::is_empty) || line.text.starts_with('#') {
            continue;
        }
        let headed = COLUMNS.map(|name| cells.iter().position(|it| it.eq_ignore_ascii_case(name)));
        if let [Some(eco), Some(name), Some(pgn)] = headed {
            places = [eco, name, pgn];
            continue;
        }
        let row = match places.map(|place| cells.get(place)) {
            [Some(eco), Some(name), Some(pgn)] => row(eco, name, pgn),
            _ => Err(format!(
                "expected eco, name and pgn with tabs between, not {:?}",
                excerpt(&line.text)
            )),
        };
        rows.push(row.map_err(|fault| format!("line {}: {fault}", line.number))?);
    }
    if rows.is_empty() { Err("it has no openings".to_owned()) } else { Ok(rows) }
}

/// A spreadsheet quotes a cell that has a comma.
fn unquoted(cell: &str) -> String {
    let cell = cell.trim();
    let inside = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.map_or_else(|| cell.to_owned(), |inside| inside.trim().replace("\"\"", "\""))
}

fn row(eco: &str, name: &str, pgn: &str) -> Result<(u64, Opening), String> {
    let eco = eco.to_ascii_uppercase();
    if !matches!(eco.as_bytes(), [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']) {
        return Err(format!("expected a code from A00 to E99, not {:?}", excerpt(&eco)));
    }
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        return Err(format!("expected a name of 1 to {MAX_NAME_CHARS} characters"));
    }
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let words = pgn.split(|symbol: char| symbol.is_whitespace() || symbol == '.');
    let moves: Vec<_> = words.filter(|word| !is_number(word) && *word != "*").collect();
    if !(1..=MAX_PLIES).contains(&moves.len()) {
        return Err(format!("expected 1 to {MAX_PLIES} plies, not {}", moves.len()));
    }
    let play = |position: Position, word| position.parse_move(word).map(|mv| position.play(mv));
    let end = moves.into_iter().try_fold(Position::start(), play).map_err(|it| it.to_string())?;
    Ok((end.key(), Opening { eco, name: name.to_owned() }))
}
