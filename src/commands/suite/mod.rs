//! `halfmove suite`.

mod convert;
mod generate;
mod list;
mod source;

use anyhow::Result;
use halfmove_perft::PerftError;
use halfmove_suite::{FillError, Format, Progress};

use crate::console;
use crate::status::Status;
pub use source::Source;

/// List, convert or generate perft suites
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    List(list::Args),
    Convert(convert::Args),
    Generate(generate::Args),
}

pub fn run(args: Args) -> Result<Status> {
    let ended = match args.action {
        Action::List(args) => list::run(&args),
        Action::Convert(args) => convert::run(&args),
        Action::Generate(args) => generate::run(&args),
    };
    match ended {
        Err(error)
            if matches!(error.downcast_ref(), Some(FillError::Perft(PerftError::Stopped))) =>
        {
            console::note("Interrupted: nothing was written.");
            Ok(Status::Interrupted)
        }
        ended => ended.map(|()| Status::Success),
    }
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum To {
    /// FEN ;D1 20 ;D2 400
    Epd,
    /// The same, with ;id "name"
    EpdNamed,
    /// name, position fen and perft lines
    GamesCore,
    /// halfmove's own export
    Json,
}

impl From<To> for Format {
    fn from(to: To) -> Format {
        match to {
            To::Epd => Format::Epd,
            To::EpdNamed => Format::EpdWithNames,
            To::GamesCore => Format::GamesCore,
            To::Json => Format::Json,
        }
    }
}

/// A progress bar in the form of a callback. It vanishes when dropped.
pub fn show_progress() -> impl FnMut(Progress) + Send {
    const STEPS: u64 = 1_000_000;
    let bar = console::ticking(console::progress_bar(STEPS));
    let mut shown = None;
    move |Progress { fraction, depth, failed, .. }| {
        bar.set_position((fraction * STEPS as f64) as u64);
        if shown.replace((depth, failed)) != Some((depth, failed)) {
            let failures = if failed == 0 { String::new() } else { format!(", {failed} failed") };
            bar.set_message(format!("depth {depth}{failures}"));
        }
    }
}
