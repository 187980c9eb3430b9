//! `halfmove match`.

mod args;
mod conditions;
mod cross_table;
mod incidents;
mod pgn_file;
mod players;
mod report;

use std::io::Write;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use halfmove_arena::{Job, Limits, StartedTournament};
use indicatif::{ProgressBar, ProgressStyle};

use crate::console::{self, amount};
use crate::status::{self, Status};
pub use args::{Args, MAX_GAMES};
pub use conditions::ConditionArgs;
pub use incidents::Incidents;
use pgn_file::PgnFile;
pub use players::{LimitArgs, refuse_chess960_option};
use report::Report;

pub fn run(args: Args) -> Result<Status> {
    let job = args.job.as_ref().map(Job::open).transpose()?;
    let plan = args.plan(job.as_ref())?;
    let (sprt, games, mut incidents) = (plan.sprt, plan.games, Incidents::new(&plan.conditions));
    let limits: Vec<Limits> = plan.players.iter().map(|player| player.limits).collect();
    let interrupt = status::interrupt_flag()?;
    let mut started = match plan.start(&interrupt) {
        Err(_) if interrupt.load(Relaxed) => return Ok(Status::Interrupted),
        started => started?,
    };
    if let Some(job) = job {
        resume(&mut started, job, args.pgn.as_deref())?;
    }
    let mut pgn = args.pgn.as_deref().map(PgnFile::open).transpose()?;
    introduce(&started, &limits);

    let report = Report { names: started.names().to_vec(), sprt };
    let mut table = started.table().clone();
    let total = games * table.pairings().len() as u32;
    let bar = live_line(args.fixed_length().map(|_| total), table.games());
    bar.set_message(report.progress(&table));
    let played = started.play(|record, latest| {
        table.clone_from(latest);
        let saved = pgn.as_mut().map_or(Ok(()), |pgn| pgn.append(record));
        bar.inc(1);
        if !bar.is_hidden() {
            bar.set_message(report.progress(latest));
        }
        bar.suspend(|| {
            console::note(report.game(record, latest));
            incidents.tell(record);
        });
        saved
    });
    bar.finish_and_clear();

    // The finished games are reported even if an error has ended the match.
    if args.json {
        console::print_json(&report.json(&table))?;
    } else if table.games() > 0 {
        writeln!(console::stdout(), "\n{}", report.text(&table))?;
    }
    played?;
    let is_decided = sprt.is_some_and(|sprt| sprt.verdict(table.against_all(0).pairs).is_some());
    if is_decided || table.games() == total {
        return Ok(Status::Success);
    }
    if args.job.is_some() {
        console::note("Interrupted. The same command goes on from here.");
    }
    Ok(Status::Interrupted)
}

fn resume(started: &mut StartedTournament, job: Job, pgn: Option<&Path>) -> Result<()> {
    let job = started.resume(job)?;
    if let Some(path) = pgn.filter(|path| PgnFile::is_plain(path)) {
        PgnFile::ensure_fit(path)?;
        if let added @ 1.. = job.complete_pgn(path)? {
            console::note(format_args!(
                "Added {} of the job to {}",
                amount(added, "game"),
                path.display()
            ));
        }
    }
    if let games @ 1.. = started.table().games() {
        console::note(format_args!("The job holds {}", amount(games, "game")));
    }
    Ok(())
}

fn introduce(started: &StartedTournament, limits: &[Limits]) {
    let entries =
        started.names().iter().zip(limits).map(|(name, limits)| format!("{name} ({limits})"));
    let between = if limits.len() == 2 { " against " } else { ", " };
    console::note(entries.collect::<Vec<_>>().join(between));
    for (name, remarks) in started.names().iter().zip(started.remarks()) {
        for remark in remarks {
            console::note(format_args!("{name} says: {}", remark.replace(char::is_control, " ")));
        }
    }
}

/// The last line of a terminal, which shows the state of the run.
pub fn live_line(total: Option<u32>, done: u32) -> ProgressBar {
    let template = match total {
        Some(_) => "{bar:12} {pos}/{len}, {eta} left  {wide_msg}",
        None => "{spinner} {pos} games in {elapsed}  {wide_msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(total.unwrap_or(MAX_GAMES).into()).with_style(style);
    bar.set_position(done.into());
    bar.reset_eta();
    console::ticking(bar)
}
