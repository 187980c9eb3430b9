//! Diagnosing a move generator that is written in Python.

use std::time::Duration;

use halfmove_chess::{CastlingMode, Move};
use halfmove_debug::{
    Abilities, Answer, Breakdown, BreakdownKind, Case, Error, Fault, Generator, MoveLister,
    Notation, Plan, Question, Rule, Unchecked,
};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::arguments::{self, Argument, value_error};
use crate::position::Position;
use crate::shutdown;

const MAX_DEPTH: u32 = 20;

/// A function from a FEN to moves, or with `counts` from a FEN, moves and a depth to a divide.
struct Function {
    function: Py<PyAny>,
    counts: bool,
    chess960: bool,
    /// Where the last exception was raised.
    traceback: String,
    /// An exception that is no fault of the function's, such as `KeyboardInterrupt`.
    interruption: Option<PyErr>,
}

impl Function {
    fn call<T>(
        &mut self,
        py: Python<'_>,
        call: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>,
    ) -> Result<T, String> {
        shutdown::ensure_running().and_then(|()| call(self.function.bind(py))).map_err(|error| {
            let message = error.to_string();
            if error.is_instance_of::<PyException>(py) {
                let traceback = error.traceback(py).and_then(|it| it.format().ok());
                self.traceback = traceback.unwrap_or_default();
            } else {
                self.interruption = Some(error);
            }
            message
        })
    }

    fn answer(&mut self, py: Python<'_>, question: &Question) -> Result<Answer, Error> {
        if !self.counts {
            let list = |fen: &str| self.call(py, |function| function.call1((fen,))?.extract());
            return MoveLister::new(list).ask(question, Duration::MAX);
        }
        // A board may write castling either way, whichever chess it plays.
        let spellings = |mv: &Move| {
            [CastlingMode::Standard, CastlingMode::Chess960].map(|it| mv.to_uci(it).to_string())
        };
        let spellings = |mv: &Move| {
            if question.notation == Notation::Standard {
                spellings(mv).to_vec()
            } else {
                spellings(mv)[1..].to_vec()
            }
        };
        let line: Vec<Vec<String>> = question.moves.iter().map(spellings).collect();
        let arguments = (question.fen(), line, question.depth);
        Ok(match self.call(py, |function| function.call1(arguments)?.extract()) {
            Ok(moves) => Answer::Divide { moves, total: None },
            Err(message) => Answer::Breakdown(Breakdown::new(
                BreakdownKind::Crash,
                format!("the function failed with {message}"),
            )),
        })
    }
}

impl Generator for Function {
    fn abilities(&self) -> Abilities {
        let mut abilities = Abilities::default();
        abilities.lists_moves = true;
        (abilities.plays_moves, abilities.shredder_fen) = (self.counts, self.chess960);
        abilities
    }

    fn ask(&mut self, question: &Question, _patience: Duration) -> Result<Answer, Error> {
        // The GIL is taken once a question: beside a busy thread, each taking costs milliseconds.
        let asked = shutdown::call_back(|py| Ok(self.answer(py, question)));
        let mut answer = asked.unwrap_or_else(|exit| {
            self.interruption = Some(exit);
            Err(Error::Interrupted)
        })?;
        if let Answer::Breakdown(breakdown) = &mut answer {
            breakdown.transcript = std::mem::take(&mut self.traceback);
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
    moves: Vec<String>,
    depth: u32,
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
            moves: fault.moves,
            depth: fault.depth,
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
    /// The FENs about which it was wrong only once.
    unconfirmed: Vec<String>,
    positions: usize,
    /// How many cases were not counted to their full depth.
    cut_short: usize,
    /// How many cases need Chess960, which the function does not know.
    skipped: usize,
    nodes: u128,
}

/// A position or its FEN, and how deep its suite goes.
type CaseFields<'py> = (Bound<'py, PyAny>, Option<u32>);

/// With no `cases`, the built-in ones are taken.
#[pyfunction]
pub fn diagnose(
    function: &Bound<'_, PyAny>,
    counts: bool,
    cases: Option<Vec<CaseFields<'_>>>,
    depth: Option<Argument>,
    seconds: Option<Argument>,
    chess960: bool,
    ignore: Vec<String>,
) -> PyResult<ReportFields> {
    let to_case = |(position, depth): CaseFields| {
        Ok(Case::new("", Position::from_argument(&position)?.rules, depth.map(|it| it.max(1))))
    };
    let mut plan = match cases {
        Some(cases) => Plan::of(cases.into_iter().map(to_case).collect::<PyResult<_>>()?),
        None => Plan::builtin(),
    };
    if let Some(depth) = depth {
        plan.limit_depth(arguments::integer("depth", depth, 1..=MAX_DEPTH)?);
    }
    if let Some(seconds) = seconds {
        plan.limit_time(arguments::seconds(seconds)?);
    }
    for name in ignore {
        let names: Vec<String> = Rule::ALL.iter().map(Rule::to_string).collect();
        let unknown = || value_error(format!("no rule {name:?}: expected {}", names.join(", ")));
        plan.options.ignored_rules.push(Rule::from_name(&name).ok_or_else(unknown)?);
    }

    let Plan { cases, options, .. } = plan;
    let (py, function) = (function.py(), function.clone().unbind());
    let (traceback, interruption) = Default::default();
    let mut function = [Function { function, counts, chess960, traceback, interruption }];
    let report = py.detach(|| halfmove_debug::diagnose(&mut function, &cases, &options, |_| ()));
    if let Some(interruption) = function[0].interruption.take() {
        return Err(interruption);
    }
    let report = report.map_err(value_error)?;
    if let Some(unchecked) = report.unchecked() {
        let cause = match unchecked {
            Unchecked::Chess960 => "these positions need chess960=True",
            Unchecked::NothingShown => "the function showed nothing of these positions",
            Unchecked::NoTime => "the time is too short",
        };
        return Err(value_error(format!("nothing was checked: {cause}")));
    }
    Ok(ReportFields {
        positions: report.positions(),
        cut_short: report.cut_short,
        skipped: report.depths.iter().filter(|depth| depth.is_none()).count(),
        faults: report.faults.into_iter().map(FaultFields::from).collect(),
        unconfirmed: report.unconfirmed.into_iter().map(|fault| fault.fen).collect(),
        unreachable: report.unreachable.into_iter().map(FaultFields::from).collect(),
        nodes: report.progress.nodes,
    })
}
