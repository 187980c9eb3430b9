//! What `analyse`, `solve` and `review` share: the engine, and the limits of its search.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Context, Result};
use halfmove_engine::{Analyst, Engine, Limits, MAX_DEPTH, Options, Tablebases, UciEngine};

use super::{ComputeArgs, TalkArgs, option, seconds};
use crate::console;

const DEFAULT_HASH_MB: usize = 64;

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// Stop after this many milliseconds
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..))]
    movetime: Option<u64>,

    /// Stop at this depth in plies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,

    /// Stop at this many nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Folders of Syzygy tables, separated as in PATH
    #[arg(long, value_name = "FOLDERS")]
    syzygy: Option<OsString>,

    #[command(flatten)]
    compute: ComputeArgs,

    #[command(flatten)]
    other: OtherEngineArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Another engine")]
struct OtherEngineArgs {
    /// Search with this UCI engine instead of halfmove, such as "python3 engine.py"
    #[arg(long, value_name = "CMD", conflicts_with = "cpu")]
    engine: Option<String>,

    /// Set one of its options; may be repeated
    #[arg(long, value_name = "NAME=VALUE", requires = "engine")]
    option: Vec<String>,

    #[command(flatten)]
    talk: TalkArgs,

    /// How long it may take to answer, or to report more depth or nodes
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, requires = "engine")]
    timeout: Duration,
}

impl SearchArgs {
    pub fn is_for_other_engine(&self) -> bool {
        self.other.engine.is_some()
    }

    pub fn engine(&self) -> Result<Box<dyn Analyst>> {
        let Some(command) = &self.other.engine else { return Ok(Box::new(self.own_engine()?)) };
        let mut engine =
            self.other_engine(command).with_context(|| format!("cannot use {command}"))?;
        engine.take_remarks().iter().for_each(console::note);
        Ok(Box::new(engine))
    }

    /// It gets the same threads and table as halfmove would, as far as it has such options.
    fn other_engine(&self, command: &str) -> Result<UciEngine> {
        let program = self.other.talk.program(command)?;
        let mut engine = UciEngine::start(program, self.other.timeout)?;
        let (threads, hash) =
            (self.compute.given_threads().map(usize::from), self.compute.hash_mb());
        for (name, given, usual) in
            [("Threads", threads, self.compute.threads()), ("Hash", hash, DEFAULT_HASH_MB)]
        {
            let value = match (given, engine.most(name)) {
                (None, Some(most)) => most.min(usual as i64),
                (None, None) => continue,
                (Some(1), None) if name == "Threads" => continue,
                (Some(given), _) => given as i64,
            };
            engine.set_option(name, Some(&value.to_string()))?;
        }
        // Some engines confirm each option, which matters only for the user's own.
        engine.take_remarks();
        if let Some(folders) = &self.syzygy {
            engine.set_option("SyzygyPath", Some(&folders.to_string_lossy()))?;
        }
        for (name, value) in self.other.option.iter().map(|text| option(text)) {
            engine.set_option(&name, value.as_deref())?;
        }
        Ok(engine)
    }

    fn own_engine(&self) -> Result<Engine> {
        let mut options = Options::default();
        options.threads = self.compute.threads();
        options.hash_mb = self.compute.hash_mb().unwrap_or(DEFAULT_HASH_MB);
        options.cpu = self.compute.cpu();
        let mut engine = Engine::new(options)?;
        let tablebases = self.syzygy.as_ref().map(Tablebases::open).transpose()?;
        tablebases.iter().flat_map(Tablebases::skipped).for_each(console::warn);
        engine.set_tablebases(tablebases);
        Ok(engine)
    }

    /// The limits, if any were given.
    pub fn limits(&self) -> Option<Limits> {
        let mut limits = Limits::default();
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        limits.movetime = self.movetime.map(Duration::from_millis);
        (self.depth.is_some() || self.nodes.or(self.movetime).is_some()).then_some(limits)
    }
}
