//! Sharing a schedule's games among several boards.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use halfmove_chess::CastlingMode;

use crate::board::{Board, Field, Fixture};
use crate::job::Entry;
use crate::{Conditions, EngineError, GameRecord, Job, JobError, Opening, Player};

/// Why a match cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// An engine cannot be started or set up.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The system would not start a thread for one more game at once.
    #[error("cannot start a thread for so many games at once: {0}")]
    Thread(std::io::Error),
    /// The job's folder cannot be used.
    #[error(transparent)]
    Job(#[from] JobError),
    /// The plan makes no sense, as described.
    #[error("{0}")]
    Plan(String),
}

/// Which games there are, and what their results add up to.
pub(crate) trait Schedule {
    /// Games are numbered from 1 to this.
    fn length(&self) -> u32;
    /// A game as it is to be played now.
    fn fixture(&self, number: u32) -> Fixture;
    /// Takes a result, in the order in which they came.
    fn take(&mut self, entry: &Entry);
    /// Whether the rest of the games are not needed.
    fn is_decided(&self) -> bool {
        false
    }
}

/// Engines that have started and accepted their settings.
#[derive(Debug)]
pub(crate) struct Pool {
    pub field: Field,
    pub remarks: Vec<Vec<String>>,
    pub first_board: Board,
    /// The job, and for each game whether it holds it.
    job: Option<(Job, Vec<bool>)>,
    /// The caller's flag, which is only read.
    interrupt: Arc<AtomicBool>,
    /// Abandons the games in progress when the run ends early.
    over: Arc<AtomicBool>,
}

impl Pool {
    pub fn start(
        mut players: Vec<Player>,
        mut conditions: Conditions,
        interrupt: &Arc<AtomicBool>,
    ) -> Result<Pool, MatchError> {
        let (interrupt, over) = (Arc::clone(interrupt), Arc::new(AtomicBool::new(false)));
        if conditions.openings.is_empty() {
            conditions.openings.push(Opening::default());
        }
        if conditions.openings.iter().any(Opening::is_chess960) {
            conditions.mode = CastlingMode::Chess960;
        }
        let (mut first_board, mut names, mut remarks) = (Board::default(), Vec::new(), Vec::new());
        for (index, player) in players.iter_mut().enumerate() {
            let program = player.program.clone().interrupted_by(Arc::clone(&interrupt));
            player.program = program.also_interrupted_by(Arc::clone(&over)).read_on_demand();
            let (engine, said) = player.launch(&conditions)?;
            names.push(player.display_name(&engine));
            remarks.push(said);
            first_board.engines.push((index, engine));
            first_board.dismiss(|player| player >= 2);
        }
        let field = Field { players, names: distinct(names), conditions };
        Ok(Pool { field, remarks, first_board, job: None, interrupt, over })
    }

    /// Gives `schedule` the results that the job holds, and keeps later ones there. `kind` and
    /// `plan` say what the job is for, beyond the field.
    pub fn resume(
        &mut self,
        mut job: Job,
        kind: &str,
        plan: Vec<(String, String)>,
        schedule: &mut impl Schedule,
    ) -> Result<&Job, JobError> {
        let played = job.take_up(kind, plan, &self.field, schedule)?;
        Ok(&self.job.insert((job, played)).0)
    }

    /// Plays the games that are left. An error from `on_game` ends the run.
    pub fn play<S: Schedule, E: From<MatchError>>(
        self,
        schedule: &mut S,
        mut on_game: impl FnMut(&GameRecord, &S) -> Result<(), E>,
    ) -> Result<(), E> {
        let Pool { field, mut first_board, job, interrupt, over, .. } = self;
        let (mut job, played) = job.unzip();
        let is_left = |number: &u32| played.as_ref().is_none_or(|it| !it[*number as usize - 1]);
        let length = if schedule.is_decided() { 0 } else { schedule.length() };
        let (mut numbers, field) = ((1..=length).filter(is_left), &field);
        std::thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            let mut boards = Vec::new();
            let outcome = (|| {
                let first_games =
                    numbers.by_ref().take(field.conditions.concurrency.max(1) as usize);
                for (index, number) in first_games.enumerate() {
                    let (mut board, sender) = (std::mem::take(&mut first_board), sender.clone());
                    let (orders, fixtures) = mpsc::channel();
                    let work = move || {
                        while let Ok(fixture) = fixtures.recv()
                            && let Some(result) = board.play(field, &fixture).transpose()
                            && sender.send((index, result)).is_ok()
                        {}
                        board.dismiss(|_| true);
                    };
                    std::thread::Builder::new()
                        .spawn_scoped(scope, work)
                        .map_err(MatchError::Thread)?;
                    boards.push(orders.send(schedule.fixture(number)).ok().map(|()| orders));
                }
                drop(sender);
                for (index, result) in &results {
                    let mut record = result.map_err(MatchError::Engine)?;
                    let entry = Entry::of(&record);
                    if let Some(job) = &mut job {
                        job.keep(&entry, &mut record).map_err(MatchError::Job)?;
                    }
                    schedule.take(&entry);
                    on_game(&record, schedule)?;
                    if schedule.is_decided() {
                        break;
                    }
                    // A board with no more orders ends.
                    let next = numbers.next().filter(|_| !interrupt.load(Relaxed));
                    boards[index] = boards[index].take().filter(|orders| {
                        next.is_some_and(|number| orders.send(schedule.fixture(number)).is_ok())
                    });
                }
                Ok(())
            })();
            over.store(true, Relaxed);
            outcome
        })
    }
}

/// Engines of the same name get their places in the list as well.
fn distinct(mut names: Vec<String>) -> Vec<String> {
    let is_shared =
        |names: &[String], name: &String| names.iter().filter(|it| *it == name).count() > 1;
    while names.iter().any(|name| is_shared(&names, name)) {
        let renamed = (1..).zip(&names).map(|(place, name)| {
            if is_shared(&names, name) { format!("{name} #{place}") } else { name.clone() }
        });
        names = renamed.collect();
    }
    names
}
