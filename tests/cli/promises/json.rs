//! The JSON fields with their types, and the exit statuses that go with them.

use std::collections::BTreeSet;

use halfmove_chess::Position;
use halfmove_perft::job::Job;
use serde_json::Value;
use tempfile::tempdir;

use crate::support::{BINARY, halfmove_with_input};

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
const ROOK: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
const SCHOLARS_MATE: &str =
    "[White \"A\"]\n[Black \"B\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n";

/// Every field that some runs printed, as its path and type: `.lines[].score.cp number`.
#[derive(Default)]
struct Fields(BTreeSet<String>);

impl Fields {
    /// `command` is split at spaces, and `more` follows it as it is.
    #[track_caller]
    fn run(mut self, command: &str, more: &[&str], input: &str, status: i32) -> Fields {
        let args: Vec<_> = command.split(' ').chain(more.iter().copied()).collect();
        let run = halfmove_with_input(&args, input);
        assert_eq!(run.code, status, "{run:?}");
        self.add("", &run.json());
        self
    }

    fn add(&mut self, path: &str, value: &Value) {
        let kind = match value {
            Value::Null => "null",
            Value::Bool(_) => "boolean",
            Value::Number(_) => "number",
            Value::String(_) => "string",
            Value::Array(items) => {
                items.iter().for_each(|item| self.add(&format!("{path}[]"), item));
                "array"
            }
            Value::Object(fields) => {
                fields.iter().for_each(|(name, field)| self.add(&format!("{path}.{name}"), field));
                "object"
            }
        };
        self.0.extend([kind, "any"].map(|kind| format!("{path} {kind}")));
    }

    /// Asserts that they include every field in that section of the list.
    #[track_caller]
    fn include(self, section: &str) {
        let list = include_str!("first-release/json-fields.txt");
        let (_, rest) = list.split_once(&format!("\n[{section}]\n")).unwrap();
        let promised = rest.lines().take_while(|line| !line.is_empty());
        let lost: Vec<_> = promised.filter(|field| !self.0.contains(*field)).collect();
        assert!(lost.is_empty(), "{section} lost {lost:#?}");
    }
}

#[test]
fn perft() {
    let spoiled = tempdir().unwrap();
    Job::open(&spoiled, &Position::start(), 3).unwrap().record([(0, 1)]).unwrap();
    Fields::default()
        .run("perft 1 --divide --stats --json --fen", &["k7/8/K7/8/8/8/8/8 b - - 0 1"], "", 0)
        .run("perft 3 --audit 100% --json --job", &[spoiled.path().to_str().unwrap()], "", 1)
        .include("perft");
}

#[test]
fn verify() {
    let wrong = format!("name rook\nposition fen {ROOK}\nperft 1 14\n");
    Fields::default().run("verify - --json", &[], &wrong, 1).include("verify");
    let unreachable = format!("{ROOK} ;D1 15\nk7/8/8/8/8/3n1n2/4P3/4K3 w - - ;D1 9\n");
    Fields::default()
        .run("verify - --json --engine", &[BINARY], &unreachable, 0)
        .include("verify --engine");
}

#[cfg(unix)]
#[test]
fn verify_with_an_engine_that_dies() {
    let relay = r#"while read -r line; do case $line in *4K2R*) exit;; esac; echo "$line"; done"#;
    let engine = format!(r#"sh -c '{relay} | "$0"' '{BINARY}'"#);
    Fields::default()
        .run("verify - --json --engine", &[&engine], &format!("{ROOK} ;D1 15\n"), 1)
        .include("verify --engine, which dies");
}

#[cfg(unix)]
#[test]
fn debug() {
    let never_castles =
        format!(r#"sh -c '"$0" perft --perftree "$@" | grep -v e1g1 | grep " "' '{BINARY}'"#);
    Fields::default()
        .run("debug --depth 1 --json --fen", &[ROOK, "--engine", &never_castles], "", 1)
        .include("debug");
}

#[test]
fn suite_list() {
    Fields::default().run("suite list --json", &[], "", 0).include("suite list");
}

#[test]
fn show() {
    Fields::default()
        .run("show --json --fen", &["k7/8/8/8/8/3n1n2/4P3/4K3 w - -"], "", 0)
        .include("show");
}

#[test]
fn pgn() {
    let faulty = SCHOLARS_MATE.replace("Bc4", "Bc5");
    Fields::default().run("pgn - --json", &[], &faulty, 1).include("pgn");
    Fields::default().run("pgn - --to json", &[], SCHOLARS_MATE, 0).include("pgn --to json");
}

#[test]
fn analyse() {
    Fields::default()
        .run("analyse --depth 2 --threads 1 --json --fen", &[MATE_IN_ONE], "", 0)
        .include("analyse");
}

#[test]
fn review() {
    Fields::default()
        .run("review - --depth 3 --threads 1 --json", &[], SCHOLARS_MATE, 0)
        .include("review");
}

#[test]
fn solve() {
    let suite = format!("{MATE_IN_ONE} bm Ra8#; id \"mate\";\n{MATE_IN_ONE} bm Kd1;\n");
    let suite = suite + "4k3/8/8/8/8/8/P7/4K3 w - - bm a4;\n";
    Fields::default().run("solve - --depth 2 --threads 1 --json", &[], &suite, 1).include("solve");
}

#[test]
fn engine_match() {
    let command = "match --games 2 --depth 1 --max-moves 2 --sprt 0,5 --json";
    Fields::default()
        .run(command, &["--engine", BINARY, "--engine", BINARY], "", 0)
        .include("match");
}

#[test]
fn bench() {
    Fields::default().run("bench --depth 2 --stats --json", &[], "", 0).include("bench");
}
