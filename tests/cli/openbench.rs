//! What OpenBench asks of the engine, beyond `bench`.

use std::collections::HashSet;

use halfmove_chess::Position;

use crate::support::{halfmove, halfmove_with_input};

fn genfens(words: &str) -> Vec<Position> {
    let run = halfmove(&[&format!("genfens {words}"), "quit"]);
    let fens =
        run.stdout.lines().map(|line| line.strip_prefix("info string genfens ").expect(line));
    fens.inspect(|fen| assert_eq!(fen.split(' ').count(), 6))
        .map(|fen| fen.parse().unwrap())
        .collect()
}

#[test]
fn a_seed_fixes_the_openings() {
    let first = genfens("6 seed 18446744073709551615 book None ");
    assert_eq!(first, genfens("6 seed 18446744073709551615 book None"));
    let both = first.into_iter().chain(genfens("6 seed 2 book None"));
    assert_eq!(both.map(|position| position.key()).collect::<HashSet<_>>().len(), 12);
}

#[test]
fn openings_grow_from_a_book_of_either_kind() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let ending = "4k3/pp6/8/8/8/8/PP6/4K3 w - - 0 1";
    for text in [ending.to_owned(), format!("[FEN \"{ending}\"]\n\n1. a3 *")] {
        std::fs::write(&file, text).unwrap();
        let found = genfens(&format!("3 seed 1 book {} plies 1", file.path().display()));
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.occupied().count())), [6; 3]);
    }
}

#[test]
fn a_refusal_is_not_taken_for_an_opening() {
    for (words, cause) in
        [("many", "expected genfens N"), ("1 seed 1 book Cargo.toml", "Cargo.toml: ")]
    {
        let said = halfmove(&[&format!("genfens {words}"), "quit"]).stdout;
        assert!(said.starts_with("info string cannot generate") && said.contains(cause), "{said}");
    }
}

#[test]
fn the_tunables_are_listed_only_where_they_can_be_set() {
    let said = halfmove_with_input(&[], "spsa\n").stdout;
    assert_eq!(said.contains(", int, "), cfg!(feature = "tune"), "{said}");
    assert_eq!(said.contains("--features tune"), !cfg!(feature = "tune"), "{said}");
}
