//! An engine as it is entered in a match, and as it runs.

use halfmove_chess::text::excerpt;
use halfmove_uci::{self as uci, Client, Process, Program};

use crate::{Conditions, Limits};

/// An engine and its settings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Player {
    /// How to start it.
    pub program: Program,
    /// How long it may think.
    pub limits: Limits,
    /// A name in place of its own.
    pub name: Option<String>,
    /// UCI options to set, in order. A button has no value.
    pub options: Vec<(String, Option<String>)>,
}

/// An engine that cannot be started or set up.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {program}: {cause}{}", indented(transcript))]
#[non_exhaustive]
pub struct EngineError {
    /// Its command line.
    pub program: String,
    /// What went wrong.
    pub cause: uci::Error,
    /// The last lines exchanged with it, if they help.
    pub transcript: String,
}

impl EngineError {
    pub(crate) fn new(program: &Program, cause: uci::Error, transcript: String) -> EngineError {
        EngineError { program: program.to_string(), cause, transcript }
    }
}

fn indented(transcript: &str) -> String {
    transcript.lines().flat_map(|line| ["\n  ", line]).collect()
}

impl Player {
    /// An engine with its own name and default options.
    pub fn new(program: Program, limits: Limits) -> Player {
        Player { program, limits, name: None, options: Vec::new() }
    }

    /// Starts the engine, sets its options and waits until it is ready. Also returns what it remarked.
    pub(crate) fn launch(
        &self,
        conditions: &Conditions,
    ) -> Result<(Client, Vec<String>), EngineError> {
        let fail = |cause, transcript| EngineError::new(&self.program, cause, transcript);
        let process = Process::spawn(&self.program).map_err(|cause| fail(cause, String::new()))?;
        let mut client = Client::new(process);
        match self.prepare(&mut client, conditions) {
            Ok(remarks) => Ok((client, remarks)),
            Err(cause @ uci::Error::Option(_)) => Err(fail(cause, String::new())),
            Err(cause) => Err(fail(cause, client.process().transcript())),
        }
    }

    fn prepare(
        &self,
        client: &mut Client,
        conditions: &Conditions,
    ) -> Result<Vec<String>, uci::Error> {
        let wait = conditions.rules.ready_timeout;
        client.greet(wait)?;
        let can_ponder = client.option("Ponder").is_some();
        if conditions.rules.ponder && can_ponder {
            client.set_option("Ponder", Some("true"))?;
        }
        for (name, value) in &self.options {
            client.set_option(name, value.as_deref())?;
        }
        client.set_mode(conditions.mode)?;
        let mut remarks = client.synchronise(wait)?;
        if conditions.rules.ponder && !can_ponder {
            remarks.push("it has no Ponder option, and will not ponder".to_owned());
        }
        Ok(remarks)
    }

    /// The name that was given, or else the engine's own, or else its file's.
    pub(crate) fn display_name(&self, client: &Client) -> String {
        let file = self.program.path().file_stem().unwrap_or_default().to_string_lossy();
        let name = self.name.as_deref().or(client.name()).unwrap_or(&file);
        excerpt(name).replace(char::is_control, " ")
    }
}
