//! Checking arguments, so that a bad value is a `ValueError` that names it.

use std::{ffi::CString, fmt::Display, ops::RangeInclusive, time::Duration};

use halfmove_chess::CastlingMode;
use halfmove_engine::{MAX_HASH_MB, MAX_THREADS};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

const MAX_SECONDS: f64 = 1e9;
const MAX_ITEMS: usize = 10_000;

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

fn number(name: &str, value: Argument) -> PyResult<f64> {
    match value.extract::<f64>() {
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Ok(f64::INFINITY),
        number => number.map_err(|_| type_error(&format!("{name} must be a number"), value)),
    }
}

/// Seconds that may be zero, to the nearest millisecond.
pub fn time(name: &str, value: Argument) -> PyResult<Duration> {
    match number(name, value)? {
        seconds @ 0.0..=MAX_SECONDS => Ok(Duration::from_millis((seconds * 1e3).round() as u64)),
        _ => Err(value_error(format!("{name} must be 0 to {MAX_SECONDS} seconds, not {value}"))),
    }
}

/// The items of a short list, or of any iterable but a str, whose letters are never meant.
pub fn items<'py>(name: &str, list: Option<Argument<'_, 'py>>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let Some(list) = list else { return Ok(Vec::new()) };
    let refusal = || type_error(&format!("{name} must be a list"), list);
    if list.is_instance_of::<PyString>() {
        return Err(refusal());
    }
    let items = list.try_iter().map_err(|_| refusal())?.take(MAX_ITEMS + 1);
    Some(items.collect::<PyResult<Vec<_>>>()?)
        .filter(|items| items.len() <= MAX_ITEMS)
        .ok_or_else(|| value_error(format!("{name} may have up to {MAX_ITEMS} items")))
}

pub fn seconds(value: Argument) -> PyResult<Duration> {
    let seconds = number("seconds", value)?;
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
