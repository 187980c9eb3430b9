//! What a `Position` tells of its squares, its state and its moves.

use halfmove_chess::{Bitboard, CastlingSide, Color, Move, MoveError, attacks, polyglot};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::arguments::{Argument, value_error};
use crate::{move_text, position::Position, squares};

type Names<'py> = PyResult<Bound<'py, PyList>>;

#[pymethods]
impl Position {
    /// Where pieces stand, as 64 bits from a1 to h8. `pieces` is FEN letters such as "Nn", "white"
    /// or "black"; by default, all.
    #[pyo3(signature = (pieces = None))]
    fn bitboard(&self, pieces: Option<&str>) -> PyResult<u64> {
        Ok(squares::holding(&self.rules, pieces)?.0)
    }

    /// The names of the squares in `bitboard(pieces)`.
    #[pyo3(signature = (pieces = None))]
    fn squares<'py>(&self, py: Python<'py>, pieces: Option<&str>) -> Names<'py> {
        squares::names(py, squares::holding(&self.rules, pieces)?)
    }

    /// The squares that the piece on a square attacks or defends, even if it is pinned.
    fn attacks<'py>(&self, py: Python<'py>, square: Argument) -> Names<'py> {
        let square = squares::square(square)?;
        let reach = |piece| attacks::of(piece, square, self.rules.occupied());
        squares::names(py, self.rules.piece_at(square).map_or(Bitboard::EMPTY, reach))
    }

    /// The squares of a side's pieces that attack or defend a square, even if they are pinned.
    fn attackers<'py>(&self, py: Python<'py>, side: &str, square: Argument) -> Names<'py> {
        let all = self.rules.attackers(squares::square(square)?, self.rules.occupied());
        squares::names(py, all & self.rules.by_color(squares::color(side)?))
    }

    /// The squares of a side's pieces that are pinned to its king; by default, of the side to move.
    #[pyo3(signature = (side = None))]
    fn pinned<'py>(&self, py: Python<'py>, side: Option<&str>) -> Names<'py> {
        let side = side.map_or(Ok(self.rules.turn()), squares::color)?;
        squares::names(py, self.rules.pinned_of(side))
    }

    /// The squares of the pieces that give check.
    fn checkers<'py>(&self, py: Python<'py>) -> Names<'py> {
        squares::names(py, self.rules.checkers())
    }

    /// The legal moves that capture, in UCI notation.
    fn captures<'py>(&self, py: Python<'py>) -> Names<'py> {
        self.moves_that(py, |mv| self.rules.captured_by(mv).is_some())
    }

    /// The legal moves that give check, in UCI notation.
    fn checks<'py>(&self, py: Python<'py>) -> Names<'py> {
        self.moves_that(py, |mv| self.rules.gives_check(mv))
    }

    /// Whether a move can be played. Text that is no move, or more than one, raises ValueError.
    fn is_legal(&self, r#move: &str) -> PyResult<bool> {
        match self.rules.parse_move(r#move) {
            Err(MoveError::Illegal { .. }) => Ok(false),
            parsed => parsed.map(|_| true).map_err(value_error),
        }
    }

    /// Whether a legal move captures, en passant or otherwise.
    fn is_capture(&self, r#move: &str) -> PyResult<bool> {
        Ok(self.rules.captured_by(self.parse_move(r#move)?).is_some())
    }

    /// Whether a legal move castles.
    fn is_castling(&self, r#move: &str) -> PyResult<bool> {
        Ok(self.parse_move(r#move)?.is_castling())
    }

    /// Whether a legal move captures en passant.
    fn is_en_passant(&self, r#move: &str) -> PyResult<bool> {
        Ok(self.parse_move(r#move)?.is_en_passant())
    }

    /// Whether a legal move gives check.
    fn gives_check(&self, r#move: &str) -> PyResult<bool> {
        Ok(self.rules.gives_check(self.parse_move(r#move)?))
    }

    /// The position with the other side to move. In check it raises ValueError.
    fn null_move(&self) -> PyResult<Position> {
        let in_check = || value_error(format!("a null move is not legal in check: {}", self.fen()));
        Ok(Position { rules: self.rules.pass().ok_or_else(in_check)?, ..*self })
    }

    /// The rights that remain, as letters of "KQkq": a capital is White's, and K is the kingside.
    #[getter]
    fn castling(&self) -> String {
        let rights =
            Color::ALL.into_iter().flat_map(|color| CastlingSide::ALL.map(|it| (color, it)));
        let held = |((color, side), letter)| self.rules.castling_rook(color, side).map(|_| letter);
        rights.zip("KQkq".chars()).filter_map(held).collect()
    }

    /// The target of an en passant capture if one is legal, or None.
    #[getter]
    fn en_passant<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyString>> {
        self.rules.en_passant().map(|square| squares::name(py, square).clone())
    }

    /// Plies since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.rules.halfmove_clock()
    }

    /// The number of the move to be played, from one.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.rules.fullmove_number()
    }

    /// A 64-bit Zobrist key that ignores the move counters, and is the same on every machine.
    #[getter]
    fn key(&self) -> u64 {
        self.rules.key()
    }

    /// The key under which Polyglot books file the position.
    #[getter]
    fn polyglot_key(&self) -> u64 {
        polyglot::key(&self.rules)
    }
}

impl Position {
    fn moves_that<'py>(&self, py: Python<'py>, test: impl Fn(Move) -> bool) -> Names<'py> {
        let mut moves = self.rules.legal_moves();
        moves.retain(|mv| test(*mv));
        move_text::list(py, &moves, self.mode)
    }
}
