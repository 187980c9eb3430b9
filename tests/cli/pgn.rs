//! `halfmove pgn`.

use serde_json::json;

use crate::support::{BINARY, Run, halfmove, halfmove_with_input};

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

#[test]
fn selected_games_are_written_whole_and_counted() {
    let games = [SOUND, FAULTY, "[White \"Bo\"]\n\n1. d4 *\n\n", SOUND].concat();
    let whole = pgn(&["--to", "pgn"], SOUND).stdout;
    let run = pgn(&["--where", "White~da"], games.clone());
    assert_eq!((run.code, run.stdout), (0, whole.repeat(2)));
    assert_eq!(run.stderr, "4 games: 2 kept with 4 plies, 0 faulty\n");

    let e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 7 7";
    let run = pgn(&["--reaching", e4, "--unique"], games.clone());
    assert_eq!((run.code, run.stdout), (1, whole));
    let report = pgn(&["--where", "White=Bo", "--json"], games).json();
    assert_eq!([&report["games"], &report["kept"], &report["faulty"]], [4, 1, 0]);
}

#[test]
fn threads_change_nothing() {
    let game = |round| {
        format!("[Event \"e\"]\n[Round \"{round}\"]\n\n1. e4 e{} *\n\n", 5 - round / 19_999)
    };
    let games: String = (0..20_000).map(game).collect();
    let [one, three] =
        ["1", "3"].map(|threads| pgn(&["--where", "Round>9", "--threads", threads], games.clone()));
    assert!(one.stderr.starts_with("error: <stdin>:99999: game 20000: "), "{}", one.stderr);
    assert!(one.stdout == three.stdout && one.stderr == three.stderr);
    assert_eq!(one.stdout.matches("[Round ").count(), 19_989);
}

#[test]
fn a_book_of_distinct_positions() {
    let games = "1. e4 {a} e5 2. f4 1-0\n1. e4 e5 *\n1. d4 *\n1. d4 d5 *";
    let book = pgn(&["--ply", "2"], games).stdout;
    assert_eq!(book.lines().count(), 2);
    assert!(book.starts_with("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - fmvn 2;\n"));
    assert!(pgn(&["--ply", "2", "--to", "pgn"], games).stdout.contains("\n\n1. e4 e5 *\n\n"));
}

#[test]
fn a_polyglot_book_is_made_shown_and_played_from() {
    let mut command = assert_cmd::Command::new(BINARY);
    command.args(["pgn", "-", "--to", "polyglot", "--ply", "2", "--min-games", "2"]);
    let book = command.write_stdin("1. b3 g5 2. e3 *\n1. b3 g5 2. e3 1-0\n1. d4 *").unwrap().stdout;
    assert_eq!(book.len(), 32);
    let shown = halfmove_with_input(&["show", "--book", "-", "--json"], book.clone()).json();
    assert_eq!(shown["book"], json!([{"uci": "b2b3", "san": "b3", "weight": 3}]));
    halfmove_with_input(&["show", "--book", "-"], SOUND).assert_refused("not a Polyglot book");

    let folder = tempfile::tempdir().unwrap();
    let played = folder.path().join("played.pgn");
    let players = ["match", "--engine", BINARY, "--engine", BINARY, "--nodes", "1", "--games", "2"];
    let files = ["--book", "-", "--pgn", played.to_str().unwrap()];
    let run = halfmove_with_input(&[&players[..], &files].concat(), book);
    assert_eq!(run.code, 0, "{run:?}");
    let games = halfmove(&["pgn", files[3], "--to", "json"]).stdout;
    assert_eq!(games.matches(r#"["b2b3","g7g5","#).count(), 2, "{games}");
}

#[test]
fn a_bad_selection_is_refused() {
    pgn(&["--where", "WhiteElo"], SOUND).assert_refused("expected a tag, then =");
    pgn(&["--where", "WhiteElo>high"], SOUND).assert_refused("a number, or a date");
    pgn(&["--reaching", "8/8"], SOUND).assert_refused("--reaching");
    pgn(&["--min-games", "2"], SOUND).assert_refused("needs --to polyglot");
    pgn(&["--to", "polyglot", "--min-games", "2"], SOUND).assert_refused("holds no moves");
}
