//! Sorts the moves of one board by whole sets of targets. Only those that may check are made.
//!
//! A move checks only by landing where its piece sees the king, or by lifting the one piece between a
//! slider and the king. Promotions, castling and en passant can do so in other ways, and are all made.

use halfmove_chess::{Bitboard, PieceKind, attacks};

use super::Columns;
use crate::board::{Board, Moved};
use crate::geometry::{DOWN, RANK_1, RANK_7, when};
use crate::moves::{self, Group, Ungrouped};

const NODES: usize = 0;
const CAPTURES: usize = 1;
const EN_PASSANTS: usize = 2;
const CASTLES: usize = 3;
const PROMOTIONS: usize = 4;
const CHECKS: usize = 5;
const DISCOVERED_CHECKS: usize = 6;
const DOUBLE_CHECKS: usize = 7;
const CHECKMATES: usize = 8;

/// Adds the leaves one ply below `board`. `suspects` is working memory.
#[inline(always)]
pub fn add(board: &Board, sums: &mut Columns<u32>, suspects: &mut Vec<Group>) {
    let (king, theirs, occupied) = (board.their_king(), board.theirs(), board.occupied());
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    let pawn = attacks::pawn(DOWN, king);
    let checking =
        [pawn, attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY];
    let promoting = board.pawns() & RANK_7;
    let mut uncovering = Bitboard::EMPTY;
    for slider in board.sliders_aligned_with(king) & board.ours() {
        let blockers = attacks::between(king, slider) & occupied;
        uncovering |= when(!blockers.several(), blockers);
    }

    let (mut nodes, mut captures) = (0, 0);
    suspects.clear();
    let Ungrouped { pawns, special } = moves::generate(
        board,
        board.their_attacks(),
        #[inline(always)]
        |group| {
            nodes += group.targets.count();
            captures += (group.targets & theirs).count();
            let any = when((uncovering | promoting).contains(group.from), Bitboard::FULL);
            let targets = group.targets & (checking[group.kind.index()] | any);
            if targets.any() {
                suspects.push(Group { targets, ..group });
            }
        },
    );
    sums[NODES] += nodes + pawns.count() as u32;
    sums[CAPTURES] += captures + pawns.west.count() + pawns.east.count();
    for from in pawns.reaching(pawn) | pawns.reaching(Bitboard::FULL) & uncovering {
        suspects.push(Group {
            targets: pawns.of(from.into()).targets(),
            from,
            kind: PieceKind::Pawn,
        });
    }

    for &Group { targets, from, kind } in suspects.iter() {
        sums[PROMOTIONS] += when(promoting.contains(from), targets).count();
        for to in targets {
            let is_double_step = kind == PieceKind::Pawn && to.index() == from.index() + 16;
            let next = match is_double_step {
                true => board.after_double_step(to.into()),
                false => board.moved(kind, from.into(), to.into()).turned(false),
            };
            add_check(&next, to.into(), sums);
        }
    }
    special.for_each(
        board,
        #[inline(always)]
        |moved: Moved, castles| {
            sums[NODES] += 1;
            sums[if castles { CASTLES } else { EN_PASSANTS }] += 1;
            sums[CAPTURES] += u32::from(!castles);
            // A castling rook may land on its king's old square, or not move at all.
            let arrived = match castles {
                true => castled_rook(&moved.0),
                false => board.rights() & !RANK_1 & moved.0.pawns(),
            };
            add_check(&moved.turned(false), arrived, sums);
        },
    );
}

/// The rook stands on the inner side of the king.
#[inline(always)]
fn castled_rook(after: &Board) -> Bitboard {
    let king = after.kings() & after.ours();
    if king == Bitboard::from(halfmove_chess::Square::G1) { king.west() } else { king.east() }
}

/// Sorts the check on the opponent's board, if there is one. The mover `arrived` on that square of ours.
#[inline(always)]
fn add_check(next: &Board, arrived: Bitboard, sums: &mut Columns<u32>) {
    let (king, occupied) = (next.our_king(), next.occupied());
    let checkers = next.theirs()
        & (attacks::bishop(king, occupied) & next.diagonal()
            | attacks::rook(king, occupied) & next.straight()
            | attacks::knight(king) & next.knights()
            | attacks::pawn(!DOWN, king) & next.pawns());
    if checkers.any() {
        sums[CHECKS] += 1;
        sums[DOUBLE_CHECKS] += u32::from(checkers.several());
        sums[DISCOVERED_CHECKS] +=
            u32::from(!checkers.several() & (checkers.0 != arrived.0.swap_bytes()));
        sums[CHECKMATES] += u32::from(moves::count(next) == 0);
    }
}
