//! `--engine`: the counts come from another program.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::Result;
use halfmove_debug::EngineCounter;
use halfmove_suite::{Outcome, Report};

use super::Args;
use super::findings::{Case, Findings};
use crate::commands::debug::{DialectArgs, processes, seconds};
use crate::console;

/// A suite made for fast counters would keep a slow engine busy for days.
const DEFAULT_TIME: Duration = Duration::from_secs(60);
const EXCUSE: &str = "wrong, but no game reaches the position";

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

/// Turns the failures in positions that no game reaches into skipped counts of `report`, and
/// returns them. An engine need not play such positions.
pub fn set_apart<'a>(as_counted: Findings<'a>, report: &mut Report) -> Vec<Case<'a>> {
    let mut apart = Vec::new();
    let cases = as_counted.suites.into_iter().flat_map(|(_, cases)| cases);
    for (case, outcomes) in cases.zip(&mut report.outcomes) {
        if case.has_failed() && !case.test.position().oddities().is_empty() {
            for outcome in outcomes.iter_mut().filter(|outcome| outcome.is_failure()) {
                *outcome = Outcome::Skipped(EXCUSE.to_owned());
            }
            apart.push(case);
        }
    }
    apart
}

pub fn suggest_debug(command: &str) {
    let engine = halfmove_uci::Program::new(command);
    console::note(format_args!("To find the cause: halfmove debug --engine {engine} [SUITE]"));
}
