//! What `analyse`, `solve` and `review` share: the engine's arguments, and scores in JSON.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;
use halfmove_engine::{Engine, Limits, MAX_DEPTH, Options, Score, Tablebases};
use serde_json::{Value, json};

use super::ComputeArgs;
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
}

impl SearchArgs {
    pub fn engine(&self) -> Result<Engine> {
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

pub fn score_json(score: Score) -> Value {
    match score {
        Score::Centipawns(centipawns) => json!({"cp": centipawns}),
        Score::Mate(moves) => json!({"mate": moves}),
        Score::Mated(moves) => json!({"mate": -i64::from(moves)}),
    }
}
