//! A Python file as a Rust reader.

use std::io::{self, Cursor, Read};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::arguments::{type_error, value_error};

const CHUNK: usize = 1 << 16;

/// Reads from anything whose `read` gives bytes or text.
#[derive(Debug)]
pub struct File {
    object: Py<PyAny>,
    chunk: Cursor<Vec<u8>>,
}

impl File {
    pub fn new(object: Py<PyAny>) -> File {
        File { object, chunk: Cursor::default() }
    }

    fn next_chunk(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.check_signals()?;
        let chunk = self.object.bind(py).call_method1("read", (CHUNK,))?;
        if let Ok(bytes) = chunk.cast::<PyBytes>() {
            Ok(bytes.as_bytes().to_vec())
        } else if let Ok(text) = chunk.cast::<PyString>() {
            Ok(text.to_str()?.into())
        } else {
            Err(type_error("read() must return bytes or str", &chunk))
        }
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let chunk = Python::attach(|py| self.next_chunk(py));
            self.chunk = Cursor::new(chunk.map_err(io::Error::other)?);
        }
        self.chunk.read(buffer)
    }
}

/// The exception that the file raised, or else a `ValueError` about its content.
pub fn exception(name: &str, error: io::Error) -> PyErr {
    error.downcast::<PyErr>().unwrap_or_else(|error| value_error(format!("{name}: {error}")))
}
