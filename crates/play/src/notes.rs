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
        let mut new = GameTree::new(*old.start());
        new.tags = old.tags.clone();
        new.set_castling_mode(old.castling_mode());
        let mut to_copy = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((from, to)) = to_copy.pop() {
            new[to].comments.clone_from(&old[from].comments);
            new[to].comments_before.clone_from(&old[from].comments_before);
            new[to].glyphs.clone_from(&old[from].glyphs);
            for &child in old[from].children().iter().filter(|_| from != last) {
                let copy = old[child].mv().and_then(|mv| new.add_move(to, mv).ok());
                to_copy.extend(copy.map(|copy| (child, copy)));
            }
        }
        Original(Arc::new(new))
    }
}

/// How many comments, glyphs and moves of variations there are, apart from the clock's times.
pub(crate) fn count(tree: &GameTree) -> usize {
    let is_only_time =
        |text: &str| text.starts_with("[%clk ") && text.find(']') == Some(text.len() - 1);
    let notes_at = |id| {
        let comments = tree[id].comments.iter().chain(&tree[id].comments_before);
        comments.filter(|text| !is_only_time(text.trim())).count() + tree[id].glyphs.len()
    };
    let side_moves = tree.nodes().len() - 1 - tree.main_line().count();
    side_moves + tree.nodes().map(notes_at).sum::<usize>()
}
