//! The names of openings, in each command that shows them.

use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::play::with_record;
use crate::support::{BINARY, halfmove, halfmove_with_input, run};

#[test]
fn play_show_and_review_name_the_opening() {
    let name = "C00 French Defense\n";
    halfmove(&["show", "--moves", "e4 e6 a3 a6"]).assert_in_order(&["Opening: ", name]);
    with_record(&tempdir().unwrap(), &["play", "--two-players"], "e4,e6").assert_in_order(&[name]);
    let review = halfmove_with_input(&["review", "-", "--depth", "1"], "1. e4 e6 *");
    review.assert_in_order(&["[ECO \"C00\"]", "[Opening \"French Defense\"]"]);
    assert!(review.stderr.contains(name), "{review:?}");
}

#[test]
fn a_users_list_comes_by_flag_or_variable() {
    let home = tempdir().unwrap();
    let show =
        |list| with_record(&home, &["show", "--json", "--moves", "e4 h5", "--openings", list], "");
    show(".").assert_refused("no .tsv file");
    fs::write(home.path().join("b.tsv"), "eco\tname\tpgn\nB00\tGoldsmith\t1. e4 h5\n").unwrap();
    for list in ["b.tsv", "."] {
        assert_eq!(show(list).json()["opening"], json!({"eco": "B00", "name": "Goldsmith"}));
    }
    let mut command = assert_cmd::Command::new(BINARY);
    command.env("HALFMOVE_OPENINGS", home.path()).args(["show", "--moves", "e4 h5"]);
    run(&mut command).assert_in_order(&["B00 Goldsmith"]);

    fs::write(home.path().join("c.tsv"), "B00\tBad\t1. e5\n").unwrap();
    show(".").assert_refused("c.tsv: line 1");
}
