//! Opcodes and their operands.

use std::fmt::{self, Write};

use super::EpdError;
use crate::excerpt;

/// An opcode and its operands, such as `bm Nf3 e4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    /// A letter, then letters, digits or underscores.
    pub opcode: String,
    /// The operands, without their quotes.
    pub operands: Vec<String>,
}

impl Operation {
    /// Makes an operation.
    pub fn new(opcode: &str, operands: impl IntoIterator<Item: ToString>) -> Operation {
        let operands = operands.into_iter().map(|operand| operand.to_string()).collect();
        Operation { opcode: opcode.to_owned(), operands }
    }

    /// Whether it has this opcode, in upper or lower case.
    pub fn is(&self, opcode: &str) -> bool {
        self.opcode.eq_ignore_ascii_case(opcode)
    }

    /// Reads operations with semicolons between them, and optionally before and after.
    ///
    /// In a quoted operand, `\"` is a quote and `\\` a backslash.
    ///
    /// ```
    /// use halfmove_chess::epd::Operation;
    ///
    /// let operations = Operation::read_all(r#"bm e4 d4; id "first move";"#)?;
    /// assert_eq!(operations, [Operation::new("bm", ["e4", "d4"]), Operation::new("id", ["first move"])]);
    /// # Ok::<(), halfmove_chess::epd::EpdError>(())
    /// ```
    pub fn read_all(text: &str) -> Result<Vec<Operation>, EpdError> {
        let mut operations = Vec::new();
        let mut rest = text.trim_start_matches(ends_word);
        while !rest.is_empty() {
            operations.push(Operation::take(&mut rest)?);
            rest = rest.trim_start_matches(ends_word);
        }
        Ok(operations)
    }

    /// Reads the operation at the start of `rest`, up to its semicolon.
    pub(super) fn take(rest: &mut &str) -> Result<Operation, EpdError> {
        let opcode = take_word(rest);
        if !opcode.starts_with(|first: char| first.is_ascii_alphabetic())
            || !opcode.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        {
            return Err(EpdError::Opcode(excerpt(opcode)));
        }
        let mut operands = Vec::new();
        loop {
            *rest = rest.trim_start();
            match rest.chars().next() {
                None | Some(';') => return Ok(Operation { opcode: opcode.to_owned(), operands }),
                Some('"') => operands.push(take_quoted(rest, '"')?),
                Some('“') => operands.push(take_quoted(rest, '”')?),
                Some(_) => operands.push(take_word(rest).to_owned()),
            }
        }
    }

    /// The standard gives these opcodes strings, which are quoted whatever they hold.
    fn takes_strings(&self) -> bool {
        matches!(self.opcode.as_bytes(), b"id" | b"eco" | b"nic" | [b'c' | b'v', b'0'..=b'9'])
    }
}

fn ends_word(letter: char) -> bool {
    letter == ';' || letter.is_whitespace()
}

pub(super) fn take_word<'a>(rest: &mut &'a str) -> &'a str {
    let word;
    (word, *rest) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
    word
}

fn take_quoted(rest: &mut &str, closing: char) -> Result<String, EpdError> {
    let mut operand = String::new();
    let mut letters = rest.chars();
    letters.next();
    while let Some(letter) = letters.next() {
        if letter == closing {
            *rest = letters.as_str();
            return Ok(operand);
        }
        let escapes = letter == '\\' && letters.as_str().starts_with(['"', '\\']);
        operand.extend(if escapes { letters.next() } else { Some(letter) });
    }
    Err(EpdError::UnclosedQuote(excerpt(rest)))
}

/// Writes no semicolon. A control character becomes a space, so that a record stays one line.
impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.opcode)?;
        let needs_quotes =
            |letter| ends_word(letter) || matches!(letter, '"' | '“') || letter.is_control();
        for operand in &self.operands {
            if !self.takes_strings() && !operand.is_empty() && !operand.contains(needs_quotes) {
                write!(f, " {operand}")?;
                continue;
            }
            f.write_str(" \"")?;
            for letter in operand.chars() {
                if matches!(letter, '"' | '\\') {
                    f.write_char('\\')?;
                }
                f.write_char(if letter.is_control() { ' ' } else { letter })?;
            }
            f.write_char('"')?;
        }
        Ok(())
    }
}
