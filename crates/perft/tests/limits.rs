//! Very deep and very large counts, and stopping.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use halfmove_chess::Position;
use halfmove_perft::{MAX_DEPTH, Options, Perft, PerftError};

fn perft() -> Perft {
    let mut options = Options::default();
    options.hash_mb = Some(32);
    Perft::new(options).unwrap()
}

#[test]
fn forced_lines_are_counted_up_to_the_depth_limit() {
    let forced = "2b5/kpPp4/1p1P4/1P6/6p1/4p1P1/4PpPK/5B2 w - - 0 1".parse().unwrap();
    assert_eq!(perft().count(&forced, MAX_DEPTH).unwrap(), 1);
    assert_eq!(perft().stats(&forced, MAX_DEPTH).unwrap().nodes, 1);
    assert_eq!(halfmove_perft::count(&forced, MAX_DEPTH).unwrap(), 1);
    assert!(matches!(perft().count(&forced, MAX_DEPTH + 1), Err(PerftError::TooDeep(_))));
    assert!(matches!(perft().divide(&forced, MAX_DEPTH + 1), Err(PerftError::TooDeep(_))));
}

/// The count by walking over distinct positions, which two kings have few of.
fn count_by_layers(start: Position, depth: u32) -> Option<u128> {
    let mut layer = std::collections::HashMap::from([(start.key(), (start, 1u128))]);
    for _ in 0..depth {
        for (position, paths) in std::mem::take(&mut layer).into_values() {
            for child in position.legal_moves().into_iter().map(|mv| position.play_unchecked(mv)) {
                let sum = &mut layer.entry(child.key()).or_insert((child, 0)).1;
                *sum = sum.checked_add(paths)?;
            }
        }
    }
    layer.values().try_fold(0u128, |sum, (_, paths)| sum.checked_add(*paths))
}

#[test]
fn counts_pass_64_bits_and_never_wrap() {
    let kings: Position = "8/8/2k5/8/8/5K2/8/8 w - - 0 1".parse().unwrap();
    let expected = count_by_layers(kings, 44).unwrap();
    assert!(expected > 1 << 120);
    assert_eq!(perft().count(&kings, 44).unwrap(), expected);
    assert_eq!(count_by_layers(kings, 48), None);
    assert!(matches!(perft().count(&kings, 48), Err(PerftError::Overflow)));
    assert!(matches!(perft().divide(&kings, 48), Err(PerftError::Overflow)));
}

#[test]
fn a_count_ends_when_it_is_stopped() {
    let options = Options::default();
    let stop = Arc::clone(&options.stop);
    std::thread::spawn(move || stop.store(true, Relaxed));
    let perft = Perft::new(options).unwrap();
    assert!(matches!(perft.count(&Position::start(), 20), Err(PerftError::Stopped)));
    assert!(matches!(perft.stats(&Position::start(), 20), Err(PerftError::Stopped)));
}

#[test]
fn breaking_abandons_the_other_counts() {
    let requests = [(Position::start(), 1), (Position::start(), 20)];
    assert!(matches!(
        perft().count_each(&requests, |_, _| ControlFlow::Break(())),
        Err(PerftError::Stopped)
    ));
}

#[test]
fn progress_rises_to_one() {
    let shares = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&shares);
    let perft = perft().with_progress(move |share| seen.lock().unwrap().push(share));
    perft.count(&Position::start(), 6).unwrap();
    let shares = shares.lock().unwrap();
    assert!(shares.len() > 10 && shares.is_sorted() && shares.last() == Some(&1.0));
}

#[test]
fn threads_out_of_range_are_refused() {
    for threads in [0, halfmove_perft::MAX_THREADS + 1] {
        let mut options = Options::default();
        options.threads = threads;
        assert!(matches!(Perft::new(options), Err(PerftError::Threads(_))));
    }
}
