//! The engine behind the Universal Chess Interface.
//!
//! The calling thread reads commands, and answers `stop`, `ponderhit` and `isready` at once. A
//! second thread owns the engine and does everything else in the order in which it was sent.
//!
//! ```
//! use halfmove_engine::{Options, uci};
//!
//! let mut output = Vec::new();
//! uci::serve(b"position startpos\ngo depth 3\n".as_slice(), &mut output, Options::default())?;
//! assert!(String::from_utf8(output)?.contains("bestmove"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod genfens;
mod go;
mod options;
mod output;
mod queue;
mod reader;
mod session;
#[cfg(feature = "tune")]
mod tuning;

use std::io::{self, BufRead, Write};
use std::thread;

use crate::{EngineError, Options, STACK_BYTES};
use output::Output;
use queue::Queue;
use reader::Reader;
use session::Session;

/// Speaks UCI until `quit` or the end of `input`, where a search or count with a limit may finish.
/// A count finishes after `quit` too. `options` are the defaults that the engine declares.
///
/// Input that goes on and on with no command, or no end to its line, is an error.
pub fn serve(
    input: impl BufRead,
    mut output: impl Write + Send,
    options: Options,
) -> io::Result<()> {
    let output = &Output::new(&mut output);
    let mut session = Session::new(options, output).map_err(io::Error::other)?;
    let (queue, tasks) = Queue::new();
    thread::scope(|scope| {
        let work = move || tasks.for_each(|task| session.perform(task));
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let worker = worker.map_err(|cause| io::Error::other(EngineError::Thread(cause)))?;
        Reader::new(queue, worker.thread().clone(), output).run(input)
    })?;
    output.finish()
}
