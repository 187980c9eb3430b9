//! UCI in both directions: a message that is read is written as a line that means the same.

use halfmove_chess::CastlingMode;
use halfmove_uci::{Command, Reply, SetPosition};

use crate::Target;
use crate::support::{MODES, accepted};

pub const COMMAND: Target = Target {
    name: "uci-command",
    check: |input| check_lines(input, check_command),
    seeds: &[
        b"uci\ndebug on\nisready\nregister later\nucinewgame\nstop\nponderhit\nquit",
        b"setoption name Move Overhead value 30\nposition startpos moves e2e4 e7e5",
        b"position fen r3k3/6P1/8/8/8/8/8/4K2R w Kq - 0 1 moves e1h1 e8c8 g7g8q",
        b"go ponder wtime 1.5 btime -4 winc 1 binc 1 movestogo 0 depth 3 nodes 9 mate 2\n\
          go movetime 5 infinite searchmoves e2e4\ngo perft 2",
    ],
};

pub const REPLY: Target = Target {
    name: "uci-reply",
    check: |input| check_lines(input, check_reply),
    seeds: &[
        b"id name A 1\nid author B\nuciok\nreadyok\nbestmove e2e4 ponder a2a1q\nbestmove (none)",
        b"option name Hash type spin default 16 min 1 max 64\noption name C type button",
        b"option name A b type combo default x var x var y z\noption name P type check default true\n\
          option name S type string default <empty>",
        b"info depth 3 seldepth 4 multipv 1 score cp -5 lowerbound wdl 1 998 1 nodes 7 nps 8 time 9\n\
          info hashfull 1 tbhits 0 currmove e2e4 currmovenumber 1 score mate 2 pv e2e4 string hi",
    ],
};

fn check_lines(input: &[u8], check: fn(&str) -> Option<()>) -> Option<()> {
    (String::from_utf8_lossy(input).lines().filter_map(check).count() > 0).then_some(())
}

fn check_command(line: &str) -> Option<()> {
    let mut command = accepted(line.parse())?;
    if let Command::Go(go) = &mut command {
        go.skipped = None;
    }
    assert_eq!(command.to_string().parse().as_ref(), Ok(&command));
    let Command::Position(position) = command else { return Some(()) };
    for (game, _) in MODES.into_iter().filter_map(|mode| accepted(position.resolve(mode))) {
        for mode in [game.start().castling_mode(), CastlingMode::Chess960] {
            let (again, warnings) = SetPosition::new(&game, mode).resolve(Some(mode)).unwrap();
            assert_eq!((again.positions(), warnings), (game.positions(), vec![]));
        }
    }
    Some(())
}

fn check_reply(line: &str) -> Option<()> {
    // The writer turns a line break in free text into a space.
    let reply: Reply = accepted(line.replace('\r', " ").parse())?;
    assert_eq!(reply.to_string().parse().as_ref(), Ok(&reply));
    if let Reply::Option(option) = reply {
        accepted(option.value(line.split(' ').next_back()));
    }
    Some(())
}
