//! Reading and verifying perft suites.

use std::collections::BTreeMap;

use halfmove_chess::text::TextError;
use halfmove_suite::{Builtin, Outcome, ReadError, Reader, Test};
use pyo3::prelude::*;

use crate::arguments::{self, Argument, value_error};
use crate::file::{self, Text};
use crate::perft::Counter;
use crate::position::{self, Position};

/// The tests of one suite.
#[pyclass(module = "halfmove._native")]
#[derive(Debug)]
pub struct Suite {
    tests: Vec<Test>,
    ignored: Vec<(usize, String)>,
    is_builtin: bool,
}

#[derive(IntoPyObject)]
struct TestFields {
    name: Option<String>,
    line: usize,
    fen: String,
    position: Position,
    counts: BTreeMap<u32, u128>,
}

#[derive(IntoPyObject)]
struct MismatchFields {
    name: Option<String>,
    line: usize,
    fen: String,
    depth: u32,
    expected: u128,
    got: Option<u128>,
}

#[pymethods]
impl Suite {
    #[staticmethod]
    fn builtin_names() -> Vec<&'static str> {
        Builtin::ALL.iter().map(|suite| suite.name()).collect()
    }

    #[staticmethod]
    fn builtin(py: Python<'_>, name: &str) -> Option<Suite> {
        let suite = Builtin::from_name(name)?;
        Some(Suite { tests: py.detach(|| suite.tests()), ignored: Vec::new(), is_builtin: true })
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        file: Py<PyAny>,
        name: &str,
        chess960: Option<bool>,
        encoding: Option<&str>,
    ) -> PyResult<Suite> {
        let reader = Reader::new().with_castling_mode(arguments::castling_mode(chess960));
        let text = Text::new(file, name, encoding)?;
        let suite = py.detach(|| reader.read(text)).map_err(|error| match error {
            ReadError::Text(TextError::Io(error)) => file::exception(name, error),
            other => value_error(format!("{name}: {other}")),
        })?;
        let ignored = suite.ignored.into_iter().map(|it| (it.line, it.message)).collect();
        Ok(Suite { tests: suite.tests, ignored, is_builtin: false })
    }

    /// What was passed over, repaired or guessed, by line. Verifying may overturn a guess.
    fn remarks(&self) -> Vec<(usize, String)> {
        let repairs = self.tests.iter().filter(|_| !self.is_builtin).flat_map(|test| {
            test.warnings().iter().map(|warning| (test.line, position::explain(warning)))
        });
        self.ignored.iter().cloned().chain(repairs).collect()
    }

    fn tests(&self) -> Vec<TestFields> {
        let fields = |test: &Test| TestFields {
            name: test.name.clone(),
            line: test.line,
            fen: test.fen().to_owned(),
            position: Position { rules: *test.position(), mode: test.mode() },
            counts: test.counts.iter().map(|count| (count.depth, count.nodes)).collect(),
        };
        self.tests.iter().map(fields).collect()
    }

    /// How many counts were checked and skipped, and those that failed.
    fn verify(
        &mut self,
        py: Python<'_>,
        counter: &Counter,
        max_depth: Option<Argument>,
    ) -> PyResult<(usize, usize, Vec<MismatchFields>)> {
        let max_depth = max_depth.map(|it| arguments::integer("max_depth", it, 0..=u32::MAX));
        let (tests, max_depth) = (&mut self.tests, max_depth.transpose()?);
        let report =
            counter.run(py, |perft| halfmove_suite::verify(tests, perft, max_depth, |_| ()))?;
        if report.checked() == 0 {
            return Err(value_error("nothing was checked: every count is deeper than max_depth"));
        }
        let mismatches =
            report.failures(&self.tests).map(|(test, count, outcome)| MismatchFields {
                name: test.name.clone(),
                line: count.line,
                fen: test.fen().to_owned(),
                depth: count.depth,
                expected: count.nodes,
                got: if let Outcome::Differs(nodes) = outcome { Some(*nodes) } else { None },
            });
        Ok((report.checked(), report.skipped(), mismatches.collect()))
    }
}
