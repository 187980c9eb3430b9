//! A Python file as a Rust reader.

use std::io::{self, Cursor, Read};

use halfmove_chess::text::Utf8Reader;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::arguments::{self, type_error, value_error};
use crate::shutdown::call_back;

const CHUNK: usize = 1 << 16;

/// The text of a file, unpacked and in UTF-8. It warns if another encoding may suit it better.
#[derive(Debug)]
pub struct Text {
    reader: Utf8Reader<File>,
    name: String,
}

impl Text {
    pub fn new(object: Py<PyAny>, name: &str, encoding: Option<&str>) -> PyResult<Text> {
        let encoding = encoding.map(str::parse).transpose().map_err(value_error)?;
        let refusal = encoding.and(Some("encoding needs a path, or a file opened in binary mode"));
        let file = File { object, chunk: Cursor::default(), refusal };
        Ok(Text { reader: Utf8Reader::with_encoding(file, encoding), name: name.to_owned() })
    }
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        if let Some(other) = self.reader.take_doubt() {
            let message = format!(
                "{} is not UTF-8, and is read as windows-1252: if letters come out wrong, try encoding=\"{other}\"",
                self.name
            );
            call_back(|py| arguments::warn(py, message, 2)).map_err(io::Error::other)?;
        }
        Ok(count)
    }
}

/// Reads from anything whose `read` gives bytes or text.
#[derive(Debug)]
pub struct File {
    object: Py<PyAny>,
    chunk: Cursor<Vec<u8>>,
    /// What to say if it gives text where bytes are needed.
    refusal: Option<&'static str>,
}

impl File {
    pub fn of_bytes(object: Py<PyAny>, refusal: &'static str) -> File {
        File { object, chunk: Cursor::default(), refusal: Some(refusal) }
    }

    fn next_chunk(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.check_signals()?;
        let chunk = self.object.bind(py).call_method1("read", (CHUNK,))?;
        if let Ok(bytes) = chunk.cast::<PyBytes>() {
            Ok(bytes.as_bytes().to_vec())
        } else if let Some(refusal) = self.refusal {
            Err(value_error(refusal))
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
            let chunk = call_back(|py| self.next_chunk(py));
            self.chunk = Cursor::new(chunk.map_err(io::Error::other)?);
        }
        self.chunk.read(buffer)
    }
}

/// The exception that the file raised, or else a `ValueError` about its content.
pub fn exception(name: &str, error: io::Error) -> PyErr {
    error.downcast::<PyErr>().unwrap_or_else(|error| value_error(format!("{name}: {error}")))
}
