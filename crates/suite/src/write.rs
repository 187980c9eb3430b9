//! Writing suites.

use std::io::{self, Write};

use halfmove_chess::epd::Operation;
use halfmove_chess::fen::without_counters;
use serde_json::{Value, json};

use crate::{Count, Test};

pub(crate) const JSON_VERSION: u32 = 1;

/// A format that [`write()`] offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `FEN ;D1 20 ;D2 400` and nothing else, which the strictest parsers take. It has no names.
    Epd,
    /// The same, with `;id "name"` at the end of each named test.
    EpdWithNames,
    /// `name`, `position fen` and `perft` lines. It has no move counters.
    GamesCore,
    /// halfmove's own export, which keeps everything.
    Json,
}

impl Format {
    /// Whether depths must run 1, 2, 3 with no gap, as they do after [`fill_gaps`](crate::fill_gaps).
    pub fn needs_every_depth(self) -> bool {
        self != Format::Json
    }
}

/// Writes `tests`, or nothing if one of them lacks a depth that `format` needs.
///
/// ```
/// use halfmove_suite::{Format, read, write};
///
/// let suite = read("k7/8/K7/8/8/8/8/8 w - -,3,7".as_bytes())?;
/// let mut text = Vec::new();
/// write(&suite.tests, Format::Epd, &mut text)?;
/// assert_eq!(text, b"k7/8/K7/8/8/8/8/8 w - - 0 1 ;D1 3 ;D2 7\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write(tests: &[Test], format: Format, out: impl Write) -> io::Result<()> {
    if format.needs_every_depth()
        && let Some((test, depth)) =
            tests.iter().find_map(|test| Some((test, *test.gaps().first()?)))
    {
        let message =
            format!("{} has no count for depth {depth}, which this format needs", test.fen());
        return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
    }
    let mut out = io::BufWriter::new(out);
    match format {
        Format::Epd => write_epd(tests, false, &mut out)?,
        Format::EpdWithNames => write_epd(tests, true, &mut out)?,
        Format::GamesCore => write_games_core(tests, &mut out)?,
        Format::Json => write_json(tests, &mut out)?,
    }
    out.flush()
}

fn from_depth_one(test: &Test) -> impl Iterator<Item = &Count> {
    test.counts.iter().filter(|count| count.depth > 0)
}

fn write_epd(tests: &[Test], with_names: bool, out: &mut impl Write) -> io::Result<()> {
    for test in tests {
        write!(out, "{}", test.stored_fen())?;
        for count in from_depth_one(test) {
            write!(out, " ;D{} {}", count.depth, count.nodes)?;
        }
        if let Some(name) = test.name.as_ref().filter(|_| with_names) {
            write!(out, " ;{}", Operation::new("id", [name]))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_games_core(tests: &[Test], out: &mut impl Write) -> io::Result<()> {
    for (index, test) in tests.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        match &test.name {
            Some(name) => writeln!(out, "name {}", name.replace(char::is_control, " "))?,
            None => writeln!(out, "name {}", index + 1)?,
        }
        writeln!(out, "position fen {}", without_counters(test.stored_fen()))?;
        for count in from_depth_one(test) {
            writeln!(out, "perft {} {}", count.depth, count.nodes)?;
        }
    }
    Ok(())
}

/// One test a line, so that line numbers and diffs mean something.
fn write_json(tests: &[Test], out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"{{"format":"halfmove-suite","version":{JSON_VERSION},"tests":["#)?;
    for (index, test) in tests.iter().enumerate() {
        let count = |count: &Count| json!({"depth": count.depth, "nodes": count.nodes.to_string()});
        let counts: Value = test.counts.iter().map(count).collect();
        let entry = json!({"name": test.name, "fen": test.stored_fen(), "counts": counts});
        write!(out, "{}\n{entry}", if index == 0 { "" } else { "," })?;
    }
    writeln!(out, "\n]}}")
}
