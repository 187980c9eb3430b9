//! Moves as Python strings in UCI notation.

use std::sync::OnceLock;

use halfmove_chess::{CastlingMode, Move};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

/// Origins, targets, and no promotion or one of four.
const TEXT_COUNT: usize = 64 * 64 * 5;

/// Each string is made once, so listing moves allocates only the list.
static TEXTS: [OnceLock<Py<PyString>>; TEXT_COUNT] = [const { OnceLock::new() }; TEXT_COUNT];

pub fn one(py: Python<'_>, mv: Move, mode: CastlingMode) -> &Bound<'_, PyString> {
    let uci = mv.to_uci(mode);
    // The pawn's index, zero, is free to mean no promotion.
    let promotion = uci.promotion.map_or(0, |kind| kind.index());
    let slot = &TEXTS[(promotion * 64 + uci.from.index()) * 64 + uci.to.index()];
    slot.get_or_init(|| PyString::new(py, &uci.to_string()).unbind()).bind(py)
}

pub fn list<'py>(
    py: Python<'py>,
    moves: &[Move],
    mode: CastlingMode,
) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, moves.iter().map(|&mv| one(py, mv, mode)))
}
