//! The rules library and perft's kernels against the plain generator.
//!
//! An input is 64 squares from a8 to h1, the three other fields of a FEN on the same line, and then
//! a byte for each move to play. Any change to a square thus leaves a board that can be read.

use halfmove_chess::{CastlingMode, Move, Piece, Position, fen};
use halfmove_perft::{Cpu, Options, Perft};
use halfmove_reference::Board;

use crate::Target;

pub const TARGET: Target = Target {
    name: "movegen",
    check,
    seeds: &[
        b"r...k..r.P.....p...........pP..............n..........p.R...K..Rw KQkq d6\n\x05\x09",
        b"........................KP.p...r.R...p.k............P.P.........b - -\n\x00\x11\x02",
        b".rk...r.........b.........p...q....Pp......N.....P...P..RK.....Rb HAgb d3\n\x07",
    ],
};

const MOST_MOVES: usize = 12;
/// The plain generator sets the pace, so crowded boards are counted less deeply.
const MOST_PARENTS: u128 = 300;

fn check(input: &[u8]) -> Option<()> {
    let (squares, rest) = input.split_first_chunk::<64>()?;
    let (fields, choices) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')?);
    let fen = format!("{} {}", placement(squares), str::from_utf8(fields).ok()?);
    let mut position = fen::read(&fen, Some(CastlingMode::Chess960)).ok()?.position;
    // The plain generator's counters do not saturate.
    if position.halfmove_clock().max(position.fullmove_number()) > u32::MAX / 2 {
        return None;
    }
    let written = position.fen().shredder().always_en_passant().to_string();
    let mut board = Board::from_fen(&written).unwrap();
    for &choice in choices[1..].iter().take(MOST_MOVES) {
        let moves = check_moves(&position, &board);
        let Some(place) = usize::from(choice).checked_rem(moves.len()) else { break };
        board = board.play(board.find_move(&text(moves[place])).unwrap());
        position = position.play(moves[place]);
    }
    check_moves(&position, &board);
    check_counts(&position, &board);
    Some(())
}

fn placement(squares: &[u8; 64]) -> String {
    let rank = |squares: &[u8]| {
        let letter = |&byte| Piece::from_letter(char::from(byte)).map_or('.', Piece::letter);
        let text: String = squares.iter().map(letter).collect();
        (1..=8).rev().fold(text, |text, gap| text.replace(&".".repeat(gap), &gap.to_string()))
    };
    squares.chunks(8).map(rank).collect::<Vec<_>>().join("/")
}

fn text(mv: Move) -> String {
    mv.to_uci(CastlingMode::Chess960).to_string()
}

fn check_moves(position: &Position, board: &Board) -> Vec<Move> {
    assert_eq!(position.fen().shredder().to_string(), board.fen());
    assert_eq!(position.is_check(), board.in_check(), "{position}");
    assert_eq!(position.key(), position.to_setup().validate().unwrap().key(), "{position}");
    let mut moves = position.legal_moves().to_vec();
    moves.sort_by_cached_key(|&mv| text(mv));
    let mut expected: Vec<_> = board.legal_moves().iter().map(ToString::to_string).collect();
    expected.sort();
    assert_eq!(moves.iter().copied().map(text).collect::<Vec<_>>(), expected, "{position}");
    for &mv in &moves {
        assert!(position.is_legal(mv), "{mv:?} in {position}");
        assert_eq!(position.gives_check(mv), position.play(mv).is_check(), "{mv:?} in {position}");
    }
    moves
}

fn check_counts(position: &Position, board: &Board) {
    let counters = Cpu::available().into_iter().map(|cpu| {
        let mut options = Options::default();
        (options.cpu, options.threads, options.hash_mb) = (cpu, 1, Some(0));
        Perft::new(options).unwrap()
    });
    let counters: Vec<_> = counters.collect();
    for depth in 1..=4 {
        let expected = u128::from(board.perft(depth));
        for perft in &counters {
            assert_eq!(perft.count(position, depth).unwrap(), expected, "{depth} {position}");
            assert_eq!(perft.stats(position, depth).unwrap().nodes, expected, "{depth} {position}");
        }
        if expected > MOST_PARENTS {
            break;
        }
    }
}
