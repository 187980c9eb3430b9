//! The command line of the training tool.

use std::process::ExitCode;

use clap::Parser;
use halfmove_training::{chances, header, selfplay, starts, summary, train};

/// Self-play, and training the engine's network on its games
#[derive(Parser)]
#[command(version, max_term_width = 100)]
enum Command {
    Selfplay(selfplay::Args),
    Starts(starts::command::Args),
    Summary(summary::Args),
    Train(train::Args),
    Chances(chances::Args),
    /// Print the constants and test vectors of the GPU's program, as in gpu/generated.cuh
    Header,
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Starts(args) => starts::command::run(&args),
        Command::Summary(args) => summary::run(&args),
        Command::Train(args) => train::run(&args),
        Command::Chances(args) => chances::run(&args),
        Command::Header => header::run(),
    };
    if let Err(error) = &result {
        eprintln!("error: {error:#}");
    }
    ExitCode::from(if result.is_ok() { 0 } else { 2 })
}
