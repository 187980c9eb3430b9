//! What a person has added to a saved game: tags, comments, glyphs and variations.

use std::sync::Arc;

use halfmove_chess::pgn::{GameTree, NodeId};

/// A saved game as it was read. Its main line is always the start of the live game's.
#[derive(Clone, Debug)]
pub(crate) struct Original(Arc<GameTree>);

impl Original {
    pub fn new(tree: &GameTree) -> Original {
        Original(Arc::new(tree.clone()))
    }

    pub fn tree(&self) -> &GameTree {
        &self.0
    }

    /// Without what follows the first `plies` of the main line.
    pub fn up_to(&self, plies: usize) -> Original {
        let old = self.tree();
        let Some(last) = old.main_line().nth(plies).and_then(|cut| old[cut].parent()) else {
            return self.clone();
        };
        let mut new = old.clone();
        old[last].children().iter().for_each(|&child| new.remove(child));
        Original(Arc::new(new))
    }
}

/// How many comments, glyphs and moves of variations there are, apart from the clock's times.
pub(crate) fn count(tree: &GameTree) -> usize {
    let notes_at = |id: NodeId| {
        let mut node = tree[id].clone();
        node.remove_command("clk");
        node.comments.len() + node.comments_before.len() + node.glyphs.len()
    };
    let side_moves = tree.nodes().len() - 1 - tree.main_line().count();
    side_moves + tree.nodes().map(notes_at).sum::<usize>()
}
