//! The changes that the analysis board makes to a game.

use halfmove_chess::pgn::{GameResult, GameTree, Glyph, NodeId};
use halfmove_play::read_move;
use serde::Deserialize;

use crate::notes::{rewrite, set_shapes};
use crate::refusal::Refusal;

/// A change at one move.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase", tag = "kind")]
pub enum Edit {
    /// Takes out the move and all that follows it.
    Delete,
    /// Moves its variation up by one level.
    Promote,
    MainLine,
    /// Replaces its words and glyphs. A blank line starts another comment.
    Notes {
        before: String,
        after: String,
        nags: Vec<u8>,
    },
    /// Replaces its arrows and circles.
    Shapes {
        shapes: Vec<String>,
    },
}

impl Edit {
    /// Returns the node to show afterwards.
    pub fn apply(self, tree: &mut GameTree, id: NodeId) -> Result<NodeId, Refusal> {
        let end = tree.end();
        let shown = self.change(tree, id)?;
        // The result was that of the old main line.
        if tree.end() != end {
            let outcome = tree[tree.end()].position().outcome();
            let result = outcome.map(|outcome| GameResult::from_winner(outcome.winner()));
            tree.set_result(result.unwrap_or(GameResult::Unknown));
            tree.tags.remove("Termination");
        }
        Ok(shown)
    }

    fn change(self, tree: &mut GameTree, id: NodeId) -> Result<NodeId, Refusal> {
        match self {
            Edit::Delete => {
                tree.remove(id);
                return Ok(tree[id].parent().unwrap_or(id));
            }
            Edit::Promote => {
                let mut upwards = std::iter::successors(Some(id), |&id| tree[id].parent());
                if let Some(first) = upwards.find(|&id| place_among_siblings(tree, id) > Some(0)) {
                    tree.promote(first);
                }
            }
            Edit::MainLine => tree.promote_to_main_line(id),
            Edit::Notes { before, after, nags } => {
                let node = &mut tree[id];
                rewrite(&mut node.comments_before, &before);
                rewrite(&mut node.comments, &after);
                node.glyphs = nags.into_iter().map(Glyph).collect();
            }
            Edit::Shapes { shapes } => set_shapes(&mut tree[id], &shapes)?,
        }
        Ok(id)
    }
}

/// Plays a move, typed or in UCI. If it is new it becomes a variation, or extends the line.
pub fn play(tree: &mut GameTree, mut id: NodeId, text: &str) -> Result<NodeId, Refusal> {
    let mv = read_move(tree[id].position(), text)?;
    let find_or_add = |tree: &mut GameTree, parent: NodeId, mv, first| {
        let mut children = tree[parent].children().iter().copied().skip(first);
        let known = children.find(|&child| tree[child].mv() == Some(mv));
        known.map_or_else(|| tree.add_move(parent, mv), Ok)
    };
    // A finished game's main line stays as it was played: its last move starts a variation.
    let is_past_the_end = id == tree.end() && tree.tags.result_text() != "*";
    if is_past_the_end && let Some((parent, last)) = tree[id].parent().zip(tree[id].mv()) {
        id = find_or_add(tree, parent, last, 1)?;
    }
    Ok(find_or_add(tree, id, mv, 0)?)
}

/// Which child to take at each move to reach a node.
pub fn path_to(tree: &GameTree, id: NodeId) -> Vec<usize> {
    let upwards = std::iter::successors(Some(id), |&id| tree[id].parent());
    let mut path: Vec<_> = upwards.filter_map(|id| place_among_siblings(tree, id)).collect();
    path.reverse();
    path
}

fn place_among_siblings(tree: &GameTree, id: NodeId) -> Option<usize> {
    tree[tree[id].parent()?].children().iter().position(|&child| child == id)
}
