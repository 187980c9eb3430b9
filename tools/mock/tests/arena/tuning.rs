//! SPSA on an engine whose best values are known.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use halfmove_arena::tune::Tuning;
use halfmove_arena::{Job, MatchError};
use halfmove_mock::OPTIMUM;

use crate::{player, script};

fn tune(folder: &Path, games: u32) -> Vec<f64> {
    let mut plan = Tuning::new(player("tuned", ""), games);
    plan.conditions.openings = script(0..games / 2);
    let started = plan.start(Job::open(folder).unwrap(), &Arc::default()).unwrap();
    let course = started.play(|_, _| Ok::<(), MatchError>(())).unwrap();
    assert_eq!((course.games(), course.forfeits()), (games, 0));
    course.values().map(|(_, _, value)| value).collect()
}

/// Gives the job another seed than its own, and no games.
fn reseed(folder: &Path, seed: u64, games: u32) {
    let mut plan = Tuning::new(player("tuned", ""), games);
    plan.conditions.openings = script(0..games / 2);
    let job = Job::open(folder).unwrap();
    let own = format!("seed: {}", job.seed());
    drop(plan.start(job, &Arc::default()).unwrap());
    let header = fs::read_to_string(folder.join("job.txt")).unwrap();
    fs::write(folder.join("job.txt"), header.replace(&own, &format!("seed: {seed}"))).unwrap();
}

#[test]
fn the_optimum_is_found() {
    let folder = tempfile::tempdir().unwrap();
    reseed(folder.path(), 1, 2000);
    let values = tune(folder.path(), 2000);
    assert!(
        values.iter().zip(OPTIMUM).all(|(it, best)| (it - best as f64).abs() <= 5.0),
        "{values:?}"
    );
}

#[test]
fn a_broken_run_takes_the_same_course() {
    let folder = tempfile::tempdir().unwrap();
    let text = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let whole = (tune(folder.path(), 100), text("values.csv"));
    let within_a_pair: String = text("games.txt").split_inclusive('\n').take(41).collect();
    fs::write(folder.path().join("games.txt"), within_a_pair).unwrap();
    assert_eq!((tune(folder.path(), 100), text("values.csv")), whole);
}
