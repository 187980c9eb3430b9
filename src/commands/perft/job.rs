//! `halfmove perft --job`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, anyhow};
use halfmove_chess::{CastlingMode, Position};
use halfmove_perft::job::{Audit, Job, JobError};
use halfmove_perft::{Options, PerftError};
use serde_json::{Value, json};

use super::Args;
use super::counts::{self, Counts};
use super::job_progress::{Meter, units_of};
use crate::console;
use crate::status::Status;

#[derive(clap::Args)]
#[command(next_help_heading = "Long counts")]
pub struct JobArgs {
    /// Keep finished parts in this folder; the same command goes on after any interruption
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub job: Option<PathBuf>,

    /// Then recount this share of the job with other hash keys, such as 0.05 or 5%
    #[arg(long, value_name = "SHARE", requires = "job", value_parser = parse_share)]
    audit: Option<f64>,

    /// Chooses the audit's units and keys [default: random]
    #[arg(long, value_name = "N", requires = "audit")]
    seed: Option<u32>,
}

fn parse_share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse().ok().map(|number: f64| number / whole);
    share
        .filter(|&share| share > 0.0 && share <= 1.0)
        .ok_or("expected a share above 0 and at most 1, such as 0.05 or 5%")
}

pub fn run(
    args: &Args,
    folder: &Path,
    position: &Position,
    mode: CastlingMode,
    options: Options,
) -> Result<Status> {
    let started = Instant::now();
    let mut job = Job::open(folder, position, args.depth)?;
    if args.stats {
        job.keep_stats()?;
    }
    let before = job.progress();
    console::note(format_args!("{}: {} counted so far", folder.display(), units_of(before)));
    if job.damaged_records() > 0 && before.done < before.units {
        let damaged = job.damaged_records();
        console::warn(format_args!(
            "torn or damaged records: {damaged}; units with no sound record are counted again"
        ));
    }

    let seed = args.long.seed.unwrap_or_else(|| fastrand::u32(..));
    let (nodes, audit) = match work(&mut job, options, args.long.audit, seed) {
        Ok(outcome) => outcome,
        Err(JobError::Perft(PerftError::Stopped)) => {
            console::note(format_args!("Interrupted. {}", what_is_kept(&job)));
            return Ok(Status::Interrupted);
        }
        Err(error @ JobError::Io { .. }) => return Err(anyhow!("{error}. {}", what_is_kept(&job))),
        Err(error) => return Err(error.into()),
    };
    let refuted = audit.as_ref().is_some_and(|audit| !audit.disagreements.is_empty());
    let divide = (args.divide && !refuted).then(|| job.divide()).transpose()?;
    let stats = (args.stats && !refuted).then(|| job.stats()).transpose()?;
    let counts = Counts { nodes, divide: divide.map(|moves| counts::in_uci(moves, mode)), stats };
    if args.json {
        let mut document = counts::to_json(position, mode, args.depth, &counts);
        document["job"] = json!({"units": before.units, "resumed": before.done});
        if let Some(audit) = &audit {
            document["audit"] = audit_json(&job, audit, seed);
        }
        if refuted {
            document["nodes"] = Value::Null;
        }
        console::print_json(&document)?;
    } else {
        audit.iter().try_for_each(|audit| print_audit(&job, audit, seed))?;
        if !refuted {
            counts::print_text(&counts)?;
        }
    }
    if refuted {
        console::note(
            "Both counts of each such unit are dropped. Run the job again to recount it.",
        );
        return Ok(Status::Difference);
    }
    console::note(format_args!("{:.3} s", started.elapsed().as_secs_f64()));
    Ok(Status::Success)
}

fn work(
    job: &mut Job,
    options: Options,
    share: Option<f64>,
    seed: u32,
) -> Result<(u128, Option<Audit>), JobError> {
    let mut meter = Meter::new("counted");
    meter.show(job.progress());
    let nodes = job.run(options.clone(), move |progress| meter.show(progress))?;
    let audit = share.map(|share| {
        let mut meter = Meter::new("audited");
        job.audit(options, share, seed.into(), move |progress| meter.show(progress))
    });
    Ok((nodes, audit.transpose()?))
}

fn what_is_kept(job: &Job) -> String {
    format!("{} are kept, and the same command goes on from there", units_of(job.progress()))
}

fn print_audit(job: &Job, audit: &Audit, seed: u32) -> Result<()> {
    let mut out = console::stdout();
    for found in &audit.disagreements {
        let unit = job.unit(found.index).expect("an audit covers only the job's units");
        writeln!(out, "{found}: depth {} from \"{}\"", unit.depth, unit.position)?;
    }
    let (units, differences) = (audit.units, audit.disagreements.len());
    Ok(writeln!(out, "Audit with seed {seed}: {units} recounted, {differences} different")?)
}

fn audit_json(job: &Job, audit: &Audit, seed: u32) -> Value {
    let differences = audit.disagreements.iter().map(|found| {
        let unit = job.unit(found.index).expect("an audit covers only the job's units");
        json!({
            "unit": unit.index,
            "fen": unit.position.to_string(),
            "depth": unit.depth,
            "recorded": found.recorded.to_string(),
            "recounted": found.recounted.to_string(),
        })
    });
    json!({"seed": seed, "units": audit.units, "differences": Value::from_iter(differences)})
}
