//! PGN tags as a dict.

use halfmove_chess::pgn::Tags;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::value_error;

pub fn to_dict<'py>(py: Python<'py>, tags: &Tags) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    tags.iter().try_for_each(|(name, value)| dict.set_item(name, value))?;
    Ok(dict)
}

/// Makes `tags` say what `dict` does. A tag that is repeated stays so, unless its value changes.
pub fn update(tags: &mut Tags, dict: &Bound<'_, PyDict>) -> PyResult<()> {
    // A copy, since turning a value into text runs code that could change the tags.
    let dict = dict.copy()?;
    for (name, _) in tags.clone().iter() {
        if !dict.contains(name)? {
            tags.remove(name);
        }
    }
    for (name, value) in dict {
        let (name, value) = (name.str()?, value.str()?);
        let (name, value) = (name.to_str()?, value.to_str()?);
        if tags.get(name) != Some(value) {
            tags.set(name, value);
        }
    }
    Ok(())
}

pub fn check_result(tags: &Tags) -> PyResult<()> {
    match tags.get("Result").filter(|it| !matches!(*it, "*" | "?" | "")) {
        Some(text) if tags.result_text() == "*" => {
            Err(value_error(format!("the Result tag must be 1-0, 0-1, 1/2-1/2 or *, not {text:?}")))
        }
        _ => Ok(()),
    }
}
