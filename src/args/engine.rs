//! What every command with `--engine` has.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use halfmove_uci::{Log, Program};

use crate::{console, output};

const MAX_SECONDS: f64 = 1e7;

#[derive(clap::Args)]
pub struct TalkArgs {
    /// Send this line after the greeting; may be repeated
    #[arg(long, value_name = "LINE", requires = "engine")]
    init: Vec<String>,

    /// Write all that is said to and by each engine to this file, with times
    #[arg(long, value_name = "FILE", requires = "engine")]
    log: Option<PathBuf>,
}

impl TalkArgs {
    pub fn program(&self, command: &str) -> Result<Program> {
        Ok(self.programs(&[command])?.remove(0))
    }

    /// They share one log.
    pub fn programs(&self, commands: &[impl AsRef<str>]) -> Result<Vec<Program>> {
        let programs: Result<Vec<_>, _> =
            commands.iter().map(|it| Program::parse(it.as_ref())).collect();
        let (programs, log) = (programs?, self.log.as_deref().map(open_log).transpose()?);
        let dress = |program| {
            let program = self.init.iter().fold(program, Program::init);
            log.iter().cloned().fold(program, Program::logged_to)
        };
        Ok(programs.into_iter().map(dress).collect())
    }
}

pub fn open_log(path: &Path) -> Result<Log> {
    let name = path.display().to_string();
    let failed = format!("cannot write {name}");
    let warn = move |error| console::warn(format_args!("the log {name} ends early: {error}"));
    if let Some(stream) = output::standard_stream(path) {
        return Log::new(stream, warn).context(failed);
    }
    let is_log = |head: &[u8]| head.starts_with(Log::HEADING.as_bytes());
    output::ensure_kind(path, "--log", "log of halfmove's", is_log)?;
    File::create(path).and_then(|file| Log::new(file, warn)).context(failed)
}

/// `NAME=VALUE`, or a button's `NAME`.
pub fn option(text: &str) -> (String, Option<String>) {
    let (name, value) = text.split_once('=').unzip();
    (name.unwrap_or(text).trim().to_owned(), value.map(|value| value.trim().to_owned()))
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(format!("expected 0 to {MAX_SECONDS} seconds"))
}
