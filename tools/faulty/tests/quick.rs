//! The built-in suite `quick` against the planted faults, with no process in between.

use halfmove_faulty::{Defect, Generator, Hook, Set};
use halfmove_suite::Builtin;

/// Every count of `quick`, the smallest first, as `verify --engine` asks them.
fn counts() -> Vec<(u128, u32, String)> {
    let mut counts = Vec::new();
    for test in Builtin::Quick.tests() {
        counts.extend(test.counts.iter().map(|it| (it.nodes, it.depth, test.fen().to_owned())));
    }
    counts.sort_by_key(|count| count.0);
    counts
}

fn is_caught(mut generator: Generator, counts: &[(u128, u32, String)]) -> bool {
    counts.iter().any(|(nodes, depth, fen)| {
        let is_refused = generator.load(fen, &[]).is_err();
        let total: u64 = generator.divide(*depth).iter().map(|(_, count)| count).sum();
        is_refused || u128::from(total) != *nodes
    })
}

#[test]
fn quick_passes_the_correct_generator_within_its_budget() {
    let counts = counts();
    assert!(counts.iter().map(|count| count.0).sum::<u128>() <= 2_000_000);
    assert!(!is_caught(Generator::new([]), &counts));
}

#[test]
fn quick_catches_every_planted_fault() {
    // These would take the test down with them; `diagnosis.rs` meets them in a process.
    let breaks_down = |fault: &Defect| matches!(fault.hooks, [Hook::Break(..)]);
    let planted = Defect::all().filter(|(set, fault)| *set == Set::Planted && !breaks_down(fault));
    let planted: Vec<&Defect> = planted.map(|(_, fault)| fault).collect();
    assert!(planted.len() >= 60);

    let counts = counts();
    let escapes = planted.into_iter().filter(|&fault| !is_caught(Generator::new([fault]), &counts));
    assert_eq!(escapes.map(|fault| fault.name).collect::<Vec<_>>(), [""; 0]);
}
