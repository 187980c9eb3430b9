//! The findings for scripts.

use std::io;

use halfmove_debug::{Engine, Fault, Report};
use serde_json::{Value, json};

use crate::console;

pub fn print(report: &Report, engine: &Engine) -> io::Result<()> {
    console::print_json(&json!({
        "faults": report.faults.iter().map(fault).collect::<Value>(),
        "unreachable": report.unreachable.iter().map(fault).collect::<Value>(),
        "unconfirmed": report.unconfirmed.iter().map(fault).collect::<Value>(),
        "ignored": report.ignored.iter().map(fault).collect::<Value>(),
        "method": engine.method().to_string(),
        "blind_spots": engine.blind_spots(),
        "questions": report.progress.questions,
        "nodes": report.progress.nodes.to_string(),
    }))
}

fn fault(fault: &Fault) -> Value {
    json!({
        "rule": fault.rule.to_string(),
        "fen": fault.fen,
        "moves": fault.moves,
        "missing": fault.missing,
        "illegal": fault.illegal,
        "duplicate": fault.duplicate,
        "in_doubt": fault.in_doubt,
        "explanation": fault.explanation,
        "chess960": fault.chess960,
        "depth": fault.depth,
        "expected": fault.expected.to_string(),
        "got": fault.got.map(|got| got.to_string()),
        "reproduce": fault.recipe,
        "transcript": fault.transcript.lines().collect::<Value>(),
        "found_in": fault.found_in,
        "sightings": fault.sightings,
    })
}
