//! The coverage suites are right, cheap, and expose faults that real generators had.

use std::sync::atomic::Ordering::Relaxed;

use halfmove_chess::CastlingMode;
use halfmove_perft::{Options, Perft, PerftError};
use halfmove_reference::{Board, Cell, Color, Kind, Move, Special, Square};
use halfmove_suite::{Builtin, FillError, Recipe, Test, generate};

/// The reference generator, with a place for a fault in each of its steps.
#[derive(Clone, Copy)]
struct Generator {
    read: fn(&str, &mut Board),
    list: fn(&Board, &mut Vec<Move>),
    make: fn(&Board, Move, &mut Board),
}

const RIGHT: Generator = Generator { read: |_, _| {}, list: |_, _| {}, make: |_, _, _| {} };

impl Generator {
    fn perft(self, board: &Board, depth: u32) -> u128 {
        let mut moves = board.legal_moves();
        (self.list)(board, &mut moves);
        if depth == 1 {
            return moves.len() as u128;
        }
        let below = |mv| {
            let mut after = board.play(mv);
            (self.make)(board, mv, &mut after);
            self.perft(&after, depth - 1)
        };
        moves.into_iter().map(below).sum()
    }

    /// Only the deepest count is asked, as in `debug`.
    fn fails(self, test: &Test) -> bool {
        let mut board = Board::from_fen(test.fen()).unwrap();
        (self.read)(test.fen(), &mut board);
        let count = test.counts.last().unwrap();
        self.perft(&board, count.depth) != count.nodes
    }

    fn assert_exposed_by(self, suite: Builtin) {
        assert!(suite.tests().iter().any(|test| self.fails(test)));
    }
}

fn checkers(board: &Board) -> Vec<Square> {
    board.king(board.turn).map_or(Vec::new(), |king| board.attackers(king, !board.turn).collect())
}

fn is(board: &Board, square: Square, kind: Kind) -> bool {
    matches!(board[square], Cell::Piece(_, it) if it == kind)
}

#[test]
fn the_reference_generator_confirms_every_count_within_the_budget() {
    let mut deepest = 0;
    for (suite, mode) in [
        (Builtin::Coverage, CastlingMode::Standard),
        (Builtin::Coverage960, CastlingMode::Chess960),
    ] {
        for test in suite.tests() {
            assert_eq!(test.mode(), mode);
            let board = Board::from_fen(test.fen()).unwrap();
            for count in &test.counts {
                assert_eq!(u128::from(board.perft(count.depth)), count.nodes, "{test:?}");
            }
            deepest += test.counts.last().unwrap().nodes;
        }
    }
    assert!(deepest <= 400_000, "{deepest}");
}

#[test]
fn a_move_from_or_to_a_corner_toggles_the_right() {
    let make = |before: &Board, mv: Move, after: &mut Board| {
        for (index, file) in [(0, 7), (1, 0)] {
            let corner = Square::at(file, 0);
            let is_at_home = after[Square::at(4, 0)] == Cell::Piece(Color::White, Kind::King);
            // Only while a right is left, which is the rarer form of the fault.
            if [mv.from, mv.to].contains(&corner)
                && is_at_home
                && before.castling_rooks[index].is_none()
                && before.castling_rooks[1 - index].is_some()
            {
                after.castling_rooks[index] = Some(corner);
            }
        }
    };
    Generator { make, ..RIGHT }.assert_exposed_by(Builtin::Coverage);
}

#[test]
fn any_piece_on_the_en_passant_square_ends_a_pawn_check() {
    let list = |board: &Board, moves: &mut Vec<Move>| {
        if matches!(checkers(board)[..], [pawn] if is(board, pawn, Kind::Pawn)) {
            let lands =
                |mv: &Move| Some(mv.to) == board.en_passant && is(board, mv.from, Kind::Bishop);
            moves.extend(board.pseudo_legal_moves().into_iter().filter(lands));
        }
    };
    Generator { list, ..RIGHT }.assert_exposed_by(Builtin::Coverage);
}

#[test]
fn black_castles_queenside_next_to_the_white_king() {
    let list = |board: &Board, moves: &mut Vec<Move>| {
        let c7 = Square::at(2, 6);
        if board.turn == Color::Black && board.king(Color::White) == Some(c7) {
            let mut blind = *board;
            blind[c7] = Cell::Piece(Color::Black, Kind::Pawn);
            let is_long = |mv: &Move| mv.special == Special::Castling && mv.to < mv.from;
            moves.extend(blind.legal_moves().into_iter().filter(is_long));
        }
    };
    Generator { list, ..RIGHT }.assert_exposed_by(Builtin::Coverage);
}

#[test]
fn a_wing_letter_names_an_enemy_rook() {
    let read = |fen: &str, board: &mut Board| {
        if fen.split(' ').nth(2).unwrap().contains('q') {
            let mut rank = (0..8).map(|file| Square::at(file, 7));
            board.castling_rooks[3] = rank.find(|&square| is(board, square, Kind::Rook));
        }
    };
    Generator { read, ..RIGHT }.assert_exposed_by(Builtin::Coverage960);
}

#[test]
fn a_knight_captures_in_double_check() {
    let list = |board: &Board, moves: &mut Vec<Move>| {
        let checkers = checkers(board);
        if checkers.len() == 2 {
            let takes = |mv: &Move| is(board, mv.from, Kind::Knight) && checkers.contains(&mv.to);
            moves.extend(board.pseudo_legal_moves().into_iter().filter(takes));
        }
    };
    Generator { list, ..RIGHT }.assert_exposed_by(Builtin::Coverage);
}

#[test]
fn castling_is_lost_after_a_check() {
    let make = |_: &Board, _: Move, after: &mut Board| {
        if after.in_check() {
            after.castling_rooks[2 * after.turn as usize..][..2].fill(None);
        }
    };
    Generator { make, ..RIGHT }.assert_exposed_by(Builtin::Coverage);
}

#[test]
fn the_search_can_be_stopped() {
    let options = Options::default();
    options.stop.store(true, Relaxed);
    let result = generate(&Recipe::new(Builtin::Coverage), &Perft::new(options).unwrap(), |_| {});
    assert!(matches!(result, Err(FillError::Perft(PerftError::Stopped))));
}
