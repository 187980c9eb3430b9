//! Reading PGN.

use std::io::{BufReader, Read};

use halfmove_chess::pgn::{Fault, MainLine, PgnError, Reader};
use halfmove_chess::text::Kind;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{self, value_error};
use crate::file::{self, Text};
use crate::{game::Game, position};

/// Yields each game, or the `ValueError` of a faulty one. What ends the reading is raised.
#[pyclass(module = "halfmove._native")]
#[derive(Debug)]
pub struct PgnReader {
    reader: Reader<Box<dyn Read + Send + Sync>>,
    name: String,
}

#[derive(IntoPyObject)]
enum Item {
    Sound(Game),
    Faulty(PyErr),
}

#[pymethods]
impl PgnReader {
    #[new]
    fn new(
        file: Py<PyAny>,
        name: String,
        chess960: Option<bool>,
        encoding: Option<&str>,
    ) -> PyResult<PgnReader> {
        let text = BufReader::new(Text::new(file, &name, encoding)?);
        let (kind, text) = Kind::peek(text).map_err(|error| file::exception(&name, error))?;
        if kind == Some(Kind::Positions) {
            return Err(value_error(format!("{name} holds positions, not PGN games")));
        }
        let reader = Reader::new(Box::new(text) as _);
        Ok(PgnReader {
            reader: reader.with_castling_mode(arguments::castling_mode(chess960)),
            name,
        })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Item>> {
        let game = match self.reader.next_main_line() {
            None => return Ok(None),
            Some(Ok(line)) => to_game(py, line)?,
            Some(Err(PgnError { fault: Fault::Io(error), .. })) => {
                return Err(file::exception(&self.name, error));
            }
            Some(Err(error)) => {
                return Ok(Some(Item::Faulty(value_error(format!("{}: {error}", self.name)))));
            }
        };
        let place = || {
            let (number, line) = (self.reader.game_number(), self.reader.game_line());
            format!("{}: game {number}, line {line}", self.name)
        };
        for warning in self.reader.warnings() {
            arguments::warn(py, format_args!("{}: {}", place(), position::explain(warning)), 2)?;
        }
        let null_move = || value_error(format!("{}: a Game cannot hold a null move", place()));
        Ok(Some(game.map_or_else(|| Item::Faulty(null_move()), Item::Sound)))
    }
}

/// `None` if the line has a null move.
fn to_game(py: Python<'_>, line: &MainLine) -> PyResult<Option<Game>> {
    let Ok(rules) = line.to_game() else { return Ok(None) };
    let tags = PyDict::new(py);
    for (name, value) in line.tags.iter() {
        tags.set_item(name, value)?;
    }
    Ok(Some(Game { rules, mode: line.castling_mode, tags: tags.unbind() }))
}
