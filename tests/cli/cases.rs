//! The files of `inputs/`, as people save, paste and type them. `cases.json` has the right results.

use std::path::Path;

use serde_json::Value;

use crate::support::{BINARY, Run, run};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/inputs");

fn start(case: &Value) -> Run {
    let args: Vec<&str> = case["args"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
    let mut command = assert_cmd::Command::new(BINARY);
    command.current_dir(FOLDER).env("PATH", Path::new(BINARY).parent().unwrap()).args(&args);
    if !matches!(args[0], "pgn" | "uci") {
        command.arg("--json");
    }
    if case["stdin"] == true {
        command.pipe_stdin(Path::new(FOLDER).join(case["file"].as_str().unwrap())).unwrap();
    }
    run(&mut command)
}

fn meets(run: &Run, name: &str, expected: &Value) -> bool {
    let documents =
        || serde_json::Deserializer::from_str(&run.stdout).into_iter::<Value>().flatten();
    let first = documents().next().unwrap_or_default();
    match (name, expected) {
        ("exit", _) => *expected == run.code,
        ("warns", _) => *expected == run.stderr.contains("warning"),
        ("result", _) => first["tags"]["Result"] == *expected,
        ("white", _) => first["tags"]["White"] == *expected,
        ("variant", _) => first["tags"]["Variant"] == *expected,
        ("bestmove_in", Value::Array(moves)) => {
            let played = run.stdout.lines().find_map(|line| line.strip_prefix("bestmove "));
            moves.contains(&played.and_then(|line| line.split(' ').next()).into())
        }
        ("games", Value::Array(games)) => {
            let agree = |(game, read): (&Value, Value)| {
                game.as_object().unwrap().iter().all(|(field, value)| read[field] == *value)
            };
            documents().count() == games.len() && games.iter().zip(documents()).all(agree)
        }
        _ => first[name] == *expected,
    }
}

#[test]
fn every_case_gives_its_result() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("inputs/cases.json")).unwrap();
    assert!(!cases.is_empty());
    let failures = cases.iter().filter_map(|case| {
        let run = start(case);
        let mut expected = case["expect"].as_object().unwrap().iter();
        let (missed, _) = expected.find(|(name, value)| !meets(&run, name, value))?;
        let is_refused = run.code != 0 && run.stdout.is_empty() && run.stderr.contains("error");
        let may_refuse = case["policy"] == "read or refuse";
        (!(is_refused && may_refuse)).then(|| format!("{}: {missed}: {run:?}", case["id"]))
    });
    let failures: Vec<String> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
