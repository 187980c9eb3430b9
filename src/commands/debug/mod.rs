//! `halfmove debug`.

mod engine_args;
mod json;
mod text;

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use halfmove_debug::{Case, Options, Progress, Report, diagnose};
use halfmove_suite::{Builtin, Test};
use indicatif::ProgressBar;

use super::suite::Source;
use crate::args::{ComputeArgs, EncodingArgs, PositionArgs};
use crate::console::{self, amount};
use crate::status::{self, Status};
pub use engine_args::{DialectArgs, processes, seconds};
use engine_args::{MAX_PROCESSES, unless_interrupted};

/// Find, shrink and explain an engine's move-generation faults
#[derive(clap::Args)]
#[command(mut_arg("fen", |arg| arg.help("Look below this FEN, \"startpos\" or \"kiwipete\"")))]
pub struct Args {
    /// The engine and its arguments, such as "python3 engine.py"
    #[arg(long, value_name = "CMD")]
    engine: String,

    /// Files or built-in suites to look in [default: quick, then a sample of the others]
    #[arg(value_name = "SUITE")]
    suites: Vec<PathBuf>,

    /// Look this deep, however long it takes [default: as the suite and the time allow]
    #[arg(long, visible_alias = "max-depth", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=20))]
    depth: Option<u32>,

    /// Go on looking for this long [default: up to 20, and 3 after a first fault]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,

    /// Engine processes to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_PROCESSES)))]
    threads: Option<u16>,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    dialect: DialectArgs,
}

pub fn run(args: Args) -> Result<Status> {
    let started = Instant::now();
    let (cases, options) = plan(&args)?;
    let mode = args.position.castling.mode();
    let Some(engine) = args.dialect.probe(&args.engine, mode, status::interrupt_flag()?)? else {
        return Ok(Status::Interrupted);
    };
    let cores = || ComputeArgs::default().threads();
    let mut engines = vec![engine; processes(args.threads.map_or_else(cores, usize::from))];

    let spinner = console::ticking(ProgressBar::new_spinner());
    let report = diagnose(&mut engines, &cases, &options, |progress| {
        spinner.set_message(format!(
            "{}, {}",
            work(progress),
            amount(progress.findings, "finding")
        ));
    });
    spinner.finish_and_clear();
    let Some(report) = unless_interrupted(report)? else { return Ok(Status::Interrupted) };
    ensure!(
        report.depths.iter().any(Option::is_some),
        "nothing was checked: the engine has no Chess960; pass --chess960 if it should have"
    );
    ensure!(
        report.interrupted || report.progress.questions > 0,
        "nothing was checked: --time is too short"
    );

    note_coverage(&cases, &report, started.elapsed());
    match if args.json { json::print(&report) } else { text::print(&report) } {
        // The verdict stands even if nobody reads to the end.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ if report.interrupted => Ok(Status::Interrupted),
        _ if report.faults.is_empty() => Ok(Status::Success),
        _ => Ok(Status::Difference),
    }
}

fn plan(args: &Args) -> Result<(Vec<Case>, Options)> {
    let mut options = Options::default();
    let mut cases = Vec::new();
    if args.position.fen.is_some() || args.position.moves.is_some() {
        let (game, _) = args.position.resolve()?;
        let mut case = Case::new("the given position", *game.start(), None);
        case.moves = game.moves().to_vec();
        cases.push(case);
    }
    for mut source in Source::load_all(&args.suites, args.position.castling.mode(), args.encoding)?
    {
        source.settle_castling()?;
        source.warn_of_repairs();
        cases.extend(source.tests.iter().map(|test| case_of(&source.name, test)));
    }
    if cases.is_empty() {
        let of =
            |suite: Builtin| suite.tests().into_iter().map(move |it| case_of(suite.name(), &it));
        cases.extend(of(Builtin::Quick));
        options.spare_cases.extend(of(Builtin::Standard).chain(of(Builtin::Chess960)));
        // A fixed shuffle, so that even a short sample has every kind of position.
        options.spare_cases.sort_by_key(|case| case.start.key());
    }

    if let Some(depth) = args.depth {
        options.time = None;
        for case in cases.iter_mut().chain(&mut options.spare_cases) {
            case.depth = Some(case.depth.map_or(depth, |own| own.min(depth)));
        }
    }
    if let Some(time) = args.time {
        (options.time, options.time_after_fault, options.spare_time) = (Some(time), time, time);
    }
    options.grace = args.dialect.timeout;
    Ok((cases, options))
}

fn case_of(suite: &str, test: &Test) -> Case {
    let name = test.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    let deepest = test.counts.iter().map(|count| count.depth).max();
    Case::new(format!("{suite}:{}{name}", test.line), *test.position(), deepest.map(|it| it.max(1)))
}

fn work(progress: Progress) -> String {
    format!("{}, {}", amount(progress.questions, "question"), amount(progress.nodes, "node"))
}

/// Says how much was looked at, so that "no faults" can be weighed.
fn note_coverage(cases: &[Case], report: &Report, elapsed: Duration) {
    let asked = report.depths.iter().filter(|depth| depth.is_some_and(|depth| depth > 0)).count();
    let scope = match report.depths[..] {
        [Some(depth)] => format!("1 position to depth {depth}"),
        _ => amount(asked + report.spare_cases, "position"),
    };
    let seconds = elapsed.as_secs_f64();
    console::note(format_args!("Looked at {scope} in {seconds:.1} s: {}.", work(report.progress)));
    let is_short = |(case, depth): &(&Case, &Option<u32>)| depth.is_some() && **depth < case.depth;
    let short = cases.iter().zip(&report.depths).filter(is_short).count();
    if short > 0 && report.faults.is_empty() && report.unreachable.is_empty() {
        let short = amount(short, "position");
        console::warn(format_args!("the time ran out before {short} had full depth: raise --time"));
    }
}
