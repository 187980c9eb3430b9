//! `halfmove review`, as a user runs it.

use halfmove_chess::pgn::{Glyph, Reader};
use serde_json::json;

use crate::play::with_record;
use crate::support::{Run, halfmove_with_input};

const SCHOLAR: &str = "[White \"Ada\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";

fn review(pgn: &str, flags: &[&str]) -> Run {
    halfmove_with_input(
        &[&["review", "-", "--nodes", "5000", "--threads", "1"], flags].concat(),
        pgn,
    )
}

#[test]
fn the_output_is_pgn_with_the_blunder_marked_and_a_better_line() {
    let run = review(SCHOLAR, &[]);
    assert_eq!(run.code, 0, "{run:?}");
    let tree = Reader::new(run.stdout.as_bytes()).next().unwrap().unwrap();
    let moves: Vec<_> = tree.main_line().map(|node| &tree[node]).collect();
    assert_eq!(moves.len(), 7);
    assert_eq!((&moves[5].glyphs[..], moves[4].children().len()), (&[Glyph::BLUNDER][..], 2));
    assert_eq!(moves[5].command("eval"), Some("#1"));
    assert!(run.stderr.starts_with("Ada - Black, 1-0"), "{run:?}");
    assert!(run.stderr.contains("3... Nf6??      Blunder: it allows mate in 1"), "{run:?}");
    assert_eq!(review(SCHOLAR, &["--summary"]).stdout, run.stderr);
}

#[test]
fn json_has_each_move_and_each_sides_totals() {
    let document = review(SCHOLAR, &["--json"]).json();
    let game = &document["games"][0];
    assert_eq!([&game["white"]["blunders"], &game["black"]["blunders"]], [0, 1]);
    let blunder = &game["moves"][5];
    assert_eq!([&blunder["uci"], &blunder["judgement"]], ["g8f6", "blunder"]);
    assert_eq!(blunder["after"], json!({ "mate": 1 }));
    assert_eq!(
        [&blunder["refutation"], &game["moves"][0]["refutation"]],
        [&json!(["h5f7"]), &json!([])]
    );
    assert_eq!(blunder["explanation"], "it allows mate in 1");
    assert!(game["black"]["accuracy"].as_u64() < game["white"]["accuracy"].as_u64());
    assert_eq!(game["opening"], json!({"eco": "C23", "name": "Bishop's Opening"}));
}

#[test]
fn earlier_scores_and_marks_are_all_kept_or_all_renewed() {
    let pgn = "1. e4 {[%eval 0.2]} e5?? {[%eval 5.5]} *";
    for (flags, blunders) in [(&["--json", "--keep"][..], 1), (&["--json"], 0)] {
        let game = review(pgn, flags).json()["games"][0].take();
        let text = game["pgn"].as_str().unwrap();
        assert_eq!(game["black"]["blunders"], blunders);
        assert_eq!(["$4", "5.5"].map(|part| text.matches(part).count()), [blunders; 2], "{text}");
    }
    assert!(review(SCHOLAR, &["--keep"]).stdout.contains("Nf6 $4"));
}

#[test]
fn a_faulty_game_is_named_and_the_others_are_reviewed() {
    let pgn = format!("[White \"Bo\"]\n\n1. e4 e4 *\n\n{SCHOLAR}");
    let run = review(&pgn, &[]);
    run.assert_refused("game 1, line 3");
    assert!(run.stdout.contains("Qxf7#"));
    assert_eq!(review(&pgn, &["--game", "2"]).code, 0);
    review(&pgn, &["--game", "3"]).assert_refused("has no game 3");
    review("", &[]).assert_refused("has no game");
    review("[White \"Bo\"]\n\n*", &[]).assert_refused("game 1 has no moves");
    review("1. e4 -- 2. d4 *", &[]).assert_refused("null move");
}

#[test]
fn with_no_file_the_latest_finished_game_is_reviewed() {
    let (home, command) = (tempfile::tempdir().unwrap(), ["review", "--summary", "--depth", "4"]);
    with_record(&home, &command, "").assert_refused("no finished game");
    with_record(&home, &["play", "--two-players"], "f3,e5,g4,Qh4");
    with_record(&home, &["play", "--two-players"], "e4");
    assert!(with_record(&home, &command, "").stdout.contains("2. g4??"));
}

#[test]
fn a_repaired_fen_is_a_warning() {
    let run = review("[FEN \"4k3/8/8/8/8/8/8/4K2R w KQ - 0 1\"]\n\n1. Rh2 *\n", &[]);
    assert!(run.code == 0 && run.stderr.contains("castling right Q"), "{run:?}");
}
