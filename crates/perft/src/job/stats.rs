//! Statistics in a job. They have a journal of their own, beside the plain counts.

use super::{Counter, Disagreement, Job, JobError, Progress, folder, weighted_sum};
use crate::stats::Columns;
use crate::{Options, Perft, Stats};

impl Job {
    /// Has [`Job::run`] count and record each unit's statistics too, for [`Job::stats`].
    /// [`Job::pending`] and [`Job::record`] go on dealing in plain counts.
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
    pub(super) fn lacking_stats(&self) -> Vec<usize> {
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
        self.count(counter, &self.lacking_stats(), |job, records| {
            if let Some(&disagreement) = job.append_stats(records)?.first() {
                return Err(JobError::Disagreement(disagreement));
            }
            report(job.progress());
            Ok(())
        })
    }

    /// Records them in both journals. A disagreement gives the first column that differs.
    pub(super) fn append_stats(
        &mut self,
        records: Vec<(usize, Columns<u128>)>,
    ) -> Result<Vec<Disagreement>, JobError> {
        let Some(journal) = &mut self.stats else { return Ok(Vec::new()) };
        let conflicts = journal.append(records.iter().copied())?;
        let mut all = self.append(records.iter().map(|(index, columns)| (*index, columns[0])))?;
        for (index, before, now) in conflicts {
            if let Some((recorded, recounted)) = before.into_iter().zip(now).find(|(a, b)| a != b)
                && all.iter().all(|known| known.index != index)
            {
                all.push(Disagreement { index, recorded, recounted });
            }
        }
        Ok(all)
    }
}
