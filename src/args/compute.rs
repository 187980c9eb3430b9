//! Threads, memory and the code path.

use anyhow::Result;
use halfmove_accel::Cpu;

use crate::status;

pub const MAX_THREADS: i64 = halfmove_perft::MAX_THREADS as i64;
const MAX_HASH_MB: i64 = halfmove_engine::MAX_HASH_MB as i64;

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Resources")]
pub struct ComputeArgs {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,

    /// Table size in MB; 0 turns the table off [default: 64 for a search; for a count, to suit its depth]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(0..=MAX_HASH_MB))]
    hash: Option<u32>,

    /// Code path: baseline, avx2, avx512 or neon [default: the widest on x86-64, else baseline]
    #[arg(long, value_name = "PATH")]
    cpu: Option<Cpu>,
}

impl ComputeArgs {
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(|| halfmove_perft::Options::default().threads, usize::from)
    }

    pub fn given_threads(&self) -> Option<u16> {
        self.threads
    }

    pub fn hash_mb(&self) -> Option<usize> {
        self.hash.map(|megabytes| megabytes as usize)
    }

    pub fn cpu(&self) -> Cpu {
        self.cpu.unwrap_or_default()
    }

    /// This takes over Ctrl-C, which then stops the counting.
    pub fn perft_options(&self) -> Result<halfmove_perft::Options> {
        let mut options = halfmove_perft::Options::default();
        options.threads = self.threads();
        options.hash_mb = self.hash_mb();
        options.cpu = self.cpu();
        options.stop = status::interrupt_flag()?;
        Ok(options)
    }
}
