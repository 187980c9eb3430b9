//! Another program as a generator.

mod calibration;
mod clock;
mod counting;
mod dialect;
mod greeting;
mod layout;
mod listing;
mod manners;
mod observation;
mod probe;
mod samples;
mod session;
mod survey;
mod sweep;
mod tokens;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use halfmove_uci::{Error as ProcessError, Program};

use crate::{Abilities, Answer, Breakdown, BreakdownKind, Error, Generator, Method, Question};
use dialect::{Dialect, Source};
use manners::Protocol;
use session::Session;

/// A process may take this long to start, and ten times what the first one took.
const STARTUP_PATIENCE: Duration = Duration::from_secs(5);
/// The longest wait that is repeated. A longer one would far overrun the caller's time limit.
const RETRY_PATIENCE: Duration = Duration::from_secs(4);
/// The pause after an engine first drops a question, and the one that is no better than a restart.
const PAUSES: (Duration, Duration) = (Duration::from_millis(5), Duration::from_millis(400));

/// What to take on trust instead of probing for it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hints {
    /// The command that counts, with `{depth}` in it unless its depth is fixed, and with `{fen}` if
    /// it takes the position too. Line breaks part several commands.
    pub perft_command: Option<String>,
    /// The command that loads a position, with `{fen}` in it.
    pub position_command: Option<String>,
    /// The program is a script in perftree's convention.
    pub script: bool,
    /// Whether it plays Chess960.
    pub chess960: Option<bool>,
    /// Lines to send to each process after the greeting.
    pub init: Vec<String>,
    /// Only perft will do: no other [`Method`] is tried.
    pub needs_perft: bool,
    /// Time to add to the ten seconds within which probing gives up.
    pub extra_time: Duration,
}

/// An engine, or a script in perftree's convention, whose way of showing its moves has been found.
///
/// A clone is another process of the same engine, started when it is first asked. Dropping an
/// engine ends its process.
#[derive(Debug)]
pub struct Engine {
    program: Program,
    dialect: Dialect,
    session: Option<Session>,
    /// Why a perft command that it has is of no use.
    useless_perft: Option<String>,
    needs_new_game: Arc<OnceLock<bool>>,
}

impl Engine {
    /// Starts the program, and learns its dialect from questions whose answers are known.
    pub fn probe(program: &Program, hints: &Hints) -> Result<Engine, Error> {
        probe::connect(program, hints)
    }

    /// What was learnt, in a few words.
    pub fn dialect(&self) -> String {
        let aside = self.useless_perft.as_ref().map(|it| format!(" ({it})"));
        format!("{}{}", self.dialect, aside.unwrap_or_default())
    }

    /// How its moves are learnt.
    pub fn method(&self) -> Method {
        self.dialect.method()
    }

    /// What that method cannot see in this engine, each in a few words. These are taken to be right.
    pub fn blind_spots(&self) -> Vec<String> {
        match &self.dialect.source {
            Source::Perft(_) => Vec::new(),
            Source::Listing(listing) => listing.blind_spots(&self.dialect),
        }
    }

    fn new(program: &Program, dialect: Dialect) -> Engine {
        let (session, useless_perft, needs_new_game) = Default::default();
        Engine { program: program.clone(), dialect, session, useless_perft, needs_new_game }
    }

    /// The running process, or a new one.
    fn take_session(&mut self, question: &Question) -> Result<Session, ProcessError> {
        if let Some(session) = self.session.take().filter(|it| !it.has_ended) {
            std::thread::sleep(if session.is_used { self.dialect.pause } else { Duration::ZERO });
            return Ok(session);
        }
        let manners = &self.dialect.manners;
        let program = self.dialect.program_for(&self.program, question);
        Session::open(&program, manners, STARTUP_PATIENCE + 10 * manners.startup)
    }

    /// `None` means that the answer holds no count.
    fn exchange(
        &mut self,
        session: &mut Session,
        question: &Question,
        patience: Duration,
    ) -> Result<Option<Answer>, ProcessError> {
        if let Source::Listing(listing) = &self.dialect.source {
            return listing.list(&self.dialect, session, question, patience).map(Some);
        }
        session.put_question(&self.dialect, question)?;
        let manners = &self.dialect.manners;
        // One that cannot say when it is ready may still be starting.
        let may_be_starting = !session.is_used && !session.can_sync;
        let patience = if may_be_starting {
            patience + 2 * manners.startup
        } else if session.is_used && self.dialect.pause >= PAUSES.0 {
            // It has dropped a question before. If it is only slow, a fresh process will show that.
            patience / 4
        } else {
            patience
        };
        let runs_to_its_end = manners.runs_to_its_end();
        let Some(perft) = self.dialect.perft_mut() else { return Ok(None) };
        perft.read(session, question, patience, runs_to_its_end)
    }

    fn lengthen_pause(&mut self) {
        self.dialect.pause = (4 * self.dialect.pause).max(PAUSES.0);
        self.dialect.is_single_use |= self.dialect.pause > PAUSES.1;
    }
}

impl Clone for Engine {
    fn clone(&self) -> Engine {
        Engine {
            useless_perft: self.useless_perft.clone(),
            needs_new_game: Arc::clone(&self.needs_new_game),
            ..Engine::new(&self.program, self.dialect.clone())
        }
    }
}

impl Generator for Engine {
    fn abilities(&self) -> Abilities {
        self.dialect.abilities
    }

    fn ask(&mut self, question: &Question, patience: Duration) -> Result<Answer, Error> {
        let mut session = match self.take_session(question) {
            Ok(session) => session,
            Err(error) => {
                let what = format!("on starting, {error}");
                sweep::stop_for(error)?;
                return Ok(Answer::Breakdown(Breakdown::new(BreakdownKind::Crash, what)));
            }
        };
        let outcome = self.exchange(&mut session, question, patience);
        let has_quit =
            matches!(outcome, Err(ProcessError::Exited(Some(status))) if status.success());
        let (kind, what) = match outcome {
            Ok(Some(answer)) => {
                session.is_used = true;
                self.session = (!self.dialect.is_single_use).then_some(session);
                return Ok(answer);
            }
            Ok(None) => (BreakdownKind::Unreadable, "the engine's answer holds no count".into()),
            Err(ProcessError::LineTooLong) => {
                (BreakdownKind::Flood, "the engine printed without end".into())
            }
            Err(ProcessError::Timeout | ProcessError::NotReading) => {
                let seconds = patience.as_secs_f64();
                (BreakdownKind::Hang, format!("the engine gave no count within {seconds:.1} s"))
            }
            Err(exit @ ProcessError::Exited(_)) => (BreakdownKind::Crash, exit.to_string()),
            Err(other) => return Err(other.into()),
        };
        // It may have exited after its last answer, or have been too busy with it to take this question.
        let may_retry = if kind == BreakdownKind::Hang {
            patience <= RETRY_PATIENCE
        } else {
            has_quit || !session.has_spoken()
        };
        if session.is_used && may_retry {
            let was_dropped = kind == BreakdownKind::Hang && !session.has_spoken();
            drop(session);
            let answer = self.ask(question, patience)?;
            if was_dropped && answer.total().is_ok() {
                self.lengthen_pause();
            }
            return Ok(answer);
        }
        Ok(Answer::Breakdown(Breakdown { kind, what, transcript: session.process.transcript() }))
    }

    fn restart(&mut self) -> Result<(), Error> {
        self.session = None;
        Ok(())
    }

    fn recipe(&self, questions: &[Question]) -> Vec<String> {
        let mut in_chess960 = false;
        let lines = |question| match self.dialect.manners.protocol {
            Protocol::Script => vec![self.dialect.program_for(&self.program, question).to_string()],
            _ => self.dialect.lines(question, &mut in_chess960),
        };
        self.dialect
            .opening(self.needs_new_game())
            .into_iter()
            .chain(questions.iter().flat_map(lines))
            .collect()
    }
}
