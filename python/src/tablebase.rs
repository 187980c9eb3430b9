//! The class `Tablebase`.

use std::path::PathBuf;

use halfmove_engine::Tablebases;
use pyo3::prelude::*;

use crate::arguments::{self, Argument, value_error};
use crate::position::Position;

/// The Syzygy tables in a folder, or in several that are separated as in PATH.
///
/// A probe gives None if a table that it needs is missing, or if castling is still allowed.
#[pyclass(module = "halfmove", frozen)]
#[derive(Debug)]
pub struct Tablebase(Tablebases);

pub fn open(py: Python<'_>, folders: PathBuf, level: i32) -> PyResult<Tablebases> {
    let tables = Tablebases::open(folders).map_err(value_error)?;
    tables.skipped().iter().try_for_each(|fault| arguments::warn(py, fault, level))?;
    Ok(tables)
}

#[pymethods]
impl Tablebase {
    #[new]
    fn new(py: Python<'_>, folders: PathBuf) -> PyResult<Tablebase> {
        open(py, folders, 1).map(Tablebase)
    }

    /// For the side to move, from a halfmove clock of zero: 2 for a win, 0 for a draw, -2 for a
    /// loss, and 1 or -1 where the fifty-move rule makes it a draw.
    fn wdl(&self, position: Argument) -> PyResult<Option<i32>> {
        self.0.probe_wdl(&Position::current(position)?.rules).map_err(value_error)
    }

    /// The plies to a capture, a pawn's move or mate with best play, with the sign of `wdl`. It may
    /// be one too few.
    fn dtz(&self, position: Argument) -> PyResult<Option<i32>> {
        self.0.probe_dtz(&Position::current(position)?.rules).map_err(value_error)
    }

    fn __repr__(&self) -> String {
        format!("<Tablebase of {}>", self.0)
    }
}
