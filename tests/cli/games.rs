//! `halfmove games`, as a user runs it.

use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::play::with_record;
use crate::support::halfmove_with_input;

/// A rated loss, a fool's mate between two people, and an unfinished game.
fn three_games() -> TempDir {
    let home = tempdir().unwrap();
    with_record(&home, &["play", "--level", "2"], "h4,resign");
    with_record(&home, &["play", "--two-players"], "f3,e5,g4,Qh4");
    with_record(&home, &["play", "--two-players"], "e4,c5");
    home
}

#[test]
fn the_list_has_each_game_and_the_rating() {
    with_record(&tempdir().unwrap(), &["games"], "").assert_in_order(&["no games yet"]);
    let home = three_games();
    let expected = [
        "\n1  20",
        "White",
        "level 2",
        "lost",
        "A00 Kádas Opening",
        "\n2  20",
        "0-1",
        "\n3  20",
        "unfinished",
        "B20 Sicilian Defense",
        "rating over time",
        "####",
    ];
    with_record(&home, &["games"], "").assert_in_order(&expected);
    let found = with_record(&home, &["games", "--json", "--search", "sicilian"], "").json();
    assert_eq!([&found["games"][0]["number"], &found["games"][1]], [&json!(3), &json!(null)]);
    assert_eq!(found["ratings"].as_array().unwrap().len(), 1);
}

#[test]
fn a_number_is_reviewed_or_resumed() {
    let home = three_games();
    let accuracies = |flags: &[&str]| {
        let list = with_record(&home, &[&["games", "--json"], flags].concat(), "").json();
        [0, 1, 2].map(|index| list["games"][index]["white"]["accuracy"].as_u64())
    };
    let review = with_record(&home, &["review", "2", "--json", "--depth", "4"], "").json();
    let accuracy = review["games"][0]["white"]["accuracy"].as_u64();
    assert!(accuracy.is_some_and(|percent| percent < 50), "{review}");
    assert_eq!(accuracies(&[]), [None, accuracy, None]);
    assert!(
        matches!(accuracies(&["--review", "--depth", "2"]), [Some(_), same, None] if same == accuracy)
    );

    with_record(&home, &["play", "--resume", "3"], "Nf3").assert_in_order(&["2. Nf3", "Saved"]);
    with_record(&home, &["play", "--resume", "2"], "").assert_refused("that game is over");
    for number in ["0", "4"] {
        with_record(&home, &["review", number], "").assert_refused("you have 3 games");
    }
}

#[test]
fn a_file_is_listed_with_its_faults() {
    let pgn =
        "[White \"Åsa\"]\n\n1. d4 {[%eval 0]} f5 {[%eval 0]} 1-0\n\n[White \"Bo\"]\n\n1. e5 *\n";
    let expected = ["Åsa", "1-0", "100% 100%", "A80 Dutch Defense", "Bo", "e5"];
    halfmove_with_input(&["games", "-"], pgn).assert_in_order(&expected);
}

#[test]
fn a_game_given_up_before_moving_is_called_aborted() {
    let home = tempdir().unwrap();
    with_record(&home, &["play", "--color", "black"], "resign").assert_in_order(&["Aborted"]);
    assert_eq!(with_record(&home, &["games", "--json"], "").json()["games"], json!([]));
}
