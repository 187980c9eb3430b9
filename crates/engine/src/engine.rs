//! The facade over search, evaluation and their memory.

use std::{fmt, io, sync::Arc};

use halfmove_accel::{AllocationError, Cpu, affordable_threads, available_megabytes};
use halfmove_chess::{Game, Position};

use crate::eval::{Evaluator, Network};
use crate::search::{self, Job, Memory, Observer, Unobserved};
use crate::table::TranspositionTable;
use crate::{Control, Limits, Report, Score, TablebaseError, Tablebases};

/// The most threads an engine takes.
pub const MAX_THREADS: usize = 1024;
/// The largest table that may be asked for, in MB.
pub const MAX_HASH_MB: usize = 1 << 24;
/// Ample stack for a thread that calls a search, which recurses. Windows gives a main thread 1 MB,
/// which is too near what one can need.
pub const STACK_BYTES: usize = 8 << 20;

/// What each thread's histories, sums and stack may fill.
const THREAD_MB: usize = 3;

/// What an [`Engine`] may use. Start from the default and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How many threads search. With the default of one, searches by depth or nodes repeat exactly.
    pub threads: usize,
    /// The table's size in MB: 16 by default, and zero for none.
    pub hash_mb: usize,
    /// The code path. The default is the fastest.
    pub cpu: Cpu,
}

impl Default for Options {
    fn default() -> Options {
        Options { threads: 1, hash_mb: 16, cpu: Cpu::detect() }
    }
}

/// Why an engine cannot be set up as asked. It stays as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The system would not give the memory for the table.
    #[error(transparent)]
    Allocation(#[from] AllocationError),
    /// The number of threads is zero or over [`MAX_THREADS`].
    #[error("cannot search with {0} threads: expected 1 to {MAX_THREADS}")]
    Threads(usize),
    /// The memory, or the limit on it, does not allow so many threads beside the table.
    #[error("there is not enough memory for {0} threads beside the table")]
    NoRoom(usize),
    /// The system would not start a thread.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

/// A chess engine, which keeps what it learns from one search to the next.
pub struct Engine {
    table: TranspositionTable,
    hash_mb: usize,
    /// One for each thread.
    memories: Vec<Memory>,
    network: Arc<Network>,
    pub(crate) tablebases: Option<Tablebases>,
    cpu: Cpu,
    /// Tests turn this off to get plain alpha-beta.
    pub(crate) selective: bool,
}

impl Engine {
    /// Makes an engine.
    pub fn new(options: Options) -> Result<Engine, EngineError> {
        let mut engine = Engine {
            table: TranspositionTable::new(options.hash_mb)?,
            hash_mb: options.hash_mb,
            memories: Vec::new(),
            network: Network::built_in(),
            tablebases: None,
            cpu: options.cpu,
            selective: true,
        };
        engine.set_threads(options.threads)?;
        Ok(engine)
    }

    /// Searches the game's current position until a limit is reached. The earlier positions count
    /// for repetition.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search_plainly(game, limits, &Control::new(), None)
    }

    /// Like [`Engine::search`], but steered by `control`, and calling `progress` on this thread
    /// after each iteration.
    ///
    /// ```
    /// use halfmove_engine::{Control, Engine, Limits, Options};
    ///
    /// let control = Control::new();
    /// let mut engine = Engine::new(Options::default())?;
    /// let report = engine.search_with(&Default::default(), &Limits::default(), &control, |so_far| {
    ///     if so_far.best().depth == 5 {
    ///         control.stop();
    ///     }
    /// });
    /// assert_eq!(report.best().depth, 5);
    /// # Ok::<(), halfmove_engine::EngineError>(())
    /// ```
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        self.search_plainly(game, limits, control, Some(&mut progress))
    }

    // Not generic, so that the search is compiled here and not in each caller's crate.
    #[inline(never)]
    fn search_plainly(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: Option<&mut dyn FnMut(&Report)>,
    ) -> Report {
        self.search_observed(game, limits, control, progress, Unobserved)
    }

    pub(crate) fn search_observed(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: Option<&mut dyn FnMut(&Report)>,
        observer: impl Observer,
    ) -> Report {
        self.table.begin_search();
        let job = Job {
            game,
            limits,
            control,
            table: &self.table,
            network: &self.network,
            tablebases: self.tablebases.as_ref(),
            cpu: self.cpu,
            selective: self.selective,
        };
        search::run(job, &mut self.memories, progress, observer)
    }

    /// The static evaluation, for the side to move. It sees no tactics.
    pub fn evaluate(&self, position: &Position) -> Score {
        Score::from_value(Evaluator::evaluate_once(&self.network, position))
    }

    /// Forgets everything learned from earlier searches.
    pub fn new_game(&mut self) {
        self.table.clear(self.memories.len());
        self.memories.iter_mut().for_each(Memory::clear);
    }

    /// Replaces the table with an empty one of this size.
    pub fn set_hash_mb(&mut self, megabytes: usize) -> Result<(), EngineError> {
        let (table, threads) = (TranspositionTable::new(megabytes)?, self.memories.len());
        // Helpers start with each search, where a failed allocation would abort.
        if megabytes > self.hash_mb && affordable_threads(threads) < threads {
            return Err(EngineError::NoRoom(threads));
        }
        (self.table, self.hash_mb) = (table, megabytes);
        Ok(())
    }

    /// Sets how many threads search.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(EngineError::Threads(threads));
        }
        let more = threads.saturating_sub(self.memories.len().max(1));
        if more > 0
            && (affordable_threads(1 + more) <= more
                || available_megabytes().is_some_and(|free| free < more * THREAD_MB))
        {
            return Err(EngineError::NoRoom(threads));
        }
        self.memories.resize_with(threads, Memory::new);
        Ok(())
    }

    /// Sets the endgame tables to consult.
    pub fn set_tablebases(&mut self, tablebases: Option<Tablebases>) {
        self.tablebases = tablebases;
    }

    /// The damage that searches have found in tables since the last call. The engine plays on
    /// without those tables.
    pub fn take_tablebase_faults(&mut self) -> Vec<TablebaseError> {
        self.tablebases.as_ref().map(Tablebases::take_faults).unwrap_or_default()
    }

    /// Evaluates with this network from now on, and forgets what was learned with the last.
    pub fn set_network(&mut self, network: Arc<Network>) {
        self.network = network;
        self.new_game();
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Engine");
        fields
            .field("threads", &self.memories.len())
            .field("cpu", &self.cpu)
            .finish_non_exhaustive()
    }
}
