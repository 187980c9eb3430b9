//! Squares, sides and sets of pieces, as Python names them.

use std::sync::OnceLock;

use halfmove_chess::{self as chess, Bitboard, Color, Piece, Square, text::excerpt};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};

use crate::arguments::{self, Argument, type_error, value_error};

static NAMES: [OnceLock<Py<PyString>>; 64] = [const { OnceLock::new() }; 64];

pub fn name(py: Python<'_>, square: Square) -> &Bound<'_, PyString> {
    NAMES[square.index()].get_or_init(|| PyString::new(py, &square.to_string()).unbind()).bind(py)
}

pub fn names(py: Python<'_>, squares: Bitboard) -> PyResult<Bound<'_, PyList>> {
    PyList::new(py, squares.into_iter().map(|square| name(py, square)))
}

/// Takes a name such as "e4", or the number of its bit.
pub fn square(value: Argument) -> PyResult<Square> {
    if let Ok(text) = value.cast::<PyString>() {
        text.to_str()?.parse().map_err(value_error)
    } else if value.is_instance_of::<PyInt>() || value.hasattr("__index__")? {
        let index = arguments::integer("a square's number", value, 0..=63)?;
        Square::from_index(index).ok_or_else(|| value_error("there is no such square"))
    } else {
        Err(type_error("a square must be a str or an int", value))
    }
}

pub fn color(name: &str) -> PyResult<Color> {
    match name {
        "white" => Ok(Color::White),
        "black" => Ok(Color::Black),
        _ => Err(value_error(format!("a side is \"white\" or \"black\", not {:?}", excerpt(name)))),
    }
}

/// The squares of the pieces with these FEN letters, of one side, or with `None` of all.
pub fn holding(position: &chess::Position, pieces: Option<&str>) -> PyResult<Bitboard> {
    match pieces {
        None => Ok(position.occupied()),
        Some(side @ ("white" | "black")) => Ok(position.by_color(color(side)?)),
        Some(letters) => letters.chars().try_fold(Bitboard::EMPTY, |found, letter| {
            let piece = Piece::from_letter(letter).ok_or_else(|| {
                let expected = "FEN letters such as \"Nn\", \"white\" or \"black\"";
                value_error(format!("pieces are {expected}, not {:?}", excerpt(letters)))
            })?;
            Ok(found | position.pieces(piece.color(), piece.kind()))
        }),
    }
}
