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
    assert_eq!(job.progress().done, job.progress().units - 1);
    assert!(matches!(job.stats(), Err(JobError::Unfinished(_))));
    finish(&mut job);
    assert_eq!(job.stats().unwrap(), expected(&Position::start(), 5));
}

#[test]
fn an_audit_finds_a_wrong_column() {
    let folder = TempDir::new().unwrap();
    finish(&mut with_stats(&folder));
    let header = fs::read_to_string(folder.path().join("job.txt")).unwrap();
    let file = folder.path().join("stats-1.txt");
    let text = fs::read_to_string(&file).unwrap();
    let (first, rest) = text.split_once('\n').unwrap();
    let mut words: Vec<&str> = first.split(' ').take(10).collect();
    words[2] = "999999";
    let (job_check, record) = (header.split_whitespace().last().unwrap(), words.join(" "));
    let check = crc32fast::hash(format!("{job_check} {record}").as_bytes());
    fs::write(&file, format!("{record} {check:08x}\n{rest}")).unwrap();

    let mut job = with_stats(&folder);
    let found = job.audit(options(), 1.0, 1, |_| {}).unwrap().disagreements;
    assert_eq!(Vec::from_iter(found.iter().map(|it| it.recorded)), [999_999]);
    finish(&mut job);
    assert_eq!(job.stats().unwrap(), expected(&Position::start(), 5));
}

#[test]
fn version_1_of_the_statistics_is_still_read() {
    let folder = TempDir::new().unwrap();
    let header = "halfmove perft job 1\nfen r3k3/7P/8/8/1p6/8/P7/K1r5 w q - 0 1\n\
                  depth 4\nplies 1\nunits 1\ncheck 67b5da19\n";
    let counts = "0 5188 bf9732e6\n";
    let stats = "0 5188 246 24 84 0 480 0 2 0 e73b20b7\n";
    for (name, text) in [("job.txt", header), ("counts.txt", counts), ("stats-1.txt", stats)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut job = Job::resume(&folder).unwrap();
    job.keep_stats().unwrap();
    assert_eq!(job.stats().unwrap(), expected(job.position(), 4));
}
