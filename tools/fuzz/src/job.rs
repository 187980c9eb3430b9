//! A job's folder. An input is `job.txt`, a line of `=`, and `counts.txt`.
//!
//! A header that ends after its depth is completed, and a record with no check is given one.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use halfmove_perft::job::Job;

use crate::Target;
use crate::support::accepted;

pub const TARGET: Target = Target {
    name: "job",
    check,
    seeds: &[
        b"halfmove perft job 1\nfen k7/8/K7/8/8/8/8/8 w - - 0 1\ndepth 2\n=\n0 1\n1 3\n2 3\n1 3\n",
        b"halfmove perft job 1\nfen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ndepth 3\n=\n0 5\n0 6\r\n7 1 0a",
        b"halfmove perft job 1\nfen k7/8/K7/8/8/8/8/8 w - - 0 1\ndepth 2\nplies 1\nunits 3\n\
          check 4ff3bb5e\n=\n",
    ],
};

/// Larger splits take seconds, and reach no other code.
const MOST_PLIES: u32 = 3;
const MOST_DEPTH: u32 = 4;

fn check(input: &[u8]) -> Option<()> {
    let text = String::from_utf8_lossy(input);
    let (header, records) = text.split_once("=\n")?;
    let folder = tempfile::tempdir().unwrap();
    let check = write_header(folder.path(), header)?;
    let (journal, expected) = journal(records, check);
    fs::write(folder.path().join("counts.txt"), journal).unwrap();

    let mut job = accepted(Job::resume(&folder))?;
    let (done, units) = (job.progress().done, job.progress().units);
    let pending: Vec<usize> = job.pending().map(|unit| unit.index).collect();
    assert_eq!(done + pending.len(), units);
    let is_recorded = |index| expected.get(index).is_some_and(Option::is_some);
    assert!(!pending.iter().any(is_recorded) || records.lines().any(|line| record(line).is_none()));

    job.record(pending.into_iter().map(|index| (index, 1))).unwrap();
    let total = accepted(job.total());
    drop(job);
    let job = Job::resume(&folder).unwrap();
    assert_eq!((job.progress().done, accepted(job.total())), (units, total));
    if let Some(by_move) = accepted(job.divide()).filter(|by_move| !by_move.is_empty()) {
        assert_eq!(by_move.iter().try_fold(0, |sum, (_, count)| count.checked_add(sum)), total);
    }
    Some(())
}

/// Returns the header's check.
fn write_header(folder: &Path, header: &str) -> Option<u32> {
    let path = folder.join("job.txt");
    let number = |name| field(header, name)?.parse::<u32>().ok();
    if header.lines().count() == 3 {
        let depth = number("depth").filter(|&depth| depth <= MOST_DEPTH)?;
        Job::open(folder, &field(header, "fen")?.parse().ok()?, depth).unwrap();
    } else if number("plies").is_none_or(|plies| plies <= MOST_PLIES) {
        fs::write(&path, header).unwrap();
    }
    let header = fs::read_to_string(path).ok()?;
    Some(field(&header, "check").and_then(|it| u32::from_str_radix(it, 16).ok()).unwrap_or(0))
}

fn field<'a>(header: &'a str, name: &str) -> Option<&'a str> {
    header.lines().find_map(|line| line.strip_prefix(name)).map(str::trim)
}

fn record(line: &str) -> Option<(usize, u128)> {
    let (index, count) = line.trim().split_once(' ')?;
    Some((index.parse().ok()?, count.parse().ok()?))
}

/// The file, and what its completed records leave standing for each unit.
fn journal(records: &str, job: u32) -> (String, BTreeMap<usize, Option<u128>>) {
    let (mut text, mut expected) = (String::new(), BTreeMap::new());
    for line in records.split_inclusive('\n') {
        let Some((index, count)) = record(line) else {
            text += line;
            continue;
        };
        let check = crc32fast::hash(format!("{job:08x} {index} {count}").as_bytes());
        text += &format!("{index} {count} {check:08x}\n");
        let standing: &mut Option<u128> = expected.entry(index).or_default();
        *standing = standing.is_none_or(|earlier| earlier == count).then_some(count);
    }
    (text, expected)
}
