//! The variation that shows a better move.
//!
//! It follows the moves that the tree already has. The first and the last move that it adds carry
//! the score of the position that it starts from, so a later review can tell the engine's moves from
//! those that a person tried before or added afterwards.

use std::iter;

use halfmove_chess::Move;
use halfmove_chess::pgn::{Eval, GameTree, Node, NodeId};

use super::examiner::MAX_LINE_PLIES;

pub(super) fn add(tree: &mut GameTree, parent: NodeId, line: &[Move], score: Eval) {
    let (mut node, mut added) = (parent, Vec::new());
    for &mv in line {
        node = match child(tree, node, mv) {
            Some(tried) => tried,
            None => {
                let Ok(new) = tree.add_move(node, mv) else { break };
                added.extend(Some(new).filter(|&new| !tree[new].position().is_checkmate()));
                new
            }
        };
    }
    for &end in added.first().into_iter().chain(added.last()) {
        tree[end].set_eval(score);
    }
}

/// Takes back what [`add`] added with this `score`, unless a person has built on it.
pub(super) fn retract(tree: &mut GameTree, parent: NodeId, better: Move, score: Option<Eval>) {
    let first = variation(tree, parent, better);
    let Some(added) = first.and_then(|first| scored(tree, first, score).next()) else { return };
    let unmated = onward(tree, added).filter(|&node| !tree[node].position().is_checkmate());
    let is_whole = unmated.last().is_some_and(|last| tree[last].eval() == score);
    if is_whole && is_untouched(tree, added, score) {
        return tree.remove(added);
    }
    for node in scored(tree, added, score).collect::<Vec<_>>() {
        tree[node].remove_command("eval");
    }
}

/// The same for the first release's line, which it scored at the end. It added none where a person
/// had tried the move.
pub(super) fn retract_first_releases(tree: &mut GameTree, parent: NodeId, better: Move) {
    let Some(first) = variation(tree, parent, better) else { return };
    let last = &tree[onward(tree, first).last().unwrap_or(first)];
    let (score, is_mate) = (last.eval(), last.position().is_checkmate());
    if (score.is_some() || is_mate) && is_untouched(tree, first, score) {
        tree.remove(first);
    }
}

/// The same for another program's line, in which nothing tells its moves from a person's.
pub(super) fn retract_whole(tree: &mut GameTree, parent: NodeId, better: Move) {
    let first = variation(tree, parent, better);
    if let Some(first) = first.filter(|&first| is_untouched(tree, first, None)) {
        tree.remove(first);
    }
}

pub(super) fn read(tree: &GameTree, parent: NodeId, better: Move) -> Vec<Move> {
    let Some(first) = variation(tree, parent, better) else { return vec![better] };
    let added = scored(tree, first, tree[parent].eval()).next().unwrap_or(first);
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

/// The moves from `first` on that have this score, the nearest first.
fn scored(tree: &GameTree, first: NodeId, score: Option<Eval>) -> impl Iterator<Item = NodeId> {
    let deeper = |nodes: &Vec<NodeId>| {
        Some(nodes.iter().flat_map(|&node| tree[node].children()).copied().collect())
    };
    let nodes = iter::successors(Some(vec![first]), deeper).take(MAX_LINE_PLIES).flatten();
    nodes.filter(move |&node| score.is_some() && tree[node].eval() == score)
}

fn onward(tree: &GameTree, first: NodeId) -> impl Iterator<Item = NodeId> {
    iter::successors(Some(first), |&node| tree[node].children().first().copied())
}

/// Whether the moves from here have no branches, and no notes but this score.
fn is_untouched(tree: &GameTree, first: NodeId, score: Option<Eval>) -> bool {
    let is_bare = |mut node: Node| {
        if node.eval() == score {
            node.remove_command("eval");
        }
        node.comments.is_empty() && node.comments_before.is_empty() && node.glyphs.is_empty()
    };
    onward(tree, first).all(|node| tree[node].children().len() <= 1 && is_bare(tree[node].clone()))
}
