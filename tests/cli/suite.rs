//! `halfmove suite`.

use std::fs;

use crate::support::{halfmove, halfmove_with_input};

#[test]
fn list_names_the_built_in_suites() {
    let listed = halfmove(&["suite", "list", "--json"]).json();
    let names: Vec<_> =
        listed["suites"].as_array().unwrap().iter().map(|suite| &suite["name"]).collect();
    assert_eq!(names, ["quick", "standard", "chess960", "unreachable", "coverage", "coverage960"]);
    assert!(halfmove(&["suite", "list"]).stdout.contains("\nchess960 "));
}

#[test]
fn convert_counts_the_missing_depths_and_says_so() {
    let sparse = "4k3/8/8/8/8/8/8/4K2R w K - 0 1; 3; 1197";
    let run = halfmove_with_input(&["suite", "convert", "-", "--to", "games-core"], sparse);
    assert_eq!(
        run.stdout,
        "name 1\nposition fen 4k3/8/8/8/8/8/8/4K2R w K -\nperft 1 15\nperft 2 66\nperft 3 1197\n"
    );
    assert!(run.code == 0 && run.stderr.contains("Counted 2 depths"), "{run:?}");

    let exported = halfmove_with_input(&["suite", "convert", "-", "--to", "json"], sparse).json();
    assert_eq!(exported["tests"][0]["counts"], serde_json::json!([{"depth": 3, "nodes": "1197"}]));
}

#[test]
fn convert_exports_a_built_in_suite_and_says_what_is_lost() {
    let run = halfmove(&["suite", "convert", "quick", "--to", "epd"]);
    assert_eq!(run.stdout, halfmove_suite::Builtin::Quick.epd());
    assert!(run.stderr.contains("no names"), "{run:?}");
}

#[test]
fn convert_refuses_a_gap_it_could_not_fill() {
    let suite = "startpos ;D2 400 ;D15 2015099950053364471960";
    halfmove_with_input(&["suite", "convert", "-", "--to", "epd"], suite)
        .assert_refused("--max-depth");
    let run =
        halfmove_with_input(&["suite", "convert", "-", "--to", "epd", "--max-depth", "9"], suite);
    assert!(run.stdout.ends_with(" ;D1 20 ;D2 400\n"), "{run:?}");
}

#[test]
fn a_generated_suite_verifies_in_both_formats() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    let recipe =
        ["suite", "generate", "chess960", "--seed", "3", "--positions", "12", "--depth", "2"];
    assert_eq!(halfmove(&[&recipe[..], &["--dir", dir]].concat()).code, 0);
    let [epd, games_core] = ["epd", "txt"].map(|extension| format!("{dir}/chess960.{extension}"));
    assert_eq!(halfmove(&recipe).stdout, fs::read_to_string(&epd).unwrap());
    let run = halfmove(&["verify", &epd, &games_core, "--json"]);
    assert_eq!((run.code, &run.json()["counts"]), (0, &48.into()));

    halfmove(&["suite", "generate", "quick", "--seed", "3"]).assert_refused("fixed list");
}
