use std::fs;

use halfmove_chess::Position;
use halfmove_perft::job::{Job, JobError};
use halfmove_perft::{Perft, Stats};
use tempfile::TempDir;

use super::{START_AT_5, finish, finished_folder, open, options};

fn expected(position: &Position, depth: u32) -> Stats {
    Perft::new(options()).unwrap().stats(position, depth).unwrap()
}

fn with_stats(folder: &TempDir) -> Job {
    let mut job = open(folder);
    job.keep_stats().unwrap();
    job
}

#[test]
fn a_job_gives_the_same_statistics_at_every_depth() {
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
    for fen in [kiwipete, "7k/5Q2/6K1/8/8/8/8/8 b - -"] {
        for depth in 0..=4 {
            let (position, folder) = (fen.parse().unwrap(), TempDir::new().unwrap());
            let mut job = Job::open(&folder, &position, depth).unwrap();
            job.keep_stats().unwrap();
            assert_eq!(finish(&mut job), expected(&position, depth).nodes);
            assert_eq!(job.stats().unwrap(), expected(&position, depth));
        }
    }
}

#[test]
fn a_plain_job_gains_statistics_and_resumes_them() {
    let folder = finished_folder();
    let mut job = with_stats(&folder);
    assert_eq!(job.progress().done, 0);
    assert!(matches!(job.stats(), Err(JobError::Unfinished(_))));
    finish(&mut job);
    drop(job);

    let file = folder.path().join("stats-1.txt");
    let text = fs::read_to_string(&file).unwrap();
    fs::write(&file, &text[..text.match_indices('\n').nth(99).unwrap().0 + 9]).unwrap();
    let mut job = with_stats(&folder);
    assert_eq!((job.progress().done, job.damaged_records()), (100, 1));
    assert_eq!(finish(&mut job), START_AT_5);
    assert_eq!(job.stats().unwrap(), expected(&Position::start(), 5));
}

#[test]
fn statistics_fall_with_their_units_count() {
    let folder = TempDir::new().unwrap();
    let mut job = with_stats(&folder);
    finish(&mut job);
    assert!(matches!(job.record([(7, 1)]), Err(JobError::Disagreement(_))));
    assert!(matches!(job.stats(), Err(JobError::Unfinished(_))));
    finish(&mut job);
    assert_eq!(job.stats().unwrap(), expected(&Position::start(), 5));
}
