//! Checks: how they are given, each answer and near miss, and the squares that a king must avoid.

use halfmove_chess::PieceKind::{King, Pawn, Queen};
use halfmove_chess::{Bitboard, Square, attacks};

use super::node::{Node, action, slides};
use crate::generate::coverage::feature::{Heading, Notes, note};

pub(super) fn observe(node: &Node, notes: &mut Notes) {
    king_steps(node, notes);
    phantom_attacks(node, notes);
    if node.position.is_check() {
        given(node, notes);
        for from in node.ours() ^ node.king() {
            node.reach(from).into_iter().for_each(|to| answer(node, from, to, notes));
        }
    }
}

fn given(node: &Node, notes: &mut Notes) {
    let (king, checkers) = (node.king(), node.position.checkers());
    let manner = if checkers.several() { "double-check" } else { "check" };
    note!(notes, "check-on-{}", node.term(king));
    for checker in checkers {
        let (kind, way) = (node.kind(checker), node.heading(king, checker));
        note!(notes, "{}-by-{}-from-{}", manner, kind, way);
        note!(notes, "{}-by-{}-{}", manner, kind, node.source());
        note!(notes, "check-by-{}-at-distance-{}", kind, king.distance(checker));
        for other in checkers ^ checker {
            if kind <= node.kind(other) {
                note!(notes, "double-check-by-{}-and-{}", kind, node.kind(other));
            }
        }

        // Some generators find checks from the last move alone.
        let Some(step) = node.path.last() else { continue };
        let is_uncovered = attacks::between(king, checker).contains(step.mv.from());
        if step.mv.is_castling() {
            note!(notes, "check-by-castling-on-{}-from-{}", checker.file(), way);
        } else if checker != step.mv.to() {
            let opener = if is_uncovered { step.action } else { "en-passant-victim" };
            note!(notes, "{}-discovered-by-{}", manner, opener);
            note!(notes, "check-by-{}-discovered-from-{}", kind, way);
        } else if step.mv.promotion().is_some() {
            let line = if is_uncovered { "through-its-square" } else { "directly" };
            note!(notes, "check-by-promotion-to-{}-{}", kind, line);
        } else {
            let effect = if step.victim().is_some() { "capture" } else { "move" };
            note!(notes, "check-by-{}-{}", step.action, effect);
        }
    }
}

/// A move in check by a piece other than the king.
fn answer(node: &Node, from: Square, to: Square, notes: &mut Notes) {
    let (king, checkers) = (node.king(), node.position.checkers());
    let (action, is_pinned) =
        (action(node.position, from, to), node.position.pinned().contains(from));
    for checker in checkers {
        let kind = node.kind(checker);
        let is_on_line = slides(kind) && attacks::line(king, checker).contains(to);
        let (role, helps) = match () {
            () if to == checker => ("takes", true),
            () if attacks::between(king, checker).contains(to) => ("blocks", true),
            () if is_on_line && attacks::between(to, checker).contains(king) => {
                ("backs-king", false)
            }
            () if is_on_line => ("goes-behind", false),
            () if Some(to) == node.position.passed_square() => ("takes-passed-square", false),
            () if node.theirs().contains(to) => ("takes-another", false),
            () => ("ignores", false),
        };
        if is_pinned {
            if helps && !checkers.several() {
                note!(notes, "check-pinned-{}-{}", action, role);
            } else if attacks::line(king, from).contains(to) {
                note!(notes, "check-pinned-{}-moves-along-pin", action);
            }
        } else if checkers.several() {
            if helps {
                note!(notes, "double-check-{}-{}-{}", action, role, kind);
            }
        } else if !helps {
            let giver = ["pawn", "knight", "slider"][kind.index().min(2)];
            note!(notes, "check-by-{}-{}-{}", giver, action, role);
        } else if node.counts(from, to) {
            note!(notes, "check-{}-{}-{}", action, role, kind);
            note!(notes, "check-from-{}-piece-{}", node.heading(king, checker), role);
            if node.kind(from) == Pawn {
                note!(notes, "check-{}-{}-{}-it", action, node.heading(from, to), role);
            }
        }
    }
}

fn king_steps(node: &Node, notes: &mut Notes) {
    let (king, position) = (node.king(), node.position);
    let state = ["quiet", "check", "double-check"][position.checkers().count().min(2) as usize];
    for to in attacks::king(king) & !node.ours() {
        let target = match () {
            () if position.checkers().contains(to) => "checker",
            () if node.theirs().contains(to) => "piece",
            () => "square",
        };
        let guards = node.attackers(to, position.occupied() ^ king);
        if node.counts(king, to) {
            note!(notes, "king-in-{}-takes-free-{}", state, target);
            if target == "checker" {
                note!(notes, "king-takes-checking-{}", node.kind(to));
            }
            for pawn in attacks::king(to) & position.pieces(!node.us(), Pawn) {
                note!(notes, "king-safe-with-pawn-{}", node.heading(to, pawn));
            }
        }
        let Some(guard) = guards.first().filter(|_| !guards.several()) else { continue };
        let (kind, way) = (node.kind(guard), node.heading(to, guard));
        if attacks::between(to, guard).contains(king) {
            note!(notes, "king-stays-on-line-of-{}-from-{}", kind, way);
            note!(notes, "king-in-{}-stays-on-line-taking-{}", state, target);
            continue;
        }
        note!(notes, "king-avoids-{}-from-{}", kind, way);
        note!(notes, "king-in-{}-avoids-{}-guarded-by-{}", state, target, kind);
        note!(notes, "king-avoids-{}-at-distance-{}", kind, to.distance(guard));
        note!(notes, "king-avoids-{}", node.term(to));
        if kind == Pawn {
            note!(notes, "king-avoids-pawn-on-{}-from-{}", guard.file(), way);
            note!(notes, "king-avoids-pawn-on-its-rank-{}", 8 - node.rank(guard).index() as u32);
        }
        note!(notes, "king-avoids-pinned-{}", kind; if kind != King && is_pinned_enemy(node, guard));
    }
}

fn is_pinned_enemy(node: &Node, square: Square) -> bool {
    let position = node.position;
    let attackers = position.attackers(position.king(!node.us()), position.occupied() ^ square);
    (attackers & node.ours()).any()
}

/// Safe squares that an enemy piece would attack if its steps wrapped round the board.
fn phantom_attacks(node: &Node, notes: &mut Notes) {
    let king = node.king();
    if (3..5).contains(&king.file().index()) {
        return;
    }
    let safe: Bitboard = node.counted[king.index()] & !node.ours();
    for from in node.theirs().into_iter().filter(|from| from.distance(king) >= 5) {
        let kind = node.kind(from);
        for way in Heading::of(kind).iter().map(|way| Heading::new(way.files, -way.ranks)) {
            for (rank, to) in node.wrapped(from, way) {
                note!(notes, "attack-by-{}-{}-wraps-to-{}-rank", kind, way, rank;
                    if kind != Queen && safe.contains(to));
            }
        }
    }
}
