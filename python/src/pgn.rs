//! Reading PGN.

use std::io::{BufReader, Read};

use halfmove_chess::pgn::{Fault, PgnError, Reader, TagTest, Tags};
use halfmove_chess::text::Kind;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{self, value_error};
use crate::file::{self, Text};
use crate::shutdown::call_back;
use crate::{game::Game, position, tags, tree::GameTree};

/// Yields each game, or the `ValueError` of a faulty one. What ends the reading is raised.
#[pyclass(module = "halfmove._native")]
#[derive(Debug)]
pub struct PgnReader {
    reader: Reader<Box<dyn Read + Send + Sync>>,
    name: String,
    part: Part,
    tests: Vec<TagTest>,
    predicate: Option<Py<PyAny>>,
}

/// How much of each game is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Tags,
    MainLine,
    Tree,
}

#[derive(IntoPyObject)]
enum Item {
    Tags(Py<PyDict>),
    MainLine(Game),
    Tree(GameTree),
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
        part: &str,
        tests: Vec<String>,
        predicate: Option<Py<PyAny>>,
    ) -> PyResult<PgnReader> {
        let tests = tests.iter().map(|test| test.parse().map_err(value_error));
        let tests = tests.collect::<PyResult<_>>()?;
        let text = BufReader::new(Text::new(file, &name, encoding)?);
        let (kind, text) = Kind::peek(text).map_err(|error| file::exception(&name, error))?;
        if kind == Some(Kind::Positions) {
            return Err(value_error(format!("{name} holds positions, not PGN games")));
        }
        let reader =
            Reader::new(Box::new(text) as _).with_castling_mode(arguments::castling_mode(chess960));
        let (part, reader) = match part {
            "tree" => (Part::Tree, reader),
            "tags" => (Part::Tags, reader),
            _ => (Part::MainLine, reader.skipping_variations()),
        };
        Ok(PgnReader { reader, name, part, tests, predicate })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Item>> {
        while let Some(outcome) = self.next_game(py)? {
            let item = match outcome {
                Ok(item) => item,
                Err(PgnError { fault: Fault::Io(error), .. }) => {
                    return Err(file::exception(&self.name, error));
                }
                Err(error) => {
                    return Ok(Some(Item::Faulty(value_error(format!("{}: {error}", self.name)))));
                }
            };
            for warning in self.reader.warnings() {
                let (place, warning) = (self.place(), position::explain(warning));
                arguments::warn(py, format_args!("{place}: {warning}"), 2)?;
            }
            if item.is_some() {
                return Ok(item);
            }
        }
        Ok(None)
    }
}

impl PgnReader {
    fn place(&self) -> String {
        let (number, line) = (self.reader.game_number(), self.reader.game_line());
        format!("{}: game {number}, line {line}", self.name)
    }

    /// `None` at the end of the file, and `Some(Ok(None))` for a game that is not wanted.
    fn next_game(&mut self, py: Python<'_>) -> PyResult<Option<Result<Option<Item>, PgnError>>> {
        let PgnReader { reader, tests, predicate, part, .. } = self;
        let passes = |tags: &Tags| tests.iter().all(|test| test.passes(tags));
        let (mut verdict, mut only_tags) = (Ok(false), None);
        let is_wanted = |tags: &Tags| {
            verdict = match predicate {
                Some(ask) => {
                    call_back(|py| ask.bind(py).call1((tags::to_dict(py, tags)?,))?.is_truthy())
                }
                None => Ok(tests.iter().all(|test| test.may_pass(tags))),
            };
            let is_wanted = matches!(verdict, Ok(true));
            if *part == Part::Tags && is_wanted && passes(tags) {
                only_tags = Some(tags::to_dict(py, tags));
            }
            is_wanted && *part != Part::Tags
        };
        if *part == Part::Tree {
            let Some(outcome) = reader.next_tree_if(is_wanted) else { return Ok(None) };
            verdict?;
            return Ok(Some(match outcome {
                Ok(Some(tree)) if passes(&tree.tags) => {
                    Ok(Some(Item::Tree(GameTree::wrap(py, tree)?)))
                }
                other => other.map(|_| None),
            }));
        }
        let Some(outcome) = reader.next_main_line_if(is_wanted) else { return Ok(None) };
        verdict?;
        let line = match outcome {
            Ok(Some(line)) if passes(&line.tags) => line,
            Ok(_) => return Ok(Some(Ok(only_tags.transpose()?.map(|it| Item::Tags(it.unbind()))))),
            Err(error) => return Ok(Some(Err(error))),
        };
        let (mode, tags) = (line.castling_mode, tags::to_dict(py, &line.tags)?.unbind());
        let item = match line.to_game() {
            Ok(rules) => Item::MainLine(Game { rules, mode, tags }),
            Err(_) => {
                let cause = "a Game cannot hold a null move, though read_trees can read it";
                Item::Faulty(value_error(format!("{}: {cause}", self.place())))
            }
        };
        Ok(Some(Ok(Some(item))))
    }
}
