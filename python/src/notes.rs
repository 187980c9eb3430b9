//! What a `Node` says about its move. Lists are given as tuples, since a change to a copy would be lost.

use halfmove_chess::pgn::{self, Eval, Glyph};
use halfmove_chess::text::excerpt;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::arguments::{self, Argument, value_error};
use crate::node::Node;

type Tuple<'py> = PyResult<Bound<'py, PyTuple>>;

#[pymethods]
impl Node {
    /// The comments after the move, with their commands such as `[%clk 0:03:00]`.
    #[getter]
    fn comments<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(py, self.read(py, |node| node.comments.clone())?)
    }

    #[setter]
    fn set_comments(&self, py: Python<'_>, comments: Argument) -> PyResult<()> {
        let comments = texts(comments)?;
        self.write(py, |node| node.comments = comments)
    }

    /// The comments before the move, where it starts a variation.
    #[getter]
    fn comments_before<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(py, self.read(py, |node| node.comments_before.clone())?)
    }

    #[setter]
    fn set_comments_before(&self, py: Python<'_>, comments: Argument) -> PyResult<()> {
        if self.is_root() {
            return Err(value_error("the root has no move for comments to come before"));
        }
        let comments = texts(comments)?;
        self.write(py, |node| node.comments_before = comments)
    }

    /// What all its comments say, on one line and without their commands.
    #[getter]
    fn text(&self, py: Python<'_>) -> PyResult<String> {
        self.read(py, pgn::Node::text)
    }

    /// The numeric annotation glyphs (NAGs). They may be set as symbols too, such as "!?".
    #[getter]
    fn glyphs<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(py, self.read(py, |node| Vec::from_iter(node.glyphs.iter().map(|it| it.0)))?)
    }

    #[setter]
    fn set_glyphs(&self, py: Python<'_>, glyphs: Argument) -> PyResult<()> {
        let glyphs = arguments::items("glyphs", Some(glyphs))?;
        let glyphs = glyphs.iter().map(glyph).collect::<PyResult<_>>()?;
        self.write(py, |node| node.glyphs = glyphs)
    }

    /// The seconds left to the player who moved, from `[%clk]`, or None.
    #[getter]
    fn clock(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        Ok(self.read(py, pgn::Node::clock)?.map(|time| time.as_secs_f64()))
    }

    #[setter]
    fn set_clock(&self, py: Python<'_>, seconds: Option<Argument>) -> PyResult<()> {
        let time = seconds.map(|it| arguments::time("clock", it)).transpose()?;
        self.set_or_remove(py, "clk", time, pgn::Node::set_clock)
    }

    /// The seconds that the move took, from `[%emt]`, or None.
    #[getter]
    fn elapsed(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        Ok(self.read(py, pgn::Node::elapsed)?.map(|time| time.as_secs_f64()))
    }

    #[setter]
    fn set_elapsed(&self, py: Python<'_>, seconds: Option<Argument>) -> PyResult<()> {
        let time = seconds.map(|it| arguments::time("elapsed", it)).transpose()?;
        self.set_or_remove(py, "emt", time, pgn::Node::set_elapsed)
    }

    /// White's score from `[%eval]`; None if there is none, or if it is a mate.
    #[getter]
    fn white_centipawns(&self, py: Python<'_>) -> PyResult<Option<i32>> {
        let eval = self.read(py, pgn::Node::eval)?;
        Ok(if let Some(Eval::Centipawns(centipawns)) = eval { Some(centipawns) } else { None })
    }

    #[setter]
    fn set_white_centipawns(&self, py: Python<'_>, value: Option<Argument>) -> PyResult<()> {
        self.set_score(py, value, self.white_centipawns(py)?, Eval::Centipawns)
    }

    /// The moves to mate from `[%eval]`, negative if Black mates, or None.
    #[getter]
    fn white_mate(&self, py: Python<'_>) -> PyResult<Option<i32>> {
        let eval = self.read(py, pgn::Node::eval)?;
        Ok(if let Some(Eval::Mate(moves)) = eval { Some(moves) } else { None })
    }

    #[setter]
    fn set_white_mate(&self, py: Python<'_>, value: Option<Argument>) -> PyResult<()> {
        self.set_score(py, value, self.white_mate(py)?, Eval::Mate)
    }

    /// The value of `[%name value]` in the comments, such as the arrows of "cal", or None.
    fn command(&self, py: Python<'_>, name: &str) -> PyResult<Option<String>> {
        self.read(py, |node| node.command(name).map(str::to_owned))
    }

    /// Changes or adds `[%name value]`. None removes it.
    fn set_command(&self, py: Python<'_>, name: &str, value: Option<&str>) -> PyResult<()> {
        if name.is_empty() || !name.chars().all(|it| it.is_alphanumeric() || it == '_') {
            let name = excerpt(name);
            return Err(value_error(format!("a command's name is a word like cal, not {name:?}")));
        }
        self.set_or_remove(py, name, value, |node, value| node.set_command(name, value))
    }
}

impl Node {
    fn set_or_remove<T>(
        &self,
        py: Python<'_>,
        command: &str,
        value: Option<T>,
        set: impl FnOnce(&mut pgn::Node, T),
    ) -> PyResult<()> {
        self.write(py, |node| match value {
            Some(value) => set(node, value),
            None => node.remove_command(command),
        })
    }

    /// None leaves the other kind of score alone, so that both may be set in either order.
    fn set_score(
        &self,
        py: Python<'_>,
        new: Option<Argument>,
        old: Option<i32>,
        kind: fn(i32) -> Eval,
    ) -> PyResult<()> {
        let new =
            new.map(|it| arguments::integer("a score", it, -i32::MAX..=i32::MAX)).transpose()?;
        if new.or(old).is_none() {
            return Ok(());
        }
        self.set_or_remove(py, "eval", new.map(kind), pgn::Node::set_eval)
    }
}

fn texts(comments: Argument) -> PyResult<Vec<String>> {
    arguments::items("comments", Some(comments))?.iter().map(|text| text.extract()).collect()
}

fn glyph(value: Argument) -> PyResult<Glyph> {
    let Ok(symbol) = value.cast::<PyString>() else {
        return arguments::integer("a glyph", value, 0..=u8::MAX).map(Glyph);
    };
    let symbol = symbol.to_str()?;
    Glyph::from_symbol(symbol).ok_or_else(|| {
        value_error(format!("a glyph is a number or a symbol like !?, not {:?}", excerpt(symbol)))
    })
}
