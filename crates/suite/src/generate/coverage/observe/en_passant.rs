//! En passant: when it is offered, when the king forbids it, and when it only seems to be offered.

use halfmove_chess::PieceKind::Pawn;
use halfmove_chess::{Bitboard, Rank, Square, attacks};

use super::node::Node;
use crate::generate::coverage::feature::{Heading, Notes, note};

const FORWARD: Heading = Heading::new(0, 1);
const BACK: Heading = Heading::new(0, -1);

pub(super) fn observe(node: &Node, notes: &mut Notes) {
    let pawns = node.position.pieces(node.us(), Pawn);
    if let Some(passed) = node.position.passed_square() {
        let capturers = attacks::pawn(!node.us(), passed) & pawns;
        for from in capturers {
            capture(node, from, passed, capturers, notes);
        }
        if capturers.is_empty() {
            note!(notes, "en-passant-square-unused-{}", node.source());
        }
        for from in pawns.into_iter().filter(|&from| node.is_free(from)) {
            out_of_reach(node, from, passed, notes);
        }
    }
    for from in pawns.into_iter().filter(|&from| node.is_free(from)) {
        Heading::of(Pawn).iter().for_each(|&way| not_offered(node, from, way, notes));
    }
}

fn capture(node: &Node, from: Square, passed: Square, capturers: Bitboard, notes: &mut Notes) {
    let (king, way, source) = (node.king(), node.heading(from, passed), node.source());
    let victim = node.step(passed, BACK).expect("a pawn has passed");
    let without_pawns = node.position.occupied() ^ from ^ victim;
    let threats = node.attackers(king, without_pawns | passed) & !Bitboard::square(victim);
    let state = match node.position.checkers() {
        checkers if checkers.is_empty() => "quiet",
        checkers if checkers.contains(victim) => "pawn-check",
        _ => "discovered-check",
    };
    if let Some(threat) = threats.first().filter(|_| !threats.several()) {
        let line = node.heading(king, threat);
        if state == "quiet" {
            note!(notes, "en-passant-{}-opens-line-from-{}", way, line);
            note!(notes, "en-passant-opens-line-of-{}-from-{}", node.kind(threat), line);
        } else {
            note!(notes, "en-passant-in-{}-leaves-check-from-{}", state, line);
        }
        let cause = if line.ranks == 0 { "rank" } else { "line" };
        note!(notes, "en-passant-{}-illegal-on-{}-in-{}", source, cause, state);
        if capturers.several() {
            note!(notes, "en-passant-{}-illegal-beside-second-capturer-in-{}", way, state);
        }
    }
    if !node.counts(from, passed) {
        return;
    }
    note!(notes, "en-passant-to-{}-{}-{}", passed.file(), way, source);
    note!(notes, "en-passant-{}-in-{}-{}", way, state, source);
    note!(notes, "en-passant-by-{}-pawns-in-{}", capturers.count(), state);
    for pinner in node.attackers(king, without_pawns) & !Bitboard::square(victim) {
        note!(notes, "en-passant-{}-keeps-line-shut-from-{}", way, node.heading(king, pinner));
    }
    if king.rank() == from.rank() {
        let line = node.heading(king, from);
        let row = std::iter::successors(Some(from), |&at| node.next_piece(at, line));
        let sliders = node.position.straight_sliders() & node.theirs();
        for slider in row.filter(|&square| sliders.contains(square)).take(1) {
            let shields = attacks::between(king, slider) & without_pawns;
            if let Some(shield) = shields.first().filter(|_| !shields.several()) {
                let shield =
                    if capturers.contains(shield) { "capturing" } else { node.owner(shield) };
                note!(notes, "en-passant-rank-shut-from-{}-by-{}-piece", line, shield);
            }
        }
    }
}

fn out_of_reach(node: &Node, from: Square, passed: Square, notes: &mut Notes) {
    for &way in Heading::of(Pawn) {
        for (rank, _) in node.wrapped(from, way).filter(|&(_, to)| to == passed) {
            note!(notes, "en-passant-{}-wraps-to-{}-rank", way, rank);
        }
    }
    if from.file().index().abs_diff(passed.file().index()) == 1 && node.rank(from) != Rank::Fifth {
        note!(notes, "en-passant-not-from-rank-{}", node.rank(from).index() as u32 + 1);
    }
}

/// A pawn faces an empty square that a generator might take for the en passant square.
fn not_offered(node: &Node, from: Square, way: Heading, notes: &mut Notes) {
    let position = node.position;
    let Some(to) = node.step(from, way) else { return };
    if position.occupied().contains(to) || position.passed_square() == Some(to) {
        return;
    }
    let beside = node.step(to, BACK).expect("the pawn is on that rank");
    let is_beside_pawn = position.pieces(!node.us(), Pawn).contains(beside);
    let looks_right = is_beside_pawn && node.rank(from) == Rank::Fifth;
    match node.path {
        [] if looks_right => {
            let given = if position.passed_square().is_some() { "another" } else { "no" };
            note!(notes, "en-passant-not-with-{}-square-in-fen", given);
        }
        [.., last] if last.before.passed_square() == Some(to) => {
            note!(notes, "en-passant-square-cleared-by-{}", last.action);
            if last.victim().is_some() {
                note!(notes, "en-passant-square-cleared-by-capture");
            }
        }
        [.., last] if last.mv.to() == beside && is_beside_pawn => {
            let effect = if last.victim().is_some() { "capture" } else { last.action };
            note!(
                notes,
                "en-passant-not-after-{}-to-its-rank-{}",
                effect,
                8 - node.rank(from).index() as u32
            );
        }
        [.., last] if last.mv.to() == beside && Some(last.mv.from()) == node.step(to, FORWARD) => {
            note!(notes, "en-passant-not-after-two-steps-by-{}", last.action; if node.rank(from) == Rank::Fifth);
        }
        [older @ .., ours, _] if looks_right && ours.before.passed_square() == Some(to) => {
            let source = if older.is_empty() { "in-fen" } else { "after-move" };
            note!(notes, "en-passant-{}-expires", source);
            if position.passed_square().is_some() {
                note!(notes, "en-passant-square-replaced");
            }
        }
        _ => {}
    }
}
