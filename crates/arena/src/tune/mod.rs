//! Tuning an engine's options by SPSA (simultaneous perturbation stochastic approximation).
//!
//! ```no_run
//! use halfmove_arena::tune::Tuning;
//! use halfmove_arena::{Job, Limits, MatchError, Player};
//! use halfmove_uci::Program;
//!
//! let mut limits = Limits::default();
//! limits.nodes = Some(5000);
//! let mut plan = Tuning::new(Player::new(Program::new("./engine"), limits), 20_000);
//! plan.parameters.push("Margin=100,0,400".parse()?);
//! let started = plan.start(Job::open("margin")?, &Default::default())?;
//! let course = started.play(|_, _| Ok::<(), MatchError>(()))?;
//! println!("{:?}", course.values().collect::<Vec<_>>());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chart;
mod parameter;
mod spsa;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crate::job::replace;
use crate::pool::Pool;
use crate::{Conditions, GameRecord, Job, MatchError, Player};
pub use parameter::{Parameter, ParameterError};
pub use spsa::Course;

/// How often the table and the plot are written anew.
const CHART_PERIOD: Duration = Duration::from_secs(10);

/// The plan of a tuning.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuning {
    /// The engine, which plays itself.
    pub player: Player,
    /// The options to tune. With none, every spin option that is not a setting such as `Hash`.
    pub parameters: Vec<Parameter>,
    /// How many games to play, rounded up to whole pairs.
    pub games: u32,
    /// The learning rate at the end (OpenBench's R), for parameters with none of their own. The
    /// default suits the number of games.
    pub rate: Option<f64>,
    /// Openings and rules.
    pub conditions: Conditions,
}

/// A tuning whose engine has started, and whose job has been read.
#[derive(Debug)]
pub struct StartedTuning {
    pool: Pool,
    course: Course,
    folder: PathBuf,
}

impl Tuning {
    /// A tuning under the default conditions.
    pub fn new(player: Player, games: u32) -> Tuning {
        let (parameters, rate, conditions) = Default::default();
        Tuning { player, parameters, games, rate, conditions }
    }

    /// Starts the engine and goes on from what `job` holds. Setting `stop` ends the run at once.
    pub fn start(self, job: Job, stop: &Arc<AtomicBool>) -> Result<StartedTuning, MatchError> {
        let Tuning { player, parameters, games, rate, conditions } = self;
        let fixed = player.options.clone();
        let mut pool = Pool::start(vec![player.clone(), player], conditions, stop)?;
        let declared = pool.first_board.engines[0].1.options();
        let pairs = games.div_ceil(2).clamp(1, u32::MAX / 2);
        let axes =
            parameter::resolve(parameters, declared, &fixed, rate.unwrap_or(spsa::rate(pairs)));
        let axes = axes.map_err(|cause| MatchError::Plan(cause.to_string()))?;

        let mut plan = vec![("games".to_owned(), (2 * pairs).to_string())];
        plan.extend(
            (1..).zip(&axes).map(|(at, axis)| (format!("parameter {at}"), axis.to_string())),
        );
        let (mut course, folder) = (Course::new(axes, pairs, job.seed()), job.folder().to_owned());
        pool.resume(job.keeping_only_results(), "tune", plan, &mut course)?;
        Ok(StartedTuning { pool, course, folder })
    }
}

impl StartedTuning {
    /// What the engine said as it took its options.
    pub fn remarks(&self) -> &[String] {
        &self.pool.remarks[0]
    }

    /// The values before [`play`](StartedTuning::play).
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// Plays the games, and passes each to `on_game`, with the values after it. The job's folder
    /// gets their course as `values.csv` and `values.svg`, now and then and at the end.
    pub fn play<E: From<MatchError>>(
        self,
        mut on_game: impl FnMut(&GameRecord, &Course) -> Result<(), E>,
    ) -> Result<Course, E> {
        let StartedTuning { pool, mut course, folder } = self;
        let draw = |course: &Course| {
            replace(&folder.join("values.csv"), &chart::csv(course))
                .and_then(|()| replace(&folder.join("values.svg"), &chart::svg(course)))
                .map_err(MatchError::Job)
        };
        let mut drawn = Instant::now();
        let played = pool.play(&mut course, |record, course| {
            if drawn.elapsed() > CHART_PERIOD {
                // A spreadsheet may be holding the file, which is no reason to stop playing.
                let _ = draw(course);
                drawn = Instant::now();
            }
            on_game(record, course)
        });
        played.and(draw(&course).map_err(E::from)).map(|()| course)
    }
}
