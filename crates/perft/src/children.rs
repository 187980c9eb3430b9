//! Making every move on a [`Board`].

use halfmove_accel::{Lanes, Simd};
use halfmove_chess::{Bitboard, PieceKind};

use crate::board::{Board, Moved, THEIR_WORDS_OF};
use crate::moves::{Group, Ungrouped, generate};

/// Appends the opponent's board after each legal move.
#[inline(always)]
pub fn make_all(simd: impl Simd, board: &Board, children: &mut Vec<Board>) {
    // Turning the board once is cheaper than turning each child.
    let (turned, king_moved) = (Moved(*board).turned(false), Moved(*board).turned(true));
    let Ungrouped { pawns, special } = generate(
        board,
        board.their_attacks(),
        #[inline(always)]
        |Group { targets, from, kind }| {
            let parent = if kind == PieceKind::King { &king_moved } else { &turned };
            let from = Bitboard::from(from).0.swap_bytes();
            append(simd, children, parent, kind, targets, |_| from);
        },
    );
    // On the turned board a pawn's origin lies above its target.
    append(simd, children, &turned, PieceKind::Pawn, pawns.single, |to| to << 8);
    append(simd, children, &turned, PieceKind::Pawn, pawns.west, |to| to << 9);
    append(simd, children, &turned, PieceKind::Pawn, pawns.east, |to| to << 7);
    let their_pawns = board.pawns() & board.theirs();
    let capturable = pawns.double & (their_pawns.east() | their_pawns.west());
    append(simd, children, &turned, PieceKind::Pawn, pawns.double ^ capturable, |to| to << 16);
    for to in capturable {
        children.push(board.after_double_step(to.into()));
    }
    special.for_each(
        board,
        #[inline(always)]
        |moved, castles| children.push(moved.turned(castles)),
    );
}

/// Appends the boards after moves to `targets`, given the `turned` board and each target's origin on it.
#[inline(always)]
fn append<S: Simd>(
    simd: S,
    children: &mut Vec<Board>,
    turned: &Board,
    kind: PieceKind,
    targets: Bitboard,
    origin: impl Fn(u64) -> u64,
) {
    let (mut targets, words) = (targets.0.swap_bytes(), &THEIR_WORDS_OF[kind.index()]);
    while targets != 0 {
        let (to, mut child) = (targets & targets.wrapping_neg(), Board::EMPTY);
        for first in (0..8 / S::Lanes::LEN).map(|part| part * S::Lanes::LEN) {
            let kept = simd.load(&turned.0[first..]) & !(origin(to) | to);
            (kept | simd.load(&words.0[first..]) & to).store(&mut child.0[first..]);
        }
        children.push(child);
        targets ^= to;
    }
}
