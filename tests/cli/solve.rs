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
fn answers_are_read_as_public_suites_write_them() {
    let operations = [
        "bm #1; 00:02 @ C2/R1; Duals(2);",
        "; bm Ra8 + Rb8 # ; id Position 2",
        "bm 1. Ra8! or 1.Rb8 !!; v=31",
        "bm M2",
        "bm Kd2 #1;",
        "bm Kd2 dm 1 id x",
        "dm #1",
    ];
    let run = solve(&operations, &["--json"]);
    assert_eq!((run.code, &run.json()["solved"]), (0, &7.into()), "{run:?}");
    assert_eq!(run.json()["results"][1]["id"], "Position 2");
}

#[test]
fn a_mate_must_be_of_the_stated_length_and_side() {
    let (mates_in_two, is_mated) = ("k7/8/2K5/8/8/8/8/7R w - -", "k7/8/1K6/8/8/8/8/7R b - -");
    let suite = format!(
        "Mates\n{mates_in_two} bm #2;\n{is_mated} bm #-1;\n{is_mated} dm -1;\n\
         {mates_in_two} bm #1;\n{mates_in_two} bm #-2;\n{is_mated} bm #1;"
    );
    let run = halfmove_with_input(&["solve", "-", "--depth", "8", "--threads", "1"], suite);
    let lines: Vec<_> = run.stdout.lines().collect();
    assert!(
        lines[0].starts_with("<stdin>:5:") && lines[1].ends_with("to be mated in 2"),
        "{run:?}"
    );
    assert_eq!((run.code, lines[3]), (1, "Solved 3 of 6"));
    assert!(run.stderr.contains("<stdin>:1: took \"Mates\" for a title"), "{run:?}");
}

#[test]
fn faulty_lines_are_named_and_the_others_solved() {
    let run = solve(&["bm Qh5;", "dm 1;", "id \"x\";", "dm soon;", "", "", ""], &["--json"]);
    for cause in
        ["<stdin>:1: bm", "<stdin>:3: nothing", "lines 5-7", "<stdin>:4: expected a number"]
    {
        run.assert_refused(cause);
    }
    assert_eq!((&run.json()["solved"], &run.json()["faults"][1]["line"]), (&1.into(), &3.into()));
    let many = solve(&[&["id x;"; 300][..], &["dm 1;"]].concat(), &[]);
    assert_eq!((many.code, &*many.stdout, many.stderr.lines().count()), (2, "Solved 1 of 1\n", 3));
    solve(&["id x;"], &[]).assert_refused("no line of <stdin> can be used");
    solve(&[], &[]).assert_refused("holds no positions");
}
