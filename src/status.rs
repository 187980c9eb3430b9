//! How a command ends.

use std::io;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};

use crate::console;

/// The end of a command that could do its work. An error is exit status 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    /// A check found a difference.
    Difference = 1,
    Interrupted = 130,
}

pub const BAD_INPUT: u8 = 2;

pub fn exit_code(result: Result<Status>) -> ExitCode {
    match result {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            console::error(format_args!("{error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}

/// For the printing of a verdict, which stands even if nobody reads to the end.
pub fn ignore_closed_pipe(printed: io::Result<()>) -> io::Result<()> {
    match printed {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Only a bare I/O error can be our own output's: a broken pipe to an engine comes wrapped.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().count() == 1
        && error
            .downcast_ref::<io::Error>()
            .is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe)
}

/// A flag that Ctrl-C or a termination signal sets. A second signal ends the process at once.
pub fn interrupt_flag() -> Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    let seen = Arc::clone(&flag);
    ctrlc::set_handler(move || {
        if seen.swap(true, Relaxed) {
            std::process::exit(Status::Interrupted as i32);
        }
    })
    .context("cannot handle Ctrl-C")?;
    Ok(flag)
}
