//! What Chess960 adds: where the king and the rook stand, and how a FEN names the rook.

use halfmove_chess::PieceKind::Rook;
use halfmove_chess::{Bitboard, Square, attacks};

use super::castling::{Castle, only};
use super::leaves;
use super::node::Node;
use super::rights::corner;
use crate::generate::coverage::feature::{Notes, note};
use crate::generate::coverage::scene::Spelling;

pub(super) fn observe(node: &Node, notes: &mut Notes) {
    let root = &node.scene.position;
    for rook in root.castling_rooks() & root.by_color(node.us()) {
        let castle = Castle::new(root.king(node.us()), rook);
        if !node.position.castling_rooks().contains(rook) {
            lost(node, castle, notes);
        } else if castle.is_counted(node) {
            legal(node, castle, notes);
            spelling(node, castle, notes);
        } else {
            illegal(node, castle, notes);
        }
        if node.path.is_empty() {
            rivals(node, castle, notes);
        }
    }
}

fn legal(node: &Node, castle: Castle, notes: &mut Notes) {
    let (wing, king, rook) = (castle.wing, castle.king.file(), castle.rook.file());
    note!(notes, "castling-king-{}-rook-{}", king, rook);
    let paths = castle.king_path() | castle.rook_path();
    for square in Bitboard::rank(castle.king.rank()) & !castle.king_path() {
        if node.position.occupied().contains(square) && !paths.contains(square) {
            note!(notes, "castling-{}-despite-piece-on-{}", wing, node.term(square));
        }
        note!(notes, "castling-{}-despite-attack-on-{}", wing, node.term(square);
            if Castle::attackers(node, square.into()).any());
    }
    for step in node.path.iter().filter(|step| step.action == "rook") {
        let (from, owner) =
            (step.mv.from(), if step.before.turn() == node.us() { "own" } else { "enemy" });
        let place = match () {
            () if step.before.castling_rooks().contains(from) => "home",
            () if from.file() == rook => "its-file",
            () if from == node.term(Square::A1) || from == node.term(Square::H1) => "corner",
            () => continue,
        };
        note!(notes, "right-{}-kept-as-{}-rook-leaves-{}", wing, owner, place);
    }
}

fn illegal(node: &Node, castle: Castle, notes: &mut Notes) {
    let (wing, king, rook) = (castle.wing, castle.king.file(), castle.rook.file());
    let (blockers, threats) = (castle.blockers(node), castle.threats(node));
    if let Some(blocker) = only(blockers).filter(|_| threats.is_empty()) {
        let place = match () {
            () if attacks::between(castle.king, castle.rook).contains(blocker) => "between",
            () if blocker == castle.king_to => "on-king-target",
            () if blocker == castle.rook_to => "on-rook-target",
            () => "beyond",
        };
        let piece = match () {
            () if node.position.castling_rooks().contains(blocker) => "castling-rook",
            () if node.position.pieces(node.us(), Rook).contains(blocker) => "own-rook",
            () if node.ours().contains(blocker) => "own-piece",
            () => "enemy-piece",
        };
        note!(notes, "castling-{}-blocked-{}-by-{}", wing, place, piece);
        note!(notes, "castling-{}-{}-blocked-{}", wing, castle.shape(), place);
        note!(notes, "castling-{}-king-{}-blocked-on-{}", wing, king, node.term(blocker));
        note!(notes, "castling-{}-rook-{}-blocked-on-{}", wing, rook, node.term(blocker));
    }
    if blockers.any() {
        return;
    }
    let is_attacked = |square: &Square| Castle::attackers(node, (*square).into()).any();
    if let Some(square) = only(castle.king_path().into_iter().filter(is_attacked).collect()) {
        let place = match () {
            () if square == castle.king => "king",
            () if square == castle.rook => "rook",
            () if square == castle.king_to => "target",
            () => "path",
        };
        note!(notes, "castling-{}-king-{}-attacked-on-{}", wing, king, node.term(square));
        note!(notes, "castling-{}-{}-attacked-on-{}", wing, castle.shape(), place);
    } else if threats.is_empty() {
        for enemy in node.attackers(castle.king_to, node.position.occupied() ^ castle.rook) {
            note!(notes, "castling-king-{}-rook-{}-uncovers-{}", king, rook, node.kind(enemy));
        }
    }
}

fn lost(node: &Node, castle: Castle, notes: &mut Notes) {
    let mut steps = node.path.iter().rev();
    let step = steps.find(|step| step.before.castling_rooks().contains(castle.rook));
    let step = step.expect("the right was held");
    if !castle.is_open(node) {
        return;
    }
    if step.mv.from() == castle.king {
        if corner(node, castle) == "rook" {
            note!(
                notes,
                "right-{}-of-king-{}-lost-by-{}-move",
                castle.wing,
                castle.king.file(),
                step.action
            );
        }
    } else if node.king() == castle.king {
        let cause = if step.mv.from() == castle.rook { "by-its-move" } else { "to-capture" };
        note!(notes, "right-{}-of-rook-{}-lost-{}", castle.wing, castle.rook.file(), cause);
    }
}

fn letter(node: &Node, castle: Castle) -> &'static str {
    let rooks = node.scene.position.pieces(node.us(), Rook) & Bitboard::rank(castle.rook.rank());
    let outermost = if castle.rook > castle.king { rooks.last() } else { rooks.first() };
    let is_by_wing = node.scene.spelling == Spelling::XFen && outermost == Some(castle.rook);
    if is_by_wing { "wing-letter" } else { "file-letter" }
}

/// The right was read correctly, although other rooks could be taken for the one that it names.
fn spelling(node: &Node, castle: Castle, notes: &mut Notes) {
    let (root, wing, letter) = (&node.scene.position, castle.wing, letter(node, castle));
    note!(notes, "fen-{}-{}-rook-{}", letter, wing, castle.rook.file());
    note!(notes, "fen-{}-{}-among-{}-rights", letter, wing, root.castling_rooks().count());
    for other in (root.castling_rooks() & root.by_color(node.us())) ^ castle.rook {
        let other = self::letter(node, Castle::new(castle.king, other));
        note!(notes, "fen-{}-{}-beside-{}", letter, wing, other);
    }
    let side = |square: Square| square.file().cmp(&castle.rook.file());
    for other in root.by_kind(Rook).into_iter().filter(|&it| side(it).is_ne()) {
        if side(other) != side(castle.king) {
            let owner = if root.by_color(node.us()).contains(other) { "own" } else { "enemy" };
            let rank = if other.rank() == castle.rook.rank() { "on" } else { "off" };
            note!(notes, "fen-{}-{}-with-outer-{}-rook-{}-the-rank", letter, wing, owner, rank);
        }
    }
}

/// Giving the right to another rook of that wing would change the count.
fn rivals(node: &Node, castle: Castle, notes: &mut Notes) {
    let rooks = node.position.pieces(node.us(), Rook) & Bitboard::rank(castle.rook.rank());
    for rival in rooks ^ castle.rook {
        let mut setup = node.position.to_setup();
        setup.castling_rooks ^= Bitboard::square(castle.rook) | rival;
        let is_inner = attacks::between(castle.king, castle.rook).contains(rival);
        let place = if is_inner { "inner" } else { "outer" };
        note!(notes, "fen-{}-{}-is-not-{}-rook", letter(node, castle), castle.wing, place;
            if Castle::new(castle.king, rival).wing == castle.wing
                && setup.validate().is_ok_and(|it| leaves(&it, node.left) != leaves(node.position, node.left)));
    }
}
