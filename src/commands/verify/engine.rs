//! `--engine`: the counts come from another program.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::Result;
use halfmove_debug::EngineCounter;
use halfmove_suite::Report;

use super::Args;
use super::findings::{Case, Findings};
use crate::args::seconds;
use crate::commands::debug::{DialectArgs, processes};
use crate::console;

/// A suite made for fast counters would keep a slow engine busy for days.
const DEFAULT_TIME: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(next_help_heading = "Another engine")]
pub struct EngineArgs {
    /// Check this engine instead of halfmove, such as "python3 engine.py"
    #[arg(long, value_name = "CMD")]
    engine: Option<String>,

    /// Skip the largest counts to end in this time; 0 is no limit [default: 60, or 0 with --max-depth]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "engine")]
    time: Option<Duration>,

    #[command(flatten)]
    dialect: DialectArgs,
}

impl EngineArgs {
    pub fn command(&self) -> Option<&str> {
        self.engine.as_deref()
    }
}

/// `None` means that the user interrupted.
pub fn counter(command: &str, args: &Args, stop: Arc<AtomicBool>) -> Result<Option<EngineCounter>> {
    let EngineArgs { time, dialect, .. } = &args.engine;
    let time = time.or(args.max_depth.is_none().then_some(DEFAULT_TIME));
    Ok(dialect.probe(command, args.castling.mode(), true, stop)?.map(|engine| {
        let mut counter = EngineCounter::new(engine);
        counter.processes = processes(args.compute.threads());
        counter.deadline = time.filter(|time| !time.is_zero()).map(|time| Instant::now() + time);
        counter.grace = dialect.timeout;
        counter
    }))
}

/// Excuses in `report` the failures in positions that no game reaches, and returns them.
pub fn set_apart<'a>(as_counted: Findings<'a>, report: &mut Report) -> Vec<Case<'a>> {
    let excused = report.excuse_unreachable(as_counted.cases().map(|case| case.test));
    let cases = as_counted.suites.into_iter().flat_map(|(_, cases)| cases);
    cases.zip(excused).filter_map(|(case, is_excused)| is_excused.then_some(case)).collect()
}

pub fn suggest_debug(command: &str) {
    let engine = halfmove_uci::Program::new(command);
    console::note(format_args!("To find the cause: halfmove debug --engine {engine} [SUITE]"));
}
