//! `halfmove solve`.

mod report;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use halfmove_chess::CastlingMode;
use halfmove_chess::text::Kind;
use halfmove_engine::solve::{Suite, SuiteError};
use halfmove_engine::{Control, Limits};

use crate::args::{CastlingArgs, EncodingArgs, Input, SearchArgs};
use crate::status::{Status, interrupt_flag};
use crate::{by_line, console};

/// An engine that fails this often in a row will fail on the rest.
const MAX_FAILURES: usize = 5;
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Run an EPD test suite
///
/// A position is solved by a move that is among its bm and not among its am, or by a mate as short
/// as its dm or `bm #N`. With no limit each gets one second. Exits with 1 unless all are solved,
/// and with 2 if a line cannot be used; the others are still solved. A scored suite, such as
/// STS, also gets its points by theme.
#[derive(clap::Args)]
pub struct Args {
    /// The suite, or - for standard input
    file: PathBuf,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    castling: CastlingArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: Args) -> Result<Status> {
    let input = args.encoding.open(&args.file)?;
    let name = input.name.clone();
    let Suite { problems, faults, .. } = read(input, args.castling.mode())?;
    let mut engine = args.search.engine()?;
    let limits = args.search.limits().unwrap_or(Limits::movetime(DEFAULT_TIME));
    let control = Control::from(interrupt_flag()?);

    let bar = console::progress_bar(problems.len() as u64);
    let (mut results, mut solved, mut failures) = (Vec::new(), 0, 0);
    for problem in &problems {
        let attempt = problem.attempt(&mut *engine, &limits, &control);
        if control.is_stopped() {
            break;
        }
        failures = if attempt.is_err() { failures + 1 } else { 0 };
        let result = (problem, attempt);
        let miss = report::miss(&result);
        solved += usize::from(miss.is_none());
        if let Some(miss) = miss.filter(|_| !args.json) {
            bar.suspend(|| writeln!(console::stdout(), "{name}:{}:{miss}", problem.line))?;
        }
        results.push(result);
        if failures == MAX_FAILURES {
            break;
        }
        bar.set_message(format!("{solved} of {} solved", results.len()));
        bar.inc(1);
    }
    bar.finish_and_clear();
    let mut remarks = engine.take_remarks();
    remarks.dedup();
    remarks.iter().for_each(console::warn);

    let positions = results.len();
    if args.json {
        console::print_json(&report::json(&results, &faults))?;
    } else {
        write!(console::stdout(), "{}", report::text(&results))?;
        report::times(&results).iter().for_each(console::note);
    }
    if let (MAX_FAILURES, Some((_, Err(error)))) = (failures, results.last()) {
        bail!("gave up after the engine had failed {MAX_FAILURES} times in a row: {error}");
    }
    Ok(if positions < problems.len() {
        Status::Interrupted
    } else if !faults.is_empty() {
        bail!("{} of {name} could not be used", console::amount(faults.len(), "line"))
    } else if solved < positions {
        Status::Difference
    } else {
        Status::Success
    })
}

/// Names the lines that cannot be used. There is at least one problem.
fn read(input: Input, mode: Option<CastlingMode>) -> Result<Suite> {
    let Input { name, reader } = input.expect(Kind::Positions)?;
    let suite = match Suite::read(reader, mode) {
        Err(SuiteError::Counts) => {
            bail!("{name} holds perft counts and no moves to find: see `halfmove verify`")
        }
        suite => suite.with_context(|| format!("cannot read {name}"))?,
    };
    let repairs = suite.repairs.iter().flat_map(|(line, warnings)| {
        CastlingArgs::explain(warnings).into_iter().map(|message| (*line, message))
    });
    let unscored = suite.problems.iter().filter_map(|problem| {
        Some((problem.line, format!("{}; the line gives no points", problem.points_fault()?)))
    });
    by_line::warnings(&name, suite.titles.iter().cloned().chain(repairs).chain(unscored));
    by_line::errors(&name, suite.faults.iter().cloned());
    match (suite.faults.len(), suite.problems.len()) {
        (faults @ Suite::MAX_FAULTS, _) => bail!("gave up on {name} after {faults} faulty lines"),
        (0, 0) => bail!("{name} holds no positions: expected lines like FEN bm Qg6;"),
        (_, 0) => bail!("no line of {name} can be used: expected lines like FEN bm Qg6;"),
        _ => Ok(suite),
    }
}
