//! Polyglot books.

use halfmove_chess::polyglot::{self, BookBuilder, BookError};
use pyo3::prelude::*;

use crate::arguments::{self, Argument, type_error, value_error};
use crate::file::{self, File};
use crate::{game::Game, position::Position};

#[pyclass(module = "halfmove._native", frozen)]
#[derive(Debug)]
pub struct Book(polyglot::Book);

#[pymethods]
impl Book {
    #[new]
    fn new(file: Py<PyAny>, name: &str) -> PyResult<Book> {
        let file = File::of_bytes(file, "a book needs a path, or a file opened in binary mode");
        polyglot::Book::read(file).map(Book).map_err(|error| match error {
            BookError::Io(error) => file::exception(name, error),
            error => value_error(format!("{name}: {error}")),
        })
    }

    #[staticmethod]
    fn from_games(
        py: Python<'_>,
        games: Argument,
        plies: Argument,
        min_games: Argument,
    ) -> PyResult<Book> {
        let plies = arguments::integer("plies", plies, 1..=u32::MAX)? as usize;
        let min_games = arguments::integer("min_games", min_games, 1..=u32::MAX)?;
        let mut builder = BookBuilder::default();
        for game in games.try_iter()? {
            py.check_signals()?;
            let game = game?;
            let game = game.cast::<Game>().map_err(|_| type_error("expected a Game", &game))?;
            let game = game.try_borrow()?;
            let result = game.result(py)?;
            let moves = game.rules.moves();
            builder.add_game(game.rules.start(), &moves[..plies.min(moves.len())], result);
        }
        builder.finish(min_games).map(Book).map_err(value_error)
    }

    fn entries(&self, position: Argument) -> PyResult<Vec<(String, u16, u32)>> {
        let Position { rules, mode } = Position::current(position)?;
        let entries = self.0.entries(&rules).into_iter();
        Ok(entries.map(|it| (it.mv.to_uci(mode).to_string(), it.weight, it.learn)).collect())
    }

    fn choose(&self, position: Argument, lot: u64) -> PyResult<Option<String>> {
        let Position { rules, mode } = Position::current(position)?;
        Ok(self.0.choose(&rules, lot).map(|mv| mv.to_uci(mode).to_string()))
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}
