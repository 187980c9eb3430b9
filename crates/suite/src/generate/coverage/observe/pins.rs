//! Pins, and lines that only look like one.

use halfmove_chess::PieceKind::{King, Pawn};
use halfmove_chess::{Square, attacks};

use super::node::{Node, action, slides};
use crate::generate::coverage::feature::{Heading, Notes, note};

pub(super) fn observe(node: &Node, notes: &mut Notes) {
    if node.position.is_check() {
        return;
    }
    for &way in Heading::of(King) {
        let Some(first) = node.next_piece(node.king(), way) else { continue };
        let Some(second) = node.next_piece(first, way) else { continue };
        if node.position.pinned().contains(first) {
            pin(node, way, first, second, notes);
        } else {
            false_pin(node, way, first, second, notes);
        }
    }
}

fn pin(node: &Node, way: Heading, from: Square, pinner: Square, notes: &mut Notes) {
    let (king, pinned) = (node.king(), node.position.pinned());
    let line = |way: Heading| if way.files * way.ranks == 0 { "straight" } else { "diagonal" };
    for to in node.reach(from) {
        let (action, stays) =
            (action(node.position, from, to), attacks::line(king, from).contains(to));
        let role = match () {
            () if stays && !node.counts(from, to) => continue,
            () if to == pinner => "takes-pinner",
            () if attacks::between(king, from).contains(to) => "nears-king",
            () if stays => "nears-pinner",
            () if node.theirs().contains(to) => "leaves-to-capture",
            () => "leaves",
        };
        note!(notes, "pin-from-{}-{}-{}", way, action, role);
        note!(notes, "pin-by-{}-{}-{}", node.kind(pinner), action, role);
        if stays {
            continue;
        }
        note!(notes, "pin-from-{}-by-{}", way, node.kind(pinner));
        note!(notes, "pin-{}-at-distance-{}", line(way), king.distance(pinner));
        note!(notes, "pin-{}-among-{}", node.source(), pinned.count().min(3));
        if node.kind(from) == Pawn {
            note!(notes, "pin-from-{}-pawn-leaves-{}", way, node.heading(from, to));
        }
        for other in pinned ^ from {
            let other_way = node.heading(king, other);
            let end = node.next_piece(other, other_way).expect("a pin has a pinner");
            if to == end || attacks::between(king, end).contains(to) {
                let kind = node.kind(from);
                note!(notes, "pin-{}-{}-leaves-for-{}-pin", line(way), kind, line(other_way));
            }
        }
    }
}

fn false_pin(node: &Node, way: Heading, first: Square, second: Square, notes: &mut Notes) {
    let line = attacks::line(node.king(), first);
    let can_leave = |square: Square| (node.counted[square.index()] & !line).any();
    let runs_along =
        |square: Square| slides(node.kind(square)) && Heading::of(node.kind(square)).contains(&way);
    if can_leave(first) && slides(node.kind(second)) {
        match (node.ours().contains(second), runs_along(second)) {
            (true, true) => note!(notes, "no-pin-from-{}-by-own-piece", way),
            (false, false) => note!(notes, "no-pin-from-{}-by-{}", way, node.kind(second)),
            _ => {}
        }
    }
    let third = node.next_piece(second, way);
    if third.is_some_and(|third| node.theirs().contains(third) && runs_along(third))
        && (can_leave(first) || can_leave(second))
    {
        note!(
            notes,
            "no-pin-from-{}-through-{}-and-{}-piece",
            way,
            node.owner(first),
            node.owner(second)
        );
    }
}
