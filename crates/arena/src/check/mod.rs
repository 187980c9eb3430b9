//! Testing an engine's UCI under the conditions that break real ones.
//!
//! Each check has a fresh process, and an answer counts as late only if a second one is late too.
//!
//! ```no_run
//! use halfmove_arena::check::{Plan, Verdict};
//! use halfmove_uci::Program;
//!
//! for (check, verdict) in Plan::new(Program::new("./engine")).run(|_| ())? {
//!     if let Verdict::Breach(finding) = verdict {
//!         println!("{}: {}\n{}", check.name, finding.explanation, finding.transcript);
//!     }
//! }
//! # Ok::<(), halfmove_arena::EngineError>(())
//! ```

mod basics;
mod catalogue;
mod control;
mod limits;
mod options;
mod positions;
mod reports;
mod session;
mod transcript;

use std::time::Duration;

use halfmove_uci::{self as uci, Program};

use crate::EngineError;
pub use catalogue::CHECKS;
use session::{Session, Stop};

/// One thing that is tried.
#[derive(Debug)]
pub struct Check {
    /// Its name, such as `go-infinite`.
    pub name: &'static str,
    /// Whom a failure would upset, as a sentence.
    pub upsets: &'static str,
    run: fn(&mut Session) -> Result<(), Stop>,
    standing: Standing,
}

/// What a check's failure means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Standing {
    /// The later checks cannot tell anything more.
    Basic,
    Required,
    /// The protocol does not ask it, so even a crash is only advice.
    Advised,
}

/// How a check came out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing was wrong.
    Passed,
    /// It could not be tried, for this reason.
    Skipped(String),
    /// The protocol allows what the engine did, but some program is upset by it.
    Advice(Finding),
    /// The engine broke the protocol.
    Breach(Finding),
}

/// What an engine did wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// A sentence.
    pub explanation: String,
    /// The lines that show it, each with its time in seconds and `>` for sent, `<` for received or
    /// `!` for standard error. Of several `info` lines in a row, only the last is there.
    pub transcript: String,
}

/// Which engine to check, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// How to start it.
    pub program: Program,
    /// UCI options to set, in order. A button has no value.
    pub options: Vec<(String, Option<String>)>,
    /// The checks to run: all of [`CHECKS`] by default.
    pub checks: Vec<&'static Check>,
    /// How long to wait for an answer: 5 s by default. The greeting may take four times as long,
    /// and a time limit may be passed by a twentieth of it.
    pub patience: Duration,
}

impl Plan {
    /// Every check, with the engine's default options.
    pub fn new(program: Program) -> Plan {
        let (checks, patience) = (CHECKS.iter().collect(), Duration::from_secs(5));
        Plan { program, options: Vec::new(), checks, patience }
    }

    /// Runs the checks, telling `on_check` as each begins. If the program is
    /// [interrupted](Program::interrupted_by), the verdicts so far are returned.
    pub fn run(
        &self,
        mut on_check: impl FnMut(&Check),
    ) -> Result<Vec<(&'static Check, Verdict)>, EngineError> {
        let (mut verdicts, mut obstacle) = (Vec::new(), None);
        for &check in &self.checks {
            on_check(check);
            let verdict = match obstacle {
                Some(name) => Verdict::Skipped(format!("{name} must pass first")),
                None => match self.confirmed(check) {
                    Err(EngineError { cause: uci::Error::Interrupted, .. }) => break,
                    verdict => verdict?,
                },
            };
            if check.standing == Standing::Basic && matches!(verdict, Verdict::Breach(_)) {
                obstacle = Some(check.name);
            }
            verdicts.push((check, verdict));
        }
        Ok(verdicts)
    }

    /// A busy machine can make any engine late once.
    fn confirmed(&self, check: &Check) -> Result<Verdict, EngineError> {
        let (mut end, mut transcript) = self.attempt(check)?;
        if let Err(Stop::Late(text)) = end {
            (end, transcript) = self.attempt(check)?;
            end = end.and_then(|()| session::skip(format!("only one of two tries failed: {text}")));
        }
        Ok(match end {
            Ok(()) => Verdict::Passed,
            Err(Stop::Unusable(cause)) => return Err(self.unusable(cause)),
            Err(Stop::Skip(reason)) => Verdict::Skipped(reason),
            Err(Stop::Breach(explanation) | Stop::Late(explanation))
                if check.standing != Standing::Advised =>
            {
                Verdict::Breach(Finding { explanation, transcript })
            }
            Err(
                Stop::Breach(explanation) | Stop::Late(explanation) | Stop::Advice(explanation),
            ) => Verdict::Advice(Finding { explanation, transcript }),
        })
    }

    /// How the check ended, and its transcript.
    fn attempt(&self, check: &Check) -> Result<(Result<(), Stop>, String), EngineError> {
        let mut session = Session::spawn(self).map_err(|cause| self.unusable(cause))?;
        let end = session.greet(&self.options).and_then(|()| (check.run)(&mut session));
        Ok((end, session.transcript.text(&session.process.stderr())))
    }

    fn unusable(&self, cause: uci::Error) -> EngineError {
        EngineError::new(&self.program, cause, String::new())
    }
}
