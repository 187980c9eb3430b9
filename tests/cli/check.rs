//! `halfmove check`.

use crate::mock;
use crate::support::{Run, halfmove};

fn check(words: &str, flags: &str) -> Run {
    let engine = mock::command(words);
    halfmove(&[&["check", "--engine", &engine], &Vec::from_iter(flags.split(' '))[..]].concat())
}

#[test]
fn a_breach_fails_with_its_lines_and_whom_it_upsets() {
    let run = check("a illegal-pv", "--only legal-pv,ponder-move --timeout 60 --json");
    let (result, finding) = (run.json(), &run.json()["findings"][0]);
    assert_eq!((run.code, &result["checks"], &result["failed"]), (1, &2.into(), &1.into()));
    for (field, text) in [
        ("name", "legal-pv"),
        ("explanation", "is illegal"),
        ("transcript", "< info depth 1"),
        ("upsets", "fastchess"),
    ] {
        assert!(finding[field].as_str().unwrap().contains(text), "{finding}");
    }
}

#[test]
fn advice_fails_nothing() {
    let run = check("a no-score", "--only score,score-side --timeout 60");
    assert!(run.code == 0 && run.stdout.starts_with("advice: score\n"), "{run:?}");
    assert!(run.stdout.contains("Skipped score-side: the engine reports no score"), "{run:?}");
}

#[test]
fn an_engine_that_cannot_search_has_one_finding() {
    let run = check("a crash", "--timeout 60");
    assert_eq!((run.code, run.stdout.matches("breach:").count()), (1, 1), "{run:?}");
    assert!(run.stdout.contains("! out of cheese"), "{run:?}");
}

#[test]
fn what_cannot_be_checked_is_refused() {
    halfmove(&["check", "--engine", "/no/engine"]).assert_refused("cannot start");
    check("a", "--option Hash=999 --timeout 60").assert_refused("from 1 to 64");
    check("a no-ponder", "--only ponder --timeout 60").assert_refused("nothing was checked");
}
