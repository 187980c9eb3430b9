//! FEN: every spelling of a position reads back as that position.

use halfmove_chess::{CastlingMode, Position, fen};

use crate::Target;
use crate::support::{MODES, accepted};

pub const TARGET: Target = Target {
    name: "fen",
    check,
    seeds: &[
        b"r3k2r/p1ppqpb1/8/3pP3/1p6/2N5/PPP2PPP/R3K2R w KQkq d6 0 12",
        b"1rk2r2/8/8/8/2pP4/8/8/RR2K1R1 b GBfb d3",
        b"4k3/8/8/8/8/8/8/3K3R w KQ e6 101",
        b"4k3/8/8/8/8/8/8/4K2R_w_K_- hmvc 3; fmvn 9;",
        b"r3k3/8/8/8/8/8/8/4K3 b",
    ],
};

fn check(input: &[u8]) -> Option<()> {
    let text = String::from_utf8_lossy(input);
    let readings = MODES.map(|mode| accepted(fen::read(&text, mode)));
    if let Some(strict) = accepted(text.parse::<Position>()) {
        assert_eq!(Some(strict), readings[0].as_ref().map(|reading| reading.position));
    }
    if let Some(reading) = &readings[0] {
        let again = fen::read(&fen::without_counters(&text), None).unwrap();
        assert!(again.position.repeats(&reading.position), "{text:?}");
    }
    for reading in readings.iter().flatten() {
        assert!(reading.warnings.iter().all(|warning| !warning.to_string().is_empty()));
        check_round_trips(&reading.position);
    }
    readings[0].as_ref().map(|_| ())
}

fn check_round_trips(position: &Position) {
    assert_eq!(position.to_string().parse(), Ok(*position));
    assert_eq!(position.to_setup().validate(), Ok(*position));
    assert_eq!(position.swap_colors().oddities().len(), position.oddities().len());
    let x_fen = position.fen();
    for written in [x_fen, x_fen.shredder(), x_fen.always_en_passant()] {
        let again = fen::read(&written.to_string(), Some(CastlingMode::Chess960)).unwrap();
        assert_eq!((again.position, again.warnings), (*position, vec![]), "{written}");
    }
}
