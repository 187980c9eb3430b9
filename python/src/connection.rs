//! Another engine's process, whose life is bound to a Python object's.

use std::sync::mpsc;
use std::time::Duration;
use std::{io, mem, process, thread};

use halfmove_uci::{Client, Error, Process, Program};
use pyo3::exceptions::{PyRuntimeError, PyTimeoutError};
use pyo3::prelude::*;

use crate::arguments::value_error;

const TIME_TO_QUIT: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub struct Connection {
    pub program: Program,
    /// Set in this order at each start.
    pub options: Vec<(String, Option<String>)>,
    pub patience: Duration,
    /// The client, and the process that started it.
    running: Option<(Client, u32)>,
}

impl Connection {
    pub fn new(
        program: Program,
        options: Vec<(String, Option<String>)>,
        patience: Duration,
    ) -> Self {
        Connection { program, options, patience, running: None }
    }

    /// Starts the engine if need be. After a failure it may still be searching, so it is ended.
    pub fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut Client) -> Result<T, Error>,
    ) -> PyResult<T> {
        if self.running.as_ref().is_some_and(|(_, owner)| *owner != process::id()) {
            self.close();
        }
        let is_new = self.running.is_none();
        let (client, _) = match &mut self.running {
            Some(running) => running,
            none => {
                let process =
                    Process::spawn(&self.program).map_err(|error| exception(error, ""))?;
                none.insert((Client::new(process), process::id()))
            }
        };
        let prepare = |client: &mut Client| {
            client.greet(self.patience)?;
            for (name, value) in &self.options {
                client.set_option(name, value.as_deref())?;
            }
            client.new_game(self.patience)
        };
        let answer = if is_new { prepare(client) } else { Ok(()) }.and_then(|()| question(client));
        let answer = answer.map_err(|error| exception(error, &client.process().transcript()));
        if answer.is_err() {
            self.close();
        }
        answer
    }

    pub fn close(&mut self) {
        match self.running.take() {
            // A forked child must leave its parent's engine alone.
            Some((client, owner)) if owner != process::id() => mem::forget(client),
            // Forked children hold its pipes open, so the last wait may be for as long as they live.
            Some((client, _)) => {
                let (is_quitting, ended) = mpsc::channel::<()>();
                let _ = thread::Builder::new().spawn(move || {
                    client.quit(TIME_TO_QUIT);
                    drop(is_quitting);
                });
                let _ = ended.recv_timeout(2 * TIME_TO_QUIT);
            }
            None => {}
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.close();
    }
}

pub fn exception(error: Error, transcript: &str) -> PyErr {
    let with_transcript = || format!("{error}. The last lines were:\n{transcript}");
    match &error {
        Error::Spawn { cause, .. } => io::Error::new(cause.kind(), error.to_string()).into(),
        Error::BadCommand { .. } | Error::LineBreak(_) | Error::Option(_) => value_error(error),
        Error::Timeout => PyTimeoutError::new_err(with_transcript()),
        _ => PyRuntimeError::new_err(with_transcript()),
    }
}
