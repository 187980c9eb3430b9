//! `halfmove solve`.

mod problem;
mod suite;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use halfmove_chess::Game;
use halfmove_engine::{Control, Limits};
use serde_json::json;

use crate::args::{CastlingArgs, EncodingArgs, SearchArgs, score_json};
use crate::console;
use crate::status::{Status, interrupt_flag};
use suite::Suite;

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Run an EPD test suite
///
/// A position is solved by a move that is among its bm and not among its am, or by a mate as short
/// as its dm or `bm #N`. With no limit each gets one second. Exits with 1 unless all are solved,
/// and with 2 if a line cannot be used; the others are still solved.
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
    let Suite { problems, faults } = Suite::read(input, args.castling.mode())?;
    let mut engine = args.search.engine()?;
    let mut limits = args.search.limits().unwrap_or(Limits::movetime(DEFAULT_TIME));
    let control = Control::from(interrupt_flag()?);

    let bar = console::progress_bar(problems.len() as u64);
    let (mut results, mut solved) = (Vec::new(), 0);
    for problem in &problems {
        limits.mate = problem.mate_to_give();
        engine.new_game();
        let report = engine.search_with(&Game::new(problem.position), &limits, &control, |_| ());
        if control.is_stopped() {
            break;
        }
        let (mv, score) = (report.best_move(), report.best().score);
        let is_solved = mv.is_some_and(|mv| problem.is_solved_by(mv, score));
        let played = mv.map(|mv| problem.position.san(mv).to_string());
        if !is_solved && !args.json {
            let id = problem
                .id
                .as_ref()
                .map(|id| format!(" {}:", id.escape_debug()))
                .unwrap_or_default();
            let (played, expected) = (played.as_deref().unwrap_or("no move"), problem.expected());
            let text = format!(
                "{name}:{}:{id} found {played} ({score}), expected {expected}",
                problem.line
            );
            bar.suspend(|| writeln!(console::stdout(), "{text}"))?;
        }
        solved += usize::from(is_solved);
        results.push(json!({
            "line": problem.line,
            "id": problem.id,
            "solved": is_solved,
            "move": played,
            "score": score_json(score),
            "depth": report.best().depth,
            "nodes": report.nodes,
        }));
        bar.set_message(format!("{solved} of {} solved", results.len()));
        bar.inc(1);
    }
    bar.finish_and_clear();
    engine.take_tablebase_faults().iter().for_each(console::warn);

    let positions = results.len();
    if args.json {
        let faults: Vec<_> = faults
            .iter()
            .map(|(line, message)| json!({"line": line, "message": message}))
            .collect();
        console::print_json(
            &json!({"positions": positions, "solved": solved, "results": results, "faults": faults}),
        )?;
    } else {
        writeln!(console::stdout(), "Solved {solved} of {positions}")?;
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
