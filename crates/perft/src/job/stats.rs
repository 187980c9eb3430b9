//! Statistics in a job. They have a journal of their own, beside the plain counts.

use super::{Counter, Job, JobError, Progress, folder, weighted_sum};
use crate::stats::Columns;
use crate::{Options, Perft, Stats};

impl Job {
    /// Has [`Job::run`] count and record each unit's statistics too, for [`Job::stats`].
    pub fn keep_stats(&mut self) -> Result<(), JobError> {
        self.stats = Some(self.folder.open_journal(folder::STATS, &self.header)?);
        Ok(())
    }

    /// The statistics of the whole count, once every unit has them.
    pub fn stats(&self) -> Result<Stats, JobError> {
        let units = self.header.units;
        let lacking = self.stats.as_ref().map_or(units, |_| self.lacking_stats().len());
        let (Some(journal), 0) = (&self.stats, lacking) else {
            return Err(JobError::Unfinished(Progress { done: units - lacking, units }));
        };
        if self.header.plies == self.header.depth {
            // The units are the leaves, and do not know the moves that reached them.
            let perft = Perft::new(Options { hash_mb: Some(0), ..Options::default() })?;
            return Ok(perft.stats(self.position(), self.depth())?);
        }
        let mut sums = Columns::default();
        for (column, sum) in sums.iter_mut().enumerate() {
            let numbers = journal.counts().iter().flatten().map(|columns| columns[column]);
            *sum = weighted_sum(self.layer.multiplicities().zip(numbers))?;
        }
        Ok(Stats::from_columns(sums))
    }

    /// Statistics stand only while the plain count agrees, so an audit's finding drops them too.
    fn lacking_stats(&self) -> Vec<usize> {
        let stats = self.stats.as_ref().map_or(&[][..], |journal| journal.counts());
        let stands = |index: usize| {
            stats[index].is_some_and(|columns| Some([columns[0]]) == self.journal.counts()[index])
        };
        (0..stats.len()).filter(|&index| !stands(index)).collect()
    }

    pub(super) fn run_stats(
        &mut self,
        counter: &Counter,
        report: &mut impl FnMut(Progress),
    ) -> Result<(), JobError> {
        // The first recount of a wrong record only cancels it.
        for _ in 0..2 {
            self.count(
                counter,
                &self.lacking_stats(),
                |job, records: Vec<(usize, Columns<u128>)>| {
                    if let Some(journal) = &mut job.stats {
                        journal.append(records.iter().copied())?;
                    }
                    job.record(records.iter().map(|(index, columns)| (*index, columns[0])))?;
                    report(job.progress());
                    Ok(())
                },
            )?;
        }
        Ok(())
    }
}
