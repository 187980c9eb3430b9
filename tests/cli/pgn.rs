//! `halfmove pgn`.

use serde_json::json;

use crate::support::{Run, halfmove, halfmove_with_input};

const SOUND: &str = "[White \"Ada\"]\n\n1. e4 {good} e5 (1... c5!) 1-0\n\n";
const FAULTY: &str = "[White \"A\u{1b}\"]\n[Black \"B\"]\n\n1. e4 e5\n2. Ke3 *\n\n";

fn pgn(flags: &[&str], input: impl Into<Vec<u8>>) -> Run {
    halfmove_with_input(&[&["pgn", "-"], flags].concat(), input)
}

#[test]
fn a_check_counts_games() {
    let run = pgn(&[], SOUND.repeat(2));
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    assert_eq!(run.stdout, "2 games: 2 sound with 4 plies, 0 faulty\n");
}

#[test]
fn a_faulty_game_is_named_and_the_rest_are_converted() {
    for (format, per_game) in [("pgn", "Ada"), ("json", "Ada"), ("epd", "c9")] {
        let run = pgn(&["--to", format], [SOUND, FAULTY, SOUND].concat());
        assert_eq!((run.code, run.stdout.matches(per_game).count()), (1, 2), "{run:?}");
        let named = "error: <stdin>:9: game 2 (A  - B): move 2. Ke3 is not legal in rnbqkbnr/";
        assert!(run.stderr.starts_with(named), "{run:?}");
    }
}

#[test]
fn the_check_as_json() {
    let report = pgn(&["--json"], [SOUND, FAULTY].concat()).json();
    assert_eq!([&report["games"], &report["faulty"], &report["plies"]], [2, 1, 2]);
    assert_eq!([&report["faults"][0]["game"], &report["faults"][0]["line"]], [2, 9]);
}

#[test]
fn games_as_json() {
    assert_eq!(
        pgn(&["--to", "json"], &b"[White \"R\xe9ti\"]\r\n1. Nf3 -- 1-0"[..]).json(),
        json!({
            "tags": { "White": "Réti", "Result": "1-0" },
            "moves": ["g1f3", "0000"],
            "fen": "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 2 2",
        })
    );
}

#[test]
fn games_as_pgn_keep_their_notes() {
    let written = pgn(&["--to", "pgn"], SOUND).stdout;
    assert!(written.ends_with("\n\n1. e4 {good} 1... e5 (1... c5 $1) 1-0\n\n"), "{written}");
    assert_eq!(pgn(&["--to", "pgn"], written.clone()).stdout, written);
}

#[test]
fn games_as_epd() {
    let last = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - c9 \"1-0\"; fmvn 2;\n";
    assert_eq!(pgn(&["--to", "epd"], SOUND).stdout, last);
    let all = pgn(&["--to", "epd", "--all-positions"], SOUND).stdout;
    assert!(all.lines().count() == 3 && all.ends_with(last), "{all}");
}

#[test]
fn a_guess_at_chess960_names_the_flag_that_settles_it() {
    let game = "[FEN \"5kr1/8/8/8/8/8/8/5KR1 w Kk - 0 1\"]\n1. Ke1 *";
    let guessed = pgn(&[], game);
    assert!(guessed.code == 0 && guessed.stderr.contains("pass --standard"), "{guessed:?}");
    assert_eq!(pgn(&["--chess960"], game).stderr, "");
    assert!(pgn(&["--standard"], game).stderr.contains("game 1: dropped the castling rights Kk"));
}

#[test]
fn a_thing_is_said_once() {
    let stale = pgn(&[], "[FEN \"4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1\"] *").stderr;
    assert!(stale.lines().count() == 1 && stale.contains("castling rights Qkq:"), "{stale}");
    let games = "[FEN \"5kr1/8/8/8/8/8/8/5KR1 w Kk - 0 1\"]\n1. Ke1 *\n\n".repeat(3);
    for args in [&["pgn", "-"][..], &["review", "-", "--depth", "1"]] {
        let run = halfmove_with_input(args, games.clone());
        assert_eq!(run.stderr.matches("read as Chess960").count(), 1, "{run:?}");
    }
}

#[test]
fn an_unusual_result_is_kept() {
    for result in ["1/2-0", "0-½", "+--"] {
        let game = format!("1. e4 e5 {result}");
        assert_eq!(pgn(&["--to", "json"], game.clone()).json()["tags"]["Result"], result);
        assert!(pgn(&["--to", "epd"], game.clone()).stdout.contains(result));
        let written = pgn(&["--to", "pgn"], game).stdout;
        assert_eq!(pgn(&["--to", "json"], written).json()["tags"]["Result"], result);
    }
}

#[test]
fn a_cut_off_download_gets_one_warning() {
    let run = pgn(&[], [SOUND, "[Result \"1-0\"]\n\n1. e4 e5 2. "].concat());
    assert_eq!((run.code, run.stderr.lines().count()), (0, 1), "{run:?}");
    assert!(run.stderr.starts_with("warning: <stdin>:5: game 2: the input ends before"), "{run:?}");
}

#[test]
fn unusable_input_is_refused() {
    pgn(&[], "{only a comment}").assert_refused("no games were found");
    pgn(&[], &b"\x28\xb5\x2f\xfd\0\0\0\0"[..]).assert_refused("zstd");
    pgn(&["--all-positions"], "").assert_refused("needs --to epd");
    halfmove(&["pgn", "missing.pgn"]).assert_refused("cannot open missing.pgn");
}
