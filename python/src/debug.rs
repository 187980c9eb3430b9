//! Diagnosing a Python function from FEN to moves.

use std::time::Duration;

use halfmove_chess::CastlingMode;
use halfmove_debug::{
    Abilities, Answer, Case, Error, Fault, Generator, MoveLister, Options, Question,
};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::arguments::{self, Argument, value_error};
use crate::position::Position;
use crate::shutdown;

const MAX_DEPTH: u32 = 20;

struct Function {
    list_moves: Py<PyAny>,
    chess960: bool,
    /// An exception that is no fault of the function's, such as `KeyboardInterrupt`.
    interruption: Option<PyErr>,
}

impl Function {
    fn call(
        &mut self,
        py: Python<'_>,
        fen: &str,
        traceback: &mut String,
    ) -> Result<Vec<String>, String> {
        let listed = shutdown::ensure_running()
            .and_then(|()| self.list_moves.bind(py).call1((fen,))?.extract());
        listed.map_err(|error| {
            let message = error.to_string();
            if error.is_instance_of::<PyException>(py) {
                *traceback =
                    error.traceback(py).and_then(|it| it.format().ok()).unwrap_or_default();
            } else {
                self.interruption = Some(error);
            }
            message
        })
    }
}

impl Generator for Function {
    fn abilities(&self) -> Abilities {
        let lister = MoveLister::new(|_: &str| Ok(Vec::new()));
        if self.chess960 { lister.with_chess960() } else { lister }.abilities()
    }

    fn ask(&mut self, question: &Question, patience: Duration) -> Result<Answer, Error> {
        let mut traceback = String::new();
        // The GIL is taken once a question: beside a busy thread, each taking costs milliseconds.
        let asked = shutdown::call_back(|py| {
            Ok(MoveLister::new(|fen: &str| self.call(py, fen, &mut traceback))
                .ask(question, patience))
        });
        let mut answer = asked.unwrap_or_else(|exit| {
            self.interruption = Some(exit);
            Err(Error::Interrupted)
        })?;
        if let Answer::Breakdown(breakdown) = &mut answer {
            breakdown.transcript = traceback;
        }
        if self.interruption.is_some() { Err(Error::Interrupted) } else { Ok(answer) }
    }

    fn recipe(&self, questions: &[Question]) -> Vec<String> {
        questions.iter().map(Question::fen).collect()
    }
}

#[derive(IntoPyObject)]
struct FaultFields {
    rule: String,
    explanation: String,
    fen: String,
    position: Position,
    missing: Vec<String>,
    illegal: Vec<String>,
    duplicate: Vec<String>,
    calls: Vec<String>,
    traceback: String,
}

impl From<Fault> for FaultFields {
    fn from(fault: Fault) -> FaultFields {
        let mode = if fault.chess960 { CastlingMode::Chess960 } else { CastlingMode::Standard };
        FaultFields {
            rule: fault.rule.to_string(),
            explanation: fault.explanation,
            fen: fault.fen,
            position: Position { rules: fault.position, mode },
            missing: fault.missing,
            illegal: fault.illegal,
            duplicate: fault.duplicate,
            calls: fault.recipe,
            traceback: fault.transcript,
        }
    }
}

#[derive(IntoPyObject)]
pub struct ReportFields {
    faults: Vec<FaultFields>,
    unreachable: Vec<FaultFields>,
    positions: usize,
    /// How many cases were not counted to their full depth.
    cut_short: usize,
    /// How many cases need Chess960, which the function does not know.
    skipped: usize,
    nodes: u128,
}

/// A position or its FEN, and how deep its suite goes.
type CaseFields<'py> = (Bound<'py, PyAny>, Option<u32>);

#[pyfunction]
pub fn diagnose(
    list_moves: &Bound<'_, PyAny>,
    cases: Vec<CaseFields<'_>>,
    spare_cases: Vec<CaseFields<'_>>,
    depth: Option<Argument>,
    seconds: Option<Argument>,
    chess960: bool,
) -> PyResult<ReportFields> {
    let limit = depth.map(|it| arguments::integer("depth", it, 1..=MAX_DEPTH)).transpose()?;
    let to_case = |(position, own): CaseFields| {
        let depth = own.into_iter().chain(limit).min().map(|depth| depth.max(1));
        Ok(Case::new("", Position::from_argument(&position)?.rules, depth))
    };
    let cases = cases.into_iter().map(to_case).collect::<PyResult<Vec<_>>>()?;
    let mut options = Options::default();
    options.spare_cases = spare_cases.into_iter().map(to_case).collect::<PyResult<_>>()?;
    // A fixed shuffle, so that even a short sample has every kind of position.
    options.spare_cases.sort_by_key(|case| case.start.key());
    if let Some(time) = seconds.map(arguments::seconds).transpose()? {
        (options.time, options.time_after_fault, options.spare_time) = (Some(time), time, time);
    } else if limit.is_some() {
        options.time = None;
    }

    let (py, list_moves) = (list_moves.py(), list_moves.clone().unbind());
    let mut function = [Function { list_moves, chess960, interruption: None }];
    let report = py.detach(|| halfmove_debug::diagnose(&mut function, &cases, &options, |_| ()));
    if let Some(interruption) = function[0].interruption.take() {
        return Err(interruption);
    }
    let report = report.map_err(value_error)?;
    if report.depths.iter().all(Option::is_none) {
        return Err(value_error("nothing was checked: these positions need chess960=True"));
    }
    if report.progress.questions == 0 {
        return Err(value_error("nothing was checked: the time is too short"));
    }
    let is_short = |(case, depth): &(&Case, &Option<u32>)| depth.is_some() && **depth < case.depth;
    Ok(ReportFields {
        positions: report.spare_cases + report.depths.iter().filter(|it| **it > Some(0)).count(),
        cut_short: cases.iter().zip(&report.depths).filter(is_short).count(),
        skipped: report.depths.iter().filter(|depth| depth.is_none()).count(),
        faults: report.faults.into_iter().map(FaultFields::from).collect(),
        unreachable: report.unreachable.into_iter().map(FaultFields::from).collect(),
        nodes: report.progress.nodes,
    })
}
