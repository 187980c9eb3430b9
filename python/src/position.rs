//! The class `Position`.

use std::collections::HashMap;

use halfmove_chess::{self as chess, CastlingMode, Move, fen};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::arguments::{self, Argument, type_error, value_error};
use crate::{game::Game, move_text, outcome::Outcome, squares};

/// An immutable position, from a FEN, "startpos" or "kiwipete".
///
/// `chess960` fixes how castling is read and written; by default the FEN decides. A castling right
/// or en passant square that the pieces contradict is dropped with a warning.
#[pyclass(module = "halfmove", frozen, eq, hash)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub rules: chess::Position,
    pub mode: CastlingMode,
}

impl Position {
    /// Takes a `Position` or a FEN.
    pub fn from_argument(value: Argument) -> PyResult<Position> {
        if let Ok(position) = value.cast::<Position>() {
            Ok(*position.get())
        } else if let Ok(text) = value.cast::<PyString>() {
            Position::new(value.py(), text.to_str()?, None)
        } else {
            Err(type_error("a position must be a Position or a FEN", value))
        }
    }

    /// Takes a `Game` too, for the position that it has reached.
    pub fn current(value: Argument) -> PyResult<Position> {
        match value.cast::<Game>() {
            Ok(game) => Ok(game.try_borrow()?.position()),
            Err(_) => Position::from_argument(value),
        }
    }

    pub fn parse_move(&self, text: &str) -> PyResult<Move> {
        self.rules.parse_move(text).map_err(value_error)
    }
}

/// A FEN warning, with the argument that overrides it if it was a guess.
pub fn explain(warning: &fen::Warning) -> String {
    match warning {
        fen::Warning::AssumedMode(_) => format!("{warning}; chess960=True or False settles it"),
        _ => warning.to_string(),
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (fen = "startpos", *, chess960 = None))]
    fn new(py: Python<'_>, fen: &str, chess960: Option<bool>) -> PyResult<Position> {
        let mode = arguments::castling_mode(chess960);
        let text = match fen.trim() {
            "startpos" => return Ok(Position { mode: mode.unwrap_or_default(), ..<_>::default() }),
            text => fen::expand_name(text),
        };
        let reading = fen::read(text, mode).map_err(value_error)?;
        for warning in &reading.warnings {
            arguments::warn(py, explain(warning), 1)?;
        }
        Ok(Position { rules: reading.position, mode: reading.mode })
    }

    /// The Chess960 start position with this number, from 0 to 959.
    #[staticmethod]
    fn chess960_start(number: Argument) -> PyResult<Position> {
        let rules = chess::Position::chess960(arguments::integer("number", number, 0..=959)?);
        let rules = rules.ok_or_else(|| value_error("there is no such start position"))?;
        Ok(Position { rules, mode: CastlingMode::Chess960 })
    }

    /// The FEN; in Chess960, Shredder-FEN. En passant is named only if the capture is legal.
    #[getter]
    pub fn fen(&self) -> String {
        let fen = self.rules.fen();
        if self.chess960() { fen.shredder() } else { fen }.to_string()
    }

    /// Whether castling is written king-takes-rook.
    #[getter]
    fn chess960(&self) -> bool {
        self.mode == CastlingMode::Chess960
    }

    /// The side to move: "white" or "black".
    #[getter]
    fn turn(&self) -> &'static str {
        self.rules.turn().pick("white", "black")
    }

    /// The FEN letter of the piece on a square such as "e4", or None.
    fn piece_at(&self, square: Argument) -> PyResult<Option<char>> {
        Ok(self.rules.piece_at(squares::square(square)?).map(|piece| piece.letter()))
    }

    /// Each occupied square with its piece's FEN letter, from a1 to h8.
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let pieces = PyDict::new(py);
        for square in self.rules.occupied() {
            let letter = self.rules.piece_at(square).map(|piece| piece.letter());
            pieces.set_item(squares::name(py, square), letter)?;
        }
        Ok(pieces)
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.rules.is_check()
    }

    /// The legal moves in UCI notation.
    pub fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_text::list(py, &self.rules.legal_moves(), self.mode)
    }

    /// The position after a move in UCI notation or SAN.
    fn play(&self, r#move: &str) -> PyResult<Position> {
        Ok(Position { rules: self.rules.play_unchecked(self.parse_move(r#move)?), ..*self })
    }

    /// A legal move in SAN, from either notation.
    fn san(&self, r#move: &str) -> PyResult<String> {
        Ok(self.rules.san(self.parse_move(r#move)?).to_string())
    }

    /// A legal move in UCI notation, from either notation.
    fn uci(&self, r#move: &str) -> PyResult<String> {
        Ok(self.parse_move(r#move)?.to_uci(self.mode).to_string())
    }

    /// The ending that this position shows with no claim, or None. Repetition needs a Game.
    fn outcome(&self) -> Option<Outcome> {
        self.rules.outcome().map(Outcome)
    }

    /// The board in plain text, from White's side.
    fn diagram(&self) -> String {
        self.rules.diagram()
    }

    fn __str__(&self) -> String {
        self.fen()
    }

    fn __repr__(&self) -> String {
        format!(
            "Position('{}'{})",
            self.fen(),
            if self.chess960() { ", chess960=True" } else { "" }
        )
    }

    fn __getnewargs_ex__(&self) -> ((String,), HashMap<&'static str, bool>) {
        ((self.fen(),), HashMap::from([("chess960", self.chess960())]))
    }
}
