//! Searching and reviewing with our own engine.

use std::path::PathBuf;

use halfmove_engine::{Control, Line, Options, Strength};
use halfmove_play::Review;
use pyo3::prelude::*;

use crate::arguments::{self, Argument, value_error};
use crate::review::{self, ReviewFields};
use crate::search::{self, AnalysisFields, Request};
use crate::{interrupt::interruptibly, tablebase};

/// An engine. Only one thread at a time may use it.
#[pyclass(module = "halfmove._native")]
#[derive(Debug)]
pub struct Engine {
    engine: halfmove_engine::Engine,
    strength: Strength,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        py: Python<'_>,
        threads: Argument,
        hash_mb: Argument,
        level: Option<Argument>,
        elo: Option<Argument>,
        syzygy: Option<PathBuf>,
    ) -> PyResult<Engine> {
        let mut options = Options::default();
        options.threads = arguments::threads(threads)?;
        options.hash_mb = arguments::hash_mb(hash_mb)?;
        if let Some(elo) = elo {
            arguments::integer("elo", elo, Strength::WEAKEST.elo()..=Strength::FULL.elo())?;
        }
        let strength = search::rating(level, elo)?.map_or(Strength::FULL, Strength::nearest);
        let mut engine = halfmove_engine::Engine::new(options).map_err(value_error)?;
        engine.set_tablebases(syzygy.map(|folders| tablebase::open(py, folders, 2)).transpose()?);
        Ok(Engine { engine, strength })
    }

    fn search(
        &mut self,
        py: Python<'_>,
        request: Request,
        seed: u64,
    ) -> PyResult<Vec<AnalysisFields>> {
        let search = request.check()?;
        let strength = if search.is_analysis { Strength::FULL } else { self.strength };
        if strength == Strength::FULL {
            search.ensure_limit()?;
        }
        let control = Control::new();
        let work = || self.engine.choose(&search.game, strength, seed, &search.limits, &control);
        let report = interruptibly(py, || control.stop(), work)?;
        for fault in self.engine.take_tablebase_faults() {
            arguments::warn(py, fault, 3)?;
        }
        let answer = |it: &Line| search.answer(&it.moves, Some(it.score), it.depth, report.nodes);
        Ok(report.lines.iter().map(answer).collect())
    }

    fn review(
        &mut self,
        py: Python<'_>,
        subject: Argument,
        depth: Option<Argument>,
        nodes: Option<Argument>,
        seconds: Option<Argument>,
    ) -> PyResult<ReviewFields> {
        let limits = review::limits(depth, nodes, seconds)?;
        review::run(py, subject, &false.into(), |game, control| {
            Ok(Review::run(game, &mut self.engine, &limits, control, |_| ()))
        })
    }

    fn new_game(&mut self, py: Python<'_>) {
        py.detach(|| self.engine.new_game());
    }
}
