//! Searching.

use halfmove_chess::{self as chess, CastlingMode};
use halfmove_engine::{Control, Limits, MAX_DEPTH, Options, Score};
use pyo3::prelude::*;

use crate::arguments::{self, Argument, value_error};
use crate::{game::Game, interrupt::interruptibly, position::Position};

/// An engine. Only one thread at a time may use it.
#[pyclass(module = "halfmove._native")]
#[derive(Debug)]
pub struct Engine(halfmove_engine::Engine);

#[derive(IntoPyObject)]
struct AnalysisFields {
    pv: Vec<String>,
    centipawns: Option<i32>,
    mate: Option<i64>,
    depth: u32,
    nodes: u64,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(threads: Argument, hash_mb: Argument) -> PyResult<Engine> {
        let mut options = Options::default();
        options.threads = arguments::threads(threads)?;
        options.hash_mb = arguments::hash_mb(hash_mb)?;
        halfmove_engine::Engine::new(options).map(Engine).map_err(value_error)
    }

    fn search(
        &mut self,
        py: Python<'_>,
        subject: Argument,
        depth: Option<Argument>,
        nodes: Option<Argument>,
        seconds: Option<Argument>,
    ) -> PyResult<AnalysisFields> {
        let (game, mode) = game_of(subject)?;
        let mut limits = Limits::default();
        limits.depth =
            depth.map(|it| arguments::integer("depth", it, 1..=MAX_DEPTH)).transpose()?;
        limits.nodes = nodes.map(|it| arguments::integer("nodes", it, 1..=u64::MAX)).transpose()?;
        limits.movetime = seconds.map(arguments::seconds).transpose()?;
        if depth.is_none() && nodes.is_none() && seconds.is_none() {
            return Err(value_error("a search needs a limit: give depth, nodes or seconds"));
        }

        let control = Control::new();
        let search = || self.0.search_with(&game, &limits, &control, |_| ());
        let report = interruptibly(py, || control.stop(), search)?;
        let line = report.best();
        let (centipawns, mate) = match line.score {
            Score::Centipawns(centipawns) => (Some(centipawns), None),
            Score::Mate(moves) => (None, Some(i64::from(moves))),
            Score::Mated(moves) => (None, Some(-i64::from(moves))),
        };
        let pv = line.moves.iter().map(|mv| mv.to_uci(mode).to_string()).collect();
        Ok(AnalysisFields { pv, centipawns, mate, depth: line.depth, nodes: report.nodes })
    }

    fn new_game(&mut self, py: Python<'_>) {
        py.detach(|| self.0.new_game());
    }
}

/// A copy, so that another thread may go on with a `Game` during the search.
fn game_of(subject: Argument) -> PyResult<(chess::Game, CastlingMode)> {
    if let Ok(game) = subject.cast::<Game>() {
        let game = game.try_borrow()?;
        return Ok((game.rules.clone(), game.mode));
    }
    let position = Position::from_argument(subject)?;
    Ok((chess::Game::new(position.rules), position.mode))
}
