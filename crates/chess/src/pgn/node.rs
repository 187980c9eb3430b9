//! One move of a game tree, with its notes.

use super::Glyph;
use crate::{Move, Position};

/// The place of a [`Node`] in the [`GameTree`](super::GameTree) that gave it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub(super) usize);

impl NodeId {
    /// The start position of every tree. Its comments come before the first move.
    pub const ROOT: NodeId = NodeId(0);
}

/// A move, the position after it, and what is said about it.
///
/// Clocks and evaluations are commands inside comments, such as `[%clk 0:02:59]`:
///
/// ```
/// use halfmove_chess::pgn::{GameTree, NodeId};
/// use std::time::Duration;
///
/// let node = &mut GameTree::default()[NodeId::ROOT];
/// node.set_clock(Duration::from_millis(179_500));
/// node.set_command("eval", "0.25");
/// assert_eq!(node.comments, ["[%clk 0:02:59.5] [%eval 0.25]"]);
/// assert_eq!(node.clock(), Some(Duration::from_millis(179_500)));
/// ```
#[derive(Clone, Debug)]
pub struct Node {
    /// The comments after the move.
    pub comments: Vec<String>,
    /// The comments before the move, where it starts a variation.
    pub comments_before: Vec<String>,
    /// The glyphs after the move.
    pub glyphs: Vec<Glyph>,
    pub(super) parent: Option<NodeId>,
    pub(super) children: Vec<NodeId>,
    pub(super) is_removed: bool,
    mv: Option<Move>,
    position: Position,
}

impl Node {
    pub(super) fn new(parent: Option<NodeId>, mv: Option<Move>, position: Position) -> Node {
        let (comments, comments_before, glyphs, children) = Default::default();
        Node {
            comments,
            comments_before,
            glyphs,
            parent,
            children,
            is_removed: false,
            mv,
            position,
        }
    }

    /// The move that leads here; `None` for the root and for a null move.
    pub fn mv(&self) -> Option<Move> {
        self.mv
    }

    /// The position after the move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The node before this one; `None` for the root.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The moves from here: the line's own next move, then the variations that replace it.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }
}
