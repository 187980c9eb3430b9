//! The public counter: threads and a table around the walk.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::{fmt, iter};

use halfmove_accel::affordable_threads;
use halfmove_chess::{Move, Position};

use crate::key::Salts;
use crate::options::default_hash_mb;
use crate::split::{self, Unit};
use crate::sum::Sum;
use crate::table::CountTable;
use crate::{MAX_DEPTH, MAX_THREADS, Options, PerftError, Stats, pool};

/// A counter with threads, and a table that it keeps between counts.
///
/// ```
/// use halfmove_chess::Position;
/// use halfmove_perft::{Options, Perft};
///
/// let perft = Perft::new(Options::default())?;
/// assert_eq!(perft.count(&Position::start(), 6)?, 119_060_324);
/// # Ok::<(), halfmove_perft::PerftError>(())
/// ```
pub struct Perft {
    options: Options,
    pub(crate) table: Option<CountTable>,
    pub(crate) salts: Salts,
    progress: Option<Box<dyn Fn(f64) + Send + Sync>>,
}

impl Perft {
    /// Reserves the table. Its memory is touched only as counts need it.
    pub fn new(mut options: Options) -> Result<Perft, PerftError> {
        if !(1..=MAX_THREADS).contains(&options.threads) {
            return Err(PerftError::Threads(options.threads));
        }
        let table = match options.hash_mb {
            Some(0) => None,
            Some(megabytes) => Some(CountTable::reserve(megabytes)?),
            None => iter::successors(Some(default_hash_mb()), |megabytes| Some(megabytes / 2))
                .take_while(|&megabytes| megabytes > 0)
                .find_map(|megabytes| CountTable::reserve(megabytes).ok()),
        };
        options.threads = affordable_threads(options.threads);
        Ok(Perft { options, table, salts: Salts::USUAL, progress: None })
    }

    /// Has `report` called during each count with the share that is done, from 0 to 1.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(f64) + Send + Sync + 'static) -> Perft {
        Perft { progress: Some(Box::new(report)), ..self }
    }

    /// The number of move sequences of exactly `depth` plies. Draws by rule do not end a sequence.
    pub fn count(&self, position: &Position, depth: u32) -> Result<u128, PerftError> {
        let mut total = 0;
        self.count_each(&[(*position, depth)], |_, count| {
            total = count;
            ControlFlow::Continue(())
        })?;
        Ok(total)
    }

    /// The count below each legal move; empty at depth 0. The counts' sum fits a `u128`.
    pub fn divide(&self, position: &Position, depth: u32) -> Result<Vec<(Move, u128)>, PerftError> {
        check_depth(depth)?;
        let moves = position.legal_moves().into_iter().filter(|_| depth > 0);
        let mut counts: Vec<_> = moves.map(|mv| (mv, 0)).collect();
        let requests: Vec<_> =
            counts.iter().map(|&(mv, _)| (position.play_unchecked(mv), depth - 1)).collect();
        let table_load = split::estimate(position, depth.saturating_sub(2));
        self.run(&requests, table_load, true, |index, count| {
            counts[index].1 = count;
            ControlFlow::Continue(())
        })?;
        counts
            .iter()
            .try_fold(0u128, |sum, (_, count)| sum.checked_add(*count))
            .ok_or(PerftError::Overflow)?;
        Ok(counts)
    }

    /// Makes many counts, each a position and a depth, and reports each with its index as it ends.
    /// Breaking ends the work with [`PerftError::Stopped`].
    pub fn count_each(
        &self,
        requests: &[(Position, u32)],
        report: impl FnMut(usize, u128) -> ControlFlow<()> + Send,
    ) -> Result<(), PerftError> {
        requests.iter().try_for_each(|&(_, depth)| check_depth(depth))?;
        // Unrelated counts share few positions, so the table needs room only for those under way.
        let loads = requests
            .iter()
            .map(|(position, depth)| split::estimate(position, depth.saturating_sub(2)));
        self.run(requests, loads.fold(0.0, f64::max), requests.len() == 1, report)
    }

    /// The leaves at `depth`, sorted by the move that reached them.
    pub fn stats(&self, position: &Position, depth: u32) -> Result<Stats, PerftError> {
        check_depth(depth)?;
        let table_load = split::estimate(position, depth.saturating_sub(2));
        let mut total = Stats::default();
        self.run(&[(*position, depth)], table_load, true, |_, columns| {
            total = Stats::from_columns(columns);
            ControlFlow::Continue(())
        })?;
        Ok(total)
    }

    /// `table_load` is about how many boards lie two plies from the leaves, transpositions included.
    /// If the requests `may_mix`, their parts are ordered to suit the table, and all of them end late.
    pub(crate) fn run<T: Sum>(
        &self,
        requests: &[(Position, u32)],
        table_load: f64,
        may_mix: bool,
        mut report: impl FnMut(usize, T) -> ControlFlow<()> + Send,
    ) -> Result<(), PerftError> {
        let mut units = split::into_units(requests, self.options.threads);
        let threads = if split::is_trivial(&units) { 1 } else { self.options.threads };
        let table = self.table.as_ref().filter(|_| table_load > 1e3);
        let table = table.map(|table| table.with_room_for(table_load / 2.0 * T::ENTRIES));
        if may_mix && table.is_some() {
            units.sort_by_key(|unit| split::table_order(&unit.position, unit.depth));
        }

        // For each request, its sum so far and how many of its units are still out.
        let mut pending = vec![(T::default(), 0usize); requests.len()];
        units.iter().for_each(|unit| pending[unit.request].1 += 1);
        let (abandoned, mut progress) = (AtomicBool::new(false), self.progress_through(&units));
        let hire =
            || T::counter(self.options.cpu, table, self.salts, [&self.options.stop, &abandoned]);
        pool::run(&units, threads, &abandoned, hire, |unit, part| {
            let (sum, left) = &mut pending[unit.request];
            sum.add(&part)?;
            *left -= 1;
            progress();
            if *left == 0 && report(unit.request, *sum).is_break() {
                Err(PerftError::Stopped)
            } else {
                Ok(())
            }
        })
    }

    /// A function to call as each unit ends.
    fn progress_through(&self, units: &[Unit]) -> impl FnMut() + Send {
        let (mut done, total) = (0.0, units.len() as f64);
        move || {
            done += 1.0;
            self.progress.iter().for_each(|report| report(done / total));
        }
    }
}

pub(crate) fn check_depth(depth: u32) -> Result<(), PerftError> {
    if depth > MAX_DEPTH { Err(PerftError::TooDeep(depth)) } else { Ok(()) }
}

impl fmt::Debug for Perft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Perft").field("options", &self.options).finish_non_exhaustive()
    }
}
