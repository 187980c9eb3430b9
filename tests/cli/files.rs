//! What holds for every command that reads a text file: archives, encodings, and the wrong kind.

use std::io::Read;
use std::path::Path;

use flate2::{Compression, read::GzEncoder};

use crate::support::{BINARY, Run, run};

const MATCH: &str =
    "match --engine halfmove --engine halfmove --games 2 --depth 1 --max-moves 1 --json --book -";
const REVIEW: &str = "review - --depth 1 --threads 1 --summary";
const SOLVE: &str = "solve - --depth 3 --threads 1 --json";
const VERIFY: &str = "verify - --threads 1 --json";

const GAME: &str = "[White \"@\"]\n\n1. e4 e5 *\n";
const PROBLEM: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"@\";\n";
const COUNT: &str = "k7/8/K7/8/8/8/8/8 w - - ;D1 4 ;id \"@\"\n";

/// A command, a file for it, and what its output holds. `@` stands for a name.
const READERS: [(&str, &str, &str); 8] = [
    ("pgn - --to pgn", GAME, "@"),
    (REVIEW, GAME, "@"),
    (SOLVE, PROBLEM, "@"),
    (VERIFY, COUNT, "@"),
    ("suite convert - --to json", COUNT, "@"),
    (MATCH, GAME, "\"games\""),
    (MATCH, PROBLEM, "\"games\""),
    ("play --two-players --no-record", "e4\n@\n", "@"),
];

fn read(command: &str, file: impl Into<Vec<u8>>) -> Run {
    let data = tempfile::tempdir().unwrap();
    let mut program = assert_cmd::Command::new(BINARY);
    program.env("PATH", Path::new(BINARY).parent().unwrap());
    run(program.args(command.split(' ')).env("HALFMOVE_DATA", data.path()).write_stdin(file))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

#[test]
fn every_reader_unpacks_and_names_a_cut() {
    for (command, file, shown) in READERS {
        let packed = gzip(file.replace('@', "Réti").as_bytes());
        let run = read(command, &packed[..]);
        assert!(run.stdout.contains(&shown.replace('@', "Réti")), "{command}: {run:?}");
        read(command, &packed[..packed.len() - 9]).assert_refused("the gzip file is cut short");
    }
}

#[test]
fn every_reader_takes_an_encoding_or_asks_for_it_once() {
    for (command, file, shown) in READERS {
        let (before, after) = file.split_once('@').unwrap();
        let saved = [before.as_bytes(), b"\xca\xe0\xf0\xef\xee\xe2", after.as_bytes()].concat();
        let run = read(&format!("{command} --encoding cp1251"), gzip(&saved));
        assert!(run.stdout.contains(&shown.replace('@', "Карпов")), "{command}: {run:?}");
        assert!(!run.stderr.contains("--encoding"), "{command}: {run:?}");
        let run = read(command, saved.repeat(2));
        assert_eq!(run.stderr.matches("--encoding windows-1251").count(), 1, "{command}: {run:?}");
    }
    read("pgn - --encoding russian", GAME).assert_refused("no known encoding");
}

#[test]
fn limits_apply_to_what_is_unpacked() {
    let endless = gzip(&vec![b'x'; 1 << 20]).repeat(65);
    for (command, limit) in [(VERIFY, "64 MiB"), ("pgn -", "32 MiB"), (SOLVE, "over the limit")] {
        read(command, &endless[..]).assert_refused(limit);
    }
}

#[test]
fn the_wrong_kind_of_file_gets_one_message() {
    for (command, file, advice) in [
        (VERIFY, PROBLEM, "halfmove solve"),
        (VERIFY, GAME, "halfmove pgn"),
        (SOLVE, COUNT, "halfmove verify"),
        (SOLVE, GAME, "halfmove pgn"),
        ("pgn -", PROBLEM, "halfmove solve"),
        (REVIEW, COUNT, "halfmove verify"),
    ] {
        let run = read(command, file.repeat(300));
        run.assert_refused(advice);
        assert_eq!(run.stderr.lines().count(), 1, "{run:?}");
    }
}
