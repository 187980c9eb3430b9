//! The class `Node`: walking and changing a tree's moves.

use std::hash::{DefaultHasher, Hash, Hasher};

use halfmove_chess::Move;
use halfmove_chess::pgn::{self, NodeId};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use crate::arguments::{Argument, value_error};
use crate::{game::Game, move_text, position::Position, tree::GameTree};

/// A move of a GameTree, the position after it, and what is said about it.
#[pyclass(module = "halfmove", frozen)]
#[derive(Debug)]
pub struct Node {
    tree: Py<GameTree>,
    id: NodeId,
}

impl Node {
    pub fn new(tree: &Bound<'_, GameTree>, id: NodeId) -> Node {
        Node { tree: tree.clone().unbind(), id }
    }

    pub fn read<T>(&self, py: Python<'_>, ask: impl FnOnce(&pgn::Node) -> T) -> PyResult<T> {
        Ok(ask(&self.tree.try_borrow(py)?.tree[self.id]))
    }

    pub fn write(&self, py: Python<'_>, change: impl FnOnce(&mut pgn::Node)) -> PyResult<()> {
        self.edit(py, |tree| change(&mut tree[self.id]))
    }

    /// A change to a node that has been removed would be lost.
    fn edit<T>(&self, py: Python<'_>, change: impl FnOnce(&mut pgn::GameTree) -> T) -> PyResult<T> {
        let tree = &mut self.tree.try_borrow_mut(py)?.tree;
        let is_there = tree.contains(self.id);
        is_there.then(|| change(tree)).ok_or_else(|| value_error("this node has been removed"))
    }

    pub fn is_root(&self) -> bool {
        self.id == NodeId::ROOT
    }

    /// Follows the moves, and adds those that the tree lacks. `None` is a null move.
    fn extend(
        &self,
        py: Python<'_>,
        moves: impl IntoIterator<Item = Option<Move>>,
    ) -> PyResult<Node> {
        let last = self.edit(py, |tree| {
            moves.into_iter().try_fold(self.id, |parent, mv| {
                let known = tree[parent].children().iter().find(|&&child| tree[child].mv() == mv);
                match (known, mv) {
                    (Some(&child), _) => Ok(child),
                    (None, Some(mv)) => tree.add_move(parent, mv),
                    (None, None) => tree.add_null_move(parent),
                }
            })
        })?;
        Ok(Node::new(self.tree.bind(py), last.map_err(value_error)?))
    }
}

#[pymethods]
impl Node {
    /// The move in UCI notation: "0000" for a null move, and None for the root.
    #[getter(r#move)]
    fn uci<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyString>>> {
        let tree = &self.tree.try_borrow(py)?.tree;
        Ok(match tree[self.id].mv() {
            Some(mv) => Some(move_text::one(py, mv, tree.castling_mode()).clone()),
            None => (!self.is_root()).then(|| PyString::new(py, "0000")),
        })
    }

    /// The move in SAN: "--" for a null move, and None for the root.
    #[getter]
    fn san(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let tree = &self.tree.try_borrow(py)?.tree;
        let before = tree[self.id].parent().map(|parent| tree[parent].position());
        Ok(before.map(|it| tree[self.id].mv().map_or("--".to_owned(), |mv| it.san(mv).to_string())))
    }

    /// The position after the move.
    #[getter]
    fn position(&self, py: Python<'_>) -> PyResult<Position> {
        let tree = &self.tree.try_borrow(py)?.tree;
        Ok(Position { rules: *tree[self.id].position(), mode: tree.castling_mode() })
    }

    /// The node before this one, or None for the root.
    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Node>> {
        Ok(self.read(py, pgn::Node::parent)?.map(|id| Node::new(self.tree.bind(py), id)))
    }

    /// The moves from here: the line's own next move, then the variations that replace it.
    #[getter]
    fn children<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let ids = self.read(py, |node| node.children().to_vec())?;
        PyTuple::new(py, ids.into_iter().map(|id| Node::new(self.tree.bind(py), id)))
    }

    /// The child for a move in UCI notation or SAN, added last if it is new. "--" is a null move.
    fn add(&self, py: Python<'_>, r#move: &str) -> PyResult<Node> {
        let is_null = matches!(r#move, "--" | "0000");
        let position = self.position(py)?;
        self.extend(py, [(!is_null).then(|| position.parse_move(r#move)).transpose()?])
    }

    /// Adds moves one after another, as a list or as text, and returns the last one's node. If any
    /// is not legal, none is added.
    fn add_line(&self, py: Python<'_>, moves: Argument) -> PyResult<Node> {
        let start = Bound::new(py, self.position(py)?)?.into_any();
        let line = Game::new(py, Some(&start), Some(moves), None)?;
        self.extend(py, line.rules.moves().iter().copied().map(Some))
    }

    /// Puts this move before its alternatives.
    fn promote(&self, py: Python<'_>) -> PyResult<()> {
        self.edit(py, |tree| tree.promote(self.id))
    }

    /// Makes the main line run through this move.
    fn promote_to_main_line(&self, py: Python<'_>) -> PyResult<()> {
        self.edit(py, |tree| tree.promote_to_main_line(self.id))
    }

    /// Takes this move, and all that follows it, out of the tree; for the root, every move.
    fn remove(&self, py: Python<'_>) -> PyResult<()> {
        self.tree.try_borrow_mut(py)?.tree.remove(self.id);
        Ok(())
    }

    /// The moves that lead here, as a new Game.
    fn game(&self, py: Python<'_>) -> PyResult<Game> {
        self.tree.try_borrow(py)?.game_up_to(py, self.id)
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.tree.try_borrow(py)?.picture(self.id))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let san = self.san(py)?.unwrap_or_else(|| "root".to_owned());
        Ok(format!("<Node {san} at {}>", self.position(py)?.fen()))
    }

    fn __eq__(&self, other: &Node) -> bool {
        self.tree.is(&other.tree) && self.id == other.id
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.tree.as_ptr(), self.id).hash(&mut hasher);
        hasher.finish()
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.tree)
    }
}
