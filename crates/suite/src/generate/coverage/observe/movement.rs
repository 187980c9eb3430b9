//! How each piece moves, and what stops it.

use halfmove_chess::PieceKind::{King, Pawn};
use halfmove_chess::{Rank, Square};

use super::node::{Node, slides};
use crate::generate::coverage::feature::{Heading, Notes, note};

const FORWARD: Heading = Heading::new(0, 1);

pub(super) fn observe(node: &Node, notes: &mut Notes) {
    for from in node.ours() {
        match node.kind(from) {
            King => piece(node, from, notes),
            _ if !node.is_free(from) => {}
            Pawn => {
                pawn_steps(node, from, notes);
                pawn_captures(node, from, notes);
            }
            _ => piece(node, from, notes),
        }
    }
}

fn piece(node: &Node, from: Square, notes: &mut Notes) {
    let (kind, occupied) = (node.kind(from), node.position.occupied());
    for &way in Heading::of(kind) {
        let (mut last, mut length) = (from, 0u32);
        while let Some(to) = node.step(last, way) {
            if !node.counts(from, to) || node.ours().contains(to) {
                if node.ours().contains(to) && !node.position.is_check() {
                    note!(notes, "{}-{}-blocked-by-own-piece", kind, way);
                    note!(notes, "{}-blocked-by-own-{}", kind, node.kind(to));
                }
                break;
            }
            (last, length) = (to, length + 1);
            if occupied.contains(to) {
                note!(notes, "{}-{}-takes-{}", kind, way, node.kind(to));
                note!(notes, "{}-captures-at-distance-{}", kind, length);
                note!(notes, "capture-on-{}", node.term(to));
            }
            if occupied.contains(to) || !slides(kind) {
                break;
            }
        }
        if length > 0 && (!slides(kind) || node.step(last, way).is_none()) {
            note!(notes, "{}-from-{}-{}", kind, node.term(from), way);
        }
    }
}

fn pawn_steps(node: &Node, from: Square, notes: &mut Notes) {
    let is_taken = |square: &Square| node.position.occupied().contains(*square);
    let ahead = node.step(from, FORWARD).expect("no pawn is on the last rank");
    let beyond = node.step(ahead, FORWARD);
    let is_at_home = node.rank(from) == Rank::Second;
    if is_taken(&ahead) {
        note!(notes, "pawn-blocked-by-{}-{}", node.owner(ahead), node.kind(ahead));
        note!(notes, "pawn-on-{}-blocked", node.term(from));
        if is_at_home && beyond.filter(is_taken).is_none() {
            note!(notes, "double-step-{}-over-{}-piece", from.file(), node.owner(ahead));
        }
        if beyond.is_none() {
            note!(notes, "promotion-blocked-by-{}-piece", node.owner(ahead));
        }
    } else if node.counts(from, ahead) {
        match beyond.filter(is_taken) {
            None => note!(notes, "pawn-from-{}-forward", node.term(from)),
            Some(to) if is_at_home => {
                note!(notes, "double-step-{}-onto-{}-piece", from.file(), node.owner(to));
            }
            Some(_) => {}
        }
    }
}

fn pawn_captures(node: &Node, from: Square, notes: &mut Notes) {
    let (mut captures, promotes) = (0u32, node.rank(from) == Rank::Seventh);
    let action = if promotes { "promotion" } else { "pawn" };
    for &way in Heading::of(Pawn) {
        match node.step(from, way) {
            Some(to) if node.ours().contains(to) => {
                note!(notes, "{}-{}-blocked-by-own-piece", action, way);
            }
            Some(to) if node.theirs().contains(to) && node.counts(from, to) => {
                captures += 1;
                note!(notes, "{}-{}-takes-{}", action, way, node.kind(to));
                note!(notes, "pawn-from-{}-{}", node.term(from), way);
            }
            _ => {}
        }
        for (rank, _) in node.wrapped(from, way).filter(|&(_, to)| node.theirs().contains(to)) {
            note!(notes, "{}-{}-wraps-to-{}-rank", action, way, rank);
        }
        for other in [Heading::new(way.files, 0), Heading::new(way.files, -1)] {
            if node.step(from, other).is_some_and(|to| node.theirs().contains(to)) {
                note!(notes, "pawn-cannot-take-{}", other);
            }
        }
    }
    let reach = node.reach(from);
    note!(notes, "{}-with-{}-captures-of-{}-moves", action, captures, reach.count(); if reach == node.counted[from.index()]);
}
