//! `halfmove show`, as a user runs it.

use serde_json::json;

use crate::support::halfmove;

#[test]
fn text_has_the_board_the_state_and_the_moves() {
    let run = halfmove(&["show", "--moves", "e4 f6 Qh5"]);
    for part in
        ["5  . . . . . . . Q\n", "State: black to move, in check\n", "Legal moves: 1\n  g6\n"]
    {
        assert!(run.stdout.contains(part), "{part:?} in {run:?}");
    }
    assert!(
        halfmove(&["show", "--moves", "f3 e5 g4 Qh4"]).stdout.contains("checkmate, black wins")
    );
}

#[test]
fn json_has_every_promised_field() {
    let moves = "Rb1 Kh8 Ra1 Kg8 Rb1 Kh8 Ra1 Kg8";
    let mut run =
        halfmove(&["show", "--json", "--fen", "6k1/8/8/8/8/8/8/R3K3 w - - 92 1", "--moves", moves])
            .json();
    assert_eq!(run["legal"].take()[0], json!({"uci": "a1a2", "san": "Ra2"}));
    assert_eq!(run["key"].take().as_str().map(str::len), Some(16));
    let fen = "6k1/8/8/8/8/8/8/R3K3 w - - 100 5";
    let expected = json!({
        "fen": fen, "shredder_fen": fen, "chess960": false, "legal": null, "key": null, "oddities": [],
        "check": false, "checkmate": false, "stalemate": false, "occurrences": 3,
        "fifty": true, "seventyfive": false,
        "insufficient": false, "white_cannot_win": false, "black_cannot_win": true,
        "opening": null,
    });
    assert_eq!(run, expected);
}

#[test]
fn a_repair_is_a_warning_and_an_unplayable_position_an_error() {
    let run = halfmove(&["show", "--json", "--fen", "6k1/8/8/1P6/8/8/8/6K1 w - c6 0 1"]);
    assert_eq!((run.code, &run.json()["fen"]), (0, &json!("6k1/8/8/1P6/8/8/8/6K1 w - - 0 1")));
    assert!(run.stderr.contains("warning") && run.stderr.contains("c6"));
    halfmove(&["show", "--fen", "k7/8/8/8/8/8/8/2K3p1 w - - 0 1"]).assert_refused("g1");
}

#[test]
fn positions_and_moves_are_taken_as_people_paste_them() {
    let fen = |args: &[&str]| halfmove(&[&["show", "--json"], args].concat()).json()["fen"].clone();
    assert_eq!(fen(&["--moves", "1. e4! e5 $1 2.nf3 ±"]), fen(&["--moves", "e2e4 e7e5 g1f3"]));
    for text in ["4k3/8/8/8/8/8/4P3/4K3 w", "4k3/8/8/8/8/8/4P3/4K3_w_-_-_0_1"] {
        assert_eq!(fen(&["--fen", text]), "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
    }
    halfmove(&["show", "--moves", "1. e4 \u{435}5"])
        .assert_refused("move 2 of --moves: \"\u{435}5\" is not a move (with the Cyrillic U+0435)");
}

#[test]
fn a_picture_marks_the_last_move() {
    let run = halfmove(&["show", "--svg", "--flip", "--moves", "e4"]);
    assert!(run.stdout.starts_with("<svg ") && run.stdout.ends_with("</svg>\n"), "{run:?}");
    assert!(run.stdout.contains(r#"data-piece="Pe4" transform="translate(300 300)""#));
    assert_eq!(run.stdout.matches("#efda94").count(), 2);
}
