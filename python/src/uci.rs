//! Searching with any UCI engine.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use halfmove_chess::{MAX_MOVES, Move, Position, UciMove};
use halfmove_engine::{Analyst, AnalystError, Score};
use halfmove_play::Review;
use halfmove_uci::{self as uci, Client, Error, Go, Info, Program};
use pyo3::exceptions::{PyRuntimeError, PyTimeoutError};
use pyo3::prelude::*;

use crate::arguments::{self, Argument, value_error};
use crate::connection::{self, Connection};
use crate::interrupt::interruptibly;
use crate::review::{self, ReviewFields};
use crate::search::{self, AnalysisFields, Request, Search};

/// Only one thread at a time may use it.
#[pyclass(module = "halfmove._native")]
#[derive(Debug)]
pub struct UciEngine {
    connection: Mutex<Connection>,
    stop: Arc<AtomicBool>,
    /// The rating to play at.
    elo: Option<u16>,
    #[pyo3(get)]
    name: String,
}

#[derive(FromPyObject)]
enum Command {
    Line(String),
    Words(Vec<OsString>),
}

#[pymethods]
impl UciEngine {
    #[new]
    fn new(
        py: Python<'_>,
        command: Command,
        mut options: Vec<(String, Option<String>)>,
        level: Option<Argument>,
        elo: Option<Argument>,
        timeout: Argument,
    ) -> PyResult<UciEngine> {
        let program = match command {
            Command::Line(line) => {
                Program::parse(&line).map_err(|it| connection::exception(it, ""))?
            }
            Command::Words(words) => {
                let (path, args) =
                    words.split_first().ok_or_else(|| value_error("the command is empty"))?;
                args.iter().fold(Program::new(path), Program::arg)
            }
        };
        let (elo, stop) = (search::rating(level, elo)?, Arc::default());
        options.extend(elo.map(|elo| ("UCI_Elo".to_owned(), Some(elo.to_string()))));
        let (name, program) = (program.to_string(), program.interrupted_by(Arc::clone(&stop)));
        let connection =
            Connection::new(program, options, arguments::time("timeout", timeout)?).into();
        let mut engine = UciEngine { connection, stop, elo, name };
        if let Some(name) = engine.ask(py, |client, _| Ok(client.name().map(str::to_owned)))? {
            engine.name = name;
        }
        Ok(engine)
    }

    fn search(&mut self, py: Python<'_>, request: Request) -> PyResult<Vec<AnalysisFields>> {
        let search = request.check()?;
        search.ensure_limit()?;
        let position = search.game.position();
        // Some engines crash if they have no move.
        if !position.has_legal_moves() {
            let score = if position.is_check() { Score::Mated(0) } else { Score::Centipawns(0) };
            return Ok(vec![search.answer(&[], Some(score), 0, 0)]);
        }
        let is_limited = self.elo.map(|_| !search.is_analysis);
        let (best, mut infos, nodes) =
            self.ask(py, |client, patience| converse(client, &search, is_limited, patience))?;
        let Some(best) = best.and_then(|mv| mv.resolve(position).ok()) else {
            let mv = best.map_or("no move".to_owned(), |mv| format!("the illegal move {mv}"));
            return Err(PyRuntimeError::new_err(format!("the engine gave {mv} in {position}")));
        };
        let allowed = &search.limits.searchmoves;
        let is_allowed = |mv: &Move| allowed.is_empty() || allowed.contains(mv);
        if !is_allowed(&best) {
            let mv = best.to_uci(search.mode);
            let cause =
                format!("the engine ignores searchmoves: it gave {mv}, which is not in moves");
            return Err(PyRuntimeError::new_err(cause));
        }
        infos.retain(|info| legal_line(position, &info.pv).first().is_none_or(is_allowed));
        // A weakened engine may play another move than that of its first line.
        let starts_with_best = |info: &Info| legal_line(position, &info.pv).first() == Some(&best);
        if infos.is_empty() || !search.is_analysis {
            let played = infos.iter().find(|info| starts_with_best(info)).cloned();
            infos = vec![played.unwrap_or_else(|| {
                let mut info = infos.first().cloned().unwrap_or_default();
                info.pv = vec![best.to_uci(search.mode)];
                info
            })];
        }
        let answer = |info: &Info| {
            let score = info.score.map(|score| match score {
                uci::Score::Centipawns(centipawns) => Score::Centipawns(centipawns),
                uci::Score::Mate(moves @ 1..) => Score::Mate(moves.unsigned_abs()),
                uci::Score::Mate(moves) => Score::Mated(moves.unsigned_abs()),
            });
            search.answer(&legal_line(position, &info.pv), score, info.depth.unwrap_or(0), nodes)
        };
        let most = if search.is_analysis { search.limits.multipv } else { 1 };
        Ok(infos.iter().take(most).map(answer).collect())
    }

    /// Starts the engine anew as an `Analyst`, so that the answers are those of `halfmove review`.
    fn review(
        &mut self,
        py: Python<'_>,
        subject: Argument,
        depth: Option<Argument>,
        nodes: Option<Argument>,
        seconds: Option<Argument>,
    ) -> PyResult<ReviewFields> {
        let limits = review::limits(depth, nodes, seconds)?;
        let connection = self.connection.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut remarks = Vec::new();
        self.stop.store(false, Relaxed);
        let found = review::run(py, subject, &self.stop, |game, control| {
            // Two processes would need two tables.
            connection.close();
            let mut engine = analyst(connection).map_err(exception)?;
            let review = Review::run_with(game, &mut engine, &limits, control, |_| ());
            remarks = engine.take_remarks();
            review.map_err(exception)
        })?;
        remarks.iter().try_for_each(|remark| arguments::warn(py, remark, 2))?;
        Ok(found)
    }

    fn new_game(&mut self, py: Python<'_>) -> PyResult<()> {
        self.ask(py, Client::new_game)
    }

    fn close(&mut self, py: Python<'_>) {
        let connection = self.connection.get_mut().unwrap_or_else(PoisonError::into_inner);
        py.detach(|| connection.close());
    }
}

impl UciEngine {
    fn ask<T: Send>(
        &mut self,
        py: Python<'_>,
        question: impl FnOnce(&mut Client, Duration) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let connection = self.connection.get_mut().unwrap_or_else(PoisonError::into_inner);
        let (patience, stop) = (connection.patience, &self.stop);
        stop.store(false, Relaxed);
        let work = || connection.ask(|client| question(client, patience));
        interruptibly(py, || stop.store(true, Relaxed), work)?
    }
}

fn analyst(connection: &Connection) -> Result<impl Analyst + use<>, AnalystError> {
    let Connection { program, options, patience, .. } = connection;
    let mut engine = halfmove_engine::UciEngine::start(program.clone(), *patience)?;
    options.iter().try_for_each(|(name, value)| engine.set_option(name, value.as_deref()))?;
    // Engines echo their new settings, which is nothing to warn of.
    engine.take_remarks();
    Ok(engine)
}

fn exception(error: AnalystError) -> PyErr {
    if error.cause == Error::Timeout.to_string() {
        PyTimeoutError::new_err(error.to_string())
    } else {
        PyRuntimeError::new_err(error.to_string())
    }
}

/// The engine's move, its last word on each line, and the nodes that it searched.
fn converse(
    client: &mut Client,
    search: &Search,
    is_limited: Option<bool>,
    patience: Duration,
) -> Result<(Option<UciMove>, Vec<Info>, u64), Error> {
    let limits = &search.limits;
    if let Some(is_limited) = is_limited {
        client.set_option("UCI_LimitStrength", Some(&is_limited.to_string()))?;
    }
    if limits.multipv > 1 || client.option("MultiPV").is_some() {
        client.set_option("MultiPV", Some(&limits.multipv.max(1).to_string()))?;
    }
    client.set_position(&search.game, search.mode)?;

    let mut go = Go::default();
    (go.depth, go.nodes, go.movetime) = (limits.depth, limits.nodes, limits.movetime);
    go.searchmoves = limits.searchmoves.iter().map(|mv| mv.to_uci(search.mode)).collect();
    if let Some((clock, [white, black])) = limits.clock.zip(search.times) {
        (go.wtime, go.btime, go.movestogo) = (Some(white), Some(black), clock.moves_to_go);
        (go.winc, go.binc) = (Some(clock.increment), Some(clock.increment));
    }
    let longest = limits.movetime.into_iter().chain(limits.clock.map(|it| it.remaining)).max();
    let (mut lines, mut nodes) = (BTreeMap::<u32, Info>::new(), 0);
    let answer =
        client.search(&go, longest.map_or(Duration::MAX, |time| time + patience), |info| {
            nodes = info.nodes.unwrap_or(nodes);
            let place = info.multipv.unwrap_or(1);
            let is_first_score =
                info.score.is_some() && lines.get(&place).is_none_or(|it| it.pv.is_empty());
            if place as usize <= MAX_MOVES && (!info.pv.is_empty() || is_first_score) {
                lines.insert(place, info);
            }
        })?;
    Ok((answer.best, lines.into_values().collect(), nodes))
}

/// The line up to its first illegal move.
fn legal_line(start: &Position, line: &[UciMove]) -> Vec<Move> {
    let mut position = *start;
    let play =
        |text: &UciMove| text.resolve(&position).ok().inspect(|&mv| position = position.play(mv));
    line.iter().map_while(play).collect()
}
