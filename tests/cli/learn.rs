//! `halfmove learn`, as a user runs it.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::play::with_record;
use crate::support::Run;

/// Black's last move is the only one that is marked.
const MARKED: &str = "[White \"Ada\"]\n[Black \"Bo\"]\n\n1. e4 {[%eval 0]} e5 {[%eval 0]} \
    2. Bc4 {[%eval 0]} Nc6 {[%eval 0]} 3. Qh5 {[%eval 0]} Nf6?? {[%eval #1]} 4. Qxf7# 1-0\n\n";

#[track_caller]
fn learn(home: &TempDir, args: &[&str], typed: &str, expected: &[&str]) -> Run {
    let effort = ["learn", "--nodes", "20000", "--threads", "1"];
    let run = with_record(home, &[&effort, args].concat(), typed);
    run.assert_in_order(expected);
    run
}

fn with_file(text: &str) -> TempDir {
    let home = tempdir().unwrap();
    fs::write(home.path().join("a.pgn"), text).unwrap();
    home
}

#[test]
fn a_mistake_is_asked_again_until_a_good_move_comes() {
    let expected = [
        "Mistake 1 of 1 in Ada - Bo, 1-0",
        "3... Nf6?? was played here",
        "Ke6 is illegal",
        "Not a6",
        "it allows mate in 1.\nRefutation: 4. Qxf7#\nTry again.",
        "Move the ",
        "g6 is ",
        "Why not Nf6: it allows mate in 1",
        "Solved 1 of 1, 0 at the first try.",
    ];
    learn(&with_file(MARKED), &["a.pgn"], "Ke6,a6,hint,g6", &expected);
}

#[test]
fn a_mistake_can_be_solved_shown_skipped_or_left() {
    let (home, typed) = (with_file(&MARKED.repeat(5)), "g6,solution,skip,quit");
    let expected = ["g6 is ", "Best: 3... ", "Solved 1 of 3, 1 at the first try."];
    learn(&home, &["a.pgn", "--player", "bo"], typed, &expected);
    learn(&home, &["a.pgn", "--game", "2"], "g6", &["Solved 1 of 1"]);
    learn(&home, &["a.pgn", "--color", "white"], "", &["There are no mistakes"]);
    with_record(&home, &["learn", "a.pgn", "--player", "Cy"], "").assert_refused("named \"Cy\"");
    with_record(&home, &["learn", "-"], "").assert_refused("for your moves");
}

#[test]
fn all_of_ones_games_are_gone_through_and_their_reviews_kept() {
    let home = tempdir().unwrap();
    for flags in [&["learn"][..], &["learn", "--all"]] {
        with_record(&home, flags, "").assert_refused("no finished game");
    }
    with_record(&home, &["play", "--two-players"], "e3,e5,f3,d5,g4,Qh4,Ke2,resign");
    with_record(&home, &["play", "--two-players"], "f3,e5,g4,Qh4");
    learn(&home, &["--all"], &"skip,".repeat(9), &["2. g4??", "3. g4?", "Solved 0 of "]);
    let games = with_record(&home, &["games", "--json"], "").json()["games"].take();
    assert!(games[0]["white"]["accuracy"].is_u64() && games[1]["white"]["accuracy"].is_u64());
}
