//! `halfmove match`, between scripted engines.

use serde_json::json;

use crate::mock;
use crate::support::{BINARY, Run, halfmove, halfmove_with_input};

/// A book that gives the first engine these half points from each pair.
fn book(half_points: &[u32]) -> String {
    half_points.iter().copied().map(halfmove_mock::line).collect()
}

fn play(second: &str, half_points: &[u32], flags: &str) -> Run {
    let engines = [mock::command("first"), mock::command(second)];
    let mut args = vec!["match", "--engine", &engines[0], "--engine", &engines[1], "--book", "-"];
    args.extend(flags.split_whitespace());
    halfmove_with_input(&args, book(half_points))
}

#[test]
fn the_result_is_for_the_first_engine() {
    let run = play("second", &[0, 3], "--tc 600 --games 4 --sprt -5,5 --json");
    let result = run.json();
    let counts = ["games", "wins", "draws", "losses", "forfeits"].map(|key| &result[key]);
    assert_eq!((run.code, json!(counts)), (0, json!([4, 1, 1, 2, 0])));
    assert_eq!(format!("{:.2}", result["elo"].as_f64().unwrap()), "-88.74");
    assert!(result["elo_error"].is_null() && result["sprt"]["accepted"].is_null());
}

#[test]
fn a_decided_test_stops_and_says_so() {
    let run = play("first", &[4], "--depth 1 --sprt 0,100 --first name=A --second name=A");
    assert!(run.code == 0 && run.stdout.contains("A #1 against A #2"), "{run:?}");
    assert!(run.stdout.contains("SPRT      [0, 100] failed (H0 accepted)"), "{run:?}");
    assert!(run.stderr.contains("openings are now being reused"), "{run:?}");
}

#[test]
fn a_crash_is_a_forfeit_with_the_engines_last_words() {
    let run = play("second crash", &[2], "--tc 600 --second nodes=5 --games 2");
    assert!(run.stdout.contains("Forfeits  0 by first, 2 by second"), "{run:?}");
    for text in ["first (600) against second (5 nodes)", "> go nodes 5\n", "! out of cheese"] {
        assert!(run.stderr.contains(text), "{text} in {run:?}");
    }
}

#[test]
fn games_are_appended_after_a_blank_line() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "1. e4 *").unwrap();
    for _ in 0..2 {
        play("second", &[4], &format!("--depth 1 --games 1 --pgn {}", file.path().display()));
    }
    let text = std::fs::read_to_string(&file).unwrap();
    assert!(text.starts_with("1. e4 *\n\n[Event ") && text.contains("1-0\n\n[Event "), "{text}");

    std::fs::write(&file, b"\xff\xfe*\0").unwrap();
    play("second", &[4], &format!("--pgn {}", file.path().display())).assert_refused("UTF-16");
}

#[test]
fn equal_pairs_give_no_interval() {
    let run = play("second", &[3], "--depth 1 --games 4");
    assert!(run.stdout.contains("+190.85, with no interval"), "{run:?}");
}

/// A test build of the engine has its debug assertions on.
#[test]
fn the_engine_plays_itself_on_two_threads() {
    let engine = format!("'{BINARY}'");
    let mut args = vec!["match", "--engine", &engine, "--engine", &engine, "--json"];
    args.extend("--games 2 --nodes 500 --option Threads=2 --chess960 --shuffle 1".split(' '));
    let result = halfmove(&args).json();
    let counts = ["games", "forfeits", "opponent_forfeits"].map(|key| &result[key]);
    assert_eq!(counts, [2, 0, 0]);
}

#[test]
fn bad_settings_are_refused() {
    halfmove(&["match", "--engine", "a"]).assert_refused("needs --engine twice");
    halfmove(&["match", "--engine", "/no/a", "--engine", "b"]).assert_refused("cannot start");
    for (flags, cause) in [
        ("--tc 5|3", "not a time control"),
        ("--games 0", "not in 1..=1000000"),
        ("--sprt 5,0", "must rise"),
        ("--sprt 5", "expected 2 numbers"),
        ("--first Hash=1", "--first Hash=1: expected name=, tc="),
        ("--second nodes=0", "a whole number above 0"),
        ("--option Hash=999", "from 1 to 64"),
        ("--second option.Threads=2", "no option \"Threads\""),
        ("--option uci_chess960=true", "give --chess960"),
        ("--pgn /no/folder/games.pgn", "cannot open /no/folder/games.pgn"),
    ] {
        play("second", &[2], flags).assert_refused(cause);
    }
    play("second", &[], "").assert_refused("cannot use the book <stdin>: it holds no openings");
}

#[cfg(unix)]
#[test]
fn a_signal_keeps_the_finished_games_and_leaves_no_engine() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    for (signal, code) in [("INT", Some(130)), ("KILL", None)] {
        let folder = tempfile::tempdir().unwrap();
        let [book_path, pgn, pid] = ["book", "pgn", "pid"].map(|name| folder.path().join(name));
        std::fs::write(&book_path, book(&[4])).unwrap();
        // The first engine mates at once as White; in the next game the second one hangs.
        let second = format!(
            "sh -c 'sleep 600 & echo $! >{pid:?}; exec \"$@\"' sh {}",
            mock::command("second hang")
        );
        let mut child = Command::new(BINARY)
            .args(["match", "--tc", "600", "--engine", &mock::command("first")])
            .args(["--engine", &second])
            .args(["--book".as_ref(), book_path.as_os_str(), "--pgn".as_ref(), pgn.as_os_str()])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(notes.any(|line| line.contains("1-0, checkmate")));
        let sleeper = std::fs::read_to_string(&pid).unwrap();
        assert!(is_running(&sleeper));

        assert!(shell(&format!("kill -s {signal} {}", child.id())));
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), code);
        assert_eq!(String::from_utf8_lossy(&output.stdout).contains("1: +1 =0 -0"), code.is_some());
        assert_eq!(std::fs::read_to_string(&pgn).unwrap().matches("[Result \"1-0\"]").count(), 1);
        assert!((0..6000).any(|_| !is_running(&sleeper) || !shell("sleep 0.01")));
    }
}

#[cfg(unix)]
fn shell(command: &str) -> bool {
    use std::process::{Command, Stdio};

    Command::new("/bin/sh").args(["-c", command]).stderr(Stdio::null()).status().unwrap().success()
}

/// In a container with no init, an orphan stays a zombie for ever.
#[cfg(unix)]
fn is_running(pid: &str) -> bool {
    let pid = pid.trim();
    shell(&format!("kill -0 {pid} && ! grep -q ') Z' /proc/{pid}/stat"))
}

#[test]
fn what_an_engine_says_of_its_options_is_shown() {
    let engine = format!("'{BINARY}'");
    let mut args = vec!["match", "--engine", &engine, "--engine", &engine];
    args.extend("--games 2 --depth 1 --max-moves 1 --first option.EvalFile=absent.nn".split(' '));
    let run = halfmove(&args);
    assert!(run.stderr.contains("#1 says: cannot use absent.nn"), "{run:?}");
    assert!(!run.stderr.contains("#2 says"), "{run:?}");
}
