//! `halfmove match` with more engines, a job and a log.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::mock;
use crate::support::{BINARY, Run, run};

/// Runs in `folder`, where `first` is to take 4, 3 and 1 half points from the book's pairs.
fn play(folder: &Path, engines: &[&str], flags: &str) -> Run {
    fs::write(folder.join("book"), [4, 3, 1].map(halfmove_mock::line).concat()).unwrap();
    let mut command = assert_cmd::Command::new(BINARY);
    command.current_dir(folder).args(["match", "--depth", "1", "--book", "book"]);
    command.args(engines.iter().flat_map(|it| ["--engine".to_owned(), mock::command(it)]));
    run(command.args(flags.split(' ')))
}

fn column(rows: &Value, name: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

#[test]
fn a_round_robin_and_a_gauntlet_rank_their_engines() {
    let (folder, engines) = (tempfile::tempdir().unwrap(), ["second", "first", "second"]);
    let all = play(folder.path(), &engines, "--games 6 --nth 3:name=third --json").json();
    assert_eq!(column(&all["standings"], "name"), json!(["first", "second", "third"]));
    assert_eq!(column(&all["standings"], "points"), json!([8.0, 5.0, 5.0]));
    assert_eq!(all["games"], 18);
    // Two thirds of the points are a lead of 120.4 over each of the others.
    assert_eq!(format!("{:.1}", all["standings"][0]["elo"].as_f64().unwrap()), "80.3");

    let gauntlet = play(folder.path(), &engines, "--games 3 --gauntlet");
    let row = gauntlet.stdout.lines().find(|line| line.contains("second #3")).unwrap();
    assert!(row.split_whitespace().filter(|cell| *cell == ".").count() == 2, "{gauntlet:?}");
    assert_eq!(gauntlet.stderr.matches(" - ").count(), 6, "{gauntlet:?}");
    play(folder.path(), &engines, "--sprt 0,5").assert_refused("compares two engines");
    play(folder.path(), &engines, "--nth 4:name=x").assert_refused("from 1 to 3");
}

#[test]
fn a_book_can_be_begun_anywhere_and_wraps_round() {
    let (folder, engines) = (tempfile::tempdir().unwrap(), ["first", "second"]);
    let result = play(folder.path(), &engines, "--games 4 --book-start 3 --json").json();
    assert_eq!(result["pairs"], json!([0, 1, 0, 0, 1]));
    play(folder.path(), &engines, "--book-start 4").assert_refused("which has 3 openings");
}

#[test]
fn a_false_report_is_shown_once_and_counted() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        play(folder.path(), &["first", "second illegal-pv"], "--games 6 --init hello --log log");
    assert_eq!(run.stderr.matches("second gave a PV whose ply 2").count(), 1, "{run:?}");
    assert!(
        run.stdout.contains("Warnings  second: illegal PV in 3 games, overlong PV in 1"),
        "{run:?}"
    );
    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(log.contains(" 1 > hello") && log.contains(" 2 < info string what is hello?"), "{log}");
}

#[test]
fn a_job_gives_its_games_again_and_only_to_the_same_command() {
    let (folder, engines) = (tempfile::tempdir().unwrap(), ["first", "second"]);
    let play = |flags: &str| play(folder.path(), &engines, &format!("--job job --shuffle {flags}"));
    play("--games 4 --pgn job/games.txt").assert_refused("the job's own");
    let first = play("--games 4");
    for _ in 0..2 {
        assert_eq!(play("--games 4 --concurrency 2 --pgn late.pgn").stdout, first.stdout);
        assert_eq!(
            fs::read_to_string(folder.path().join("late.pgn")).unwrap().matches("[Event").count(),
            4
        );
    }
    play("--games 6").assert_refused("begun with games: 4, and this run has 6");
    play("--games 4 --option Hash=2").assert_refused("engine 1 options");
    play("--games 4 --pgn book").assert_refused("book is both");
    play("--games 4 --pgn job/games.txt").assert_refused("it is not PGN");
}
