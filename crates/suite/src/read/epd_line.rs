//! `FEN ;D1 20 ;D2 400 ;id "name"`.

use halfmove_chess::epd::{self, Operation};
use halfmove_chess::text::excerpt;

use super::draft::{Draft, Parsed, add_count, refuse_moves, set_name};
use super::{cells, number};
use crate::Test;
use crate::test::with_counters;

/// The opcodes of the EPD standard that take a number, and so are no misspelt depth.
const NUMERIC_OPCODES: [&str; 6] = ["acd", "acn", "acs", "ce", "dm", "rc"];

/// Whether the line has an operation such as `D1 20`.
pub(super) fn has_count(text: &str) -> bool {
    let words = text.split(|letter: char| letter.is_whitespace() || ";,\"".contains(letter));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    // The en passant square d3 before the move counters looks the same, but follows the side to move.
    (1..words.len()).any(|at| {
        let is_en_passant = at >= 3 && matches!(words[at - 3], "w" | "b");
        number::labelled_depth(words[at - 1]).is_some()
            && starts_with_digit(words[at])
            && !is_en_passant
    })
}

pub(super) fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

pub(super) fn read(draft: &mut Draft, line: usize, text: &str) -> Parsed<Test> {
    let text = from_spreadsheet(text);
    let (fen, operations) = epd::split(&text);
    let mut test = draft.start_test(line, fen)?;
    let mut operations = Operation::read_all(operations).map_err(|error| error.to_string())?;
    let is_counter = |operation: &mut Operation| operation.is("hmvc") || operation.is("fmvn");
    let counters: String =
        operations.extract_if(.., is_counter).map(|counter| format!(";{counter}")).collect();
    if !counters.is_empty() {
        let counted = epd::read(&format!("{}{counters}", test.fen()), None);
        let position = counted.map_err(|error| error.to_string())?.position;
        let fen = with_counters(test.stored_fen(), &position);
        test = Test::new(&fen, draft.reader.mode).map_err(|error| error.to_string())?;
        test.line = line;
    }
    for operation in operations {
        apply(draft, &mut test, &operation)?;
    }
    Ok(test)
}

fn apply(draft: &mut Draft, test: &mut Test, operation: &Operation) -> Parsed<()> {
    let Operation { opcode, operands } = operation;
    let quoted = || excerpt(&operation.to_string());
    if let Some(depth) = number::labelled_depth(opcode) {
        return add_count(test, test.line, depth, &operands.join(" "));
    }
    let is_count =
        |pair: &[String]| number::labelled_depth(&pair[0]).is_some() && starts_with_digit(&pair[1]);
    if operands.windows(2).any(is_count) {
        return Err(format!("expected ; before the depth in {:?}", quoted()));
    }
    let is_known = matches!(opcode.as_bytes(), [b'c' | b'v', b'0'..=b'9'])
        || NUMERIC_OPCODES.iter().any(|known| operation.is(known));
    let is_garbled_depth = opcode.strip_prefix(['d', 'D']).is_some_and(starts_with_digit);
    let has_number = operands.first().is_some_and(|operand| starts_with_digit(operand));
    if operation.is("id") {
        set_name(test, &operands.join(" "));
    } else if operation.is("moves") {
        refuse_moves(&operands.join(" "))?;
    } else if is_garbled_depth || !is_known && has_number {
        if opcode.starts_with(['d', 'D']) || operation.is("perft") {
            return Err(format!(
                "expected a depth and a count like \"D1 20\", found {:?}",
                quoted()
            ));
        }
        draft.ignore(test.line, format!("ignored the operation {:?}", quoted()));
    }
    Ok(())
}

/// A spreadsheet saves the operations as cells, with quotes or a separator of its own.
fn from_spreadsheet(text: &str) -> String {
    let is_quoted = text.starts_with('"');
    if !is_quoted && text.contains(';') {
        return text.to_owned();
    }
    let starts_with_fen =
        |cells: &[String]| cells::is_position(&cells[0]) && epd::split(&cells[0]).1.is_empty();
    match cells::candidates(text).find(|(_, cells)| starts_with_fen(cells)) {
        Some((_, cells)) => cells.join(";"),
        None if is_quoted => cells::split(text, ',').join(";"),
        None => text.to_owned(),
    }
}
