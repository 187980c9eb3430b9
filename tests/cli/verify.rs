//! `halfmove verify`.

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::support::{BINARY, halfmove, halfmove_with_input};

const ROOK: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";

fn one_wrong_count() -> String {
    format!(
        "# a comment\nname <a & \"b\">\nposition fen {ROOK}\nperft 1 15\nperft 2 67\nperft 3 1197\n"
    )
}

fn start(args: &[&str]) -> Child {
    let mut command = Command::new(BINARY);
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

#[test]
fn with_no_suite_it_checks_a_built_in_one() {
    let run = halfmove(&["verify"]);
    assert!(
        run.code == 0 && run.stdout.starts_with("quick: ") && run.stdout.contains("none failed"),
        "{run:?}"
    );
    assert!(!run.stderr.contains("warning"), "{run:?}");
}

#[test]
fn a_failure_gives_its_place_and_both_counts() {
    let run = halfmove_with_input(&["verify", "-"], one_wrong_count());
    assert_eq!(run.code, 1);
    assert_eq!(
        run.stdout,
        format!(
            "FAILED <stdin>:5 (<a & \"b\">)\n  {ROOK}\n  depth 2: expected 67, got 66 (-1)\n\n\
             <stdin>: 1 position, 3 counts checked, 1 failed\n"
        )
    );
}

#[test]
fn json_has_counts_as_strings_and_tallies_what_was_skipped() {
    let run =
        halfmove_with_input(&["verify", "-", "--json", "--max-depth", "2"], one_wrong_count());
    let failure = json!({
        "file": "<stdin>", "line": 5, "name": "<a & \"b\">", "fen": ROOK, "depth": 2, "expected": "67", "got": "66",
    });
    let report = json!({"positions": 1, "counts": 2, "failed": 1, "skipped": 1, "interrupted": false, "failures": [failure], "unreachable": []});
    assert_eq!((run.code, run.json()), (1, report));
}

#[test]
fn junit_has_a_case_for_each_position_and_spares_suites() {
    let folder = tempfile::tempdir().unwrap();
    let [suite, report] =
        ["suite.txt", "report.xml"].map(|name| folder.path().join(name).display().to_string());
    let text = format!("{}{ROOK} ;D1 15\n{ROOK} ;D6 764643\n", one_wrong_count());
    fs::write(&suite, &text).unwrap();
    assert_eq!(halfmove(&["verify", &suite, "--max-depth", "3", "--junit", &report]).code, 1);
    let xml = fs::read_to_string(&report).unwrap();
    for part in [
        r#"tests="3" skipped="1" failures="1" errors="0""#,
        r#"name="&lt;a &amp; &quot;b&quot;&gt; (line 3)""#,
        r#"<failure message="depth 2: expected 67, got 66 (-1)">"#,
        r#"<skipped message="deeper than --max-depth"/>"#,
    ] {
        assert!(xml.contains(part), "{part} in {xml}");
    }
    let timed = xml.lines().filter(|line| line.contains("<test") && line.contains(" time=\""));
    assert_eq!(timed.count(), 5, "{xml}");
    halfmove(&["verify", "--junit", &suite]).assert_refused("would overwrite");
    assert_eq!(fs::read_to_string(&suite).unwrap(), text);
    fs::write(&suite, "not even a suite").unwrap();
    halfmove(&["verify", "--junit", &suite]).assert_refused("would overwrite");
    halfmove(&["verify", "--junit", "-"]).assert_refused("needs a file");
}

#[test]
fn bad_input_and_empty_runs_exit_2() {
    let run = halfmove_with_input(
        &["verify", "-", "quik"],
        format!("{ROOK} ;D1 x\n{ROOK} ;D1 15\n{ROOK}"),
    );
    for cause in
        ["<stdin>:1: ", "<stdin>:3: ", "quik is neither a file nor a built-in suite (quick"]
    {
        run.assert_refused(cause);
    }
    halfmove(&["verify", "-"]).assert_refused("no tests");
    halfmove(&["verify", "--max-depth", "0"]).assert_refused("nothing was checked");
}

#[test]
fn the_castling_reading_that_was_taken_is_named_and_a_flag_overrules_it() {
    let stale_right = "4k3/8/8/8/8/8/8/3K3R w K - ;D1 15";
    let run = halfmove_with_input(&["verify", "-"], stale_right);
    assert!(
        run.code == 0 && run.stderr.contains("read as standard chess; pass --chess960"),
        "{run:?}"
    );
    assert_eq!(halfmove_with_input(&["verify", "-", "--chess960"], stale_right).code, 1);
}

#[test]
fn a_failure_exits_1_even_on_a_closed_pipe() {
    for args in [&["verify", "-"][..], &["verify", "-", "--json"]] {
        let mut child = start(args);
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(one_wrong_count().as_bytes()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_exits_130_with_a_report() {
    let folder = tempfile::tempdir().unwrap();
    let junit = folder.path().join("report.xml");
    let mut child = start(&[
        "verify",
        "-",
        "--json",
        "--threads",
        "1",
        "--hash",
        "0",
        "--junit",
        junit.to_str().unwrap(),
    ]);
    child.stdin.take().unwrap().write_all(b"startpos ;D10 69352859712417").unwrap();
    // The report is created once signals are handled.
    while !junit.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &report["interrupted"]), (Some(130), &json!(true)));
}
