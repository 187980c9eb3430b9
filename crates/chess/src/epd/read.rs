//! Reading a record, and a file of them.

use std::collections::HashMap;
use std::{io::Read, iter};

use super::operation::take_word;
use super::{Epd, EpdError, Operation};
use crate::text::{self, TextError};
use crate::typography::is_blank;
use crate::{CastlingMode, excerpt, fen};

/// Ends endless input that holds nothing.
const MAX_REMARKS_IN_A_ROW: usize = 1_000_000;
const MAX_TITLE_LINES: usize = 10;
/// The opcodes that say what the position or its answer is.
const TELLING_OPCODES: [&str; 10] =
    ["am", "bm", "ce", "dm", "fmvn", "hmvc", "moves", "pm", "pv", "sm"];

/// Cuts a record into its FEN, with whatever counters it has, and its operations. Checks neither.
///
/// ```
/// use halfmove_chess::epd;
///
/// assert_eq!(epd::split("k7/8/K7/8/8/8/8/8 w - - 0 1;D1 3"), ("k7/8/K7/8/8/8/8/8 w - - 0 1", ";D1 3"));
/// ```
pub fn split(text: &str) -> (&str, &str) {
    let mut rest = text;
    let mut fields = 0;
    while fields < 6 {
        rest = rest.trim_start();
        let word = take_word(&mut { rest });
        let is_field = match fields {
            0 | 1 => true,
            // A FEN may end after the side to move.
            2 | 3 => !["am", "bm", "dm", "id", "moves", "perft"].contains(&word),
            _ => word.starts_with(|first: char| first.is_ascii_digit()),
        };
        if !is_field {
            break;
        }
        rest = &rest[word.len()..];
        fields += if fields == 0 { 1 + word.matches('_').count() } else { 1 };
    }
    (text[..text.len() - rest.len()].trim(), rest.trim())
}

/// Reads a FEN as [`fen::read`] does, then any operations and free notes.
pub fn read(text: &str, mode: Option<CastlingMode>) -> Result<Epd, EpdError> {
    let (fields, operations) = split(text);
    let fen::Reading { mut position, mode, warnings } = fen::read(fields, mode)?;
    let mut others = Vec::new();
    let (operations, notes) = operations_and_notes(operations)?;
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
    Ok(Epd { position, mode, warnings, operations: others, notes })
}

fn operations_and_notes(text: &str) -> Result<(Vec<Operation>, Vec<String>), EpdError> {
    let (mut operations, mut notes, mut rest) = (Vec::new(), Vec::new(), text);
    loop {
        // With no semicolon before it, odd text may be a stray field of the FEN.
        let follows_semicolon = rest.starts_with(';');
        rest = rest.trim_start_matches(|letter| letter == ';' || is_blank(letter));
        let Some(piece) = rest.split(';').next().filter(|piece| !piece.is_empty()) else {
            return Ok((operations, notes));
        };
        let after_piece = &rest[piece.len()..];
        match Operation::take(&mut rest) {
            Ok(operation) => operations.push(operation),
            Err(EpdError::Opcode(_)) if follows_semicolon && is_note(piece) => {
                notes.push(piece.trim_end().to_owned());
                rest = after_piece;
            }
            Err(error) => return Err(error),
        }
    }
}

/// Whether text that is no operation was not meant as one, as `bm:Qg6` or a Cyrillic `am` was.
fn is_note(text: &str) -> bool {
    let word = text.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
    let looks_like = |opcode: &&str| {
        let alike = |(letter, right): (char, char)| {
            !letter.is_ascii() || letter.eq_ignore_ascii_case(&right)
        };
        word.chars().count() == opcode.len()
            && word.contains(|letter: char| letter.is_ascii())
            && word.chars().zip(opcode.chars()).all(alike)
    };
    // "PV: e4" and "ce=31" are remarks of analysis, and no answers.
    !["am", "bm", "dm", "fmvn", "hmvc", "moves"].iter().any(looks_like)
}

/// The standard allows an opcode once. Real files repeat names and notes, which does no harm.
fn refuse_repeats(operations: &[Operation]) -> Result<(), EpdError> {
    let mut seen = HashMap::new();
    let is_telling = |operation: &&Operation| TELLING_OPCODES.iter().any(|it| operation.is(it));
    for operation in operations.iter().filter(is_telling) {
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
/// Up to ten lines of prose above the first position give [`EpdError::Title`]. An error of the
/// stream is the last item.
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
    let mut titles_left = MAX_TITLE_LINES;
    iter::from_fn(move || {
        for (remarks, line) in lines.as_mut()?.enumerate() {
            match line {
                Ok(line) if !is_remark(&line.text) => {
                    let epd = if titles_left > 0 && is_title(&line.text) {
                        titles_left -= 1;
                        Err(EpdError::Title(excerpt(&line.text)))
                    } else {
                        titles_left = 0;
                        read(&line.text, mode)
                    };
                    return Some(Ok(Record { line: line.number, epd }));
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

fn is_title(text: &str) -> bool {
    let is_opcode = |word| ["am", "bm", "dm"].contains(&word);
    let words: Vec<&str> = text.split_whitespace().collect();
    // German titles have "am", so an opcode counts only with its semicolon.
    let has_operation = text.contains(';') && words.iter().copied().any(is_opcode);
    let has_fields = words.windows(2).any(|pair| matches!(pair, ["w" | "b", "-" | "KQkq"]));
    !(text::has_board(text) || has_fields || has_operation || words.first() == Some(&"startpos"))
}
