//! The `selfplay` command: games on many threads, appended to one file.

use std::fs::File;
use std::io::Write;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use halfmove_engine::{Engine, Options};

use crate::open_network;
use crate::output::ensure_new_or_marked;
use crate::play::{Rules, play_game};
use crate::record::{self, Record};
use crate::starts::{MOST_TRIES, numbered_rng};
use crate::summary::Totals;

const REPORT_INTERVAL: Duration = Duration::from_secs(30);

/// Play games and append them to a file. Killing the run loses only the games in hand
#[derive(clap::Args)]
pub struct Args {
    /// The file to create or append to
    file: PathBuf,

    /// Stop after this many games [default: never]
    #[arg(long, value_name = "N")]
    games: Option<u64>,

    /// Begin no game after this many seconds [default: never]
    #[arg(long, value_name = "N")]
    seconds: Option<u64>,

    /// Runs with different seeds play different games [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,

    #[command(flatten)]
    rules: Rules,

    /// A network file, or "plain" for bare material
    #[arg(long, value_name = "FILE", default_value = "built-in")]
    network: PathBuf,
}

struct Output {
    file: File,
    totals: Totals,
    last_report: Instant,
}

pub fn run(args: &Args) -> Result<()> {
    args.rules.mix.check()?;
    let (network, name) = (open_network(&args.network)?, args.file.display());
    ensure_new_or_marked(&args.file, record::MARK, "games")?;
    let file = File::options().create(true).append(true).open(&args.file);
    let file = file.with_context(|| format!("cannot open {name}"))?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let cores = thread::available_parallelism().map_or(1, usize::from);
    eprintln!("seed {seed}");

    let start = Instant::now();
    let output = Mutex::new(Output { file, totals: Totals::default(), last_report: start });
    let next_game = AtomicU64::new(0);
    let work = || -> Result<()> {
        let mut options = Options::default();
        options.hash_mb = (args.rules.soft_nodes / 2000).clamp(1, 64) as usize;
        let mut engine = Engine::new(options)?;
        engine.set_network(network.clone());
        loop {
            let number = next_game.fetch_add(1, Relaxed);
            if args.games.is_some_and(|games| number >= games)
                || args.seconds.is_some_and(|seconds| start.elapsed().as_secs() >= seconds)
            {
                return Ok(());
            }
            let record = numbered_game(&mut engine, args.rules, seed, number)?;
            let mut output = output.lock().expect("no thread panics");
            output.append(&record).with_context(|| format!("cannot write {name}"))?;
        }
    };
    thread::scope(|scope| {
        let threads = args.threads.map_or(cores, |threads| threads.get().into());
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no thread panics"))
    })?;
    eprintln!("{} in {:.0?}", output.lock().expect("no thread panics").totals, start.elapsed());
    Ok(())
}

/// The same game whichever thread plays it.
fn numbered_game(engine: &mut Engine, rules: Rules, seed: u64, number: u64) -> Result<Record> {
    let mut rng = numbered_rng(seed, number);
    let kind = rules.mix.choose(&mut rng);
    match (0..MOST_TRIES).find_map(|_| play_game(engine, rules, kind, rng.u64(..))) {
        Some(record) => Ok(record),
        None => bail!("{MOST_TRIES} openings in a row were lopsided: check the network"),
    }
}

impl Output {
    /// One unbuffered write, so that a finished game is never held back.
    fn append(&mut self, record: &Record) -> std::io::Result<()> {
        self.file.write_all(&record.encode())?;
        self.totals.add(record);
        if self.last_report.elapsed() >= REPORT_INTERVAL {
            self.last_report = Instant::now();
            eprintln!("{}", self.totals);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::record::for_each_game;
    use crate::starts::Mix;

    fn games_after(file: &std::path::Path, seed: u64, threads: u16) -> HashSet<Record> {
        let mix = Mix { random_plies: 8, chess960: 50, odds: 25, human_like: 25, endings: 25 };
        let rules = Rules { soft_nodes: 60, mix };
        let (games, seed, threads) = (Some(4), Some(seed), NonZeroU16::new(threads));
        let network = "built-in".into();
        run(&Args { file: file.into(), games, seconds: None, seed, threads, rules, network })
            .unwrap();
        let mut records = HashSet::new();
        for_each_game(&[file.into()], |record| assert!(records.insert(record))).unwrap();
        records
    }

    #[test]
    fn a_seed_fixes_the_games_and_another_seed_appends_others() {
        let folder = tempfile::tempdir().unwrap();
        let first = games_after(&folder.path().join("a"), 1, 1);
        assert_eq!(first.len(), 4);
        assert_eq!(games_after(&folder.path().join("b"), 1, 3), first);
        let pooled = games_after(&folder.path().join("a"), 2, 2);
        assert!(pooled.len() == 8 && pooled.is_superset(&first));
    }
}
