//! Why an engine could not be used.

use std::io;
use std::process::ExitStatus;

use crate::{OptionError, ParseError};

/// A failure to start an engine or to talk to it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The command line does not split into a program and its arguments.
    #[error("cannot read the engine command {command:?}: {cause}")]
    #[non_exhaustive]
    BadCommand {
        /// The command line, shortened if it is long.
        command: String,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// The operating system would not start the program.
    #[error("cannot start \"{program}\": {cause}{hint}")]
    #[non_exhaustive]
    Spawn {
        /// The program's name or path.
        program: String,
        /// What the system said.
        cause: io::Error,
        /// Advice to append, or nothing.
        hint: String,
    },
    /// The deadline passed.
    #[error("the engine did not answer in time")]
    Timeout,
    /// The engine's output has ended. There is no status if it closed its output and ran on.
    #[error("{}", describe_exit(*.0))]
    Exited(Option<ExitStatus>),
    /// The engine printed a line longer than [`Process::MAX_LINE`](crate::Process::MAX_LINE).
    #[error("the engine printed a line of more than {} bytes", crate::Process::MAX_LINE)]
    LineTooLong,
    /// The engine has left thousands of lines unread.
    #[error("the engine has stopped reading its input")]
    NotReading,
    /// Text meant as one line would have been read as several.
    #[error("cannot send {0:?} to the engine: it holds a line break")]
    LineBreak(String),
    /// The flag given to [`Program::interrupted_by`](crate::Program::interrupted_by) was set.
    #[error("interrupted")]
    Interrupted,
    /// The engine said `copyprotection error`, after which it must not be used.
    #[error("the engine's copy protection has refused to let it run")]
    CopyProtected,
    /// The engine's move could not be read.
    #[error(transparent)]
    Unreadable(#[from] ParseError),
    /// The engine has no such option, or the value does not suit it.
    #[error(transparent)]
    Option(#[from] OptionError),
}

fn describe_exit(status: Option<ExitStatus>) -> String {
    match status.map(|status| (status, status.code())) {
        // Windows reports a crash as a status, which is known by its hexadecimal form.
        Some((_, Some(code @ ..0))) => format!("the engine exited with status {code:#X}"),
        Some((_, Some(code))) => format!("the engine exited with status {code}"),
        Some((status, None)) => format!("the engine was ended by {status}"),
        None => "the engine closed its output".to_owned(),
    }
}
