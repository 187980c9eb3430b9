//! `halfmove play`, as a user runs it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use halfmove_chess::Position;
use tempfile::{TempDir, tempdir};

use crate::support::{BINARY, Run, run};

/// Runs `halfmove ARGS` with its record in `home`; commas separate the typed lines.
pub fn with_record(home: &TempDir, args: &[&str], typed: &str) -> Run {
    let mut command = assert_cmd::Command::new(BINARY);
    command.env("HALFMOVE_DATA", home.path()).current_dir(home.path());
    run(command.args(args).write_stdin(typed.replace(',', "\n")))
}

#[track_caller]
fn play(home: &TempDir, args: &[&str], typed: &str, expected: &[&str]) -> Run {
    let run = with_record(home, &[&["play"], args].concat(), typed);
    run.assert_in_order(expected);
    run
}

/// A game that answers each line before the next is typed.
struct Dialogue(Child, BufReader<std::process::ChildStdout>);

impl Dialogue {
    fn start(home: &Path, args: &[&str]) -> Dialogue {
        let mut command = Command::new(BINARY);
        command.arg("play").args(args).env("HALFMOVE_DATA", home);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Dialogue(child, output)
    }

    /// Types `lines` and returns the next line of output that holds one of `marks`.
    fn say(&mut self, lines: &str, marks: &[&str]) -> String {
        // The game may have ended, and closed its input.
        let _ = self.0.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes());
        let mut output = (&mut self.1).lines().map(Result::unwrap);
        output.find(|line| marks.iter().any(|mark| line.contains(mark))).unwrap()
    }
}

#[test]
fn a_whole_game_against_the_engine_ends_in_mate_and_is_rated() {
    let home = tempdir().unwrap();
    let mut game = Dialogue::start(home.path(), &["--level", "6", "--seed", "1"]);
    let marks = ["/", "0-1", "1-0"];
    let mut line = game.say("fen", &marks);
    while let Ok(position) = line.parse::<Position>() {
        line = game.say(&format!("{}\nfen", position.san(position.legal_moves()[0])), &marks);
    }
    assert_eq!(line, "Black wins by checkmate. 0-1");
    assert!(game.0.wait().unwrap().success());
    play(&home, &["--record"], "", &["level 6", "0      0      1     0%", "Rating: about", "next"]);
}

#[test]
fn a_wrong_move_is_explained_and_asked_for_again() {
    let expected = [
        "Bc4 is illegal: the bishop on f1 is blocked by the pawn on e2\n1. White> ",
        "\"oops\" is not a move",
        " 4  .  .  .  .  .  .  P [q]",
        " 1  R  N  B  Q !K! B  N  R ",
        "Black wins by checkmate. 0-1",
    ];
    let run = play(&tempdir().unwrap(), &["--two-players"], "Bc4,oops,f3,e7e5,G4,qh4", &expected);
    assert!(run.stdout.is_ascii() && !run.stdout.contains('\x1b'));
}

#[test]
fn any_line_ending_will_do() {
    let typed = "\u{feff}board\r\nf3\re5\r\n\ng4\rQh4";
    let run = play(&tempdir().unwrap(), &["--two-players"], typed, &["checkmate"]);
    assert!(!run.stdout.contains("not a move"), "{run:?}");
}

#[test]
fn moves_are_read_from_utf16() {
    let typed = "\u{feff}f3\r\ne5\r\ng4\r\n♛h4\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let home = tempdir().unwrap();
    let mut command = assert_cmd::Command::new(BINARY);
    command.env("HALFMOVE_DATA", home.path()).args(["play", "--two-players"]);
    let run = run(command.write_stdin(Vec::from_iter(typed)));
    assert!(run.stdout.contains("checkmate") && !run.stdout.contains("not a move"), "{run:?}");
}

#[test]
fn the_commands_work_and_help_keeps_a_game_unrated() {
    let typed = "help,moves g1,flip,e4,hint,undo,undo,draw,d4,resign";
    let expected = [
        "quit",
        "knight  Nf3 Nh3",
        "h  g  f  e  d  c  b  a",
        "halfmove plays 1... ",
        "Hint: ",
        "no move of yours to take back",
        "halfmove declines a draw",
        "Black wins by resignation. 0-1",
        "0      0      0      -        1\nNo rating yet",
    ];
    play(&tempdir().unwrap(), &["--level", "1"], typed, &expected);
}

#[test]
fn draws_are_claimed_agreed_or_automatic() {
    let (home, two) = (tempdir().unwrap(), "--two-players");
    let repeated = "Nf3,Nf6,Ng1,Ng8,Nf3,Nf6,Ng1,Ng8,draw";
    play(&home, &[two], repeated, &["Type `draw` to claim", "Draw by threefold repetition"]);
    play(&home, &[two], "draw,e4,draw", &["offers a draw", "Draw by agreement"]);
    let declined = play(&home, &[two], "draw,e4,e5,Nf3,draw", &["Saved. Go on"]);
    assert!(!declined.stdout.contains("agreement"));
    play(&home, &["--fen", "k7/8/1K6/8/8/8/8/2Q5 w - - 0 1"], "Qc7", &["Draw by stalemate"]);
}

#[test]
fn a_flag_falls_while_the_player_thinks() {
    let home = tempdir().unwrap();
    let mut game = Dialogue::start(home.path(), &["--two-players", "--clock", "0.001"]);
    game.say("e4", &["1. e4"]);
    std::thread::sleep(std::time::Duration::from_millis(100));
    assert_eq!(game.say("e5", &["wins"]), "White wins on time. 1-0");
    assert!(game.0.wait().unwrap().success());
}

#[test]
fn a_killed_game_is_resumed() {
    let home = tempdir().unwrap();
    let mut game = Dialogue::start(home.path(), &["--level", "2", "--color", "black"]);
    let fen = game.say("Nf6\nfen", &["/"]);
    game.0.kill().unwrap();
    game.0.wait().unwrap();
    assert!(play(&home, &[], "quit", &[]).stderr.contains("unfinished game"));
    play(&home, &["--resume"], "fen,resign", &["black against halfmove level 2", &fen, "1-0"]);
    assert_eq!(fs::read_dir(home.path().join("games")).unwrap().count(), 1);
    with_record(&home, &["play", "--resume"], "").assert_refused("no unfinished game");
}

#[test]
fn a_game_is_saved_to_a_new_file_and_any_pgn_is_resumed() {
    let home = tempdir().unwrap();
    let flags = ["--two-players", "--chess960", "--seed", "6", "--clock", "90", "--no-record"];
    play(&home, &flags, "O-O,save a.pgn,save a.pgn", &["Saved as a.pgn", "cannot write a.pgn"]);
    assert!(!home.path().join("games").exists());
    play(&home, &["--resume", "a.pgn"], "O-O,pgn", &["Two players", "Chess960", "1... O-O"]);
    fs::write(home.path().join("b.pgn"), "1. d4 d5 2. c4 *").unwrap();
    play(&home, &["--resume", "b.pgn", "--level", "5"], "", &["black against halfmove level 5"]);
}

#[test]
fn a_record_that_cannot_be_written_does_not_stop_the_game() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("games"), "").unwrap();
    let run = play(&home, &["--two-players"], "f3,e5,g4,Qh4", &["checkmate"]);
    assert_eq!(run.stderr.matches("cannot write").count(), 1, "{run:?}");
    assert!(!run.stdout.contains("Saved"));
}

#[test]
fn bad_usage_is_refused() {
    let home = tempdir().unwrap();
    let cases: [(&[&str], &str); 6] = [
        (&["--level", "11"], "from 1 to 10"),
        (&["--elo", "9"], "expected a rating from"),
        (&["--level", "1", "--elo", "1500"], "cannot be used with"),
        (&["--clock", "soon"], "such as 5+3"),
        (&["--fen", "8/8/8/8/8/8/8/8 w - -"], "king"),
        (&["--resume", "missing.pgn"], "cannot read missing.pgn"),
    ];
    for (args, cause) in cases {
        with_record(&home, &[&["play"], args].concat(), "").assert_refused(cause);
    }
    with_record(&home, &["play"], &"e".repeat(5000)).assert_refused("over 4096 bytes");
}

#[test]
fn a_queen_move_with_a_space_does_not_quit() {
    play(&tempdir().unwrap(), &["--two-players"], "e4,e5,Q h5,fen", &["4p2Q"]);
}
