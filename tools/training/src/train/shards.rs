//! Samples in a random order, however many they are.
//!
//! Those that might not fit the memory are dealt at random into scratch files, the shards. Each is
//! then a fair sample of the whole, so they can be shuffled and learned one at a time.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use super::sample::{Sample, is_held_out, quiet_samples};
use super::target::Hindsight;
use crate::record::try_for_each_game;

/// Each holds a descriptor, of which some systems allow only 256.
const MOST_SHARDS: usize = 200;
const BYTES_IN_PLY: u64 = 4;
/// Over twice the share of games that are held out.
const SHARDS_PER_HELD_OUT: usize = 20;

pub enum Shards {
    InMemory(Vec<Sample>),
    /// Each file, and the number of samples in it. The system deletes them when the process ends.
    OnDisk(Vec<(BufWriter<File>, usize)>),
}

/// The samples to train on and those held out, in shards of at most about `megabytes`.
pub fn load(
    files: &[PathBuf],
    hindsight: Hindsight,
    megabytes: u32,
    scratch: &Path,
    rng: &mut Rng,
) -> Result<(Shards, Shards)> {
    // A file that cannot be measured is reported when it is read.
    let bytes: u64 = files.iter().filter_map(|file| Some(file.metadata().ok()?.len())).sum();
    let needed =
        (bytes / BYTES_IN_PLY).saturating_mul(size_of::<Sample>() as u64).div_ceil(1 << 20);
    let least = needed.div_ceil(MOST_SHARDS as u64);
    ensure!(u64::from(megabytes) >= least, "so many games need a --memory of {least} or more");
    let count = needed.div_ceil(megabytes.into()) as usize;

    let failed = || format!("cannot write scratch files in {}", scratch.display());
    let mut training = Shards::new(count, scratch).with_context(failed)?;
    let mut held_out =
        Shards::new(count.div_ceil(SHARDS_PER_HELD_OUT), scratch).with_context(failed)?;
    let mut games = 0;
    try_for_each_game(files, |record| {
        games += 1;
        let set = if is_held_out(&record) { &mut held_out } else { &mut training };
        quiet_samples(&record, hindsight)
            .try_for_each(|sample| set.push(sample, rng))
            .with_context(failed)
    })?;
    ensure!(
        held_out.samples() > 0 && training.samples() > 0,
        "{games} games are too few to train on: play some thousands"
    );
    training.finish(rng).and(held_out.flush()).with_context(failed)?;
    Ok((training, held_out))
}

impl Shards {
    pub fn new(count: usize, scratch: &Path) -> Result<Shards> {
        if count <= 1 {
            return Ok(Shards::InMemory(vec![]));
        }
        let shard = |_| Ok((BufWriter::new(tempfile::tempfile_in(scratch)?), 0));
        (0..count).map(shard).collect::<Result<_>>().map(Shards::OnDisk)
    }

    pub fn push(&mut self, sample: Sample, rng: &mut Rng) -> Result<()> {
        match self {
            Shards::InMemory(samples) => samples.push(sample),
            Shards::OnDisk(shards) => {
                let chosen = rng.usize(..shards.len());
                shards[chosen].0.write_all(&sample.to_bytes())?;
                shards[chosen].1 += 1;
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        if let Shards::OnDisk(shards) = self {
            shards.iter_mut().try_for_each(|shard| shard.0.flush())?;
        }
        Ok(())
    }

    /// Ends the pushing.
    pub fn finish(&mut self, rng: &mut Rng) -> Result<()> {
        if let Shards::InMemory(samples) = self {
            rng.shuffle(samples);
        }
        self.flush()
    }

    pub fn samples(&self) -> usize {
        match self {
            Shards::InMemory(samples) => samples.len(),
            Shards::OnDisk(shards) => shards.iter().map(|shard| shard.1).sum(),
        }
    }

    /// Visits every sample once, in runs that are multiples of `grain` long, but for the last.
    pub fn for_each_run(
        &self,
        grain: usize,
        rng: &mut Rng,
        mut visit: impl FnMut(&[Sample], &mut Rng),
    ) -> Result<()> {
        let mut shards: Vec<_> = match self {
            Shards::InMemory(samples) => {
                visit(samples, rng);
                return Ok(());
            }
            Shards::OnDisk(shards) => shards.iter().collect(),
        };
        rng.shuffle(&mut shards);
        let mut samples = Vec::new();
        for (file, count) in shards {
            read(file.get_ref(), *count, &mut samples).context("cannot read a scratch file")?;
            rng.shuffle(&mut samples);
            let whole = samples.len() / grain * grain;
            visit(&samples[..whole], rng);
            samples.drain(..whole);
        }
        visit(&samples, rng);
        Ok(())
    }
}

fn read(mut file: &File, count: usize, samples: &mut Vec<Sample>) -> Result<()> {
    file.rewind()?;
    samples.reserve_exact(count);
    let (mut reader, mut bytes) = (BufReader::with_capacity(1 << 16, file), [0; Sample::BYTES]);
    for _ in 0..count {
        reader.read_exact(&mut bytes)?;
        samples.push(Sample::from_bytes(&bytes).context("it is damaged")?);
    }
    Ok(())
}
