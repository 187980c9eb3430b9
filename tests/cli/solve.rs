//! `halfmove solve`.

use crate::support::{Run, halfmove_with_input};

/// Both rooks mate in one.
const POSITION: &str = "6k1/5ppp/8/8/8/8/8/RR2K3 w - -";

fn solve(operations: &[&str], flags: &[&str]) -> Run {
    let suite: String = operations.iter().map(|text| format!("{POSITION} {text}\n")).collect();
    halfmove_with_input(&[&["solve", "-", "--depth", "4", "--threads", "1"], flags].concat(), suite)
}

#[test]
fn each_kind_of_answer_is_understood() {
    let operations =
        ["bm Ra8# Rb8#;", "am Kd2;", "dm 1;", "dm 3;", "bm b1b8 Ra1-a8; ce +M1;", "ce 32766;"];
    let run = solve(&operations, &["--json"]);
    assert_eq!(
        (run.code, &run.json()["positions"], &run.json()["solved"]),
        (0, &6.into(), &6.into())
    );
}

#[test]
fn misses_are_listed_and_exit_with_one() {
    let run = solve(&["dm 1;", "bm Kd2; id \"quiet\";", "am Ra8 Rb8;"], &[]);
    let lines: Vec<_> = run.stdout.lines().collect();
    assert!(
        lines[0].starts_with("<stdin>:2: quiet: found R")
            && lines[0].ends_with("(#1), expected Kd2")
    );
    assert!(lines[1].ends_with("expected anything but Ra8# or Rb8#"), "{run:?}");
    assert_eq!((run.code, lines[2]), (1, "Solved 1 of 3"));
}

#[test]
fn every_faulty_line_is_named_before_anything_is_searched() {
    let run = solve(&["bm Qh5;", "dm 1;", "id \"x\";", "dm soon;"], &[]);
    for cause in ["<stdin>:1: bm", "<stdin>:3: nothing to solve", "<stdin>:4: expected a number"] {
        run.assert_refused(cause);
    }
    assert_eq!(run.stdout, "");
    solve(&[], &[]).assert_refused("holds no positions");
}
