//! `solve`, `analyse` and `review` with `--engine`.

use serde_json::json;

use crate::mock;
use crate::support::{BINARY, Run, halfmove_with_input};

const MATE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";

fn run(command: &str, engine: Option<&str>, input: &str) -> Run {
    let engine = engine.into_iter().flat_map(|engine| ["--engine", engine]);
    halfmove_with_input(&Vec::from_iter(command.split(' ').chain(engine)), input)
}

#[test]
fn halfmove_gives_the_same_over_uci() {
    let game = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
    for (command, field) in [("analyse --moves e4 --lines 3", "lines"), ("review -", "games")] {
        let [own, other] = [None, Some(BINARY)].map(|engine| {
            let mut found =
                run(&format!("{command} --depth 4 --threads 1 --hash 2 --json"), engine, game)
                    .json()[field]
                    .take();
            found.as_array_mut().unwrap().iter_mut().for_each(|it| it["wdl"] = json!(null));
            found
        });
        assert!(own == other && own != json!([]), "{own} {other}");
    }
}

#[test]
fn a_scored_suite_gets_points_by_theme() {
    let suite = format!(
        "{MATE} bm Ra8; id \"STS(v1.0) Mates.001\"; c0 \"Ra8#=10, Kd2=3\";
         {MATE} bm Kd2; id \"STS(v1.0) Spelt otherwise.002\"; c8 \"10 4\"; c9 \"e1d2 a1a8\";
         {MATE} id \"Quiet 1\"; c0 \"Kd2=7\";
         {MATE} bm Ra8; c0 \"depth=12, a comment\";"
    );
    for engine in [None, Some(mock::command("a"))] {
        let result = run("solve - --depth 3 --threads 1 --json", engine.as_deref(), &suite).json();
        assert_eq!([&result["solved"], &result["points"], &result["max_points"]], [2, 14, 27]);
        let themes = json!([
            {"name": "STS(v1.0) Mates", "positions": 2, "solved": 1, "points": 14, "max_points": 20},
            {"name": "Quiet", "positions": 1, "solved": 0, "points": 0, "max_points": 7},
        ]);
        assert_eq!(result["themes"], themes);
        assert_eq!(
            [0, 1].map(|at| &result["results"][at]["solved_at"]["depth"]),
            [&json!(1), &json!(null)]
        );
    }
}

#[test]
fn a_slip_among_the_points_costs_only_the_points() {
    let (command, comment) = ("solve - --depth 2 --threads 1", "c0 \"Ra8=10, Qh5=3\";");
    let posed = run(command, None, &format!("{MATE} bm Ra8; {comment}"));
    assert!(posed.code == 0 && posed.stdout == "Solved 1 of 1\n", "{posed:?}");
    assert!(posed.stderr.contains("the line gives no points"), "{posed:?}");
    run(command, None, &format!("{MATE} {comment}")).assert_refused("Qh5 is not legal");
}

#[test]
fn a_short_mate_must_be_on_the_board() {
    let ladder = "7k/8/8/8/8/8/R7/1R2K3 w - -";
    let suite = format!("{MATE} dm 1;\n{ladder} dm 2;\n{ladder} dm 1;\n");
    let run = run("solve - --depth 1", Some(&mock::command("a false-mate")), &suite);
    assert!(run.stdout.contains(":3: ") && run.stdout.ends_with("Solved 2 of 3\n"), "{run:?}");
}

#[test]
fn a_failing_engine_misses_and_is_restarted() {
    let suite = format!("8/8/pp6/kp6/pPp5/P7/8/7K b - b3 bm axb3 cxb3;\n{MATE} bm Ra8;\n");
    let once = run("solve - --depth 1", Some(&mock::command("a no-en-passant")), &suite);
    assert!(once.stdout.contains(":1: the engine claimed to have no legal move"), "{once:?}");
    assert!(once.code == 1 && once.stdout.ends_with("Solved 1 of 2\n"), "{once:?}");
    run("solve - --depth 1", Some(&mock::command("a crash")), &suite.repeat(9))
        .assert_refused("! out of cheese");
    for fault in ["a hang", "a flood"] {
        run("analyse --depth 5 --timeout 0.5", Some(&mock::command(fault)), "")
            .assert_refused("in time");
    }
}

#[test]
fn an_engine_is_stopped_at_a_limit_that_it_does_not_know() {
    let run = run("analyse --movetime 1 --json", Some(&mock::command("a slow-movetime")), "");
    assert_eq!((run.code, &run.json()["lines"][0]["depth"]), (0, &1.into()));
}

#[test]
fn no_score_is_made_up() {
    let engine = mock::command("a no-score");
    let solved = run("solve - --depth 1 --json", Some(&engine), &format!("{MATE} bm Ra8;")).json();
    assert!(solved["solved"] == 1 && solved["results"][0]["score"].is_null(), "{solved}");
    assert!(run("analyse --depth 1", Some(&engine), "").stdout.trim_start().starts_with("?  1. "));
    run("review - --depth 1", Some(&engine), "1. e4 *").assert_refused("gave no score");
}
