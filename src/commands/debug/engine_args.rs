//! How to talk to the engine under test, for `debug` and `verify --engine`.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;
use halfmove_chess::CastlingMode;
use halfmove_debug::{Engine, Error, Hints};
use halfmove_uci::Program;

use crate::console;

const MAX_SECONDS: f64 = 1e7;
pub const MAX_PROCESSES: u16 = 256;

#[derive(clap::Args)]
#[command(next_help_heading = "The engine's dialect (found by probing, unless given)")]
pub struct DialectArgs {
    /// The command that counts, such as "go perft {depth}"
    #[arg(long, value_name = "TEXT", requires = "engine")]
    perft_command: Option<String>,

    /// The command that loads a position, such as "setboard {fen}"
    #[arg(long, value_name = "TEXT", requires = "engine")]
    position_command: Option<String>,

    /// The engine is a script that takes DEPTH "FEN" ["MOVES"], as for perftree
    #[arg(long, requires = "engine", conflicts_with_all = ["perft_command", "position_command"])]
    perftree: bool,

    /// How long past ten times its expected duration an answer may take before it is a hang
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    pub timeout: Duration,
}

impl DialectArgs {
    /// Starts the engine and says what was learnt. `None` means that the user interrupted.
    pub fn probe(
        &self,
        command: &str,
        mode: Option<CastlingMode>,
        interrupt: Arc<AtomicBool>,
    ) -> Result<Option<Engine>> {
        let mut hints = Hints::default();
        hints.perft_command.clone_from(&self.perft_command);
        hints.position_command.clone_from(&self.position_command);
        hints.script = self.perftree;
        hints.chess960 = mode.map(|mode| mode == CastlingMode::Chess960);
        let program = Program::parse(command)?.interrupted_by(interrupt);
        let engine = unless_interrupted(Engine::probe(&program, &hints))?;
        if let Some(engine) = &engine {
            console::note(format_args!("Engine: {}.", engine.dialect()));
        }
        Ok(engine)
    }
}

/// How many engine processes to run. Each takes a thread of ours, and three more for its pipes.
pub fn processes(wanted: usize) -> usize {
    const THREADS_EACH: usize = 4;
    let threads = wanted.min(MAX_PROCESSES.into()) * THREADS_EACH;
    halfmove_accel::affordable_threads(threads).div_ceil(THREADS_EACH)
}

pub fn unless_interrupted<T>(result: Result<T, Error>) -> Result<Option<T>> {
    match result {
        Err(Error::Interrupted) => {
            console::note("Interrupted.");
            Ok(None)
        }
        other => Ok(Some(other?)),
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(format!("expected 0 to {MAX_SECONDS} seconds"))
}
