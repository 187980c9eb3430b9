//! A record of whole conversations.

use std::fmt;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// Where every line to and from a program's processes is written as it passes.
///
/// An entry holds the seconds since the log began, the number of the process, a mark and the text.
/// The mark is `>` for a line sent, `<` for one received, `!` for standard error and `#` for a
/// remark. Clones share the log.
#[derive(Clone)]
pub struct Log(Arc<Mutex<Book>>);

struct Book {
    out: Box<dyn Write + Send>,
    start: Instant,
    processes: u32,
    on_error: Box<dyn Fn(io::Error) + Send>,
}

impl Log {
    /// The first line of every log.
    #[doc(hidden)]
    pub const HEADING: &str = "# halfmove log: seconds, process, > sent, < received, ! stderr";

    /// Begins a log. If a later write fails, the log ends and `on_error` is told.
    pub fn new(
        mut out: impl Write + Send + 'static,
        on_error: impl Fn(io::Error) + Send + 'static,
    ) -> io::Result<Log> {
        writeln!(out, "{}", Log::HEADING)?;
        let (out, on_error) = (Box::new(out), Box::new(on_error));
        Ok(Log(Arc::new(Mutex::new(Book { out, on_error, start: Instant::now(), processes: 0 }))))
    }

    pub(super) fn for_new_process(&self) -> Scribe {
        let mut book = self.book();
        book.processes += 1;
        Scribe(Some((self.clone(), book.processes)))
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Log").finish_non_exhaustive()
    }
}

/// Writes one process's entries, if there is a log.
#[derive(Clone, Debug, Default)]
pub(super) struct Scribe(Option<(Log, u32)>);

impl Scribe {
    pub fn write(&self, mark: char, text: &str) {
        let Some((log, process)) = &self.0 else { return };
        let mut book = log.book();
        let seconds = book.start.elapsed().as_secs_f64();
        let entry = format!("{seconds:9.3} {process:3} {mark} {text}\n");
        if let Err(error) = book.out.write_all(entry.as_bytes()) {
            book.out = Box::new(io::sink());
            (book.on_error)(error);
        }
    }
}
