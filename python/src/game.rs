//! The class `Game`.

use std::fmt::Display;

use halfmove_chess::pgn::{GameResult, GameTree, Tags};
use halfmove_chess::{self as chess, CastlingMode};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyType};
use pyo3::{PyTraverseError, PyVisit};

use crate::arguments::{Argument, type_error, value_error};
use crate::{move_text, outcome::Outcome, picture, position::Position, tags};

/// As in PGN. It ends an endless iterator of moves before a failed allocation aborts Python.
const MAX_PLIES: usize = 500_000;

/// A start position (or its FEN), the moves played from it in UCI notation or SAN, and PGN tags.
#[pyclass(module = "halfmove")]
#[derive(Debug)]
pub struct Game {
    pub rules: chess::Game,
    pub mode: CastlingMode,
    /// The PGN tags, to read and change in place.
    #[pyo3(get)]
    pub tags: Py<PyDict>,
}

impl Game {
    /// If the tags give no result, the tree has that of the outcome.
    pub fn to_tree(&self, py: Python<'_>) -> PyResult<GameTree> {
        let mut tree = GameTree::from(&self.rules);
        tree.set_castling_mode(self.mode);
        let by_rule = tree.result();
        tags::update(&mut tree.tags, self.tags.bind(py))?;
        tags::check_result(&tree.tags)?;
        if tree.tags.result_text() == "*" && by_rule != GameResult::Unknown {
            tree.set_result(by_rule);
        }
        Ok(tree)
    }

    /// That of the `Result` tag, or else of the outcome.
    pub fn result(&self, py: Python<'_>) -> PyResult<GameResult> {
        let mut tags = Tags::default();
        if let Some(text) = self.tags.bind(py).get_item("Result")? {
            tags.set("Result", text.str()?.to_str()?);
        }
        let tagged = [GameResult::WhiteWins, GameResult::BlackWins, GameResult::Draw]
            .into_iter()
            .find(|it| it.as_str() == tags.result_text());
        Ok(tagged.or_else(|| self.rules.outcome().map(Into::into)).unwrap_or_default())
    }

    fn wrap(&self, rules: &chess::Position) -> Position {
        Position { rules: *rules, mode: self.mode }
    }

    fn push(&mut self, text: &str) -> Result<(), String> {
        if self.rules.moves().len() >= MAX_PLIES {
            return Err(format!("a game may have up to {MAX_PLIES} plies"));
        }
        let parsed = self.rules.position().parse_move(text);
        parsed.and_then(|mv| self.rules.play(mv)).map_err(|error| error.to_string())
    }

    /// An item of a list. A line that was split at its spaces has `1.` and `$1` among its moves.
    fn push_item(&mut self, text: &str) -> Result<(), String> {
        self.push(text).or_else(|error| {
            let mut trial = chess::Game::new(*self.rules.position());
            let is_no_move = trial.play_line(text).is_ok() && trial.moves().is_empty();
            let is_mark = is_no_move && !text.trim().chars().all(char::is_alphanumeric);
            if is_mark { Ok(()) } else { Err(error) }
        })
    }

    fn error_at_ply(&self, error: impl Display) -> PyErr {
        value_error(format!("ply {}: {error}", self.rules.moves().len() + 1))
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (start = None, moves = None, tags = None))]
    pub fn new(
        py: Python<'_>,
        start: Option<Argument>,
        moves: Option<Argument>,
        tags: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Game> {
        let start = start.map(Position::from_argument).transpose()?.unwrap_or_default();
        let tags = tags.map_or_else(|| Ok(PyDict::new(py)), PyDictMethods::copy)?.unbind();
        let mut game = Game { rules: chess::Game::new(start.rules), mode: start.mode, tags };
        let Some(moves) = moves else { return Ok(game) };
        if let Ok(line) = moves.cast::<PyString>() {
            game.rules.play_line(line.to_str()?).map_err(|error| game.error_at_ply(error))?;
            return Ok(game);
        }
        for text in moves.try_iter()? {
            py.check_signals()?;
            let text = text?;
            let text = text.cast::<PyString>().map_err(|_| type_error("a move is a str", &text))?;
            game.push_item(text.to_str()?).map_err(|error| game.error_at_ply(error))?;
        }
        Ok(game)
    }

    /// The position before the first move.
    #[getter]
    fn start(&self) -> Position {
        self.wrap(self.rules.start())
    }

    /// The current position.
    #[getter]
    pub fn position(&self) -> Position {
        self.wrap(self.rules.position())
    }

    /// The moves so far in UCI notation, as a new list.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_text::list(py, self.rules.moves(), self.mode)
    }

    /// The start, then the position after each move.
    fn positions(&self) -> Vec<Position> {
        self.rules.positions().iter().map(|position| self.wrap(position)).collect()
    }

    /// The legal moves of the current position in UCI notation.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.position().legal_moves(py)
    }

    /// Plays a move in UCI notation or SAN. A draw does not prevent it.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        self.push(r#move).map_err(value_error)
    }

    /// Takes back the last move, and returns it in UCI notation. A Result tag becomes `*`.
    fn undo(&mut self, py: Python<'_>) -> PyResult<String> {
        let mv = self.rules.undo().ok_or_else(|| value_error("there is no move to take back"))?;
        let tags = self.tags.bind(py);
        if tags.contains("Result")? {
            tags.set_item("Result", "*")?;
        }
        Ok(mv.to_uci(self.mode).to_string())
    }

    /// The ending that applies now, or None. Threefold repetition and the fifty-move rule count
    /// only with `claim_draws`.
    #[pyo3(signature = (*, claim_draws = false))]
    fn outcome(&self, claim_draws: bool) -> Option<Outcome> {
        if claim_draws { self.rules.outcome_with_claims() } else { self.rules.outcome() }
            .map(Outcome)
    }

    /// The game as PGN. If the tags give no result, that of the outcome is written.
    fn pgn(&self, py: Python<'_>) -> PyResult<String> {
        let mut tree = self.to_tree(py)?;
        if tree.tags.result_text() == "*" {
            tree.set_result(GameResult::Unknown);
        }
        Ok(tree.to_string())
    }

    fn _repr_svg_(&self) -> String {
        picture::after(self.rules.position(), self.rules.moves().last().copied(), self.mode)
    }

    fn __repr__(&self) -> String {
        format!("<Game of {} plies at {}>", self.rules.moves().len(), self.position().fen())
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, impl IntoPyObject<'py> + use<'py>)> {
        Ok((py.get_type::<Game>(), (self.start(), self.moves(py)?, self.tags.clone_ref(py))))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.tags)
    }
}
