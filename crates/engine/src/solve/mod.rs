//! EPD test suites, for any [`Analyst`]: best moves, mates, and the points of the Strategic Test
//! Suite (STS).
//!
//! ```
//! use halfmove_engine::{Control, Engine, Limits, Options, solve::Suite};
//!
//! let suite = Suite::read("6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;".as_bytes(), None)?;
//! let mut engine = Engine::new(Options::default())?;
//! let attempt = suite.problems[0].attempt(&mut engine, &Limits::depth(3), &Control::new())?;
//! assert_eq!(attempt.solution.map(|effort| effort.depth), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod points;
mod problem;
mod suite;

use std::time::Duration;

use halfmove_chess::Game;

use crate::{Analyst, AnalystError, Control, Limits, Report};
pub use points::{Theme, themes};
pub use problem::Problem;
pub use suite::{Suite, SuiteError};

/// What an engine made of a problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// The end of its search.
    pub report: Report,
    /// If it solved the problem, the point from which it held to a solution.
    pub solution: Option<Effort>,
    /// What its move earns, if the problem gives points.
    pub points: u32,
}

/// How far a search had come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The time since it began.
    pub time: Duration,
    /// Its nodes.
    pub nodes: u64,
    /// Its iteration.
    pub depth: u32,
}

impl Problem {
    /// Searches with an empty table, until a limit is reached or the mate asked for is found.
    pub fn attempt(
        &self,
        engine: &mut dyn Analyst,
        limits: &Limits,
        control: &Control,
    ) -> Result<Attempt, AnalystError> {
        let limits = Limits { mate: self.mate_to_give(), ..limits.clone() };
        let mut solution = None;
        let mut note = |report: &Report| {
            let (best, time, nodes) = (report.best(), report.elapsed, report.nodes);
            if let Some(mv) = report.best_move() {
                let is_solved = self.is_solved_by(mv, best.is_scored().then_some(best.score));
                let now = Effort { time, nodes, depth: best.depth };
                solution = is_solved.then(|| solution.unwrap_or(now));
            }
        };
        engine.new_game();
        let report = engine.analyse(&Game::new(self.position), &limits, control, &mut note)?;
        note(&report);
        let earned = self.points.iter().find(|(mv, _)| Some(*mv) == report.best_move());
        Ok(Attempt { points: earned.map_or(0, |&(_, points)| points), report, solution })
    }
}
