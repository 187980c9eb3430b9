//! Running and auditing a job on this machine.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{iter, panic, thread};

use super::{Counter, Disagreement, Job, JobError, Progress};
use crate::Options;
use crate::key::Salts;
use crate::split::table_order;
use crate::sum::Sum;

/// Units handed to the threads at once, which bounds the memory of their list.
const BATCH: usize = 1 << 14;
/// How long a finished unit waits for others to share its trip to the disk.
const GATHERING: Duration = Duration::from_millis(100);

/// What [`Job::audit`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// How many units were recounted: at least one.
    pub units: usize,
    /// The recounts that differed, by index. Those units are pending again.
    pub disagreements: Vec<Disagreement>,
}

impl Job {
    /// Counts and records every pending unit, and returns the total. `report` is called as units
    /// are recorded. If [`Options::stop`] ends the work, all that had finished is kept.
    pub fn run(
        &mut self,
        options: Options,
        mut report: impl FnMut(Progress),
    ) -> Result<u128, JobError> {
        let counter = Counter::new(options)?;
        self.run_stats(&counter, &mut report)?;
        let pending: Vec<usize> = self.journal.missing().collect();
        self.count(&counter, &pending, |job, counts| {
            job.record(counts)?;
            report(job.progress());
            Ok(())
        })?;
        self.total()
    }

    /// Recounts a random share of a finished job's units, from above 0 to 1, with a new table and
    /// other hash keys; statistics too, if they are kept. `seed` chooses both the units and the keys.
    ///
    /// Stopping the work does not hide a disagreement that was already found: the audit then ends
    /// early with its findings.
    pub fn audit(
        &mut self,
        options: Options,
        share: f64,
        seed: u64,
        mut report: impl FnMut(Progress),
    ) -> Result<Audit, JobError> {
        if !(share > 0.0 && share <= 1.0) {
            return Err(JobError::Share(share));
        }
        let all = self.counts()?.len();
        let mut rng = fastrand::Rng::with_seed(seed);
        let counter = Counter::with_salts(options, Salts::random(&mut rng))?;
        let mut chosen = rng.choose_multiple(0..all, (share * all as f64).ceil() as usize);
        chosen.sort_unstable();

        let mut audit = Audit { units: 0, disagreements: Vec::new() };
        report(Progress { done: 0, units: chosen.len() });
        let mut note = |units, disagreements| {
            audit.units += units;
            audit.disagreements.extend::<Vec<_>>(disagreements);
            report(Progress { done: audit.units, units: chosen.len() });
            Ok(())
        };
        let outcome = match self.stats {
            Some(_) => {
                self.count(&counter, &chosen, |job, all| note(all.len(), job.append_stats(all)?))
            }
            None => self.count(&counter, &chosen, |job, all| note(all.len(), job.append(all)?)),
        };
        audit.disagreements.sort_unstable_by_key(|disagreement| disagreement.index);
        match outcome {
            Err(JobError::Perft(_)) if !audit.disagreements.is_empty() => Ok(audit),
            other => other.map(|()| audit),
        }
    }

    /// Counts on other threads, so that none of them waits while `keep` writes to the disk.
    pub(super) fn count<T: Sum>(
        &mut self,
        counter: &Counter,
        indices: &[usize],
        mut keep: impl FnMut(&mut Job, Vec<(usize, T)>) -> Result<(), JobError>,
    ) -> Result<(), JobError> {
        for batch in indices.chunks(BATCH) {
            let mut units: Vec<_> = batch.iter().filter_map(|&index| self.unit(index)).collect();
            units.sort_by_key(|unit| table_order(&unit.position, unit.depth));
            let requests: Vec<_> = units.iter().map(|unit| (unit.position, unit.depth)).collect();
            thread::scope(|scope| {
                let (sender, finished) = mpsc::channel();
                let send = move |place: usize, count| match sender.send((units[place].index, count))
                {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                };
                let counting = thread::Builder::new()
                    .spawn_scoped(scope, || counter.count_each(&requests, send))
                    .map_err(JobError::io("start a thread for", &self.folder.path))?;
                while let Some(counts) = gather(&finished) {
                    keep(self, counts)?;
                }
                Ok::<(), JobError>(
                    counting.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?,
                )
            })?;
        }
        Ok(())
    }
}

/// The next item and those that soon follow it, or `None` at the end.
fn gather<T>(items: &Receiver<T>) -> Option<Vec<T>> {
    let first = items.recv().ok()?;
    let deadline = Instant::now() + GATHERING;
    let later = || items.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
    Some(iter::once(first).chain(iter::from_fn(later)).collect())
}
