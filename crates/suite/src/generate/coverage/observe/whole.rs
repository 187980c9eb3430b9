//! The position as a whole: its size, its FEN, and the ways in which a game ends.

use halfmove_chess::PieceKind;

use super::node::{Node, Step};
use crate::generate::coverage::feature::{Notes, note};

/// Lists of a fixed size overflow at some round number of moves.
const MOVES_STEP: usize = 16;

pub(super) fn observe(node: &Node, notes: &mut Notes) {
    let position = node.position;
    let state = if position.is_check() { "check" } else { "quiet" };
    match node.moves {
        [] => note!(notes, "no-move-in-{}-at-depth-{}", state, node.left.min(2)),
        &[mv] if node.counts(mv.from(), mv.to()) => {
            note!(notes, "only-move-in-{}-by-{}", state, Step::new(position, mv).action);
        }
        _ => {}
    }
    if position.occupied().count() <= 3 && position.is_insufficient_material() {
        note!(notes, "draw-with-{}-pieces-goes-on", position.occupied().count());
    }
    for least in (MOVES_STEP..=node.moves.len()).step_by(MOVES_STEP) {
        note!(notes, "moves-{}-or-more", least as u32);
    }
    if !node.path.is_empty() {
        return;
    }
    for kind in PieceKind::ALL {
        for least in 2..=position.pieces(node.us(), kind).count() {
            note!(notes, "material-{}-{}s", least, kind);
        }
    }
    for least in 2..=position.occupied().count() {
        note!(notes, "material-{}-pieces", least);
    }
    let digits = |number: u32| number.max(1).ilog10() + 1;
    note!(notes, "fen-clock-of-{}-digits", digits(position.halfmove_clock()));
    note!(notes, "fen-move-number-of-{}-digits", digits(position.fullmove_number()));
}
