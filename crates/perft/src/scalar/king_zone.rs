//! Their king's steps and castling, and how a move that gives no check changes them.
//!
//! The zone is the squares that the king could step to or cross when castling. Their number of king
//! moves depends only on which of those we attack, provided that the zone itself stays the same: so
//! captures beside the king are `hard_to`, as is their back rank while they could castle.
//!
//! After a move we attack what the other pieces attack with the mover lifted, and what the mover
//! attacks from its new square, less whatever it now screens. Lifting matters only for a piece that
//! is `involved`: it attacks the zone, or is all that blocks a slider from it. Moves that screen an
//! attack are recounted.

use halfmove_chess::{Bitboard, PieceKind, Square, attacks};

use super::stack::Stack;
use crate::board::Board;
use crate::castling::Castling;
use crate::geometry::{DOWN, RANK_8, UP, size, when};

/// An attack on the zone by a knight, or along one ray by a slider that at most one of our pieces blocks.
#[derive(Clone, Copy)]
pub struct Approach {
    source: Bitboard,
    path: Bitboard,
    targets: Bitboard,
}

/// The zone has at most 14 squares, each with 8 knights and two sliders on each of 8 rays.
pub type Approaches = Stack<Approach, 512>;

pub fn approaches() -> Approaches {
    Stack::new(Approach {
        source: Bitboard::EMPTY,
        path: Bitboard::EMPTY,
        targets: Bitboard::EMPTY,
    })
}

/// The king's moves, if nothing were attacked.
struct Freedom {
    steps: Bitboard,
    /// What it would cross on each wing. Where it cannot castle anyway this is its own square, which
    /// is always passed as attacked.
    castling_paths: [Bitboard; 2],
}

impl Freedom {
    #[inline(always)]
    fn new(board: &Board) -> Freedom {
        let king = board.their_king();
        let [mut kingside, mut queenside] = [Bitboard::from(king); 2];
        for rook in board.rights() & RANK_8 {
            let castling = Castling::of(king, rook);
            if (castling.gap.on_their_rank() & board.theirs()).is_empty() {
                let path = castling.king_path.on_their_rank() ^ king;
                (kingside, queenside) =
                    if rook > king { (path, queenside) } else { (kingside, path) };
            }
        }
        Freedom {
            steps: attacks::king(king) & !board.theirs(),
            castling_paths: [kingside, queenside],
        }
    }

    #[inline(always)]
    fn could_castle(&self, board: &Board) -> bool {
        (self.castling_paths[0] & self.castling_paths[1] & board.kings()).is_empty()
    }

    #[inline(always)]
    fn zone(&self, board: &Board) -> Bitboard {
        (self.steps | self.castling_paths[0] | self.castling_paths[1])
            & !(board.kings() & board.theirs())
    }

    #[inline(always)]
    fn count(&self, attacked: Bitboard) -> i64 {
        size(self.steps & !attacked)
            + i64::from((self.castling_paths[0] & attacked).is_empty())
            + i64::from((self.castling_paths[1] & attacked).is_empty())
    }
}

pub struct KingZone<'a> {
    /// Their king moves, had we passed.
    pub count: i64,
    pub hard_from: Bitboard,
    pub hard_to: Bitboard,
    pub involved: Bitboard,
    /// The squares on which a piece would cut off one of our attacks on the zone.
    pub screens: Bitboard,
    /// By kind, the squares from which a piece would attack the zone.
    pub approach_squares: [Bitboard; 6],
    freedom: Freedom,
    attacked: Bitboard,
    approaches: &'a [Approach],
}

impl<'a> KingZone<'a> {
    #[inline(always)]
    pub fn new(board: &Board, approaches: &'a mut Approaches) -> KingZone<'a> {
        let (ours, theirs, occupied) = (board.ours(), board.theirs(), board.occupied());
        let freedom = Freedom::new(board);
        let zone = freedom.zone(board);
        let could_castle = freedom.could_castle(board);
        // A piece of ours on their back rank may block castling or lie in ambush.
        let hard_from = when(could_castle & (ours & RANK_8).any(), Bitboard::FULL);
        let hard_to = attacks::king(board.their_king()) & theirs | when(could_castle, RANK_8);

        let [mut knight, mut diagonal, mut straight, mut diagonal_rays, mut straight_rays] =
            [Bitboard::EMPTY; 5];
        for square in zone {
            knight |= attacks::knight(square);
            diagonal |= attacks::bishop(square, occupied);
            straight |= attacks::rook(square, occupied);
            diagonal_rays |= attacks::bishop_rays(square);
            straight_rays |= attacks::rook_rays(square);
        }
        let pawn = attacks::pawns(DOWN, zone);
        let row = zone | zone.east() | zone.west();
        let king = row | row.forward(UP) | row.forward(DOWN);

        let mut attacked = close_attacks(board, ours);
        let mut involved =
            (pawn & board.pawns() | knight & board.knights() | king & board.kings()) & ours;
        let mut screens = Bitboard::EMPTY;
        approaches.clear();
        for source in knight & board.knights() & ours {
            let targets = attacks::knight(source);
            approaches.push(Approach { source: source.into(), path: Bitboard::EMPTY, targets });
            attacked |= targets;
        }
        for source in (diagonal_rays & board.diagonal() | straight_rays & board.straight()) & ours {
            let rays = when(board.diagonal().contains(source), attacks::bishop_rays(source))
                | when(board.straight().contains(source), attacks::rook_rays(source));
            for target in rays & zone {
                let path = attacks::between(source, target);
                let blockers = path & occupied;
                if !blockers.several() & (blockers & theirs).is_empty() {
                    approaches.push(Approach {
                        source: source.into(),
                        path,
                        targets: target.into(),
                    });
                    attacked |= when(blockers.is_empty(), target.into());
                    screens |= when(blockers.is_empty(), path);
                    involved |= when(blockers.is_empty(), source.into()) | blockers;
                }
            }
        }

        KingZone {
            count: freedom.count(attacked),
            hard_from,
            hard_to,
            involved,
            screens,
            approach_squares: [pawn, knight, diagonal, straight, diagonal | straight, king],
            freedom,
            attacked,
            approaches,
        }
    }

    /// The change in king moves, summed over moves by a piece that is not involved. Its old square
    /// hides no attack from the new one: it would have made that attack before it moved.
    #[inline(always)]
    pub fn change_by_others(&self, board: &Board, kind: PieceKind, targets: Bitboard) -> i64 {
        self.change(
            kind,
            targets & self.approach_squares[kind.index()],
            board.occupied(),
            self.attacked,
        )
    }

    /// The change in king moves, summed over the moves from `from` that it leaves in `targets`.
    #[inline(always)]
    pub fn change_by_involved(
        &self,
        board: &Board,
        from: Square,
        kind: PieceKind,
        targets: &mut Bitboard,
    ) -> i64 {
        let occupied = board.occupied() ^ from;
        let mut attacked = close_attacks(board, board.ours() ^ from);
        for approach in self.approaches {
            let open = (approach.path & occupied | approach.source & from).is_empty();
            attacked |= when(open, approach.targets);
            *targets &= !when(open, approach.path);
        }
        self.change(kind, *targets, occupied, attacked)
    }

    #[inline(always)]
    fn change(
        &self,
        kind: PieceKind,
        targets: Bitboard,
        occupied: Bitboard,
        by_others: Bitboard,
    ) -> i64 {
        let mut change = 0;
        for to in targets {
            let by_mover = attacks::of(halfmove_chess::Piece::new(UP, kind), to, occupied);
            change += self.freedom.count(by_others | by_mover) - self.count;
        }
        change
    }
}

/// The attacks of the pawns and king among `pieces`, and their king's own square (see [`Freedom`]).
#[inline(always)]
fn close_attacks(board: &Board, pieces: Bitboard) -> Bitboard {
    attacks::pawns(UP, board.pawns() & pieces)
        | when((board.kings() & pieces).any(), attacks::king(board.our_king()))
        | board.kings() & board.theirs()
}
