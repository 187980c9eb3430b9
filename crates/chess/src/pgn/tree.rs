//! A game with its variations and notes.

use std::{iter, ops};

use super::{GameResult, Node, NodeId, Tags};
use crate::{CastlingMode, Game, Move, MoveError, Position};

/// A game with its tags, variations, comments and glyphs. It displays as PGN.
///
/// Index it with a [`NodeId`] that it gave out; another tree's may panic.
///
/// ```
/// use halfmove_chess::pgn::{GameResult, GameTree, NodeId};
///
/// let mut tree = GameTree::default();
/// let start = *tree.start();
/// let e4 = tree.add_move(NodeId::ROOT, start.parse_san("e4")?)?;
/// tree[e4].comments.push("Best by test".to_owned());
/// tree.add_move(NodeId::ROOT, start.parse_san("d4")?)?;
/// tree.tags.set("White", "Ada");
/// tree.set_result(GameResult::Draw);
/// assert!(tree.to_string().ends_with("\n\n1. e4 {Best by test} (1. d4) 1/2-1/2\n\n"));
/// # Ok::<(), halfmove_chess::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameTree {
    /// The tags. `FEN` and `SetUp` are written from the start position, whatever stands here.
    pub tags: Tags,
    mode: CastlingMode,
    /// Flat, so that dropping or cloning a deep tree does not recurse.
    nodes: Vec<Node>,
}

impl GameTree {
    /// A game with no tags or moves yet.
    pub fn new(start: Position) -> GameTree {
        let root = Node::new(None, None, start);
        GameTree { tags: Tags::default(), mode: start.castling_mode(), nodes: vec![root] }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        self[NodeId::ROOT].position()
    }

    /// Whether the game is standard chess or Chess960.
    pub fn castling_mode(&self) -> CastlingMode {
        self.mode
    }

    /// Says which the game is. One whose start needs Chess960's castling stays Chess960.
    pub fn set_castling_mode(&mut self, mode: CastlingMode) {
        self.mode =
            if mode == CastlingMode::Chess960 { mode } else { self.start().castling_mode() };
    }

    /// The result in the `Result` tag.
    pub fn result(&self) -> GameResult {
        self.tags.result()
    }

    /// Sets the `Result` tag.
    pub fn set_result(&mut self, result: GameResult) {
        self.tags.set("Result", result);
    }

    /// The node of each move of the main line, without the root.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(NodeId::ROOT), |&id| self[id].children.first().copied()).skip(1)
    }

    /// The last node of the main line: the root if there are no moves.
    pub fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(NodeId::ROOT)
    }

    /// Every node, each after its parent.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        let all = (0..self.nodes.len()).map(NodeId);
        Vec::from_iter(all.filter(|&id| self.contains(id))).into_iter()
    }

    /// Whether the node is in the tree, and has not been removed.
    pub fn contains(&self, id: NodeId) -> bool {
        self.nodes.get(id.0).is_some_and(|node| !node.is_removed)
    }

    /// Adds a legal move after `parent`: its next move if it has none, else a variation.
    pub fn add_move(&mut self, parent: NodeId, mv: Move) -> Result<NodeId, MoveError> {
        let position = self[parent].position().try_play(mv)?;
        Ok(self.attach(parent, Some(mv), position))
    }

    /// Adds a line of moves after `parent`, all or none, and returns the node of its last.
    pub fn add_line(&mut self, parent: NodeId, moves: &[Move]) -> Result<NodeId, MoveError> {
        moves.iter().try_fold(*self[parent].position(), |position, &mv| position.try_play(mv))?;
        moves.iter().try_fold(parent, |node, &mv| self.add_move(node, mv))
    }

    /// Adds a null move after `parent`, unless the side to move is in check there.
    pub fn add_null_move(&mut self, parent: NodeId) -> Result<NodeId, MoveError> {
        let before = self[parent].position();
        let position = before.pass().ok_or_else(|| MoveError::illegal("a null move", before))?;
        Ok(self.attach(parent, None, position))
    }

    /// Takes out a move and all that follows it; its first variation takes its place. For the root,
    /// that is every move. Every id stays valid, so the memory is freed only with the tree.
    ///
    /// ```
    /// let mut tree = halfmove_chess::pgn::Reader::new(&b"1. e4 (1. d4 d5) e5 *"[..]).next().unwrap()?;
    /// let e4 = tree.main_line().next().unwrap();
    /// tree.remove(e4);
    /// assert!(tree.to_string().ends_with("\n1. d4 d5 *\n\n") && !tree.contains(e4));
    /// # Ok::<(), halfmove_chess::pgn::PgnError>(())
    /// ```
    #[doc(alias = "delete")]
    pub fn remove(&mut self, id: NodeId) {
        let mut removed = match self[id].parent {
            Some(parent) => {
                self[parent].children.retain(|&child| child != id);
                vec![id]
            }
            None => std::mem::take(&mut self[id].children),
        };
        while let Some(id) = removed.pop() {
            self[id].is_removed = true;
            removed.extend(&self[id].children);
        }
    }

    /// Puts a move before its alternatives, which keep their order.
    pub fn promote(&mut self, id: NodeId) {
        let Some(parent) = self[id].parent else { return };
        let rivals = &mut self[parent].children;
        if let Some(place) = rivals.iter().position(|&rival| rival == id) {
            rivals[..=place].rotate_right(1);
        }
    }

    /// Promotes a move and each that leads to it, so that the main line runs through it.
    pub fn promote_to_main_line(&mut self, id: NodeId) {
        let mut next = self.contains(id).then_some(id);
        while let Some(id) = next {
            self.promote(id);
            next = self[id].parent;
        }
    }

    /// The main line as a [`Game`]. It fails only on a null move, which no real game has.
    pub fn to_game(&self) -> Result<Game, MoveError> {
        super::main_line::to_game(self.start(), self.main_line().map(|id| self[id].mv()))
    }

    pub(super) fn attach(&mut self, parent: NodeId, mv: Option<Move>, after: Position) -> NodeId {
        let id = NodeId(self.nodes.len());
        self[parent].children.push(id);
        self.nodes.push(Node::new(Some(parent), mv, after));
        self[id].is_removed = self[parent].is_removed;
        id
    }

    pub(super) fn reserve(&mut self, nodes: usize) {
        self.nodes.reserve(nodes);
    }
}

impl Default for GameTree {
    fn default() -> GameTree {
        GameTree::new(Position::start())
    }
}

/// The game's moves, with its result if the rules have ended it.
impl From<&Game> for GameTree {
    fn from(game: &Game) -> GameTree {
        let mut tree = GameTree::new(*game.start());
        let mut node = NodeId::ROOT;
        for (&mv, &after) in game.moves().iter().zip(&game.positions()[1..]) {
            node = tree.attach(node, Some(mv), after);
        }
        if let Some(outcome) = game.outcome() {
            tree.set_result(outcome.into());
        }
        tree
    }
}

impl ops::Index<NodeId> for GameTree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl ops::IndexMut<NodeId> for GameTree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}
