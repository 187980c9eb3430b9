//! `halfmove tune`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use halfmove_arena::tune::{Course, Parameter, Tuning};
use halfmove_arena::{Ending, Job, Player};
use serde_json::{Map, json};

use super::engine_match::{
    ConditionArgs, Incidents, LimitArgs, MAX_GAMES, live_line, refuse_chess960_option,
};
use crate::args::{Input, TalkArgs, option};
use crate::console::{self, amount};
use crate::status::{self, Status};

/// So many forfeits with no sound game between them say nothing of the values.
const MAX_FORFEITS_IN_A_ROW: u32 = 20;

/// Tune an engine's UCI options by SPSA
///
/// The engine plays pairs of games against itself with slightly different values, which move
/// towards the winner. Their course goes to values.csv and values.svg in the job's folder.
#[derive(clap::Args)]
#[command(after_help = "Example:
  halfmove tune --engine ./engine --param Margin=100,0,400 --book openings.epd --nodes 5000 --job margin")]
pub struct Args {
    /// The engine and its arguments, such as "python3 engine.py"
    #[arg(long, value_name = "CMD")]
    engine: String,

    /// An option to tune; may be repeated [default: each spin option but settings such as Hash]
    #[arg(long, value_name = "NAME[=START,MIN,MAX[,STEP]]")]
    param: Vec<Parameter>,

    /// Options to tune, as OpenBench's SPSA input
    #[arg(long, value_name = "FILE")]
    params: Option<PathBuf>,

    /// The folder of the run; the same command goes on after an interruption
    #[arg(long, value_name = "DIR")]
    job: PathBuf,

    /// Games to play
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(2..=MAX_GAMES.into()))]
    games: u32,

    /// The learning rate at the end, OpenBench's R [default: to suit the number of games]
    #[arg(long, value_name = "R")]
    rate: Option<f64>,

    /// An option that stays fixed, such as Hash=16
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    talk: TalkArgs,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    conditions: ConditionArgs,
}

fn plan(args: &Args, job: &Job) -> Result<Tuning> {
    let mut player = Player::new(args.talk.program(&args.engine)?, args.limits.resolve());
    player.options = args.option.iter().map(|text| option(text)).collect();
    refuse_chess960_option(&player)?;
    let mut plan = Tuning::new(player, args.games.next_multiple_of(2));
    (plan.parameters, plan.rate) = (args.param.clone(), args.rate);
    if let Some(path) = &args.params {
        let Input { name, reader } = args.conditions.encoding().open(path)?;
        plan.parameters
            .extend(Parameter::read_list(reader).with_context(|| format!("cannot use {name}"))?);
    }
    let players = std::slice::from_ref(&plan.player);
    plan.conditions = args.conditions.resolve(players, plan.games, plan.games / 2, Some(job))?;
    Ok(plan)
}

pub fn run(args: Args) -> Result<Status> {
    let job = Job::open(&args.job)?;
    let plan = plan(&args, &job)?;
    let (total, limits, mut incidents) =
        (plan.games, plan.player.limits, Incidents::new(&plan.conditions));
    let interrupt = status::interrupt_flag()?;
    let started = match plan.start(job, &interrupt) {
        Err(_) if interrupt.load(Relaxed) => return Ok(Status::Interrupted),
        started => started?,
    };
    let (done, options) =
        (started.course().games(), amount(started.course().values().count(), "option"));
    console::note(format_args!("Tuning {options} ({limits}), with {done} of {total} games played"));
    started.remarks().iter().for_each(|it| console::note(format_args!("The engine says: {it}")));

    let (bar, mut forfeits) = (live_line(Some(total), done), 0);
    let played = started.play(|record, course| {
        bar.inc(1);
        bar.set_message(summary(course));
        forfeits = if matches!(record.ending, Ending::Forfeit { .. }) { forfeits + 1 } else { 0 };
        let is_milestone = bar.is_hidden() && course.games().is_multiple_of(total.div_ceil(10));
        bar.suspend(|| {
            if forfeits > 0 {
                console::warn(format_args!("in game {}, {}", record.number, record.ending));
            }
            incidents.tell(record);
            if is_milestone {
                console::note(format_args!("{:>7}  {}", course.games(), summary(course)));
            }
        });
        ensure!(
            forfeits < MAX_FORFEITS_IN_A_ROW,
            "gave up after {forfeits} forfeits in a row: see `halfmove check`"
        );
        Ok(())
    });
    bar.finish_and_clear();
    let course = played?;
    print(&course, args.json)?;
    console::note(format_args!(
        "Their course is in values.csv and values.svg, in {}",
        args.job.display()
    ));
    Ok(if course.games() < total { Status::Interrupted } else { Status::Success })
}

fn shown(value: f64) -> String {
    if value.fract() == 0.0 || value.abs() < 1e-3 {
        value.to_string()
    } else {
        format!("{value:.5}")
    }
}

fn summary(course: &Course) -> String {
    let values = course.values().take(8).map(|(name, _, now)| format!("{name} {}", shown(now)));
    console::printable(&values.collect::<Vec<_>>().join(", ")).into_owned()
}

fn print(course: &Course, as_json: bool) -> std::io::Result<()> {
    if as_json {
        let number =
            |value: f64| if value.fract() == 0.0 { json!(value as i64) } else { json!(value) };
        let values: Map<_, _> =
            course.values().map(|(name, _, now)| (name.to_owned(), number(now))).collect();
        let (games, forfeits) = (course.games(), course.forfeits());
        return console::print_json(
            &json!({"games": games, "forfeits": forfeits, "values": values}),
        );
    }
    let mut out = console::stdout();
    let width = course.values().map(|(name, ..)| name.chars().count()).fold(6, usize::max);
    writeln!(out, "{:width$}  {:>10}  {:>10}", "Option", "Start", "Now")?;
    for (name, start, now) in course.values() {
        writeln!(
            out,
            "{:width$}  {:>10}  {:>10}",
            console::printable(name),
            shown(start),
            shown(now)
        )?;
    }
    writeln!(out, "After {}, {} forfeited", amount(course.games(), "game"), course.forfeits())
}
