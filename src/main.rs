//! The `halfmove` command: arguments, printing and exit codes over the libraries in `crates/`.

mod args;
mod by_line;
mod commands;
mod console;
mod fields;
mod keyboard;
mod output;
mod own_games;
mod status;

use std::process::ExitCode;
use std::{panic, thread};

use clap::{CommandFactory, FromArgMatches, Parser};
use halfmove_engine::{Cpu, STACK_BYTES};

/// A chess toolkit: fast perft, a move-generation debugger and an engine.
///
/// With no command, halfmove speaks UCI on standard input and output.
#[derive(Parser)]
#[command(version = version(), max_term_width = 100)]
#[command(
    after_long_help = "Exit status: 0 all is well; 1 a check found a difference; 2 bad usage, \
bad input or an engine that cannot be used; 130 interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<commands::Command>,
}

fn version() -> String {
    let (arch, os) = (std::env::consts::ARCH, std::env::consts::OS);
    format!("{} ({arch} {os}, CPU path {})", env!("CARGO_PKG_VERSION"), Cpu::detect())
}

fn run() -> ExitCode {
    if let Some(result) = commands::obey_arguments() {
        return status::exit_code(result);
    }
    let matches = Cli::command().try_get_matches();
    match matches.and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches))) {
        Ok((cli, matches)) => match output::refuse_overlap(&matches) {
            Ok(()) => status::exit_code(cli.command.unwrap_or_default().run()),
            Err(refused) => refused,
        },
        Err(error) if error.use_stderr() => {
            console::usage_error(&error);
            ExitCode::from(status::BAD_INPUT)
        }
        Err(help) => help.exit(),
    }
}

fn main() -> ExitCode {
    if !cfg!(windows) {
        // The line editor learns of a resized terminal by a signal, which goes to the main thread.
        return run();
    }
    match thread::Builder::new().stack_size(STACK_BYTES).spawn(run) {
        Ok(roomy) => roomy.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
        Err(_) => run(),
    }
}
