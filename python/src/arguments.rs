//! Checking arguments, so that a bad value is a `ValueError` that names it.

use std::{ffi::CString, fmt::Display, ops::RangeInclusive, time::Duration};

use halfmove_chess::CastlingMode;
use halfmove_engine::{MAX_HASH_MB, MAX_THREADS};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

const MAX_SECONDS: f64 = 1e9;

/// A Python object that has not been checked yet.
pub type Argument<'a, 'py> = &'a Bound<'py, PyAny>;

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn type_error(expected: &str, got: Argument) -> PyErr {
    match got.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{expected}, not {name}")),
        Err(error) => error,
    }
}

/// `level` is as `stacklevel` in `warnings.warn`.
pub fn warn(py: Python<'_>, message: impl Display, level: i32) -> PyResult<()> {
    let message = CString::new(message.to_string().replace('\0', " "))?;
    let category = py.get_type::<PyUserWarning>();
    crate::shutdown::call_back(|py| PyErr::warn(py, &category, &message, level))
}

pub fn integer<T>(name: &str, value: Argument, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let number = match value.extract::<i128>() {
        Ok(number) => T::try_from(number).ok(),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => None,
        Err(_) => return Err(type_error(&format!("{name} must be an int"), value)),
    };
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        value_error(format!("{name} must be {} to {}, not {value}", range.start(), range.end()))
    })
}

pub fn threads(value: Argument) -> PyResult<usize> {
    integer("threads", value, 1..=MAX_THREADS)
}

pub fn hash_mb(value: Argument) -> PyResult<usize> {
    integer("hash_mb", value, 0..=MAX_HASH_MB)
}

pub fn seconds(value: Argument) -> PyResult<Duration> {
    let seconds = match value.extract::<f64>() {
        Ok(seconds) => seconds,
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => f64::INFINITY,
        Err(_) => return Err(type_error("seconds must be a number", value)),
    };
    if seconds > 0.0 && seconds <= MAX_SECONDS {
        Ok(Duration::from_secs_f64(seconds))
    } else {
        Err(value_error(format!("seconds must be over 0 and at most {MAX_SECONDS}, not {value}")))
    }
}

/// The meaning of `chess960=`: with `None`, each FEN decides.
pub fn castling_mode(chess960: Option<bool>) -> Option<CastlingMode> {
    chess960.map(|is_set| if is_set { CastlingMode::Chess960 } else { CastlingMode::Standard })
}
