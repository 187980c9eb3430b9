//! `halfmove perft --job`, and what can happen to it.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use halfmove_chess::Position;
use halfmove_perft::job::Job;
use serde_json::json;
use tempfile::TempDir;

use crate::support::{BINARY, Run, halfmove};

fn arguments<'a>(depth: &'a str, folder: &'a TempDir, more: &[&'a str]) -> Vec<&'a str> {
    [&["perft", depth, "--job", folder.path().to_str().unwrap()], more].concat()
}

fn job(depth: &str, folder: &TempDir, more: &[&str]) -> Run {
    halfmove(&arguments(depth, folder, more))
}

fn records(folder: &TempDir) -> usize {
    fs::read_to_string(folder.path().join("counts.txt")).map_or(0, |text| text.lines().count())
}

#[test]
fn a_job_takes_statistics_at_the_start_or_later() {
    let flags = ["--fen", "kiwipete", "--stats", "--divide"];
    let plain = halfmove(&[&["perft", "4"], &flags[..]].concat()).stdout;
    assert!(plain.contains("Checkmates: 43\n"), "{plain}");
    let (fresh, counted) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    job("4", &counted, &flags[..2]);
    for folder in [&fresh, &counted, &fresh] {
        assert_eq!(job("4", folder, &flags).stdout, plain);
    }
}

/// Starts a slow job, and returns when it has recorded something new or has ended.
fn start(depth: &str, folder: &TempDir) -> Child {
    let before = records(folder);
    let mut child = Command::new(BINARY)
        .args(arguments(depth, folder, &["--threads", "1", "--hash", "0"]))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    while records(folder) == before && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

#[test]
fn a_job_prints_what_a_plain_count_does() {
    for depth in ["0", "1", "4"] {
        let (folder, flags) = (TempDir::new().unwrap(), ["--fen", "kiwipete", "--divide"]);
        let plain = halfmove(&[&["perft", depth], &flags[..]].concat()).stdout;
        for _ in 0..2 {
            let run = job(depth, &folder, &flags);
            assert_eq!((run.code, &run.stdout), (0, &plain));
        }
    }
}

#[test]
fn a_job_killed_again_and_again_ends_with_the_right_count() {
    let (folder, mut rng) = (TempDir::new().unwrap(), fastrand::Rng::with_seed(9));
    for _ in 0..5 {
        let mut child = start("7", &folder);
        std::thread::sleep(Duration::from_millis(rng.u64(..100)));
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    let document = job("7", &folder, &["--json"]).json();
    assert_eq!(document["nodes"], "3195901860");
    assert!(document["job"]["resumed"].as_u64().unwrap() >= 5, "{document}");
}

#[test]
fn a_torn_record_is_reported_and_recounted() {
    let folder = TempDir::new().unwrap();
    job("5", &folder, &[]);
    let file = folder.path().join("counts.txt");
    let text = fs::read_to_string(&file).unwrap();
    fs::write(&file, &text[..text.len() - 11]).unwrap();
    let run = job("5", &folder, &["--json"]);
    assert!(run.stderr.contains("damaged records: 1;"), "{run:?}");
    assert_eq!(run.json()["job"], json!({"units": 400, "resumed": 399}));
    assert_eq!(run.json()["nodes"], "4865609");
}

#[test]
fn a_running_job_keeps_others_out_until_it_is_killed() {
    let folder = TempDir::new().unwrap();
    let mut first = start("9", &folder);
    let second = job("9", &folder, &[]);
    first.kill().and_then(|()| first.wait()).unwrap();
    second.assert_refused("in use by a running process");
    assert!(Job::resume(&folder).unwrap().progress().done > 0);
}

#[cfg(unix)]
#[test]
fn ctrl_c_says_what_is_kept_and_prints_no_count() {
    let folder = TempDir::new().unwrap();
    let child = start("9", &folder);
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(130), 0));
    let kept = format!("{} of 5,362 units are kept", records(&folder));
    assert!(String::from_utf8(output.stderr).unwrap().contains(&kept));
}

/// A limit on file size stops a write part way, as a full disk does.
#[cfg(unix)]
#[test]
fn running_out_of_space_loses_nothing() {
    let folder = TempDir::new().unwrap();
    for (blocks, file) in [(0, "job.txt"), (1, "counts.txt"), (3, "counts.txt")] {
        let mut limited = assert_cmd::Command::new("sh");
        let script = format!("trap '' XFSZ; ulimit -f {blocks} && exec \"$@\"");
        limited.args(["-c", &script, "sh", BINARY]).args(arguments("5", &folder, &[]));
        let run = crate::support::run(&mut limited);
        run.assert_refused(&format!("cannot write {}", folder.path().join(file).display()));
        assert_eq!(run.stdout, "");
    }
    let written = records(&folder) as u64;
    let document = job("5", &folder, &["--json"]).json();
    assert_eq!(document["nodes"], "4865609");
    assert!(written > 50 && document["job"]["resumed"].as_u64().unwrap() >= written - 2);
}

#[test]
fn an_audit_finds_a_wrong_unit_and_withholds_the_total() {
    let spoiled = || {
        let folder = TempDir::new().unwrap();
        Job::open(&folder, &Position::start(), 5).unwrap().record([(0, 1)]).unwrap();
        folder
    };
    let run = job("5", &spoiled(), &["--audit", "1", "--divide"]);
    assert!(run.code == 1 && run.stdout.starts_with("unit 0 was recorded as 1, but"), "{run:?}");
    assert!(!run.stdout.contains("Nodes"), "{run:?}");

    let folder = spoiled();
    let run = job("5", &folder, &["--audit", "100%", "--json"]);
    assert_eq!((run.code, &run.json()["nodes"]), (1, &json!(null)));
    assert_eq!(run.json()["audit"]["differences"][0]["recorded"], "1");

    let run = job("5", &folder, &["--audit", "10%", "--seed", "3"]);
    let expected = "Audit with seed 3: 40 recounted, 0 different\nNodes searched: 4865609\n";
    assert_eq!((run.code, run.stdout.as_str()), (0, expected));
}

#[test]
fn misuse_is_refused_with_its_cause() {
    let folder = TempDir::new().unwrap();
    job("4", &folder, &[]);
    job("5", &folder, &[]).assert_refused("belongs to another count, depth 4");
    job("4", &folder, &["--moves", "e4"]).assert_refused("belongs to another count");
    for share in ["0", "5", "101%", "nan", "some"] {
        job("4", &folder, &["--audit", share]).assert_refused("0.05 or 5%");
    }
    halfmove(&["perft", "4", "--audit", "1"]).assert_refused("--job");
    let header = folder.path().join("job.txt");
    halfmove(&["perft", "4", "--job", header.to_str().unwrap()]).assert_refused("job folder");
    fs::write(header, "halfmove perft job 2\n").unwrap();
    job("4", &folder, &[]).assert_refused("job format 2");
}
