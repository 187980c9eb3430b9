//! Endless input and outsize requests to the commands that play, under a 2 GB cap on memory.

#![cfg(target_os = "linux")]

use crate::support::{BINARY, Run, run};

const FEN: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";

/// Runs a shell's pipeline, in which `halfmove` is the binary.
fn capped(pipeline: &str) -> Run {
    let home = tempfile::tempdir().unwrap();
    let script = format!(
        "ulimit -v 2000000; halfmove() {{ timeout -s KILL 120 \"$0\" \"$@\"; }}; {pipeline}"
    );
    let mut shell = assert_cmd::Command::new("sh");
    run(shell.args(["-c", &script, BINARY]).env("HALFMOVE_DATA", home.path()))
}

#[test]
fn endless_input_is_refused() {
    let book = "halfmove match --engine a --engine b --shuffle 1 --book";
    for (pipeline, cause) in [
        ("halfmove </dev/zero", "a line has no end"),
        ("yes | halfmove", "10000 lines in a row hold no command"),
        ("yes '' | halfmove", "10000 lines in a row hold no command"),
        ("halfmove play </dev/zero", "over 4096 bytes"),
        ("yes | halfmove play", "1000 lines in a row made no move"),
        ("halfmove play --resume /dev/zero", "not PGN"),
        ("halfmove review /dev/zero", "not PGN"),
        ("halfmove review /dev/zero --game 9", "not PGN"),
        ("yes | halfmove review -", "not PGN"),
        ("yes '' | halfmove show --openings /dev/stdin", "over the limit of 100000 lines"),
        ("yes Nf3 Nf6 Ng1 Ng8 | head -n 50001 | halfmove review - --json", "up to 200000 plies"),
        ("halfmove solve /dev/zero", "over the limit"),
        ("yes | halfmove solve -", "after 10000 faulty lines"),
        (&format!("yes '{FEN} dm 1' | halfmove solve -"), "limit of 500000 positions"),
        (&format!("{book} /dev/zero"), "over the limit"),
        (&format!("yes | {book} -"), "line 11"),
    ] {
        capped(pipeline).assert_refused(cause);
    }
}

#[test]
fn more_than_the_memory_allows_is_refused() {
    for (pipeline, cause) in [
        ("halfmove analyse --threads 1024", "not enough memory for 1024 threads"),
        ("halfmove analyse --hash 4000", "cannot allocate 4000 MB"),
        ("halfmove match --engine a --engine b --concurrency 99", "allows a --concurrency of"),
    ] {
        capped(pipeline).assert_refused(cause);
    }
}

#[test]
fn the_engine_plays_on_after_refusing_a_setting() {
    for (settings, cause) in [
        ("Hash value 4000", "the table stays at 16 MB"),
        ("Threads value 1024", "Threads stays at 1"),
        ("Threads value 12\nsetoption name Hash value 1300", "the table stays at 16 MB"),
        ("EvalFile value /dev/zero", "not a plain file"),
    ] {
        let run = capped(&format!("printf 'setoption name {settings}\ngo depth 1' | halfmove"));
        assert!(run.stdout.contains(cause) && run.stdout.contains("info depth 1 "), "{run:?}");
    }
}

#[test]
fn a_flood_of_commands_behind_an_endless_search_ends_it() {
    let flood = "yes \"setoption name Ponder value true$(printf %4000s '')\" | head -n 20000";
    let run = capped(&format!("(echo go infinite; {flood}; echo isready) | halfmove"));
    let last: Vec<_> = run.stdout.lines().rev().take(2).collect();
    assert!(last[0] == "readyok" && last[1].starts_with("bestmove"), "{run:?}");
}
