//! What stands on or attacks the squares of a castling move.

use halfmove_chess::{Bitboard, CastlingSide, File, Square, attacks};

use super::node::{Node, slides};
use crate::generate::coverage::feature::{Notes, note};

/// A castling move, whether or not there is a right to it.
#[derive(Clone, Copy)]
pub(super) struct Castle {
    pub(super) wing: CastlingSide,
    pub(super) king: Square,
    pub(super) rook: Square,
    pub(super) king_to: Square,
    pub(super) rook_to: Square,
}

impl Castle {
    pub(super) fn new(king: Square, rook: Square) -> Castle {
        let wing = CastlingSide::of(king, rook);
        let [king_to, rook_to] =
            [wing.king_file(), wing.rook_file()].map(|file| Square::new(file, king.rank()));
        Castle { wing, king, rook, king_to, rook_to }
    }

    /// One for each right of the side to move.
    pub(super) fn allowed(node: &Node) -> impl Iterator<Item = Castle> {
        let king = node.king();
        let rooks = node.position.castling_rooks() & node.ours();
        rooks.into_iter().map(move |rook| Castle::new(king, rook))
    }

    pub(super) fn king_path(self) -> Bitboard {
        attacks::between(self.king, self.king_to) | self.king | self.king_to
    }

    pub(super) fn rook_path(self) -> Bitboard {
        attacks::between(self.rook, self.rook_to) | self.rook | self.rook_to
    }

    pub(super) fn blockers(self, node: &Node) -> Bitboard {
        let paths = self.king_path() | self.rook_path();
        paths & node.position.occupied() & !(Bitboard::square(self.king) | self.rook)
    }

    /// The enemy pieces that attack any of `squares`.
    pub(super) fn attackers(node: &Node, squares: Bitboard) -> Bitboard {
        let attackers = squares.into_iter().map(|it| node.attackers(it, node.position.occupied()));
        attackers.fold(Bitboard::EMPTY, |all, some| all | some)
    }

    pub(super) fn threats(self, node: &Node) -> Bitboard {
        Castle::attackers(node, self.king_path())
    }

    /// Whether only the right, or the king and the rook themselves, can be lacking.
    pub(super) fn is_open(self, node: &Node) -> bool {
        self.blockers(node).is_empty() && self.threats(node).is_empty()
    }

    pub(super) fn is_counted(self, node: &Node) -> bool {
        node.counts(self.king, self.rook)
    }

    pub(super) fn shape(self) -> &'static str {
        match (self.king_to == self.rook, self.rook_to == self.king) {
            _ if self.king_to == self.king => "king-stays",
            _ if self.rook_to == self.rook => "rook-stays",
            (true, true) => "swap",
            (true, false) => "king-onto-rook",
            (false, true) => "rook-onto-king",
            (false, false) => "apart",
        }
    }
}

pub(super) fn only(squares: Bitboard) -> Option<Square> {
    squares.first().filter(|_| !squares.several())
}

pub(super) fn observe(node: &Node, notes: &mut Notes) {
    for castle in Castle::allowed(node) {
        let (wing, blockers, threats) = (castle.wing, castle.blockers(node), castle.threats(node));
        if castle.is_counted(node) {
            legal(node, castle, notes);
        } else if let Some(blocker) = only(blockers).filter(|_| threats.is_empty()) {
            let (owner, kind) = (node.owner(blocker), node.kind(blocker));
            note!(notes, "castling-blocked-on-{}-by-{}-{}", node.term(blocker), owner, kind);
        } else if let Some(enemy) = only(threats).filter(|_| blockers.is_empty()) {
            let piece = node.position.piece_at(enemy).expect("it attacks");
            let hit = attacks::of(piece, enemy, node.position.occupied()) & castle.king_path();
            match only(hit) {
                Some(square) if slides(piece.kind()) => {
                    let (at, way) = (node.term(square), node.heading(square, enemy));
                    note!(
                        notes,
                        "castling-{}-{}-attacked-by-{}-from-{}",
                        wing,
                        at,
                        piece.kind(),
                        way
                    );
                }
                None if slides(piece.kind()) => {}
                _ => note!(
                    notes,
                    "castling-{}-stopped-by-{}-on-{}",
                    wing,
                    piece.kind(),
                    node.term(enemy)
                ),
            }
        }
    }
}

fn legal(node: &Node, castle: Castle, notes: &mut Notes) {
    let wings = Castle::allowed(node).filter(|other| other.is_counted(node)).count() as u32;
    let rights = Castle::allowed(node).count() as u32;
    note!(notes, "castling-{}-{}-legal-of-{}", castle.wing, wings, rights);
    let back_rank = Bitboard::rank(castle.king.rank());
    for square in back_rank & !castle.king_path() {
        let attackers = node.attackers(square, node.position.occupied());
        if attackers.any() {
            note!(notes, "castling-{}-despite-attack-on-{}", castle.wing, node.term(square));
        }
        for enemy in attackers.into_iter().filter(|_| castle.rook_path().contains(square)) {
            note!(
                notes,
                "castling-despite-attack-on-{}-by-{}",
                node.term(square),
                node.kind(enemy)
            );
        }
    }
    for square in castle.king_path() {
        for enemy in node.attackers(square, Bitboard::EMPTY) {
            if let Some(shield) = only(attacks::between(square, enemy) & node.position.occupied()) {
                note!(
                    notes,
                    "castling-{}-{}-shielded-by-{}-piece",
                    castle.wing,
                    node.term(square),
                    node.owner(shield)
                );
            }
        }
    }
    // Where a generator that mixes up colours or wings would look.
    let far_rank = castle.king_path().flip_rank() & !Bitboard::file(File::E);
    if (far_rank & node.position.occupied()).any() {
        note!(notes, "castling-{}-with-far-squares-taken", castle.wing);
    }
}
