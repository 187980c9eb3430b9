use std::fs;

use halfmove_chess::Position;
use halfmove_perft::job::{Job, JobError};
use tempfile::TempDir;

use crate::{START_AT_5, finish, finished_folder, open};

fn pending(job: &Job) -> Vec<usize> {
    job.pending().map(|unit| unit.index).collect()
}

#[test]
fn no_unit_counts_twice() {
    let folder = TempDir::new().unwrap();
    let mut job = open(&folder);
    let count = halfmove_perft::count(&job.unit(3).unwrap().position, 3).unwrap();
    job.record([(3, count), (3, count)]).unwrap();
    job.record([(3, count)]).unwrap();
    assert_eq!((job.progress().done, finish(&mut job)), (1, START_AT_5));
    drop(job);

    let file = folder.path().join("counts.txt");
    let text = fs::read_to_string(&file).unwrap();
    assert_eq!(text.lines().count(), 400);
    fs::write(&file, text.repeat(2)).unwrap();
    assert_eq!(open(&folder).total().unwrap(), START_AT_5);
}

#[test]
fn counts_that_differ_cancel_each_other() {
    let folder = TempDir::new().unwrap();
    let mut job = open(&folder);
    job.record([(0, 5)]).unwrap();
    let error = job.record([(0, 6), (1, 9)]).unwrap_err();
    assert_eq!(error.to_string(), "unit 0 was recorded as 5, but recounted as 6");
    assert_eq!((job.progress().done, &pending(&job)[..2]), (1, &[0, 2][..]));
    drop(job);
    assert_eq!(pending(&open(&folder))[..2], [0, 2]);
}

#[test]
fn an_unknown_unit_is_refused() {
    let folder = TempDir::new().unwrap();
    let outcome = open(&folder).record([(400, 1)]);
    assert!(matches!(outcome, Err(JobError::NoSuchUnit { index: 400, units: 400, .. })));
}

#[test]
fn a_record_torn_at_any_byte_is_recounted() {
    let folder = finished_folder();
    let file = folder.path().join("counts.txt");
    let text = fs::read_to_string(&file).unwrap();
    let last = text.lines().last().unwrap().len();
    for lost in 2..=last {
        fs::write(&file, &text[..text.len() - lost]).unwrap();
        let mut job = open(&folder);
        assert_eq!((job.damaged_records(), job.progress().done), (1, 399));
        assert_eq!(finish(&mut job), START_AT_5);
        drop(job);
        assert_eq!(open(&folder).total().unwrap(), START_AT_5);
    }
}

#[test]
fn a_changed_byte_costs_only_the_records_it_touches() {
    let folder = finished_folder();
    let file = folder.path().join("counts.txt");
    let sound = fs::read(&file).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let (mut bytes, place) = (sound.clone(), rng.usize(..sound.len() - 1));
        bytes[place] ^= 1 << rng.u8(..8);
        fs::write(&file, bytes).unwrap();
        let mut job = open(&folder);
        assert!(job.damaged_records() > 0 && (398..400).contains(&job.progress().done));
        assert_eq!(finish(&mut job), START_AT_5);
    }
}

#[test]
fn records_of_another_job_are_not_believed() {
    let (other, folder) = (TempDir::new().unwrap(), finished_folder());
    finish(&mut Job::open(&other, &Position::start(), 4).unwrap());
    fs::copy(other.path().join("counts.txt"), folder.path().join("counts.txt")).unwrap();
    let job = open(&folder);
    assert_eq!((job.damaged_records(), job.progress().done), (20, 0));
}

#[test]
fn a_folder_survives_windows_line_ends() {
    let folder = finished_folder();
    for file in ["job.txt", "counts.txt"].map(|name| folder.path().join(name)) {
        fs::write(&file, fs::read_to_string(&file).unwrap().replace('\n', "\r\n")).unwrap();
    }
    assert_eq!(open(&folder).total().unwrap(), START_AT_5);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_nothing_is_taken_as_recorded() {
    let folder = TempDir::new().unwrap();
    drop(open(&folder));
    let file = folder.path().join("counts.txt");
    fs::remove_file(&file).unwrap();
    std::os::unix::fs::symlink("/dev/full", &file).unwrap();
    let mut job = open(&folder);
    let message = job.run(crate::options(), |_| {}).unwrap_err().to_string();
    assert!(message.contains("counts.txt: No space left"), "{message}");
    assert_eq!(job.progress().done, 0);
}
