//! The variation that shows a better move.
//!
//! It follows the moves that the tree already has, and the first move that it adds carries a score.
//! So a later review can tell the engine's moves from those that a person tried.

use std::iter;

use halfmove_chess::Move;
use halfmove_chess::pgn::{Eval, GameTree, Node, NodeId};

use super::examiner::MAX_LINE_PLIES;

pub(super) fn add(tree: &mut GameTree, parent: NodeId, line: &[Move], score: Eval) {
    let mut node = parent;
    for (index, &mv) in line.iter().enumerate() {
        if let Some(tried) = child(tree, node, mv) {
            node = tried;
            continue;
        }
        if let Ok(first) = tree.add_move(node, mv) {
            if !tree[first].position().is_checkmate() {
                tree[first].set_eval(score);
            }
            // An illegal rest is left out.
            let _ = tree.add_line(first, &line[index + 1..]);
        }
        return;
    }
}

/// Takes back what [`add`] added, unless a person has built on it.
pub(super) fn retract(tree: &mut GameTree, parent: NodeId, better: Move) {
    match variation(tree, parent, better).and_then(|first| first_added(tree, first)) {
        Some(added) if is_untouched(tree, added) => tree.remove(added),
        Some(added) => tree[added].remove_command("eval"),
        None => {}
    }
}

/// The same for another program's line, all of which is the engine's.
pub(super) fn retract_whole(tree: &mut GameTree, parent: NodeId, better: Move) {
    if let Some(first) = variation(tree, parent, better).filter(|&it| is_untouched(tree, it)) {
        tree.remove(first);
    }
}

pub(super) fn read(tree: &GameTree, parent: NodeId, better: Move) -> Vec<Move> {
    let Some(first) = variation(tree, parent, better) else { return vec![better] };
    let added = first_added(tree, first).unwrap_or(first);
    let back = iter::successors(tree[added].parent(), |&node| tree[node].parent());
    let mut nodes: Vec<_> = back.take_while(|&node| node != parent).collect();
    nodes.reverse();
    let nodes = nodes.into_iter().chain(onward(tree, added));
    nodes.map_while(|node| tree[node].mv()).take(MAX_LINE_PLIES).collect()
}

fn child(tree: &GameTree, parent: NodeId, mv: Move) -> Option<NodeId> {
    tree[parent].children().iter().copied().find(|&child| tree[child].mv() == Some(mv))
}

/// Never the game's own move, whatever a comment says.
fn variation(tree: &GameTree, parent: NodeId, mv: Move) -> Option<NodeId> {
    child(tree, parent, mv).filter(|&child| child != tree[parent].children()[0])
}

fn first_added(tree: &GameTree, first: NodeId) -> Option<NodeId> {
    let deeper = |nodes: &Vec<NodeId>| {
        Some(nodes.iter().flat_map(|&node| tree[node].children()).copied().collect())
    };
    let mut nodes = iter::successors(Some(vec![first]), deeper).take(MAX_LINE_PLIES).flatten();
    nodes.find(|&node| tree[node].eval().is_some())
}

fn onward(tree: &GameTree, first: NodeId) -> impl Iterator<Item = NodeId> {
    iter::successors(Some(first), |&node| tree[node].children().first().copied())
}

/// Whether the moves from here have no branches, and no notes but scores.
fn is_untouched(tree: &GameTree, first: NodeId) -> bool {
    let is_bare = |mut node: Node| {
        node.remove_command("eval");
        node.comments.is_empty() && node.comments_before.is_empty() && node.glyphs.is_empty()
    };
    onward(tree, first).all(|node| tree[node].children().len() <= 1 && is_bare(tree[node].clone()))
}
