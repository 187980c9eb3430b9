//! `halfmove debug` and `verify --engine`. The planted faults are tested in `tools/faulty`.

use crate::support::{BINARY, halfmove, halfmove_with_input};

const CASTLING: &str = "4k3/p7/8/8/8/8/P7/4K2R w K - 0 1";

#[test]
fn halfmove_finds_no_fault_in_itself() {
    let run =
        halfmove(&["debug", "--engine", BINARY, "--fen", "kiwipete", "--depth", "2", "--json"]);
    assert_eq!((run.code, &run.json()["faults"]), (0, &serde_json::json!([])), "{run:?}");
    assert!(run.stderr.contains("1 position to depth 2"), "{run:?}");
}

#[test]
fn verify_asks_the_engine() {
    let suite = "4k3/8/8/8/8/8/8/4K2R w K - ;D1 15 ;D2 67\n4k3/8/8/8/8/8/8/RK6 w A - ;D1 12\n";
    let run = halfmove_with_input(&["verify", "-", "--engine", BINARY, "--json"], suite);
    let report = run.json();
    assert_eq!((run.code, &report["counts"], &report["failed"]), (1, &3.into(), &1.into()));
    assert_eq!(report["failures"][0]["got"], "66");
    assert!(run.stderr.contains("halfmove debug --engine"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn the_counts_settle_a_castling_field_for_an_engine_without_chess960() {
    let engine = format!(r#"sh -c '"$0" | grep --line-buffered -v UCI_Chess960' '{BINARY}'"#);
    let suite = "4k3/8/8/8/8/8/8/1R2K3 w Q - 0 1 ;D1 15 ;D2 68\n";
    let run = halfmove_with_input(&["verify", "-", "--engine", &engine, "--json"], suite);
    assert_eq!((run.code, &run.json()["counts"]), (0, &2.into()), "{run:?}");
    assert_eq!(run.json()["skipped"], 0);
}

#[test]
fn verify_keeps_unreachable_positions_apart() {
    let suite = "k7/8/8/8/8/3n1n2/4P3/4K3 w - - ;D1 9\n4k3/8/8/8/8/8/8/4K2R w K - ;D1 15\n";
    let run = halfmove_with_input(&["verify", "-", "--engine", BINARY, "--json"], suite);
    let report = run.json();
    assert_eq!((run.code, &report["unreachable"][0]["got"]), (0, &"2".into()), "{run:?}");
}

#[test]
fn the_log_keeps_the_conversation_and_spares_other_files() {
    let folder = tempfile::tempdir().unwrap();
    let [log, notes] = ["talk.log", "notes.txt"].map(|name| folder.path().join(name));
    let debug = |log: &std::path::Path| {
        let place = ["--fen", CASTLING, "--depth", "1", "--json", "--init", "debug on"];
        halfmove(
            &[&["debug", "--engine", BINARY, "--log", log.to_str().unwrap()], &place[..]].concat(),
        )
    };
    for _ in 0..2 {
        assert_eq!(debug(&log).json()["method"], "perft");
    }
    let text = std::fs::read_to_string(&log).unwrap();
    for line in ["> debug on\n", "> go perft 1\n", "< e1g1: 1\n"] {
        assert!(text.contains(line), "no {line:?} in {text}");
    }

    std::fs::write(&notes, "mine").unwrap();
    debug(&notes).assert_refused("no log");
    assert_eq!(std::fs::read_to_string(&notes).unwrap(), "mine");
}

#[test]
fn unusable_engines_and_flags_are_refused() {
    halfmove(&["debug", "--engine", "./no-such-engine"]).assert_refused("cannot start");
    halfmove(&["debug", "--engine", BINARY, "--perft-command", "perft"]).assert_refused("{depth}");
    halfmove(&["debug", "--engine", BINARY, "--time", "nan"]).assert_refused("seconds");
    halfmove(&["debug", "--engine", BINARY, "--ignore", "castles"]).assert_refused("castling");
    halfmove(&["verify", "--perftree"]).assert_refused("--engine");
    let run = halfmove(&["debug", "--engine", BINARY, "--fen", CASTLING, "--time", "0"]);
    run.assert_refused("nothing was checked");
}

#[cfg(unix)]
#[test]
fn a_script_that_never_castles_is_explained() {
    let script =
        format!(r#"sh -c '"$0" perft --perftree "$@" | grep -v e1g1 | grep " "' '{BINARY}'"#);
    let run = halfmove(&["debug", "--engine", &script, "--fen", CASTLING, "--depth", "1"]);
    assert_eq!(run.code, 1, "{run:?}");
    for line in [
        "Fault: castling",
        "1  . . . . K . * R",
        "Missing   e1g1",
        "the king may castle with the rook on h1",
        " 1 '4k3/8/8/8/8/8/8/4K2R w K - 0 1'",
    ] {
        assert!(run.stdout.contains(line), "no {line:?} in {}", run.stdout);
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_dies_on_moves_is_at_fault() {
    let relay =
        r#"while read -r line; do case $line in *" moves "*) exit;; esac; echo "$line"; done"#;
    let engine = format!(r#"sh -c '{relay} | "$0"' '{BINARY}'"#);
    let run =
        halfmove(&["debug", "--engine", &engine, "--fen", CASTLING, "--depth", "2", "--json"]);
    assert_eq!((run.code, &run.json()["faults"][0]["rule"]), (1, &"protocol".into()), "{run:?}");
}
