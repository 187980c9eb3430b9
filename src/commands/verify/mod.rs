//! `halfmove verify`.

mod engine;
mod findings;
mod json;
mod junit;
mod text;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail};
use halfmove_perft::Perft;
use halfmove_suite::{Builtin, Counter, Report, Test};

use super::suite::{Source, show_progress};
use crate::args::{CastlingArgs, ComputeArgs, EncodingArgs};
use crate::console;
use crate::status::{self, Status};
use findings::Findings;

/// Check the counts of perft suites, against halfmove or another engine
#[derive(clap::Args)]
pub struct Args {
    /// Files in any format, "-" for standard input, or built-in suites (see "halfmove suite list")
    #[arg(value_name = "SUITE", default_value = Builtin::Quick.name())]
    suites: Vec<PathBuf>,

    /// Skip deeper counts
    #[arg(long, value_name = "N")]
    max_depth: Option<u32>,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    /// Also write a JUnit XML report, with a test case for each position
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    castling: CastlingArgs,

    #[command(flatten)]
    compute: ComputeArgs,

    #[command(flatten)]
    engine: engine::EngineArgs,
}

pub fn run(args: Args) -> Result<Status> {
    let mut sources = Source::load_all(&args.suites, args.castling.mode(), args.encoding)?;
    if args.engine.command().is_some() {
        sources.iter_mut().try_for_each(Source::settle_castling)?;
    }
    let options = args.compute.perft_options()?;
    let junit = args.junit.as_deref().map(junit::Output::create).transpose()?;

    let started = Instant::now();
    let as_counted = match args.engine.command() {
        None => check(&mut sources, &Perft::new(options)?, args.max_depth)?,
        Some(command) => match engine::counter(command, &args, options.stop)? {
            Some(counter) => check(&mut sources, &counter, args.max_depth)?,
            None => return Ok(Status::Interrupted),
        },
    };
    let (elapsed, mut report) = (started.elapsed(), as_counted.clone());
    let unreachable = match args.engine.command() {
        Some(_) => engine::set_apart(Findings::new(&sources, &as_counted, elapsed), &mut report),
        None => Vec::new(),
    };
    let findings = Findings { unreachable, ..Findings::new(&sources, &report, elapsed) };

    sources.iter().for_each(Source::warn_of_repairs);
    if let Some(junit) = junit {
        junit.write(&findings)?;
    }
    let printed = if args.json { json::print(&findings) } else { text::print(&findings) };
    if let Some(command) = args.engine.command().filter(|_| report.failed() > 0) {
        engine::suggest_debug(command);
    }
    status::ignore_closed_pipe(printed)?;
    verdict(&report)
}

/// Checks all the suites as one job, so that the threads and the progress bar span them.
fn check<C>(sources: &mut [Source], counter: &C, max_depth: Option<u32>) -> Result<Report>
where
    C: Counter<Error: Into<anyhow::Error>>,
{
    let lengths: Vec<usize> = sources.iter().map(|source| source.tests.len()).collect();
    let mut tests: Vec<Test> =
        sources.iter_mut().flat_map(|source| source.tests.drain(..)).collect();
    let report = halfmove_suite::verify(&mut tests, counter, max_depth, show_progress());
    let mut tests = tests.into_iter();
    for (source, length) in sources.iter_mut().zip(lengths) {
        source.tests.extend(tests.by_ref().take(length));
    }
    report.map_err(Into::into)
}

fn verdict(report: &Report) -> Result<Status> {
    if report.is_interrupted() {
        console::note("Interrupted.");
        return Ok(Status::Interrupted);
    }
    if report.checked() == 0 {
        let cause = report.first_skip().unwrap_or("every count is deeper than --max-depth");
        bail!("nothing was checked: {cause}");
    }
    Ok(if report.failed() > 0 { Status::Difference } else { Status::Success })
}
