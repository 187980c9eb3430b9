//! `halfmove debug`.

mod engine_args;
mod json;
mod text;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use halfmove_debug::{Case, Engine, Plan, Progress, Report, Rule, Unchecked, diagnose};
use indicatif::ProgressBar;

use super::suite::Source;
use crate::args::{ComputeArgs, EncodingArgs, PositionArgs, seconds};
use crate::console::{self, amount};
use crate::status::{self, Status};
pub use engine_args::{DialectArgs, processes};
use engine_args::{MAX_PROCESSES, unless_interrupted};

/// Find, shrink and explain an engine's move-generation faults
#[derive(clap::Args)]
#[command(mut_arg("fen", |arg| arg.help("Look below this FEN, \"startpos\" or \"kiwipete\"")))]
pub struct Args {
    /// The engine and its arguments, such as "python3 engine.py"
    #[arg(long, value_name = "CMD")]
    engine: String,

    /// Files or built-in suites to look in [default: coverage, quick, then the others]
    #[arg(value_name = "SUITE")]
    suites: Vec<PathBuf>,

    /// Look this deep, however long it takes [default: as the suite and the time allow]
    #[arg(long, visible_alias = "max-depth", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=20))]
    depth: Option<u32>,

    /// Look for this long and no longer [default: 20, or 3 after a first fault]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,

    /// Stop at the first fault
    #[arg(long)]
    first: bool,

    /// Look past faults of this rule; may be repeated
    #[arg(long, value_name = "RULE", value_parser = rule(), value_delimiter = ',')]
    ignore: Vec<Rule>,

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

fn rule() -> impl TypedValueParser<Value = Rule> {
    let names = PossibleValuesParser::new(Rule::ALL.iter().map(Rule::to_string));
    names.try_map(|name| Rule::from_name(&name).ok_or("no such rule"))
}

pub fn run(args: Args) -> Result<Status> {
    let started = Instant::now();
    let mut plan = plan(&args)?;
    let mode = args.position.castling.mode();
    let Some(engine) = args.dialect.probe(&args.engine, mode, false, status::interrupt_flag()?)?
    else {
        return Ok(Status::Interrupted);
    };
    note_blind_spots(&engine);
    if let Some(time) = args.time {
        // Probing is part of the time, though it may not take all of it.
        plan.limit_time(time.saturating_sub(started.elapsed()).max(time / 4));
    }
    let Plan { cases, mut options, .. } = plan;
    if args.first {
        options.time_after_fault = Duration::ZERO;
    }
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
    if let Some(unchecked) = report.unchecked() {
        let cause = match unchecked {
            Unchecked::Chess960 => "the engine has no Chess960; pass --chess960 if it should have",
            Unchecked::NothingShown => "the engine showed nothing of these positions",
            Unchecked::NoTime => "--time is too short",
        };
        bail!("nothing was checked: {cause}");
    }

    note_coverage(&report, started.elapsed());
    note_set_aside(&report);
    let printed = if args.json { json::print(&report, &engines[0]) } else { text::print(&report) };
    status::ignore_closed_pipe(printed)?;
    if report.interrupted {
        return Ok(Status::Interrupted);
    }
    Ok(if report.faults.is_empty() { Status::Success } else { Status::Difference })
}

fn plan(args: &Args) -> Result<Plan> {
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
        cases.extend(source.tests.iter().map(|test| Case::of_test(&source.name, test)));
    }
    let mut plan = if cases.is_empty() { Plan::builtin() } else { Plan::of(cases) };
    if let Some(depth) = args.depth {
        plan.limit_depth(depth);
    }
    plan.options.grace = args.dialect.timeout;
    plan.options.ignored_rules.clone_from(&args.ignore);
    Ok(plan)
}

fn note_blind_spots(engine: &Engine) {
    let spots = engine.blind_spots();
    if !spots.is_empty() {
        let text =
            format!("This cannot see: {}. With a perft command, it could.", spots.join("; "));
        console::note(console::wrapped(&text, text::WIDTH).join("\n"));
    }
}

fn note_set_aside(report: &Report) {
    for fault in &report.ignored {
        console::note(format_args!("Ignored: {} in {}", fault.rule, fault.fen));
    }
    for fault in &report.unconfirmed {
        console::warn(format_args!(
            "a wrong answer about {} could not be confirmed in a fresh process, so it is not called a \
             fault; --log shows what was said",
            fault.fen
        ));
    }
}

fn work(progress: Progress) -> String {
    let done =
        format!("{}, {}", amount(progress.questions, "question"), amount(progress.nodes, "node"));
    match progress.passed_over {
        0 => done,
        count => format!("{done}, {} passed over", amount(count, "question")),
    }
}

/// Says how much was looked at, so that "no faults" can be weighed.
fn note_coverage(report: &Report, elapsed: Duration) {
    let scope = match report.depths[..] {
        [Some(depth)] => format!("1 position to depth {depth}"),
        _ => amount(report.positions(), "position"),
    };
    let seconds = elapsed.as_secs_f64();
    console::note(format_args!("Looked at {scope} in {seconds:.1} s: {}.", work(report.progress)));
    if report.cut_short > 0 && report.faults.is_empty() && report.unreachable.is_empty() {
        let short = amount(report.cut_short, "position");
        console::warn(format_args!("the time ran out before {short} had full depth: raise --time"));
    }
}
