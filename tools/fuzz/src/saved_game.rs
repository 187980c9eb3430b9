//! Saved games, through the record that rates the player.

use std::fs;
use std::time::Instant;

use halfmove_chess::pgn::Reader;
use halfmove_play::{LiveGame, Record};

use crate::Target;
use crate::support::accepted;

pub const TARGET: Target = Target {
    name: "saved-game",
    check,
    seeds: &[
        b"[HalfmoveFormat \"1\"]\n[Date \"2026.01.31\"]\n[UTCTime \"18:05:00\"]\n\
          [TimeControl \"180+1.5\"]\n[HalfmoveBlack \"level 3\"]\n[HalfmoveWhiteMs \"1200\"]\n\
          [HalfmoveHints \"1\"]\n[HalfmoveTakebacks \"2\"]\n[HalfmoveGivenPlies \"1\"]\n\n\
          1. e4 {[%clk 0:02:59]} e5 *",
        b"[HalfmoveFormat \"1\"]\n[HalfmoveWhite \"1500 Elo\"]\n[Termination \"time forfeit\"]\n\n\
          1. f3 e5 2. g4 0-1",
        b"[White \"Ada\"]\n[HalfmoveFormat \"1\"]\n\n{a} 1. e4 $1 ({b} 1. d4 --) e5 {c} 2. f4 *",
    ],
};

fn check(input: &[u8]) -> Option<()> {
    let folder = tempfile::tempdir().unwrap();
    let record = Record::in_folder(&folder);
    fs::create_dir(record.folder()).unwrap();
    fs::write(record.folder().join("game.pgn"), input).unwrap();
    let mut history = record.history();
    assert_eq!(history.entries.len() + history.faults.len(), 1);
    assert!(history.standing().tallies.len() <= 1);
    let mut game =
        accepted(history.faults.pop().map_or(Ok(&mut history.entries), Err))?.pop()?.game;

    let now = Instant::now();
    let written = game.to_pgn(now).to_string();
    let tree = Reader::new(written.as_bytes()).next().unwrap().unwrap();
    let again = LiveGame::from_pgn(&tree).unwrap();
    assert_eq!(again.to_pgn(now).to_string(), written);
    game.start_clock(now);
    assert_eq!(game.ending(), again.ending());
    while game.undo(now).is_ok() && game.game().moves().len() < 50 {
        assert_eq!(&game.to_pgn(now).to_game().unwrap(), game.game());
    }
    Some(())
}
