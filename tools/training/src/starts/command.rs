//! The `starts` command: the special starts of self-play, for the GPU's program to play from.

use std::collections::HashSet;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, ensure};
use halfmove_chess::Position;
use halfmove_engine::{Engine, Options};

use super::{MOST_TRIES, Mix, numbered_rng};
use crate::record::Record;
use crate::train::checkpoint::write_whole;

/// Write odds, human-like openings and endings, in the ratio of their shares, as games with no moves
#[derive(clap::Args)]
pub struct Args {
    /// The file to create
    pub file: PathBuf,

    /// How many to make. Repeats are left out
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    pub count: u32,

    /// Runs with different seeds make different starts
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,

    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroU16>,

    #[command(flatten)]
    pub mix: Mix,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(args.mix.special_share() > 0, "--odds, --human-like and --endings are all 0");
    // It would pass for a file of games, which must not be lost.
    ensure!(!args.file.exists(), "{} exists already", args.file.display());
    write_whole(&args.file, &[])?;
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = args.threads.map_or(cores, |threads| threads.get().into());
    let share = args.count.div_ceil(threads as u32);
    let work = |first: u32| -> Result<Vec<Position>> {
        let mut options = Options::default();
        options.hash_mb = 0;
        let mut engine = Engine::new(options)?;
        (first..args.count.min(first + share)).map(|at| start(args, &mut engine, at)).collect()
    };
    let shares: Result<Vec<_>> = thread::scope(|scope| {
        let firsts = (0..args.count).step_by(share as usize);
        let workers: Vec<_> = firsts.map(|first| scope.spawn(move || work(first))).collect();
        workers.into_iter().map(|worker| worker.join().expect("no thread panics")).collect()
    });
    let (mut seen, mut bytes) = (HashSet::new(), Vec::new());
    for start in shares?.into_iter().flatten().filter(|start| seen.insert(start.key())) {
        bytes.extend(Record { start, plies: vec![], winner: None }.encode());
    }
    write_whole(&args.file, &bytes)?;
    eprintln!("{} starts", seen.len());
    Ok(())
}

fn start(args: &Args, engine: &mut Engine, number: u32) -> Result<Position> {
    let mut rng = numbered_rng(args.seed, number.into());
    let kind = args.mix.kind_at(rng.u16(..args.mix.special_share()));
    let found = (0..MOST_TRIES).find_map(|_| args.mix.start(kind, engine, &mut rng));
    found.with_context(|| format!("{MOST_TRIES} starts in a row were unfit"))
}
