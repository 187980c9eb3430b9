//! A suite while it is being read: what every format adds its tests and faults to.

use std::cmp::Ordering;

use halfmove_chess::{fen, text::excerpt};

use super::{ReadError, Reader, Remark, Suite, number};
use crate::{Count, Test};

/// Past this many faults the file is not a suite at all.
const MAX_FAULTS: usize = 10_000;
/// These two keep a suite and its verification to a few hundred MB.
const MAX_POSITIONS: usize = 250_000;
const MAX_COUNTS: usize = 2_000_000;

/// The result of reading a piece of a line. The error is a message that still lacks its line number.
pub(super) type Parsed<T> = Result<T, String>;

pub(super) struct Draft<'a> {
    pub(super) reader: &'a Reader,
    tests: Vec<Test>,
    ignored: Vec<Remark>,
    faults: Vec<Remark>,
    /// The tests and the rows that wait to become tests, and the counts of both.
    positions: usize,
    counts: usize,
}

impl Draft<'_> {
    pub(super) fn new(reader: &Reader) -> Draft<'_> {
        let (tests, ignored, faults, positions, counts) = Default::default();
        Draft { reader, tests, ignored, faults, positions, counts }
    }

    /// A test with no counts yet, which is not part of the suite until it is added.
    pub(super) fn start_test(&self, line: usize, position: &str) -> Parsed<Test> {
        let rewritten = self.reader.rewrite.as_ref().map(|rewrite| rewrite(position));
        let fen = fen::expand_name(rewritten.as_deref().unwrap_or(position));
        let mut test = Test::new(fen, self.reader.mode).map_err(|error| error.to_string())?;
        test.line = line;
        Ok(test)
    }

    /// Adds the test, or the fault that kept it from being read.
    pub(super) fn add(&mut self, line: usize, test: Parsed<Test>) {
        if let Ok(test) = &test {
            self.reserve(test.counts.len());
        }
        self.add_reserved(line, test);
    }

    /// Counts a test towards the limits before it is added.
    pub(super) fn reserve(&mut self, counts: usize) {
        self.positions += 1;
        self.counts += counts;
    }

    pub(super) fn add_reserved(&mut self, line: usize, test: Parsed<Test>) {
        match test {
            Ok(test) if test.counts.is_empty() => {
                self.fault(line, format!("expected counts for {:?}, found none", test.fen()));
            }
            Ok(test) => self.tests.push(test),
            Err(message) => self.fault(line, message),
        }
    }

    pub(super) fn ignore(&mut self, line: usize, message: String) {
        let message = match self.ignored.len().cmp(&MAX_FAULTS) {
            Ordering::Less => message,
            Ordering::Equal => format!("{message}; whatever else is passed over is not listed"),
            Ordering::Greater => return,
        };
        self.ignored.push(Remark { line, message });
    }

    pub(super) fn fault(&mut self, line: usize, message: String) {
        self.faults.push(Remark { line, message });
    }

    pub(super) fn has_tests(&self) -> bool {
        !self.tests.is_empty()
    }

    /// Whether to stop at `line`, for too many faults or too many tests.
    pub(super) fn gives_up(&mut self, line: usize) -> bool {
        let is_hopeless = self.faults.len() >= MAX_FAULTS;
        if is_hopeless {
            self.fault(line, format!("stopped reading after {MAX_FAULTS} faults"));
        }
        is_hopeless || self.check_size().is_err()
    }

    fn check_size(&self) -> Result<(), ReadError> {
        let sizes =
            [(self.positions, MAX_POSITIONS, "positions"), (self.counts, MAX_COUNTS, "counts")];
        match sizes.into_iter().find(|(size, limit, _)| size > limit) {
            Some((_, limit, unit)) => Err(ReadError::TooLarge { limit, unit }),
            None => Ok(()),
        }
    }

    pub(super) fn finish(mut self) -> Result<Suite, ReadError> {
        self.check_size()?;
        if !self.faults.is_empty() {
            self.faults.sort_by_key(|fault| fault.line);
            return Err(ReadError::Malformed(self.faults));
        }
        if self.tests.is_empty() {
            return Err(ReadError::Empty);
        }
        self.tests.sort_by_key(|test| test.line);
        Ok(Suite { tests: self.tests, ignored: self.ignored })
    }
}

pub(super) fn set_name(test: &mut Test, name: &str) {
    let name = name.replace(|letter: char| letter.is_control() || letter.is_whitespace(), " ");
    let words: Vec<&str> = name.split_whitespace().collect();
    test.name = (!words.is_empty()).then(|| words.join(" "));
}

pub(super) fn add_count(test: &mut Test, line: usize, depth: &str, nodes: &str) -> Parsed<()> {
    let depth = number::depth(depth)?;
    let nodes = number::nodes(nodes).map_err(|fault| format!("depth {depth}: {fault}"))?;
    match test.counts.binary_search_by_key(&depth, |count| count.depth) {
        Ok(_) => return Err(format!("depth {depth} is given twice for one position")),
        Err(place) => test.counts.insert(place, Count { depth, nodes, line }),
    }
    Ok(())
}

/// Ignoring moves would hold the counts against the wrong position.
pub(super) fn refuse_moves(moves: &str) -> Parsed<()> {
    if matches!(moves, "" | "[]") {
        return Ok(());
    }
    Err(format!("cannot play the moves {:?}: give the FEN after them", excerpt(moves)))
}
