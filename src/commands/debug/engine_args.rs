//! How to talk to the engine under test, for `debug` and `verify --engine`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;
use halfmove_chess::CastlingMode;
use halfmove_debug::{Engine, Error, Hints, Options};
use halfmove_uci::Program;

use crate::args::{open_log, seconds};
use crate::console;

pub const MAX_PROCESSES: u16 = 256;

#[derive(clap::Args)]
#[command(next_help_heading = "The engine's dialect (found by probing, unless given)")]
pub struct DialectArgs {
    /// The command that counts, such as "go perft {depth}" or "perft {depth} {fen}"
    #[arg(long, value_name = "TEXT", requires = "engine")]
    perft_command: Option<String>,

    /// The command that loads a position, such as "setboard {fen}"
    #[arg(long, value_name = "TEXT", requires = "engine")]
    position_command: Option<String>,

    /// The engine is a script that takes DEPTH "FEN" ["MOVES"], as for perftree
    #[arg(long, requires = "engine", conflicts_with_all = ["perft_command", "position_command"])]
    perftree: bool,

    /// Send this line after the greeting; may be repeated
    #[arg(long, value_name = "LINE", requires = "engine", conflicts_with = "perftree")]
    init: Vec<String>,

    /// Write all that is said to and by the engine to this file, with times
    #[arg(long, value_name = "FILE", requires = "engine")]
    log: Option<PathBuf>,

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
        needs_perft: bool,
        interrupt: Arc<AtomicBool>,
    ) -> Result<Option<Engine>> {
        let lines = |command: &String| command.replace("\\n", "\n");
        let mut hints = Hints::default();
        hints.perft_command = self.perft_command.as_ref().map(lines);
        hints.position_command = self.position_command.as_ref().map(lines);
        hints.script = self.perftree;
        hints.chess960 = mode.map(|mode| mode == CastlingMode::Chess960);
        hints.init.clone_from(&self.init);
        hints.needs_perft = needs_perft;
        hints.extra_time = self.timeout.saturating_sub(Options::default().grace);
        let mut program = Program::parse(command)?.interrupted_by(interrupt);
        if let Some(path) = &self.log {
            program = program.logged_to(open_log(path)?);
        }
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
