//! Castling rights that are read, kept, lost or never held. A right shows in a count only where
//! nothing else stops the move, so each feature is noted there, from the moves that led to it.

use halfmove_chess::PieceKind::Rook;
use halfmove_chess::{Bitboard, CastlingSide, Color, Piece, Square};

use super::castling::{Castle, only};
use super::node::{Node, Step, kind_on};
use crate::generate::coverage::feature::{Notes, note};

pub(super) fn observe(node: &Node, notes: &mut Notes) {
    let [king, corners @ ..] = [Square::E1, Square::H1, Square::A1].map(|it| node.term(it));
    if node.scene.position.king(node.us()) != king {
        return;
    }
    for castle in corners.map(|rook| Castle::new(king, rook)) {
        if (castle.blockers(node) & !Bitboard::square(node.king())).any()
            || castle.threats(node).any()
        {
            continue;
        }
        let was_held = node.scene.position.castling_rooks().contains(castle.rook);
        if node.position.castling_rooks().contains(castle.rook) {
            if castle.is_counted(node) {
                unchanged(node, castle, "kept", notes);
                after_check(node, castle, notes);
            }
        } else if was_held {
            lost(node, castle, notes);
        } else if node.king() == king {
            unchanged(node, castle, "absent", notes);
        }
    }
}

pub(super) fn corner(node: &Node, castle: Castle) -> &'static str {
    match node.position.piece_at(castle.rook) {
        None => "empty",
        Some(piece) if piece == Piece::new(node.us(), Rook) => "rook",
        Some(piece) if piece.color() == node.us() => "own-piece",
        Some(_) => "enemy-piece",
    }
}

fn side(node: &Node, step: &Step) -> &'static str {
    if step.before.turn() == node.us() { "own" } else { "enemy" }
}

fn unchanged(node: &Node, castle: Castle, status: &str, notes: &mut Notes) {
    let (wing, root) = (castle.wing, &node.scene.position);
    note!(notes, "right-{}-{}-with-corner-{}", wing, status, corner(node, castle));
    let is_rook = |&square: &Square| root.by_kind(Rook).contains(square);
    if node.path.len() < 2
        && [Square::A1, Square::H1, Square::A8, Square::H8].iter().all(is_rook)
        && Color::ALL.into_iter().all(|color| root.king(color) == Square::E1.relative_to(color))
        && corner(node, castle) == "rook"
    {
        let held = |color| match CastlingSide::ALL.map(|it| root.castling_rook(color, it).is_some())
        {
            [true, true] => "both",
            [true, false] => "kingside",
            [false, true] => "queenside",
            [false, false] => "none",
        };
        let (ours, theirs) = (held(node.us()), held(!node.us()));
        note!(notes, "rights-{}-against-{}-tried-{}-{}", ours, theirs, wing, node.source());
    }

    let places = [
        ("its-corner", castle.rook),
        ("other-corner", castle.rook.flip_file()),
        ("facing-corner", castle.rook.flip_rank()),
        ("far-corner", castle.rook.flip_rank().flip_file()),
    ];
    for step in node.path.iter().rev().take(2) {
        let (side, from, to) = (side(node, step), step.mv.from(), step.mv.to());
        let effect = if step.victim().is_some() { "captures" } else { "moves" };
        if status == "kept" {
            note!(notes, "right-{}-kept-as-{}-{}-{}", wing, side, step.action, effect);
            if step.action == "rook" && from.file() == castle.rook.file() {
                note!(notes, "right-{}-kept-as-{}-rook-leaves-its-file", wing, side);
            }
        }
        for (place, square) in places.into_iter().filter(|&(_, it)| it == from || it == to) {
            let verb = match () {
                () if square == from || step.mv.is_castling() => "leaves",
                () if step.victim().is_some() => "captures-on",
                () => "enters",
            };
            let piece =
                if step.action == "rook" || step.victim() == Some(Rook) { "rook" } else { "other" };
            if piece == "rook" || place == "its-corner" {
                note!(notes, "right-{}-{}-as-{}-{}-{}-{}", wing, status, side, piece, verb, place);
            }
        }
    }
}

fn after_check(node: &Node, castle: Castle, notes: &mut Notes) {
    let [older @ .., answer, _] = node.path else { return };
    let Some(checker) = only(answer.before.checkers()) else { return };
    let manner = if answer.victim().is_some() { "captured" } else { "blocked" };
    let source = if older.is_empty() { "in-fen" } else { "after-move" };
    note!(notes, "right-{}-kept-after-check-{}-{}", castle.wing, source, manner);
    if older.is_empty() {
        note!(notes, "right-kept-after-check-by-{}", kind_on(&answer.before, checker));
    }
}

fn lost(node: &Node, castle: Castle, notes: &mut Notes) {
    let mut steps = node.path.iter().rev();
    let step = steps.find(|step| step.before.castling_rooks().contains(castle.rook));
    let (step, wing) = (step.expect("the right was held"), castle.wing);
    let now = corner(node, castle);
    if step.mv.from() == castle.king {
        let effect = if step.victim().is_some() { "capture" } else { "move" };
        match (now, node.king() == castle.king) {
            ("rook", true) => note!(notes, "right-{}-lost-though-king-returns", wing),
            ("rook", false) => note!(notes, "right-{}-lost-by-{}-{}", wing, step.action, effect),
            _ => {}
        }
    } else if node.king() != castle.king {
        // The king's move has ended the right a second time.
    } else if step.mv.from() == castle.rook {
        let effect = if step.victim().is_some() { "capture" } else { "move" };
        match now {
            "empty" => note!(
                notes,
                "right-{}-lost-by-rook-{}-{}",
                wing,
                effect,
                node.heading(castle.rook, step.mv.to())
            ),
            "rook" => note!(notes, "right-{}-lost-though-rook-returns", wing),
            _ => {}
        }
        if step.before.castling_rooks().contains(step.mv.to()) {
            note!(notes, "right-{}-lost-by-taking-castling-rook", wing);
        }
    } else {
        note!(notes, "right-{}-lost-to-{}", wing, step.action);
        note!(notes, "right-{}-lost-to-capture-with-corner-{}", wing, now);
        if step.before.castling_rooks().contains(step.mv.from()) {
            note!(notes, "right-{}-lost-to-castling-rook", wing);
        }
    }
}
