//! Jobs: their counts, and what can happen to their folders.

mod counting;
mod folders;
mod records;
mod stats;

use halfmove_chess::Position;
use halfmove_perft::Options;
use halfmove_perft::job::Job;
use tempfile::TempDir;

const START_AT_5: u128 = 4_865_609;

fn options() -> Options {
    let mut options = Options::default();
    options.hash_mb = Some(16);
    options
}

fn open(folder: &TempDir) -> Job {
    Job::open(folder, &Position::start(), 5).unwrap()
}

fn finish(job: &mut Job) -> u128 {
    job.run(options(), |_| {}).unwrap()
}

/// The folder of a finished job for the start position at depth 5.
fn finished_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    finish(&mut open(&folder));
    folder
}
