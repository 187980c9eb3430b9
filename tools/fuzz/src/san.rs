//! Moves in SAN, in UCI notation and as people type them. An input is a FEN, then a move a line.

use halfmove_chess::{CastlingMode, Game, Move, Position, San, fen};
use halfmove_play::read_move;

use crate::Target;
use crate::support::accepted;

pub const TARGET: Target = Target {
    name: "san",
    check,
    seeds: &[
        b"\ne4\nd7-d5\nexd5!?\nknight to f6\nBb5+\nc7c6\ndc\nqueen takes d2",
        b"r3k2r/1P6/8/3pP3/8/2N3N1/8/R3K2R w KQkq d6\nNce4\n0-0\nO-O-O\nRfe8\nbxa8=Q",
        b"1rk5/8/8/Q2Q4/8/Q7/1p6/RK5R w HAb -\nQa5c3+\ncastle\nb1h1\nkd7",
        "\n1. e4 $1\nd5±\ne×d5\nqxd5\nNC3\nbg4 {a} (b6)\nO\u{2011}O\ne8(Q)".as_bytes(),
    ],
};

fn check(input: &[u8]) -> Option<()> {
    let text = String::from_utf8_lossy(input);
    let (fen, moves) = text.split_once('\n')?;
    let start = fen::read(fen, None).map_or(Position::start(), |reading| reading.position);
    let mut position = start;
    for text in moves.lines() {
        if let Some(mv) = read_in_every_way(&position, text) {
            check_spellings(&position, mv);
            position = position.play(mv);
        }
    }
    (position != start).then_some(())
}

fn read_in_every_way(position: &Position, text: &str) -> Option<Move> {
    if let Some(san) = accepted(text.parse::<San>()) {
        assert_eq!(san.to_string().parse(), Ok(san), "{text:?}");
    }
    let (san, uci) = (accepted(position.parse_san(text)), accepted(position.parse_uci(text)));
    let either = accepted(position.parse_move(text));
    assert!(san.is_none() || san == either, "{text:?} in {position}");
    assert!(uci.is_none() || uci == either, "{text:?} in {position}");
    accepted(Game::new(*position).play_line(text));
    let typed = accepted(read_move(position, text));
    assert!(either.into_iter().chain(typed).all(|mv| position.is_legal(mv)));
    either.or(typed)
}

fn check_spellings(position: &Position, mv: Move) {
    let uci = [CastlingMode::Standard, CastlingMode::Chess960].map(|mode| mv.to_uci(mode));
    for text in [position.san(mv).to_string(), uci[0].to_string(), uci[1].to_string()] {
        assert_eq!(position.parse_move(&text), Ok(mv), "{text} in {position}");
        assert_eq!(read_move(position, &text), Ok(mv), "{text} in {position}");
    }
}
