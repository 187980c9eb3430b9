//! The stream that both threads write to.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use halfmove_chess::printable;
use halfmove_uci::Info;

/// Writes whole lines, and keeps the first failure for the end.
pub struct Output<'a>(Mutex<State<'a>>);

struct State<'a> {
    stream: &'a mut (dyn Write + Send),
    result: io::Result<()>,
}

impl<'a> Output<'a> {
    pub fn new(stream: &'a mut (dyn Write + Send)) -> Output<'a> {
        Output(Mutex::new(State { stream, result: Ok(()) }))
    }

    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn send(&self, message: impl Display) {
        let line = format!("{message}\n");
        let State { stream, result } = &mut *self.lock();
        if result.is_ok() {
            *result = stream.write_all(line.as_bytes()).and_then(|()| stream.flush());
        }
    }

    /// Sends an `info string`.
    pub fn remark(&self, text: impl Display) {
        self.send(Info::string(printable(&text.to_string())));
    }

    /// Whether nobody is listening any more.
    pub fn has_failed(&self) -> bool {
        self.lock().result.is_err()
    }

    pub fn finish(&self) -> io::Result<()> {
        std::mem::replace(&mut self.lock().result, Ok(()))
    }
}
