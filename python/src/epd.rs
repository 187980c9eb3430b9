//! Reading and writing EPD.

use std::io::BufReader;
use std::sync::{Mutex, PoisonError};

use halfmove_chess::epd::{self, Epd, EpdError, Operation, Record};
use halfmove_chess::text::{Kind, TextError, excerpt};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arguments::{self, value_error};
use crate::file::{self, Text};
use crate::position::{self, Position};

type Operations = Vec<(String, Vec<String>)>;
/// A position, its operations and its notes.
type Fields = (Position, Operations, Vec<String>);
type Records = Box<dyn Iterator<Item = Result<Record, TextError>> + Send>;

/// Yields each record, or the `ValueError` of a faulty one. What ends the reading is raised.
#[pyclass(module = "halfmove._native")]
pub struct EpdReader {
    records: Mutex<Records>,
    name: String,
}

#[pymethods]
impl EpdReader {
    #[new]
    fn new(
        file: Py<PyAny>,
        name: String,
        chess960: Option<bool>,
        encoding: Option<&str>,
    ) -> PyResult<EpdReader> {
        let text = BufReader::new(Text::new(file, &name, encoding)?);
        let (kind, text) = Kind::peek(text).map_err(|error| file::exception(&name, error))?;
        if kind == Some(Kind::Games) {
            return Err(value_error(format!("{name} holds PGN games, not positions")));
        }
        let records = Box::new(epd::records(text, arguments::castling_mode(chess960)));
        Ok(EpdReader { records: Mutex::new(records), name })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        for record in self.records.get_mut().unwrap_or_else(PoisonError::into_inner) {
            let Record { line, epd, .. } = record.map_err(|error| match error {
                TextError::Io(error) => file::exception(&self.name, error),
                error => value_error(format!("{}: {error}", self.name)),
            })?;
            let place = format!("{}: line {line}: ", self.name);
            match epd {
                Ok(epd) => return fields(py, epd, &place, 2)?.into_py_any(py).map(Some),
                Err(title @ EpdError::Title(_)) => {
                    arguments::warn(py, format!("{place}{title}"), 2)?
                }
                Err(error) => {
                    return value_error(format!("{place}{error}")).into_py_any(py).map(Some);
                }
            }
        }
        Ok(None)
    }
}

fn fields(py: Python<'_>, epd: Epd, place: &str, level: i32) -> PyResult<Fields> {
    for warning in &epd.warnings {
        arguments::warn(py, format_args!("{place}{}", position::explain(warning)), level)?;
    }
    let operations = epd.operations.into_iter().map(|it| (it.opcode, it.operands)).collect();
    Ok((Position { rules: epd.position, mode: epd.mode }, operations, epd.notes))
}

#[pyfunction]
pub fn parse_epd(py: Python<'_>, text: &str, chess960: Option<bool>) -> PyResult<Fields> {
    fields(py, epd::read(text, arguments::castling_mode(chess960)).map_err(value_error)?, "", 2)
}

#[pyfunction]
pub fn write_epd(
    position: &Position,
    operations: Operations,
    notes: Vec<String>,
) -> PyResult<String> {
    let mut epd = Epd::new(position.rules);
    for (opcode, operands) in operations {
        if !Operation::read_all(&opcode)
            .is_ok_and(|read| read == [Operation::new(&opcode, [""; 0])])
        {
            return Err(value_error(EpdError::Opcode(excerpt(&opcode))));
        }
        epd = epd.with(&opcode, operands);
    }
    if let Some(note) = notes.iter().find(|note| note.contains(';')) {
        return Err(value_error(format!("a note cannot hold a semicolon: {:?}", excerpt(note))));
    }
    epd.notes = notes;
    Ok(epd.to_string())
}
