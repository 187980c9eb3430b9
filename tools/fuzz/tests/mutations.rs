//! A brief, seeded run of every target, with no coverage to guide it.

use std::panic;

use fastrand::Rng;
use halfmove_fuzz::{TARGETS, Target};

const MUTANTS: usize = 300;

fn mutate(input: &mut Vec<u8>, donor: &[u8], rng: &mut Rng) {
    let at = rng.usize(..=input.len());
    let span = at..input.len().min(at + rng.usize(1..4));
    let from = rng.usize(..donor.len());
    let replacement = match rng.u8(..4) {
        0 => Vec::new(),
        1 => span.clone().map(|_| rng.u8(..)).collect(),
        2 => span.clone().map(|_| donor[rng.usize(..donor.len())]).collect(),
        _ => donor[from..donor.len().min(from + rng.usize(1..20))].to_vec(),
    };
    input.splice(span, replacement);
}

fn is_accepted(target: &Target, input: &[u8]) -> bool {
    let verdict = panic::catch_unwind(|| (target.check)(input));
    verdict
        .unwrap_or_else(|_| panic!("{} fails on {}", target.name, input.escape_ascii()))
        .is_some()
}

#[test]
fn every_seed_is_accepted() {
    for target in TARGETS {
        for seed in target.seeds {
            assert!(is_accepted(target, seed), "{} refuses {}", target.name, seed.escape_ascii());
        }
    }
}

#[test]
fn the_properties_hold_for_mutants_of_the_seeds() {
    for target in TARGETS {
        let mut rng = Rng::with_seed(1);
        let mut mutant = || {
            let [seed, donor] = [(); 2].map(|()| *rng.choice(target.seeds).unwrap());
            let mut input = seed.to_vec();
            (0..rng.u8(1..4)).for_each(|_| mutate(&mut input, donor, &mut rng));
            input
        };
        let accepted = (0..MUTANTS).filter(|_| is_accepted(target, &mutant())).count();
        assert!(accepted > 0, "no mutant got past the reader of {}", target.name);
    }
}
