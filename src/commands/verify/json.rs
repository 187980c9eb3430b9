//! The report for scripts.

use std::io;

use halfmove_suite::{Count, Outcome};
use serde::{Serialize, Serializer};

use super::findings::{Case, Findings};
use crate::console;

#[derive(Serialize)]
struct Document<'a> {
    positions: usize,
    counts: usize,
    failed: usize,
    skipped: usize,
    interrupted: bool,
    #[serde(serialize_with = "failures")]
    failures: Vec<&'a Case<'a>>,
    #[serde(serialize_with = "failures")]
    unreachable: Vec<&'a Case<'a>>,
}

#[derive(Serialize)]
struct Failure<'a> {
    file: &'a str,
    line: usize,
    name: Option<&'a str>,
    fen: &'a str,
    depth: u32,
    expected: String,
    got: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

pub fn print(findings: &Findings) -> io::Result<()> {
    let report = findings.report;
    console::print_json(&Document {
        positions: report.outcomes.len(),
        counts: report.checked(),
        failed: report.failed(),
        skipped: report.skipped(),
        interrupted: report.is_interrupted(),
        failures: findings.cases().collect(),
        unreachable: findings.unreachable.iter().collect(),
    })
}

/// One at a time, since every count of a large suite may fail.
fn failures<'a, S: Serializer>(cases: &[&'a Case<'a>], serializer: S) -> Result<S::Ok, S::Error> {
    let of =
        |case: &'a Case<'a>| case.failures().map(|(count, outcome)| failure(case, count, outcome));
    serializer.collect_seq(cases.iter().copied().flat_map(of))
}

fn failure<'a>(case: &Case<'a>, count: &Count, outcome: &'a Outcome) -> Failure<'a> {
    let (got, error) = match outcome {
        Outcome::Differs(got) => (Some(got.to_string()), None),
        Outcome::Fault(reason) => (None, Some(reason.as_str())),
        _ => (None, None),
    };
    Failure {
        file: case.file,
        line: count.line,
        name: case.test.name.as_deref(),
        fen: case.test.fen(),
        depth: count.depth,
        expected: count.nodes.to_string(),
        got,
        error,
    }
}
