//! The UCI engine, as GUIs and pipes drive it. Waits are generous: they catch hangs, not slowness.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use halfmove_chess::Position;
use halfmove_engine::Network;

use crate::support::{BINARY, halfmove_with_input};

const PATIENCE: Duration = Duration::from_secs(60);

struct Gui {
    engine: Child,
    lines: Receiver<String>,
}

impl Gui {
    fn start(commands: &str) -> Gui {
        let mut engine =
            Command::new(BINARY).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) =
            (BufReader::new(engine.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let mut gui = Gui { engine, lines };
        gui.send(commands);
        gui
    }

    fn send(&mut self, commands: &str) {
        writeln!(self.engine.stdin.as_mut().unwrap(), "{commands}").unwrap();
    }

    /// Everything up to the first line with this prefix, which must not pass a `bestmove`.
    #[track_caller]
    fn wait(&self, prefix: &str) -> String {
        let (mut text, deadline) = (String::new(), Instant::now() + PATIENCE);
        loop {
            let line = self.lines.recv_timeout(deadline - Instant::now()).expect(&text);
            text += &format!("{line}\n");
            if line.starts_with(prefix) {
                return text;
            }
            assert!(!line.starts_with("bestmove"), "expected {prefix:?} in {text}");
        }
    }

    #[track_caller]
    fn assert_no_move_for(&mut self, millis: u64) {
        std::thread::sleep(Duration::from_millis(millis));
        self.send("isready");
        self.wait("readyok");
    }

    #[track_caller]
    fn assert_legal_move_after(&self, moves: &str) {
        let text = self.wait("bestmove");
        let play = |position: Position, mv| position.play(position.parse_uci(mv).expect(&text));
        let _ = moves.split_whitespace().chain([best_move(&text)]).fold(Position::start(), play);
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        let _ = self.engine.kill();
        let _ = self.engine.wait();
    }
}

fn best_move(output: &str) -> &str {
    output.rsplit_once("bestmove ").expect(output).1.split_whitespace().next().unwrap()
}

fn piped(commands: impl Into<Vec<u8>>) -> String {
    let run = halfmove_with_input(&[], commands);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    run.stdout
}

#[test]
fn isready_is_answered_while_the_search_goes_on() {
    let mut gui = Gui::start("position startpos\ngo infinite\nisready");
    gui.wait("readyok");
    gui.assert_no_move_for(150);
    gui.send("stop");
    gui.assert_legal_move_after("");
}

#[test]
fn pondering_is_silent_past_its_clock_until_the_hit() {
    let mut gui = Gui::start("position startpos moves c2c4 e7e5\ngo ponder wtime 300 btime 300");
    gui.assert_no_move_for(400);
    gui.send("ponderhit");
    gui.assert_legal_move_after("c2c4 e7e5");
}

#[test]
fn pondering_on_a_finished_game_waits_too() {
    let mut gui =
        Gui::start("position fen k5R1/8/1K6/8/8/8/8/8 b - - 0 1\ngo ponder wtime 9 btime 9");
    gui.wait("info depth 0");
    gui.assert_no_move_for(50);
    gui.send("stop");
    assert_eq!(gui.wait("bestmove"), "bestmove 0000\n");
}

#[test]
fn mate_and_stalemate_have_a_score_and_no_move() {
    for (fen, score) in [
        ("k5R1/8/1K6/8/8/8/8/8 b - - 0 1", "score mate 0"),
        ("k7/2Q5/8/8/8/8/8/7K b - - 0 1", "score cp 0"),
    ] {
        let output = piped(format!("position fen {fen}\ngo depth 3"));
        assert!(output.contains(score) && best_move(&output) == "0000", "{output}");
    }
}

#[test]
fn every_limit_ends_a_search_by_itself() {
    let mut gui = Gui::start("position startpos");
    for limit in [
        "wtime 500 btime -42000 winc 0 binc 0",
        "wtime 0 btime 0",
        "wtime 100",
        "btime 100",
        "wtime 100 btime 100 movestogo 1",
        "movetime 0",
        "depth 0",
        "nodes 1",
        "mate 1 nodes 5000",
    ] {
        gui.send(&format!("go {limit}"));
        gui.assert_legal_move_after("");
    }
}

#[test]
fn a_very_long_game_is_read() {
    let moves = "b1c3 b8c6 c3b1 c6b8 ".repeat(2000);
    Gui::start(&format!("position startpos moves {moves}\ngo depth 4"))
        .assert_legal_move_after(&moves);
}

#[test]
fn castling_is_written_as_the_chess960_option_says() {
    let search = "position fen 6k1/8/8/8/8/8/8/4K2R w K - 0 1\ngo depth 1 searchmoves";
    assert_eq!(best_move(&piped(format!("{search} e1g1"))), "e1g1");
    assert_eq!(best_move(&piped(format!("{search} e1h1"))), "e1g1");
    assert_eq!(
        best_move(&piped(format!("setoption name UCI_Chess960 value true\n{search} e1h1"))),
        "e1h1"
    );
}

#[test]
fn commands_sent_during_a_search_do_not_deadlock() {
    let gui = Gui::start(
        "position startpos\ngo infinite\nucinewgame\nsetoption name Threads value 2\nstop\ngo infinite\ngo depth 2",
    );
    (0..3).for_each(|_| gui.assert_legal_move_after(""));
}

#[test]
fn the_end_of_input_finishes_a_bounded_search_and_stops_an_endless_one() {
    assert!(piped("position startpos\ngo depth 8\n").contains("info depth 8 "));
    for commands in ["go infinite", "go", "go ponder wtime 9", "go depth 100\nquit\ngo depth 1"] {
        assert_eq!(piped(commands).matches("bestmove").count(), 1, "{commands}");
    }
    assert!(piped("go perft 60\nstop").contains("stopped"));
}

#[test]
fn a_count_outlasts_quit() {
    assert!(piped("go perft 5\nquit").contains("Nodes searched: 4865609"));
}

#[test]
fn a_go_that_cannot_be_read_does_not_wait_behind_an_endless_search() {
    let gui = Gui::start("go infinite\ngo depth deep");
    gui.assert_legal_move_after("");
    assert_eq!(best_move(&gui.wait("bestmove")), "0000");
}

#[test]
fn only_a_proven_draw_leaves_no_chance_of_a_win() {
    for (fen, is_proven) in [
        ("k7/2Q5/8/8/8/8/8/7K b - -", true),
        ("k7/8/8/8/8/8/8/6NK w - -", true),
        ("k7/8/8/8/8/8/6r1/7K w - -", true),
        ("k7/p7/8/8/8/8/7P/7K w - -", false),
    ] {
        let output =
            piped(format!("setoption name UCI_ShowWDL value true\nposition fen {fen}\ngo depth 2"));
        assert_eq!(output.contains(" wdl 0 1000 0 "), is_proven, "{output}");
    }
}

#[test]
fn a_refused_position_is_named_and_the_one_before_is_not_searched() {
    for (position, cause) in [
        ("fen 8/8/8/8/8/8/8/8 w - - 0 1".to_owned(), "king"),
        ("startpos moves e2e5".to_owned(), "e2e5"),
        ("startpos moves e4".to_owned(), "e4"),
        ("x".repeat(3 << 20), "bytes long"),
    ] {
        let output = piped(format!("position startpos\nposition {position}\ngo depth 1"));
        assert!(output.lines().next().unwrap().contains(cause), "{output}");
        assert!(!output.contains("info depth") && best_move(&output) == "0000", "{output}");
    }
}

#[test]
fn other_faults_are_named_and_the_engine_plays_on() {
    for (command, cause) in [
        (b"castle \xff".as_slice(), "unknown command \"castle\""),
        (b"setoption name Luck value 9", "no option \"Luck\""),
        (b"setoption name Threads value 0", "from 1 to 1024"),
        (b"setoption name SyzygyPath value no/such/folder", "cannot use no/such/folder"),
        (b"go depth deep", "expected a number"),
        (b"go depth 1 searchmoves e2e5", "e2e5"),
        (b"go perft 999", "limit"),
    ] {
        let output = piped([command, b"\ngo depth 1 searchmoves a2a3"].concat());
        assert!(output.starts_with("info string") && output.contains(cause), "{output}");
        assert_eq!(best_move(&output), "a2a3");
    }
}

#[test]
fn every_declared_option_takes_its_default() {
    let declared = piped("uci");
    for name in [
        "Hash",
        "Threads",
        "MultiPV",
        "Ponder",
        "Move Overhead",
        "UCI_Chess960",
        "UCI_ShowWDL",
        "SyzygyPath",
        "Clear Hash",
    ] {
        assert!(declared.contains(&format!("option name {name} type")), "{name}");
    }
    let set = |line: &str| {
        let (name, kind) = line.strip_prefix("option name ")?.split_once(" type ")?;
        Some(format!(
            "setoption name {name} value {}\n",
            kind.split(' ').nth(2).unwrap_or_default()
        ))
    };
    assert_eq!(
        piped(declared.lines().filter_map(set).collect::<String>() + "isready"),
        "readyok\n"
    );
}

#[test]
fn several_lines_come_with_their_chances() {
    let output =
        piped("setoption name MultiPV value 3\nsetoption name UCI_ShowWDL value true\ngo depth 4");
    let last: Vec<_> = output.lines().filter(|line| line.starts_with("info depth 4 ")).collect();
    assert!(last.len() == 3 && last.iter().all(|line| line.contains(" wdl ")), "{output}");
    assert!(last[0].contains(&format!(" pv {}", best_move(&output))));
}

#[test]
fn perft_the_board_and_the_evaluation_can_be_asked_for() {
    let output = piped("go perft 3\nposition fen 4k3/8/8/8/8/8/8/K3R3 b - - 0 1\nd\neval");
    for expected in ["e2e4: 600\n", "\n\nNodes searched: 8902\n", "Checkers: e1\n", "Evaluation: +"]
    {
        assert!(output.contains(expected), "{expected:?} in {output}");
    }
}

#[test]
fn the_rating_counts_only_while_strength_is_limited() {
    let last_depth = |options: &str| {
        let output = piped(format!("{options}\ngo depth 8"));
        let info = output.lines().rfind(|line| line.starts_with("info depth")).expect(&output);
        assert!(info.contains(&format!(" pv {}", best_move(&output))), "{output}");
        info.split(' ').nth(2).unwrap().parse::<u32>().unwrap()
    };
    let weak = "setoption name UCI_Elo value 1200\nsetoption name UCI_LimitStrength value";
    assert!(last_depth(&format!("{weak} true")) < 8);
    assert_eq!(last_depth(&format!("{weak} false")), 8);
}

#[test]
fn a_command_after_unknown_words_is_obeyed() {
    let input = "joho position fen k7/8/1K6/8/8/8/8/6R1 w - - 0 1\ngo depth 2\n";
    let run = crate::support::halfmove_with_input(&[], input);
    assert!(
        run.stdout.contains("unknown command \"joho\"") && run.stdout.contains("bestmove g1g8"),
        "{run:?}"
    );
}

#[test]
fn another_network_is_used_and_a_damaged_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let zeros = vec![0; Network::weight_count(32).unwrap()];
    let indifferent = Network::from_weights(32, &zeros).unwrap().to_bytes();
    let choose = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        format!("setoption name EvalFile value {}\neval", path.display())
    };
    let output = piped(format!(
        "position fen 4k3/pp6/8/8/8/8/PP6/R3K3 w - - 0 1\n{}\n{}\n{}",
        choose("all zeros.nn", &indifferent),
        choose("half.nn", &indifferent[..5000]),
        "setoption name EvalFile value <empty>\neval",
    ));
    assert!(output.contains("half.nn: it is cut short"), "{output}");
    let signs: String = output.split("Evaluation: ").skip(1).map(|rest| &rest[..1]).collect();
    assert_eq!(signs, "00+", "{output}");
}

#[test]
fn a_carriage_return_alone_ends_a_command() {
    assert_eq!(best_move(&piped("isready\rgo depth 1 searchmoves a2a3\r")), "a2a3");
}

#[test]
fn an_unknown_word_in_go_is_named_and_skipped() {
    let output = piped("go wdelay 5 depth 1 searchmoves a2a3");
    assert!(output.contains("\"wdelay\"") && best_move(&output) == "a2a3", "{output}");
}

#[test]
fn readyok_waits_for_what_follows_a_stopped_search() {
    let output = piped("go infinite\nstop\nsetoption name Luck value 1\nisready");
    assert!(output.contains("Luck") && output.ends_with("readyok\n"), "{output}");
}

#[test]
fn chess960_is_never_guessed() {
    let count = |option: &str, right: &str| {
        let commands =
            format!("{option}position fen 3k4/8/8/8/8/8/8/R4K2 w {right} - 0 1\ngo perft 1\n");
        halfmove_with_input(&["uci"], commands).stdout
    };
    for right in ["Q", "A"] {
        for option in ["", "setoption name UCI_Chess960 value false\n"] {
            let output = count(option, right);
            assert!(
                output.contains("dropped the castling right") && !output.contains("f1a1"),
                "{output}"
            );
            assert!(output.contains("set UCI_Chess960 to true"), "{output}");
        }
        assert!(count("setoption name UCI_Chess960 value true\n", right).contains("f1a1: 1"));
    }
}
