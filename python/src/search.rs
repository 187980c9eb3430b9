//! What a search is asked and what it answers, whichever engine makes it.

use std::time::Duration;

use halfmove_chess::{self as chess, CastlingMode, MAX_MOVES, Move};
use halfmove_engine::{Limits, MAX_DEPTH, Score, Strength};
use pyo3::prelude::*;

use crate::arguments::{self, Argument, value_error};
use crate::{game::Game, position::Position};

type Unchecked<'py> = Option<Bound<'py, PyAny>>;

/// The arguments of `search` and `analyse`, in a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request<'py> {
    position: Bound<'py, PyAny>,
    depth: Unchecked<'py>,
    nodes: Unchecked<'py>,
    seconds: Unchecked<'py>,
    clock: Unchecked<'py>,
    moves: Unchecked<'py>,
    /// `None` asks for a move to play.
    lines: Unchecked<'py>,
}

#[derive(Debug)]
pub struct Search {
    /// A copy, so that another thread may go on with a `Game` meanwhile.
    pub game: chess::Game,
    pub mode: CastlingMode,
    pub limits: Limits,
    /// White's time and Black's.
    pub times: Option<[Duration; 2]>,
    pub is_analysis: bool,
}

#[derive(IntoPyObject, Debug)]
pub struct AnalysisFields {
    pub pv: Vec<String>,
    pub centipawns: Option<i32>,
    pub mate: Option<i64>,
    pub depth: u32,
    pub nodes: u64,
}

impl Request<'_> {
    pub fn check(&self) -> PyResult<Search> {
        let (game, mode) = if let Ok(game) = self.position.cast::<Game>() {
            let game = game.try_borrow()?;
            (game.rules.clone(), game.mode)
        } else {
            let position = Position::from_argument(&self.position)?;
            (chess::Game::new(position.rules), position.mode)
        };
        let mut limits = limits(self.depth.as_ref(), self.nodes.as_ref(), self.seconds.as_ref())?;
        if let Some(lines) = &self.lines {
            limits.multipv = arguments::integer("lines", lines, 1..=MAX_MOVES)?;
        }
        for text in arguments::items("moves", self.moves.as_ref())? {
            let mv = game.position().parse_move(text.extract()?).map_err(value_error)?;
            limits.searchmoves.push(mv);
        }
        if self.moves.is_some() && limits.searchmoves.is_empty() {
            return Err(value_error("moves is empty: leave it out to search them all"));
        }
        let mut times = None;
        if let Some(clock) = &self.clock {
            let not_a_clock = |_| arguments::type_error("clock must be a Clock", clock);
            let time = |name| arguments::time(name, &clock.getattr(name).map_err(not_a_clock)?);
            let both = times.insert([time("white")?, time("black")?]);
            let mut own = halfmove_engine::Clock::new(
                both[game.position().turn().index()],
                time("increment")?,
            );
            let moves = Some(clock.getattr("moves_to_go")?).filter(|moves| !moves.is_none());
            own.moves_to_go =
                moves.map(|it| arguments::integer("moves_to_go", &it, 1..=u32::MAX)).transpose()?;
            limits.clock = Some(own);
        }
        Ok(Search { game, mode, limits, times, is_analysis: self.lines.is_some() })
    }
}

impl Search {
    pub fn ensure_limit(&self) -> PyResult<()> {
        match self.limits {
            Limits { depth: None, nodes: None, movetime: None, clock: None, .. } => {
                Err(value_error("a search needs a limit: give depth, nodes, seconds or clock"))
            }
            _ => Ok(()),
        }
    }

    pub fn answer(
        &self,
        pv: &[Move],
        score: Option<Score>,
        depth: u32,
        nodes: u64,
    ) -> AnalysisFields {
        let (centipawns, mate) = score.map_or((None, None), split);
        let pv = pv.iter().map(|mv| mv.to_uci(self.mode).to_string()).collect();
        AnalysisFields { pv, centipawns, mate, depth, nodes }
    }
}

pub fn limits(
    depth: Option<Argument>,
    nodes: Option<Argument>,
    seconds: Option<Argument>,
) -> PyResult<Limits> {
    let mut limits = Limits::default();
    limits.depth = depth.map(|it| arguments::integer("depth", it, 1..=MAX_DEPTH)).transpose()?;
    limits.nodes = nodes.map(|it| arguments::integer("nodes", it, 1..=u64::MAX)).transpose()?;
    limits.movetime = seconds.map(arguments::seconds).transpose()?;
    Ok(limits)
}

/// Centipawns, or moves to mate.
pub fn split(score: Score) -> (Option<i32>, Option<i64>) {
    match score {
        Score::Centipawns(centipawns) => (Some(centipawns), None),
        Score::Mate(moves) => (None, Some(i64::from(moves))),
        Score::Mated(moves) => (None, Some(-i64::from(moves))),
    }
}

/// The rating that `level` or `elo` asks for, or `None` for full strength.
pub fn rating(level: Option<Argument>, elo: Option<Argument>) -> PyResult<Option<u16>> {
    match (level, elo) {
        (Some(_), Some(_)) => Err(value_error("give level or elo, not both")),
        (Some(level), None) => {
            let strength = Strength::from_level(arguments::integer("level", level, 1..=10)?);
            Ok(strength.filter(|&it| it != Strength::FULL).map(Strength::elo))
        }
        (None, elo) => elo.map(|it| arguments::integer("elo", it, 0..=u16::MAX)).transpose(),
    }
}
