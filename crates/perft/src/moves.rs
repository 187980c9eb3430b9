//! Legal moves on a [`Board`], as sets of targets.

use halfmove_chess::{Bitboard, PieceKind, Square, attacks};

use crate::board::{Board, Moved};
use crate::castling::Castling;
use crate::geometry::{DOWN, RANK_1, RANK_6, RANK_7, UP, beyond, only, size, when};
use crate::pawn_steps::PawnSteps;

/// Moves from one square. A promotion makes one group for each piece it can choose.
#[derive(Clone, Copy)]
pub struct Group {
    pub targets: Bitboard,
    pub from: Square,
    /// The piece that arrives.
    pub kind: PieceKind,
}

/// The moves that come in no [`Group`].
pub struct Ungrouped {
    /// Pawn moves that neither promote nor capture en passant.
    pub pawns: PawnSteps,
    pub special: Special,
}

/// The moves that involve a third square, as the pawns that can capture en passant and the rooks
/// that can castle.
#[derive(Clone, Copy)]
pub struct Special(Bitboard);

impl Special {
    #[inline(always)]
    pub fn en_passant(board: &Board) -> Special {
        Special(en_passant_capturers(board))
    }

    /// Makes each move, and says whether it castles.
    #[inline(always)]
    pub fn for_each(self, board: &Board, mut visit: impl FnMut(Moved, bool)) {
        for from in self.0 {
            let castles = RANK_1.contains(from);
            let next = if castles {
                let king = board.our_king();
                let castling = Castling::of(king, from);
                board
                    .edited(
                        Bitboard::from(king) | from,
                        PieceKind::King,
                        castling.king_to.on_our_rank(),
                    )
                    .edited(Bitboard::EMPTY, PieceKind::Rook, castling.rook_to.on_our_rank())
            } else {
                let target = board.rights() & RANK_6;
                board.edited(target.forward(DOWN) | from, PieceKind::Pawn, target)
            };
            visit(Moved(next), castles);
        }
    }
}

/// Passes each group of legal moves to `visit`, empty ones too, and returns the other moves.
/// `attacked` is [`Board::their_attacks`].
#[inline(always)]
pub fn generate(board: &Board, mut attacked: Bitboard, mut visit: impl FnMut(Group)) -> Ungrouped {
    let (ours, theirs, occupied) = (board.ours(), board.theirs(), board.occupied());
    let king = board.our_king();
    let (mut pinned, mut allowed) = (Bitboard::EMPTY, !ours);
    for slider in board.sliders_aligned_with(king) & theirs {
        let blockers = attacks::between(king, slider) & occupied;
        pinned |= when(!blockers.several(), blockers & ours);
    }
    if attacked.contains(king) {
        let leapers =
            attacks::knight(king) & board.knights() | attacks::pawn(UP, king) & board.pawns();
        for checker in (leapers | board.sliders_aligned_with(king)) & theirs {
            let path = attacks::between(king, checker);
            if (path & occupied).is_empty() {
                allowed &= path | checker;
                attacked |= when(!leapers.contains(checker), beyond(checker, king));
            }
        }
    }

    let mut special = en_passant_capturers(board);
    for rook in board.rights() & RANK_1 {
        let castling = Castling::of(king, rook);
        if (castling.gap.on_our_rank() & occupied).is_empty() {
            let dangers = castling.king_path.on_our_rank() & attacked
                | castling.ambush.on_our_rank() & theirs & board.straight();
            special |= when(dangers.is_empty(), rook.into());
        }
    }

    visit(Group {
        targets: attacks::king(king) & !ours & !attacked,
        from: king,
        kind: PieceKind::King,
    });
    visit_free_pieces(board, ours & !pinned, allowed, &mut visit);
    let pawns = board.pawns() & ours;
    let mut steps = PawnSteps::new(board, pawns & !pinned, allowed);
    for from in pinned {
        let along_pin = allowed & attacks::line(king, from);
        steps.include(PawnSteps::new(board, pawns & from, along_pin));
        if board.sliders_aligned_with(king).contains(from) {
            let kind = match (board.diagonal().contains(from), board.straight().contains(from)) {
                (true, true) => PieceKind::Queen,
                (true, false) => PieceKind::Bishop,
                (false, _) => PieceKind::Rook,
            };
            visit(Group { targets: attacks::queen(from, occupied) & along_pin, from, kind });
        }
    }
    if (pawns & RANK_7).any() {
        for from in pawns & RANK_7 {
            for kind in PieceKind::PROMOTIONS {
                visit(Group { targets: steps.of(from.into()).targets(), from, kind });
            }
        }
        steps = steps.of(!RANK_7);
    }
    Ungrouped { pawns: steps, special: Special(special) }
}

#[inline(always)]
fn visit_free_pieces(
    board: &Board,
    free: Bitboard,
    allowed: Bitboard,
    visit: &mut impl FnMut(Group),
) {
    let (diagonal, straight, occupied) = (board.diagonal(), board.straight(), board.occupied());
    for from in board.knights() & free {
        visit(Group { targets: attacks::knight(from) & allowed, from, kind: PieceKind::Knight });
    }
    for from in diagonal & !straight & free {
        visit(Group {
            targets: attacks::bishop(from, occupied) & allowed,
            from,
            kind: PieceKind::Bishop,
        });
    }
    for from in straight & !diagonal & free {
        visit(Group {
            targets: attacks::rook(from, occupied) & allowed,
            from,
            kind: PieceKind::Rook,
        });
    }
    for from in diagonal & straight & free {
        visit(Group {
            targets: attacks::queen(from, occupied) & allowed,
            from,
            kind: PieceKind::Queen,
        });
    }
}

/// How many legal moves there are.
#[inline(always)]
pub fn count(board: &Board) -> u64 {
    let mut count = 0;
    let rest = generate(
        board,
        board.their_attacks(),
        #[inline(always)]
        |group| count += size(group.targets),
    );
    (count + rest.pawns.count() + size(rest.special.0)) as u64
}

/// Our pawns that can legally capture en passant, found by looking at our king afterwards.
#[inline(always)]
pub fn en_passant_capturers(board: &Board) -> Bitboard {
    let target = board.rights() & RANK_6;
    let mut capturers = Bitboard::EMPTY;
    if target.any() {
        let (king, victim) = (board.our_king(), target.forward(DOWN));
        for pawn in attacks::pawn(DOWN, only(target)) & board.pawns() & board.ours() {
            let occupied = board.occupied() ^ pawn ^ victim ^ target;
            let attackers = attacks::bishop(king, occupied) & board.diagonal()
                | attacks::rook(king, occupied) & board.straight()
                | attacks::knight(king) & board.knights()
                | attacks::pawn(UP, king) & board.pawns();
            capturers |= when((attackers & board.theirs() & !victim).is_empty(), pawn.into());
        }
    }
    capturers
}
