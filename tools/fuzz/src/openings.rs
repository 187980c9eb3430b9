//! A user's list of openings.

use halfmove_chess::Game;
use halfmove_play::Openings;

use crate::Target;
use crate::support::accepted;

pub const TARGET: Target = Target {
    name: "openings",
    check,
    seeds: &[
        b"eco\tname\tpgn\nC20\tOpen Game\t1. e4 e5\r\n\nA00\t\"One, \"\"two\"\"\"\t1.h4\n",
        b"pgn\tuci\tname\teco\n1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. O-O\t\tCastled\tc42\n",
    ],
};

fn check(input: &[u8]) -> Option<()> {
    let mut openings = Openings::default();
    accepted(openings.add("list", input))?;
    let mut game = Game::default();
    game.play(game.position().parse_san("e4").unwrap()).unwrap();
    let opening = openings.of(&game).unwrap();
    assert!(opening.eco.len() == 3 && !opening.name.is_empty());
    Some(())
}
