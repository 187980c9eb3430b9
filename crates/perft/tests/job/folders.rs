use std::fs;

use halfmove_chess::Position;
use halfmove_perft::job::{Job, JobError};
use tempfile::TempDir;

use crate::{START_AT_5, finish, finished_folder, open};

#[test]
fn a_folder_serves_one_position_and_depth() {
    let (folder, start) = (finished_folder(), Position::start());
    for (position, depth) in [(start, 6), (start.swap_colors(), 5)] {
        let outcome = Job::open(&folder, &position, depth);
        assert!(matches!(outcome, Err(JobError::OtherCount { depth: 5, .. })), "{outcome:?}");
    }
    let later = start.to_string().replace("0 1", "4 3").parse().unwrap();
    assert_eq!(Job::open(&folder, &later, 5).unwrap().total().unwrap(), START_AT_5);
}

#[test]
fn a_folder_is_locked_while_its_job_is_open() {
    let folder = TempDir::new().unwrap();
    let job = open(&folder);
    assert!(matches!(Job::resume(&folder), Err(JobError::InUse(_))));
    drop(job);
    assert_eq!(Job::resume(&folder).unwrap().depth(), 5);
}

#[test]
fn a_folder_with_other_uses_is_left_alone() {
    let folder = TempDir::new().unwrap();
    assert!(matches!(Job::resume(&folder), Err(JobError::Missing(_))));
    fs::write(folder.path().join("notes"), "").unwrap();
    assert!(matches!(Job::open(&folder, &Position::start(), 5), Err(JobError::NotEmpty { .. })));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_job_killed_as_it_began_starts_afresh() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("lock"), "").unwrap();
    fs::write(folder.path().join("job.new"), "halfmove per").unwrap();
    fs::write(folder.path().join("job.newAb3xYz"), "").unwrap();
    assert_eq!(finish(&mut open(&folder)), START_AT_5);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn files_that_only_share_a_name_with_a_jobs_are_left_alone() {
    for name in ["job.new", "job.newer", "job.txt", "counts.txt"] {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(name), "my notes").unwrap();
        let message = Job::open(&folder, &Position::start(), 5).unwrap_err().to_string();
        assert!(message.contains(name), "{message}");
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "my notes");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_changed_header_is_refused() {
    let folder = finished_folder();
    let file = folder.path().join("job.txt");
    let sound = fs::read_to_string(&file).unwrap();
    for (from, to, cause) in [
        ("job 1", "job 2", "is in job format 2"),
        (sound.as_str(), "", "line 1 is \"\""),
        ("KQkq", "KQk", "do not match its check"),
        ("depth 5", "depth 6", "do not match its check"),
        ("depth 5", "depth 500", "line 3 is \"depth 500\""),
        ("plies 2", "plies 3", "do not match its check"),
        ("plies 2", "plies 6", "line 4"),
        ("units 400", "units 99999999999", "do not match its check"),
    ] {
        fs::write(&file, sound.replace(from, to)).unwrap();
        let message = Job::resume(&folder).unwrap_err().to_string();
        assert!(message.contains("job.txt") && message.contains(cause), "{message}");
    }
}

/// If this fails, folders that exist can no longer be read: the format needs a new version.
#[test]
fn format_1_is_still_read() {
    let folder = TempDir::new().unwrap();
    let header = "halfmove perft job 1\nfen r3k3/1P6/8/8/8/8/8/4K2R w Kq - 0 1\n\
                  depth 5\nplies 2\nunits 252\ncheck 72a8955d\n";
    fs::write(folder.path().join("job.txt"), header).unwrap();
    fs::write(folder.path().join("counts.txt"), "100 4206 a63ec626\n").unwrap();
    let mut job = Job::resume(&folder).unwrap();
    assert_eq!(job.progress().done, 1);
    assert_eq!(finish(&mut job), halfmove_perft::count(job.position(), 5).unwrap());
}
