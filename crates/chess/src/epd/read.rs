//! Reading a record, and a file of them.

use std::collections::HashMap;
use std::{io::Read, iter};

use super::operation::take_word;
use super::{Epd, EpdError, Operation};
use crate::text::{self, TextError};
use crate::{CastlingMode, excerpt, fen};

/// Ends endless input that holds nothing.
const MAX_REMARKS_IN_A_ROW: usize = 1_000_000;

/// Cuts a record into its FEN, with whatever counters it has, and its operations. Checks neither.
///
/// ```
/// use halfmove_chess::epd;
///
/// assert_eq!(epd::split("k7/8/K7/8/8/8/8/8 w - - 0 1;D1 3"), ("k7/8/K7/8/8/8/8/8 w - - 0 1", ";D1 3"));
/// ```
pub fn split(text: &str) -> (&str, &str) {
    let mut rest = text;
    for field in 0..6 {
        rest = rest.trim_start();
        if field >= 4 && !rest.starts_with(|first: char| first.is_ascii_digit()) {
            break;
        }
        take_word(&mut rest);
    }
    (text[..text.len() - rest.len()].trim(), rest.trim())
}

/// Reads four to six FEN fields as [`fen::read`] does, then any operations.
pub fn read(text: &str, mode: Option<CastlingMode>) -> Result<Epd, EpdError> {
    let (fields, operations) = split(text);
    let fen::Reading { mut position, mode, warnings } = fen::read(fields, mode)?;
    let mut others = Vec::new();
    let operations = Operation::read_all(operations)?;
    refuse_repeats(&operations)?;
    for operation in operations {
        if operation.is("hmvc") {
            position.halfmove_clock = counter(&operation)?;
        } else if operation.is("fmvn") {
            position.fullmove_number = counter(&operation)?.max(1);
        } else {
            others.push(operation);
        }
    }
    Ok(Epd { position, mode, warnings, operations: others })
}

/// The standard allows an opcode once. Real files repeat names and comments, which does no harm.
fn refuse_repeats(operations: &[Operation]) -> Result<(), EpdError> {
    let mut seen = HashMap::new();
    for operation in operations.iter().filter(|operation| !operation.takes_strings()) {
        let Operation { opcode, operands } = operation;
        if seen.insert(opcode.to_ascii_lowercase(), operands).is_some_and(|old| old != operands) {
            return Err(EpdError::Repeated(excerpt(opcode)));
        }
    }
    Ok(())
}

fn counter(operation: &Operation) -> Result<u32, EpdError> {
    let number = match &operation.operands[..] {
        [number] => number.parse().ok(),
        _ => None,
    };
    number.ok_or_else(|| EpdError::Counter(excerpt(&operation.to_string())))
}

/// A line of an EPD file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The line's number, from one.
    pub line: usize,
    /// What it holds. A fault here does not keep later lines from being read.
    pub epd: Result<Epd, EpdError>,
}

/// The records of an EPD or FEN file, passing over blank lines and `#` or `//` comments.
/// An error is the last item.
///
/// ```
/// use halfmove_chess::epd;
///
/// let file = "# endings\r\nk7/8/K7/8/8/8/8/7R w - - bm Rh8#;\r\nk7 w - -\r\n";
/// let records = epd::records(file.as_bytes(), None).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((records[0].line, records[0].epd.is_ok()), (2, true));
/// assert_eq!((records[1].line, records[1].epd.is_ok()), (3, false));
/// # Ok::<(), halfmove_chess::text::TextError>(())
/// ```
pub fn records(
    source: impl Read,
    mode: Option<CastlingMode>,
) -> impl Iterator<Item = Result<Record, TextError>> {
    let is_remark = |text: &str| text.is_empty() || text.starts_with('#') || text.starts_with("//");
    let mut lines = Some(text::lines(source));
    iter::from_fn(move || {
        for (remarks, line) in lines.as_mut()?.enumerate() {
            match line {
                Ok(line) if !is_remark(&line.text) => {
                    return Some(Ok(Record { line: line.number, epd: read(&line.text, mode) }));
                }
                Ok(line) if remarks == MAX_REMARKS_IN_A_ROW => {
                    lines = None;
                    return Some(Err(TextError::NoContent { line: line.number, limit: remarks }));
                }
                Ok(_) => {}
                Err(error) => return Some(Err(error)),
            }
        }
        None
    })
}
