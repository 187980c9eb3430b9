//! `halfmove match`.

mod args;
mod pgn_file;
mod players;
mod report;

use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, ensure};
use halfmove_accel::affordable_threads;
use halfmove_arena::{Ending, GameRecord, Match, Standings};
use indicatif::ProgressBar;

use crate::console;
use crate::status::{self, Status};
pub use args::Args;
use pgn_file::PgnFile;
use report::Report;

/// An engine that fails every game would otherwise bury the results.
const MAX_TRANSCRIPTS: u32 = 3;

pub fn run(args: Args) -> Result<Status> {
    let plan = args.plan()?;
    check_room(&plan)?;
    warn_of_overload(&plan);
    let (sprt, openings) = (plan.sprt, plan.openings.len().max(1));
    let limits = plan.players.each_ref().map(|player| player.limits);
    let interrupt = status::interrupt_flag()?;
    let started = match plan.start(&interrupt) {
        Err(_) if interrupt.load(Relaxed) => return Ok(Status::Interrupted),
        started => started?,
    };
    let mut pgn = args.pgn.as_deref().map(PgnFile::open).transpose()?;
    let report = Report { names: started.names().clone(), sprt };
    let [first, second] = &report.names;
    console::note(format_args!("{first} ({}) against {second} ({})", limits[0], limits[1]));
    for (name, remarks) in report.names.iter().zip(started.remarks()) {
        for remark in remarks {
            console::note(format_args!("{name} says: {}", remark.replace(char::is_control, " ")));
        }
    }

    let bar =
        args.fixed_length().map_or_else(ProgressBar::hidden, |n| console::progress_bar(n.into()));
    let mut standings = Standings::default();
    let played = started.play(|record, latest| {
        standings = latest.clone();
        let saved = pgn.as_mut().map_or(Ok(()), |pgn| pgn.append(record));
        bar.inc(1);
        bar.suspend(|| announce(&report, record, latest, openings));
        saved
    });
    bar.finish_and_clear();

    // The finished games are reported even if an error has ended the match.
    if args.json {
        console::print_json(&report.json(&standings))?;
    } else if standings.games() > 0 {
        writeln!(console::stdout(), "\n{}", report.text(&standings))?;
    }
    played?;
    let is_decided = sprt.is_some_and(|sprt| sprt.verdict(standings.pairs).is_some());
    Ok(if interrupt.load(Relaxed) && !is_decided { Status::Interrupted } else { Status::Success })
}

/// Under a limit on memory, threads that only just start would leave none to allocate.
fn check_room(plan: &Match) -> Result<()> {
    // A referee, and a thread for each pipe of each engine.
    const THREADS_PER_GAME: usize = 7;
    let games = plan.concurrency.min(plan.games) as usize;
    let room = (affordable_threads(games * THREADS_PER_GAME) / THREADS_PER_GAME).max(1);
    ensure!(games <= room, "the limit on memory allows a --concurrency of {room}, not {games}");
    Ok(())
}

fn warn_of_overload(plan: &Match) {
    let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
    let mut limits = plan.players.iter().map(|player| player.limits);
    let is_timed = limits.any(|limits| limits.clock.is_some() || limits.movetime.is_some());
    if is_timed && plan.concurrency.min(plan.games) as usize > cores {
        console::warn(format_args!(
            "more games at once than the {cores} cores will distort the clocks"
        ));
    }
}

fn announce(report: &Report, record: &GameRecord, standings: &Standings, openings: usize) {
    if record.number as usize == 2 * openings + 1 {
        console::warn(
            "openings are now being reused, and repeated games make the interval too narrow; \
             give a --book with an opening for each pair",
        );
    }
    console::note(report.game(record, standings));
    if let Ending::Forfeit { transcript, .. } = &record.ending
        && standings.forfeits.iter().sum::<u32>() <= MAX_TRANSCRIPTS
    {
        transcript.lines().for_each(|line| console::note(format_args!("        {line}")));
    }
}
