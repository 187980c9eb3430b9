//! A job and a record of games. The other formats' samples are beside their readers.

use std::fs;
use std::path::Path;
use std::time::Instant;

use halfmove_chess::pgn::Reader;
use halfmove_play::LiveGame;
use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::play::with_record;

/// A scratch folder that holds a copy of the stored folder `name`.
fn copy_of(name: &str) -> TempDir {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/promises/first-release");
    let home = tempdir().unwrap();
    let copy = home.path().join(name);
    fs::create_dir(&copy).unwrap();
    for file in fs::read_dir(stored.join(name)).unwrap().map(Result::unwrap) {
        fs::write(copy.join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
    }
    home
}

#[test]
fn a_half_finished_job_goes_on_to_the_right_count() {
    let fen = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1";
    let run =
        with_record(&copy_of("job"), &["perft", "6", "--fen", fen, "--job", "job", "--json"], "");
    let report = run.json();
    assert_eq!(
        json!([run.code, report["nodes"], report["job"]["resumed"], report["job"]["units"]]),
        json!([0, "11030083", 932, 1864]),
    );
    assert!(!run.stderr.contains("warning"), "{run:?}");
}

#[test]
fn a_saved_game_keeps_every_tag_and_move() {
    let (home, now) = (copy_of("games"), Instant::now());
    let files: Vec<_> = fs::read_dir(home.path().join("games")).unwrap().collect();
    assert_eq!(files.len(), 6);
    for file in files {
        let stored = fs::read_to_string(file.unwrap().path()).unwrap();
        let game = Reader::new(stored.as_bytes()).next().unwrap().unwrap();
        let written = LiveGame::from_pgn(&game).unwrap().to_pgn(now).to_string();
        for line in stored.lines().filter(|line| !line.starts_with("[HalfmoveFormat ")) {
            assert!(written.contains(line), "no {line:?} in {written}");
        }
    }
}

#[test]
fn the_record_has_every_game_and_the_latest_goes_on() {
    let home = copy_of("games");
    let run = with_record(&home, &["play", "--record"], "");
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    // Won, drawn, lost, the score, and unrated games. A level's rating may be measured anew.
    for (opponent, results) in
        [("level 1 ", "0 0 0 - 1"), ("level 2 ", "0 0 1 0% 0"), ("1500 Elo ", "0 0 1 0% 0")]
    {
        let row = run.stdout.lines().find(|line| line.starts_with(opponent)).unwrap_or_default();
        let row = row.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(row.contains(results), "{opponent}in {}", run.stdout);
    }
    assert_eq!(run.stdout.matches("Unfinished").count(), 2, "{run:?}");

    let run = with_record(&home, &["play", "--resume"], "fen");
    assert!(
        run.stdout.contains("rnbqkbnr/pp2pppp/3p4/2p5/4P3/2N5/PPPP1PPP/R1BQKBNR w KQkq - 0 3"),
        "{run:?}"
    );
}
