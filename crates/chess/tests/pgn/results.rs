//! Results in every spelling, and input that ends before one.

use halfmove_chess::fen::Warning;
use halfmove_chess::pgn::{GameResult, Reader};

use crate::{fault, movetext, outline, tree, trees};

fn game(tag: &str, moves: &str) -> String {
    format!("[Event \"e\"]\n[Result \"{tag}\"]\n\n{moves}\n\n")
}

/// In the tag, after the moves and in both; twice, so that remembered words are tried too.
#[track_caller]
fn check(spelling: &str, result: &str) {
    let moves = format!("1. e4 e5 {spelling}");
    for text in [game(spelling, &moves), game("*", &moves), game(spelling, "1. e4 e5 *")] {
        assert_eq!(outline(text.repeat(2)), ["e2e4 e7e5"; 2], "{text}");
        for read in trees(text.repeat(2)) {
            assert_eq!((read.tags.get("Result"), read.tags.result_text()), (Some(result), result));
            assert_eq!(tree(read.to_string()).tags.get("Result"), Some(result), "{text}");
        }
    }
}

#[test]
fn usual_results_get_their_standard_spelling() {
    let cases: [(&str, &[&str]); 3] = [
        ("1-0", &["1 - 0", "1 -0", "1- 0", "1:0", "1 : 0", "1—0", "1\u{a0}‑\u{a0}0", "1.0-0.0"]),
        ("0-1", &["0 - 1", "0:1", "0−1", "0\u{200b}-1", "0.0 - 1.0"]),
        ("1/2-1/2", &["0.5-0.5", "0,5 - 0,5", "1/2 - 1/2", "½ – ½", "½:½", "1/2", "½", "1⁄2-1⁄2"]),
    ];
    for (result, spellings) in cases {
        spellings.iter().for_each(|spelling| check(spelling, result));
    }
}

#[test]
fn unusual_results_stay_as_they_are() {
    for result in
        ["1/2-0", "0-1/2", "0-½", "½-0", "1/2 - 0", "0-0.5", "+--", "--+", "+:-", "-:-", "1F-0F"]
    {
        check(result, result);
        let empty = tree(game(result, result));
        assert_eq!((empty.result(), &*movetext(&empty)), (GameResult::Unknown, "*"));
        assert_eq!(tree(format!("[Event \"e\"] {result}")).tags.result_text(), result);
    }
    assert_eq!(tree(game("+--", "1-0")).tags.result_text(), "+--");
    assert_eq!(tree(game("-/+", "0-1")).tags.result_text(), "-/+");
    assert_eq!(tree(game("0-½", "1. e4 0-1/2")).tags.result_text(), "0-½");
    assert_eq!(tree(game("won", "1. e4 1-0")).tags.result_text(), "1-0");
}

#[test]
fn results_that_differ_are_a_fault() {
    for (tag, marker) in [
        ("1/2-1/2", "1/2-0"),
        ("1/2-0", "1/2-1/2"),
        ("1/2-0", "0-1/2"),
        ("0-1", "+--"),
        ("0-0", "1-0"),
    ] {
        let message = fault(&format!("[Result \"{tag}\"]\n1. e4 {marker}"));
        assert_eq!(message, format!("the Result tag says {tag}, but the moves end in {marker}"));
    }
}

#[test]
fn no_part_of_a_score_is_taken_for_a_result() {
    for score in ["1/2-1", "1/2 - 1", "1/2-x", "0-1/3", "1-0.5", "2-0", "1-1", "0 - 0"] {
        assert!(fault(&format!("1. e4 {score}")).contains("is not a move"), "{score}");
    }
}

#[test]
fn a_double_forfeit_does_not_castle() {
    let moves = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    for end in ["0-0 {both absent}", "0–0\n\nRound two", "0 - 0", "0-0\n[/pgn]"] {
        let text = game("0-0", &format!("{moves} {end}")).repeat(2);
        assert_eq!(outline(text), outline(format!("{moves} * {moves}")), "{end}");
    }
    assert!(
        outline(game("0-0", &format!("{moves} 4. 0-0\n{{a}} d6 0-0")))[0].ends_with("e1g1 d7d6")
    );
}

#[test]
fn a_forfeits_signs_are_glyphs_before_the_end() {
    let read = tree(game("1-0", "1. e4 +-- e5 (1... c5 --+) 2. d4 +--\n1-0"));
    assert_eq!(movetext(&read), "1. e4 $20 e5 (1... c5 $21) 2. d4 $20 1-0");
}

#[test]
fn input_that_ends_before_the_result_is_reported() {
    let warnings = |tag: &str, moves: &str| {
        let text = format!("[Result \"{tag}\"]\n\n{moves}");
        let mut reader = Reader::new(text.as_bytes());
        reader.next().unwrap().ok();
        reader.warnings().to_vec()
    };
    let whole = "1. e4 {a} e5 (1... c5) 2. Nf3 1-0";
    for length in 0..whole.len() {
        assert_eq!(warnings("1-0", &whole[..length]), [Warning::GameCutOff], "{length}");
    }
    assert_eq!(warnings("1/2-0", "1. e4\n"), [Warning::GameCutOff]);
    for (tag, moves) in [
        ("1-0", whole),
        ("*", "1. e4"),
        ("1-0", "1. e4\n[Event \"b\"]"),
        ("1-0", "1. e5 1-0"),
        ("0-0", "0-0"),
        ("1-0", "1. e4 (1. d4 1-0"),
    ] {
        assert_eq!(warnings(tag, moves), [], "{moves}");
    }
}
