//! The files of `match` and `tune`.

use std::fs;

use halfmove_arena::Job;
use halfmove_arena::tune::Parameter;

use crate::Target;
use crate::support::accepted;

/// An input is `job.txt`, `games.txt` without its checksums and a PGN file, with lines of `=` between.
pub const JOB: Target = Target {
    name: "match-job",
    check: job,
    seeds: &[br#"halfmove match job 1
seed: 7
games: 2
=
{"number":1,"half_points":1,"forfeit":null,"warnings":[[],["false-mate"]],"pgn":"[JobGame \"7-1\"]\n\n*\n\n"}
{"number":2,"half_points":0,"forfeit":0,"warnings":[[],[]],"pgn":"[JobGame \"7-2\"]\n\n1. e4 *\n\n"}
=
[JobGame "7-1"]

*

[JobGame "7-2"]

1. e"#],
};

pub const SPSA_INPUT: Target = Target {
    name: "spsa-input",
    check: spsa_input,
    seeds: &[b"# From OpenBench\nmargin, int, 66, 30, 150, 6, 0.002\r\n\n\"a b\",float,-1e-3,-1,1,.1,2e-3"],
};

fn job(input: &[u8]) -> Option<()> {
    let text = String::from_utf8_lossy(input);
    let (header, rest) = text.split_once("=\n")?;
    let (games, pgn) = rest.split_once("=\n")?;
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("job.txt"), header).unwrap();
    let job = accepted(Job::open(&folder))?;
    let checked = games.lines().map(|line| {
        format!("{:08x} {line}\n", crc32fast::hash(format!("{} {line}", job.seed()).as_bytes()))
    });
    fs::write(path("games.txt"), checked.collect::<String>()).unwrap();
    fs::write(path("games.pgn"), pgn).unwrap();
    let added = accepted(job.complete_pgn(path("games.pgn")))?;
    assert!(added <= games.lines().count());
    Some(())
}

fn spsa_input(input: &[u8]) -> Option<()> {
    let list = accepted(Parameter::read_list(input))?;
    assert!(!list.is_empty());
    Some(())
}
