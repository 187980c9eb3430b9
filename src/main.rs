//! The `halfmove` command: arguments, printing and exit codes over the libraries in `crates/`.

mod args;
mod commands;
mod console;
mod status;

use std::process::ExitCode;
use std::{panic, thread};

use clap::Parser;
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

fn main() -> ExitCode {
    let run = || status::exit_code(Cli::parse().command.unwrap_or_default().run());
    if !cfg!(windows) {
        // The line editor learns of a resized terminal by a signal, which goes to the main thread.
        return run();
    }
    match thread::Builder::new().stack_size(STACK_BYTES).spawn(run) {
        Ok(roomy) => roomy.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
        Err(_) => run(),
    }
}
