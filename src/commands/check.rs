//! `halfmove check`.

use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use anyhow::{Result, bail};
use clap::builder::PossibleValuesParser;
use halfmove_arena::check::{CHECKS, Check, Finding, Plan, Verdict};
use serde_json::{Value, json};

use crate::args::{TalkArgs, option, seconds};
use crate::console::{self, amount};
use crate::status::{self, Status};

const WIDTH: usize = 96;

/// Test an engine's UCI under the conditions that break real ones
///
/// Each finding has the lines that show it, and says which GUI it would upset. Exits with 1 if the
/// engine breaks the protocol; advice fails nothing.
#[derive(clap::Args)]
pub struct Args {
    /// The engine and its arguments, such as "python3 engine.py"
    #[arg(long, value_name = "CMD")]
    engine: String,

    /// Set one of its options; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,

    #[command(flatten)]
    talk: TalkArgs,

    /// Run only these checks
    #[arg(long, value_name = "CHECK", value_delimiter = ',', value_parser = names())]
    only: Vec<String>,

    /// Leave these checks out
    #[arg(long, value_name = "CHECK", value_delimiter = ',', value_parser = names(), hide_possible_values = true)]
    skip: Vec<String>,

    /// How long to wait for an answer; a time limit may be passed by a twentieth of it
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,

    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

fn names() -> PossibleValuesParser {
    PossibleValuesParser::new(CHECKS.iter().map(|check| check.name))
}

/// The verdicts by kind.
#[derive(Default)]
struct Tally<'a> {
    passed: usize,
    breaches: Vec<(&'a Check, Finding)>,
    advice: Vec<(&'a Check, Finding)>,
    skipped: Vec<(&'a Check, String)>,
}

pub fn run(args: Args) -> Result<Status> {
    if args.timeout.is_zero() {
        bail!("--timeout must be above 0");
    }
    let mut plan =
        Plan::new(args.talk.program(&args.engine)?.interrupted_by(status::interrupt_flag()?));
    (plan.options, plan.patience) =
        (args.option.iter().map(|it| option(it)).collect(), args.timeout);
    plan.checks.retain(|check| {
        let is_in = |names: &[String]| names.iter().any(|name| name == check.name);
        (args.only.is_empty() || is_in(&args.only)) && !is_in(&args.skip)
    });

    let (bar, mut begun) = (console::ticking(console::progress_bar(plan.checks.len() as u64)), 0..);
    let verdicts = plan.run(|check| {
        bar.set_position(begun.next().unwrap_or(0));
        bar.set_message(check.name);
    });
    bar.finish_and_clear();
    let (verdicts, mut tally) = (verdicts?, Tally::default());
    let is_interrupted = verdicts.len() < plan.checks.len();
    for (check, verdict) in verdicts {
        match verdict {
            Verdict::Breach(finding) => tally.breaches.push((check, finding)),
            Verdict::Advice(finding) => tally.advice.push((check, finding)),
            Verdict::Skipped(reason) => tally.skipped.push((check, reason)),
            _ => tally.passed += 1,
        }
    }
    let printed = if args.json { console::print_json(&tally.json()) } else { tally.print() };
    status::ignore_closed_pipe(printed)?;
    if is_interrupted {
        return Ok(Status::Interrupted);
    }
    if tally.checks() == 0 {
        bail!("nothing was checked");
    }
    Ok(if tally.breaches.is_empty() { Status::Success } else { Status::Difference })
}

impl Tally<'_> {
    fn checks(&self) -> usize {
        self.passed + self.breaches.len() + self.advice.len()
    }

    /// Each with whether it is a breach; those come first.
    fn findings(&self) -> impl Iterator<Item = (bool, &Check, &Finding)> {
        let breaches = self.breaches.iter().map(|(check, finding)| (true, *check, finding));
        breaches.chain(self.advice.iter().map(|(check, finding)| (false, *check, finding)))
    }

    fn print(&self) -> io::Result<()> {
        let mut out = console::stdout();
        for (is_breach, check, finding) in self.findings() {
            let (label, color) =
                if is_breach { ("breach", AnsiColor::Red) } else { ("advice", AnsiColor::Yellow) };
            let style = Style::new().bold().fg_color(Some(color.into()));
            writeln!(out, "{style}{label}:{style:#} {}", check.name)?;
            let text = format!("{} {}", console::printable(&finding.explanation), check.upsets);
            console::wrapped(&text, WIDTH).iter().try_for_each(|line| writeln!(out, "  {line}"))?;
            finding.transcript.lines().try_for_each(|line| writeln!(out, "    {line}"))?;
            writeln!(out)?;
        }
        for group in self.skipped.chunk_by(|one, next| one.1 == next.1) {
            let names: Vec<_> = group.iter().map(|(check, _)| check.name).collect();
            let names =
                if names.len() > 5 { amount(names.len(), "check") } else { names.join(", ") };
            writeln!(out, "Skipped {names}: {}", console::printable(&group[0].1))?;
        }
        let (checks, failed, advised) =
            (amount(self.checks(), "check"), self.breaches.len(), self.advice.len());
        writeln!(out, "{checks}: {} passed, {failed} failed, {advised} with advice", self.passed)
    }

    fn json(&self) -> Value {
        let finding = |(is_breach, check, finding): (bool, &Check, &Finding)| {
            json!({
                "name": check.name,
                "kind": if is_breach { "breach" } else { "advice" },
                "explanation": finding.explanation,
                "upsets": check.upsets,
                "transcript": finding.transcript,
            })
        };
        let skip =
            |(check, reason): &(&Check, String)| json!({"name": check.name, "reason": reason});
        json!({
            "checks": self.checks(),
            "failed": self.breaches.len(),
            "findings": Value::from_iter(self.findings().map(finding)),
            "skipped": Value::from_iter(self.skipped.iter().map(skip)),
        })
    }
}
