//! Long counts that survive interruption, and can be shared among machines.
//!
//! A [`Job`] cuts a count into [`Unit`]s, the unique positions a few plies from the root, and keeps
//! their counts in a folder. [`Job::run`] counts them here. Another driver can hand them to
//! [`Counter`]s anywhere:
//!
//! ```
//! use halfmove_chess::Position;
//! use halfmove_perft::Options;
//! use halfmove_perft::job::{Counter, Job};
//!
//! # let folder = tempfile::tempdir()?;
//! let mut job = Job::open(&folder, &Position::start(), 5)?;
//! let counter = Counter::new(Options::default())?;
//! let pending: Vec<_> = job.pending().collect();
//! for batch in pending.chunks(100) {
//!     let requests: Vec<_> = batch.iter().map(|unit| (unit.position, unit.depth)).collect();
//!     let counts = counter.count(&requests)?;
//!     job.record(batch.iter().map(|unit| unit.index).zip(counts))?;
//! }
//! assert_eq!(job.total()?, 4_865_609);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod counter;
mod error;
mod folder;
mod header;
mod journal;
mod layer;
mod run;
mod stats;

use std::fmt;
use std::path::Path;

use halfmove_chess::{Move, Position};

use crate::PerftError;
pub use counter::Counter;
pub use error::{Disagreement, JobError};
use folder::Folder;
use header::Header;
use journal::{Conflict, Journal};
use layer::Layer;
pub use run::Audit;

/// A count kept in a folder, which no other `Job` can open until this one is dropped or its
/// process ends.
pub struct Job {
    header: Header,
    layer: Layer,
    journal: Journal<1>,
    /// Open once statistics are asked for.
    stats: Option<Journal<9>>,
    folder: Folder,
}

/// One part of a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unit {
    /// Its number in the job, from 0.
    pub index: usize,
    /// Where its count starts.
    pub position: Position,
    /// The plies left to count.
    pub depth: u32,
    /// How many move sequences lead from the job's position to this one.
    pub multiplicity: u128,
}

/// How far some work has come, in units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The units that are finished.
    pub done: usize,
    /// All the units: at least one.
    pub units: usize,
}

impl Job {
    /// Opens the job for this count in `folder`, or begins it if the folder is new or empty.
    pub fn open(
        folder: impl AsRef<Path>,
        position: &Position,
        depth: u32,
    ) -> Result<Job, JobError> {
        crate::counter::check_depth(depth)?;
        let folder = Folder::claim(folder.as_ref())?;
        let Some(header) = folder.read_header()? else {
            let layer = Layer::suited_to(position, depth);
            let header = Header::describing(&layer, depth);
            folder.write_header(&header)?;
            return Job::assemble(folder, header, layer);
        };
        if header.depth != depth || !header.position.repeats(position) {
            let (fen, depth) = (header.position.to_string(), header.depth);
            return Err(JobError::OtherCount { folder: folder.path, fen, depth });
        }
        Job::load(folder, header)
    }

    /// Opens the job in `folder`, whatever it counts.
    pub fn resume(folder: impl AsRef<Path>) -> Result<Job, JobError> {
        let missing = || JobError::Missing(folder.as_ref().to_owned());
        if !folder::holds_job(folder.as_ref()) {
            return Err(missing());
        }
        let claimed = Folder::claim(folder.as_ref())?;
        let header = claimed.read_header()?.ok_or_else(missing)?;
        Job::load(claimed, header)
    }

    fn load(folder: Folder, header: Header) -> Result<Job, JobError> {
        let layer = Layer::at(&header.position, header.plies)
            .filter(|layer| Header::describing(layer, header.depth) == header)
            .ok_or_else(|| folder.damaged("its lines do not match its check".to_owned()))?;
        Job::assemble(folder, header, layer)
    }

    fn assemble(folder: Folder, header: Header, layer: Layer) -> Result<Job, JobError> {
        Ok(Job {
            journal: folder.open_journal(folder::COUNTS, &header)?,
            stats: None,
            header,
            layer,
            folder,
        })
    }

    /// The position that the job counts from.
    pub fn position(&self) -> &Position {
        &self.header.position
    }

    /// The depth of the whole count.
    pub fn depth(&self) -> u32 {
        self.header.depth
    }

    /// How many units are recorded, with their statistics if the job [keeps them](Job::keep_stats).
    pub fn progress(&self) -> Progress {
        let units = self.header.units;
        let with_stats = |_| units - self.lacking_stats().len();
        Progress { done: self.stats.as_ref().map_or(self.journal.done(), with_stats), units }
    }

    /// How many torn or damaged records were passed over on opening.
    pub fn damaged_records(&self) -> usize {
        self.journal.damaged + self.stats.as_ref().map_or(0, |stats| stats.damaged)
    }

    /// The unit with this index, recorded or not.
    pub fn unit(&self, index: usize) -> Option<Unit> {
        let (position, multiplicity) = self.layer.get(index)?;
        Some(Unit { index, position, depth: self.header.depth - self.header.plies, multiplicity })
    }

    /// The units still to count, in order. Neighbours share many positions, so they are best
    /// counted on one [`Counter`].
    pub fn pending(&self) -> impl Iterator<Item = Unit> {
        self.journal.missing().filter_map(|index| self.unit(index))
    }

    /// Records finished units, each an index and its count, not multiplied. They are on the disk
    /// when this returns, so give many at once. Recording a unit again changes nothing.
    ///
    /// A count that contradicts the recorded one is [`JobError::Disagreement`], and makes its unit
    /// pending again. The other counts of that call are still recorded.
    pub fn record(
        &mut self,
        counts: impl IntoIterator<Item = (usize, u128)>,
    ) -> Result<(), JobError> {
        match self.append(counts)?.first() {
            Some(&disagreement) => Err(JobError::Disagreement(disagreement)),
            None => Ok(()),
        }
    }

    fn append(
        &mut self,
        counts: impl IntoIterator<Item = (usize, u128)>,
    ) -> Result<Vec<Disagreement>, JobError> {
        let conflicts =
            self.journal.append(counts.into_iter().map(|(index, count)| (index, [count])))?;
        let disagreement = |(index, [recorded], [recounted]): Conflict<1>| Disagreement {
            index,
            recorded,
            recounted,
        };
        Ok(conflicts.into_iter().map(disagreement).collect())
    }

    /// The whole count, once no unit is pending.
    pub fn total(&self) -> Result<u128, JobError> {
        Ok(weighted_sum(self.layer.multiplicities().zip(self.counts()?))?)
    }

    /// The count below each legal move, once no unit is pending; empty at depth 0.
    pub fn divide(&self) -> Result<Vec<(Move, u128)>, JobError> {
        let counts = self.counts()?;
        let below = |(mv, units): (Move, Vec<(usize, u128)>)| {
            let terms = units.into_iter().map(|(index, paths)| (paths, counts[index]));
            Ok((mv, weighted_sum(terms)?))
        };
        self.layer.by_first_move().map(below).collect()
    }

    fn counts(&self) -> Result<Vec<u128>, JobError> {
        let counts: Option<_> =
            self.journal.counts().iter().map(|count| count.map(|[count]| count)).collect();
        counts.ok_or_else(|| JobError::Unfinished(self.progress()))
    }
}

fn weighted_sum(mut terms: impl Iterator<Item = (u128, u128)>) -> Result<u128, PerftError> {
    terms
        .try_fold(0u128, |sum, (weight, count)| sum.checked_add(weight.checked_mul(count)?))
        .ok_or(PerftError::Overflow)
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").field("header", &self.header).finish_non_exhaustive()
    }
}
