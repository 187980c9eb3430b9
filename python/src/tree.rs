//! The class `GameTree`.

use halfmove_chess::pgn::{self, NodeId, Reader};
use halfmove_chess::{self as chess, Move};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit};

use crate::arguments::{self, Argument, value_error};
use crate::{game::Game, node::Node, picture, position, tags};

/// A game with its comments, glyphs and variations: from a Game, or as a Game is made.
#[pyclass(module = "halfmove")]
#[derive(Debug)]
pub struct GameTree {
    /// Its tags are those that were read, with their repeats.
    pub tree: pgn::GameTree,
    /// The PGN tags, to read and change in place.
    #[pyo3(get)]
    pub tags: Py<PyDict>,
}

impl GameTree {
    pub fn wrap(py: Python<'_>, tree: pgn::GameTree) -> PyResult<GameTree> {
        Ok(GameTree { tags: tags::to_dict(py, &tree.tags)?.unbind(), tree })
    }

    /// The moves that lead to a node, with a copy of the tags.
    pub fn game_up_to(&self, py: Python<'_>, last: NodeId) -> PyResult<Game> {
        let path = std::iter::successors(Some(last), |&id| self.tree[id].parent());
        let moves: Option<Vec<Move>> =
            path.take_while(|&id| id != NodeId::ROOT).map(|id| self.tree[id].mv()).collect();
        let mut rules = chess::Game::new(*self.tree.start());
        for mv in
            moves.ok_or_else(|| value_error("a Game cannot hold a null move"))?.into_iter().rev()
        {
            rules.play(mv).map_err(value_error)?;
        }
        let tags = self.tags.bind(py).copy()?;
        if last != self.tree.end() && tags.contains("Result")? {
            tags.set_item("Result", "*")?;
        }
        Ok(Game { rules, mode: self.tree.castling_mode(), tags: tags.unbind() })
    }

    pub fn picture(&self, id: NodeId) -> String {
        picture::after(self.tree[id].position(), self.tree[id].mv(), self.tree.castling_mode())
    }
}

#[pymethods]
impl GameTree {
    #[new]
    #[pyo3(signature = (start = None, moves = None, tags = None))]
    fn new(
        py: Python<'_>,
        start: Option<Argument>,
        moves: Option<Argument>,
        tags: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<GameTree> {
        let tree = match start.and_then(|start| start.cast::<Game>().ok()) {
            Some(_) if moves.is_some() || tags.is_some() => {
                return Err(value_error("a Game brings its own moves and tags"));
            }
            Some(game) => game.try_borrow()?.to_tree(py)?,
            None => Game::new(py, start, moves, tags)?.to_tree(py)?,
        };
        GameTree::wrap(py, tree)
    }

    /// Reads the text of one game. For a file, or for more games, there is `read_trees`.
    #[staticmethod]
    fn from_pgn(py: Python<'_>, text: &str) -> PyResult<GameTree> {
        let mut reader = Reader::new(text.as_bytes());
        let tree = reader.next().ok_or_else(|| value_error("the text holds no game"))?;
        let tree = tree.map_err(value_error)?;
        reader
            .warnings()
            .iter()
            .try_for_each(|it| arguments::warn(py, position::explain(it), 1))?;
        if reader.next().is_some() {
            let line = reader.game_line();
            return Err(value_error(format!(
                "a second game starts on line {line}: use read_trees"
            )));
        }
        GameTree::wrap(py, tree)
    }

    /// The node of the start position. Its comments come before the first move.
    #[getter]
    fn root(this: &Bound<'_, Self>) -> Node {
        Node::new(this, NodeId::ROOT)
    }

    /// The last node of the main line.
    #[getter]
    fn end(this: &Bound<'_, Self>) -> PyResult<Node> {
        Ok(Node::new(this, this.try_borrow()?.tree.end()))
    }

    /// The node of each move of the main line, as a new list.
    fn main_line(this: &Bound<'_, Self>) -> PyResult<Vec<Node>> {
        Ok(this.try_borrow()?.tree.main_line().map(|id| Node::new(this, id)).collect())
    }

    /// The node of every move, variations included, each after its parent.
    fn nodes(this: &Bound<'_, Self>) -> PyResult<Vec<Node>> {
        Ok(this.try_borrow()?.tree.nodes().skip(1).map(|id| Node::new(this, id)).collect())
    }

    /// The tags and the main line, as a new Game.
    fn game(&self, py: Python<'_>) -> PyResult<Game> {
        self.game_up_to(py, self.tree.end())
    }

    /// The game as PGN. It ends in a blank line, so that games can follow one another.
    fn pgn(this: &Bound<'_, Self>) -> PyResult<String> {
        let (mut tags, dict) = {
            let own = this.try_borrow()?;
            (own.tree.tags.clone(), own.tags.clone_ref(this.py()))
        };
        tags::update(&mut tags, dict.bind(this.py()))?;
        tags::check_result(&tags)?;
        let tree = &mut this.try_borrow_mut()?.tree;
        tree.tags = tags;
        Ok(tree.to_string())
    }

    fn _repr_svg_(&self) -> String {
        self.picture(self.tree.end())
    }

    fn __repr__(&self) -> String {
        let plies = self.tree.main_line().count();
        let others = self.tree.nodes().len() - 1 - plies;
        format!("<GameTree of {plies} plies, and {others} in variations>")
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.tags)
    }
}
