//! `halfmove uci`.

use std::io::{self, IsTerminal};

use anyhow::Result;
use halfmove_engine::{Cpu, Options, uci};

use crate::console;
use crate::status::Status;

/// Speak UCI on standard input and output (the default)
#[derive(clap::Args, Default)]
pub struct Args {
    /// Code path: baseline, avx2, avx512 or neon [default: the widest on x86-64, else baseline]
    #[arg(long, value_name = "PATH")]
    cpu: Option<Cpu>,
}

pub fn run(args: Args) -> Result<Status> {
    if io::stdin().is_terminal() {
        console::note(
            "halfmove is waiting for UCI commands. For its other uses, type quit and see halfmove --help.",
        );
    }
    let mut options = Options::default();
    options.cpu = args.cpu.unwrap_or_default();
    uci::serve(io::stdin().lock(), io::stdout(), options)?;
    Ok(Status::Success)
}

/// OpenBench runs `halfmove "genfens ..." quit`, where each argument is a line of UCI.
pub fn obey_arguments() -> Option<Result<Status>> {
    let lines: Vec<_> = std::env::args_os().skip(1).map(|it| it.display().to_string()).collect();
    lines.first().filter(|first| first.starts_with("genfens "))?;
    let served = uci::serve(lines.join("\n").as_bytes(), io::stdout(), Options::default());
    Some(served.map(|()| Status::Success).map_err(Into::into))
}
