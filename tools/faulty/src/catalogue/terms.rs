//! The words in which the faults are written.

pub use halfmove_reference::{
    Board, Cell, Color, DIAGONAL, EAST, KNIGHT_JUMPS, Kind, Move, NORTH, STRAIGHT, Special, Square,
};

pub(super) use super::{Defect, fault};
pub use crate::Hook::*;

/// Whether a castling right has its king or rook off the squares of standard chess.
pub fn is_chess960(board: &Board) -> bool {
    board.castling_rooks.into_iter().flatten().any(|rook| {
        let owner = if rook.rank() == 0 { Color::White } else { Color::Black };
        !matches!(rook.file(), 0 | 7) || board.king(owner).is_some_and(|king| king.file() != 4)
    })
}

pub fn kind(board: &Board, square: Square) -> Option<Kind> {
    if let Cell::Piece(_, kind) = board[square] { Some(kind) } else { None }
}

pub fn is(board: &Board, square: Square, wanted: Kind) -> bool {
    kind(board, square) == Some(wanted)
}

pub fn is_slider(board: &Board, square: Square) -> bool {
    matches!(kind(board, square), Some(Kind::Bishop | Kind::Rook | Kind::Queen))
}

pub fn ours(board: &Board, kind: Kind) -> impl Iterator<Item = Square> {
    Square::all().filter(move |&square| board[square] == Cell::Piece(board.turn, kind))
}

pub fn plain(from: Square, to: Square) -> Move {
    Move { from, to, special: Special::None }
}

pub fn castles(mv: Move) -> bool {
    mv.special == Special::Castling
}

pub fn is_en_passant(mv: Move) -> bool {
    mv.special == Special::EnPassant
}

pub fn promotes(mv: Move) -> bool {
    matches!(mv.special, Special::Promotion(_))
}

pub fn captures(board: &Board, mv: Move) -> bool {
    board[mv.to].belongs_to(!board.turn)
}

/// The square of the pawn that an en passant capture takes.
pub fn victim(mv: Move) -> Square {
    Square::at(mv.to.file(), mv.from.rank())
}

/// Where a generator that numbers its squares 0 to 63 lands after adding `offset`.
pub fn wrapped(from: Square, offset: i32) -> Option<Square> {
    let index = from.rank() * 8 + from.file() + offset;
    (0..64).contains(&index).then(|| Square::at(index % 8, index / 8))
}

pub fn checkers(board: &Board) -> Vec<Square> {
    board.king(board.turn).into_iter().flat_map(|king| board.attackers(king, !board.turn)).collect()
}

/// The pieces that attack the mover's king after the move.
pub fn attackers_after(board: &Board, mv: Move) -> Vec<Square> {
    checkers(&Board { turn: board.turn, ..board.play(mv) })
}

/// The direction from the king in which the piece on `square` shields it from a slider.
pub fn pin(board: &Board, square: Square) -> Option<i32> {
    let king = board.king(board.turn)?;
    let mut without = *board;
    without[square] = Cell::Empty;
    STRAIGHT.into_iter().chain(DIAGONAL).find(|&direction| {
        let beyond = board.first_blocker(square, direction);
        board.first_blocker(king, direction) == square
            && without.attackers(king, !board.turn).any(|attacker| attacker == beyond)
            && is_slider(board, beyond)
    })
}

/// Gives back the rights that a move took away, where `keeps` says so.
pub fn keep_rights(before: &Board, after: &mut Board, keeps: impl Fn(Square) -> bool) {
    for (old, new) in before.castling_rooks.into_iter().zip(&mut after.castling_rooks) {
        *new = new.or(old.filter(|&rook| keeps(rook)));
    }
}

pub fn drop_rights(board: &mut Board, drops: impl Fn(Square) -> bool) {
    for right in &mut board.castling_rooks {
        right.take_if(|rook| drops(*rook));
    }
}
