//! How to start an engine.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{fmt, io, process};

use halfmove_chess::text::excerpt;

use super::Log;
use crate::Error;

/// A program and its arguments, to be started any number of times.
///
/// ```
/// let program = halfmove_uci::Program::parse("python3 'my engine.py' $HOME")?.arg("--fast");
/// assert_eq!(program.to_string(), "python3 'my engine.py' '$HOME' --fast");
/// # Ok::<(), halfmove_uci::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Program {
    path: PathBuf,
    args: Vec<OsString>,
    interrupts: Vec<Arc<AtomicBool>>,
    init: Vec<String>,
    pub(super) log: Option<Log>,
    pub(super) merges_stderr: bool,
    pub(super) is_read_on_demand: bool,
}

impl Program {
    /// The program at `path`, or of that name on the search path.
    pub fn new(path: impl Into<PathBuf>) -> Program {
        let (args, interrupts, init, log) = Default::default();
        Program {
            path: path.into(),
            args,
            interrupts,
            init,
            log,
            merges_stderr: false,
            is_read_on_demand: false,
        }
    }

    /// Splits a command line into words as a shell would, but expands nothing.
    ///
    /// The path of an existing file needs no quotes, and on Windows a backslash is no escape.
    pub fn parse(command: &str) -> Result<Program, Error> {
        if Path::new(command).is_file() {
            return Ok(Program::new(command));
        }
        let bad = |cause| Error::BadCommand { command: excerpt(command), cause };
        let escaped = if cfg!(windows) { command.replace('\\', r"\\") } else { command.to_owned() };
        let words = shell_words::split(&escaped).map_err(|_| bad("a quote is never closed"))?;
        let (path, args) = words.split_first().ok_or_else(|| bad("it is empty"))?;
        Ok(args.iter().fold(Program::new(path), Program::arg))
    }

    /// Adds an argument.
    #[must_use]
    pub fn arg(mut self, arg: impl Into<OsString>) -> Program {
        self.args.push(arg.into());
        self
    }

    /// Makes every wait for this program end with [`Error::Interrupted`] once `flag` is set.
    #[must_use]
    pub fn interrupted_by(self, flag: Arc<AtomicBool>) -> Program {
        Program { interrupts: vec![flag], ..self }
    }

    /// Like [`Program::interrupted_by`], but the earlier flags still count.
    #[doc(hidden)]
    #[must_use]
    pub fn also_interrupted_by(mut self, flag: Arc<AtomicBool>) -> Program {
        self.interrupts.push(flag);
        self
    }

    /// Adds a line that a [`Client`](crate::Client) sends as soon as the engine has said `uciok`.
    #[must_use]
    pub fn init(mut self, line: impl Into<String>) -> Program {
        self.init.push(line.into());
        self
    }

    /// The lines given to [`Program::init`].
    #[doc(hidden)]
    pub fn init_lines(&self) -> &[String] {
        &self.init
    }

    /// Writes all that is said to and by this program to `log`.
    #[must_use]
    pub fn logged_to(self, log: Log) -> Program {
        Program { log: Some(log), ..self }
    }

    /// Reads the program's standard error as part of its output, like a shell's `2>&1`.
    #[doc(hidden)]
    #[must_use]
    pub fn merging_stderr(self) -> Program {
        Program { merges_stderr: true, ..self }
    }

    /// Where the system allows, reads the program's output only while a line is awaited, and not
    /// on a thread. That is cheaper, but a line counts as received only when it is read.
    #[doc(hidden)]
    #[must_use]
    pub fn read_on_demand(self) -> Program {
        Program { is_read_on_demand: true, ..self }
    }

    /// The program without its arguments.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.interrupts.iter().any(|flag| flag.load(Relaxed))
    }

    pub(super) fn command(&self) -> process::Command {
        let mut command = process::Command::new(&self.path);
        command.args(&self.args);
        command
    }

    pub(super) fn spawn_error(&self, cause: io::Error) -> Error {
        let program = excerpt(&self.path.to_string_lossy());
        let hint = match cause.kind() {
            _ if self.path.is_dir() => "; it is a folder".to_owned(),
            io::ErrorKind::NotFound if self.path.is_file() && self.path.iter().count() == 1 => {
                format!("; for the file in this folder, write ./{program}")
            }
            io::ErrorKind::NotFound if self.path.is_file() => {
                "; check the interpreter named on its first line".to_owned()
            }
            io::ErrorKind::PermissionDenied => {
                "; make it executable, or put its interpreter before it".to_owned()
            }
            _ => String::new(),
        };
        Error::Spawn { program, cause, hint }
    }
}

/// A command line that [`Program::parse`] or a shell reads back.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let args = self.args.iter().map(|arg| arg.to_string_lossy());
        f.pad(&shell_words::join(std::iter::once(self.path.to_string_lossy()).chain(args)))
    }
}
