//! A match's job in format 1. Never edit the sample to make the test pass.

use std::fs;
use std::path::Path;

use crate::support::{BINARY, run};

#[test]
fn a_half_finished_match_goes_on() {
    let job = tempfile::tempdir().unwrap();
    fs::write(job.path().join("job.txt"), include_str!("match-job-1/job.txt")).unwrap();
    fs::write(job.path().join("games.txt"), include_str!("match-job-1/games.txt")).unwrap();
    let words = "match --engine halfmove --engine halfmove --first name=a --second name=b --depth 1 \
                 --max-moves 2 --games 4 --chess960 --job . --pgn games.pgn --json";
    let mut command = assert_cmd::Command::new(BINARY);
    command.env("PATH", Path::new(BINARY).parent().unwrap()).current_dir(&job);
    let run = run(command.args(words.split(' ')));
    assert!(run.json()["draws"] == 4 && run.stderr.contains("Added 3 games"), "{run:?}");
    assert_eq!(
        fs::read_to_string(job.path().join("games.pgn")).unwrap().matches("[JobGame").count(),
        4
    );
}
