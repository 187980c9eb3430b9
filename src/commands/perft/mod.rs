//! `halfmove perft`.

mod counts;
mod job;
mod job_progress;

use std::time::Instant;

use anyhow::Result;
use halfmove_chess::{CastlingMode, Position};
use halfmove_perft::{MAX_DEPTH, Perft, PerftError};
use indicatif::ProgressFinish;

use crate::args::{ComputeArgs, PositionArgs};
use crate::console;
use crate::status::Status;
use counts::{Counts, print_for_perftree, print_text, to_json};

/// Count the leaves of the move tree
#[derive(clap::Args)]
#[command(after_help = "Examples:
  halfmove perft 7
  halfmove perft 5 --fen kiwipete --moves \"O-O\" --divide
  halfmove perft 10 --job perft-10 --audit 1%
  halfmove perft --perftree 3 \"$FEN\" \"e2e4 e7e5\"")]
pub struct Args {
    /// Plies to count
    #[arg(value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_DEPTH)))]
    depth: u32,

    /// With --perftree: the position
    #[arg(value_name = "FEN", requires = "perftree", conflicts_with = "fen")]
    script_fen: Option<String>,

    /// With --perftree: moves to play from it
    #[arg(value_name = "MOVES", conflicts_with = "moves")]
    script_moves: Vec<String>,

    /// Also print the count below each move
    #[arg(long)]
    divide: bool,

    /// Also count captures, checks, mates and so on at the last ply (slower)
    #[arg(long)]
    stats: bool,

    /// Take arguments and print as a perftree script does
    #[arg(long, conflicts_with_all = ["stats", "json", "job"])]
    perftree: bool,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    long: job::JobArgs,

    #[command(flatten)]
    compute: ComputeArgs,
}

const PROGRESS_STEPS: u64 = 10_000;

pub fn run(mut args: Args) -> Result<Status> {
    if args.script_fen.is_some() {
        args.position.fen = args.script_fen.take();
    }
    if !args.script_moves.is_empty() {
        args.position.moves = Some(args.script_moves.join(" "));
    }
    let (game, mode) = args.position.resolve()?;
    let options = args.compute.perft_options()?;
    if let Some(folder) = &args.long.job {
        return job::run(&args, folder, game.position(), mode, options);
    }
    let bar = console::ticking(
        console::progress_bar(PROGRESS_STEPS).with_finish(ProgressFinish::AndClear),
    );
    let perft = Perft::new(options)?
        .with_progress(move |share| bar.set_position((share * PROGRESS_STEPS as f64) as u64));

    let started = Instant::now();
    let counted = count(&perft, game.position(), mode, &args);
    let seconds = started.elapsed().as_secs_f64();
    drop(perft);
    let counts = match counted {
        Err(PerftError::Stopped) => return Ok(Status::Interrupted),
        other => other?,
    };
    if args.perftree {
        print_for_perftree(&counts)?;
        return Ok(Status::Success);
    }
    if args.json {
        console::print_json(&to_json(game.position(), mode, args.depth, &counts))?;
    } else {
        print_text(&counts)?;
    }
    let per_second = (counts.nodes as f64 / seconds.max(1e-6)) as u128;
    console::note(format_args!("{seconds:.3} s, {} leaves a second", console::grouped(per_second)));
    Ok(Status::Success)
}

fn count(
    perft: &Perft,
    position: &Position,
    mode: CastlingMode,
    args: &Args,
) -> Result<Counts, PerftError> {
    let stats = args.stats.then(|| perft.stats(position, args.depth)).transpose()?;
    let divide =
        (args.divide || args.perftree).then(|| perft.divide(position, args.depth)).transpose()?;
    let nodes = match (&stats, &divide) {
        (Some(stats), _) => stats.nodes,
        (None, Some(divide)) if args.depth > 0 => divide.iter().map(|(_, count)| count).sum(),
        _ => perft.count(position, args.depth)?,
    };
    Ok(Counts { nodes, divide: divide.map(|moves| counts::in_uci(moves, mode)), stats })
}
