//! The first lines exchanged with a program that may speak UCI, xboard or neither.
//!
//! Each greeting goes to a process of its own, since a program may exit on the wrong one. A silent
//! program may be loading a network, or may ignore what it does not know, so all of them are kept
//! running until one gives itself away.

use std::time::{Duration, Instant};

use halfmove_uci::{Error as ProcessError, Process, Program};

use super::manners::{Manners, Protocol};
use super::session::{MAX_LINES, Session, feature_replies, is_feature, is_reply};
use super::tokens::holds_count;
use crate::Error;

const POLL: Duration = Duration::from_millis(3);
/// How long a silence is taken for the end of what it has to say.
const QUIET: Duration = Duration::from_millis(350);
/// How long a silent program is left to start before another process competes with it.
const SILENT_TIME: Duration = Duration::from_secs(1);
/// How long a program that has printed only a banner may still be starting.
const BANNER_TIME: Duration = Duration::from_secs(3);
/// How long after `uciok` a program may take to answer `isready`.
const READY_TIME: Duration = Duration::from_secs(4);
/// Words of a program that has read a line and does not know it.
const COMPLAINTS: [&str; 7] =
    ["unknown", "invalid", "illegal", "error", "unrecogni", "not a", "isready"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Life {
    Talks,
    Silent,
    /// It printed without end after both greetings.
    Floods,
    /// It exited on both greetings: a script, or a program that bears no unknown command.
    Exited,
}

#[derive(Debug)]
pub(super) struct Impression {
    pub life: Life,
    pub manners: Manners,
    pub transcript: String,
}

/// A process that has been greeted, and what it has said.
struct Visit {
    process: Process,
    lines: Vec<String>,
    first_word: Option<Instant>,
    last_word: Instant,
    has_exited: bool,
}

impl Visit {
    fn start(program: &Program, lines: &[&str]) -> Result<Visit, Error> {
        let process = Process::spawn(program)?;
        let mut visit = Visit {
            process,
            lines: Vec::new(),
            first_word: None,
            last_word: Instant::now(),
            has_exited: false,
        };
        visit.say(lines)?;
        Ok(visit)
    }

    fn say(&mut self, lines: &[&str]) -> Result<(), Error> {
        self.last_word = Instant::now();
        Ok(lines.iter().try_for_each(|line| self.process.send(line))?)
    }

    fn poll(&mut self) -> Result<(), Error> {
        let deadline = Instant::now() + POLL;
        while !self.has_exited {
            match self.process.read_line(deadline) {
                Ok(line) if self.lines.len() < MAX_LINES => {
                    // A full pipe shows at the next line that is sent.
                    let _ =
                        feature_replies(&line.text).iter().try_for_each(|it| self.process.send(it));
                    self.lines.push(line.text);
                    self.first_word.get_or_insert(line.received);
                    self.last_word = line.received;
                }
                Err(ProcessError::Timeout) => return Ok(()),
                Err(error @ (ProcessError::Interrupted | ProcessError::LineTooLong)) => {
                    return Err(error.into());
                }
                _ => self.has_exited = true,
            }
        }
        Ok(())
    }

    fn has_said(&self, reply: &str) -> bool {
        self.lines.iter().any(|line| is_reply(line, reply))
    }

    fn is_quiet(&self) -> bool {
        self.has_exited || self.last_word.elapsed() > QUIET
    }

    /// Whether it has printed more than a banner.
    fn has_reacted(&self) -> bool {
        let stderr = self.process.stderr();
        self.lines.iter().map(String::as_str).chain(stderr.lines()).any(|line| {
            let line = line.to_lowercase();
            COMPLAINTS.iter().any(|word| line.contains(word)) || holds_count(&line, 400)
        })
    }

    fn manners(&self, protocol: Protocol) -> Manners {
        let declaration = |line: &String| {
            let start = line.find("option name ").or(line.find("feature "))?;
            Some(line[start..].split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase())
        };
        Manners {
            protocol,
            says_uciok: self.has_said("uciok"),
            declared: self.lines.iter().filter_map(declaration).collect(),
            ..Manners::default()
        }
    }
}

/// Finds out how a program is to be greeted. `pokes` are lines of which any perft engine answers one.
pub(super) fn meet(
    program: &Program,
    pokes: &[&str],
    deadline: Instant,
) -> Result<Impression, Error> {
    let start = Instant::now();
    let mut uci = Visit::start(program, &["uci"])?;
    let (mut xboard, mut batch): (Option<Visit>, Option<Visit>) = (None, None);
    let mut has_poked = false;
    let (life, manners) = loop {
        [Some(&mut uci), xboard.as_mut(), batch.as_mut()]
            .into_iter()
            .flatten()
            .try_for_each(Visit::poll)?;
        if uci.has_said("uciok") || uci.has_said("readyok") {
            let manners = Manners { startup: start.elapsed(), ..uci.manners(Protocol::Uci) };
            return with_uci(uci, manners, xboard.is_some());
        }
        let is_late = Instant::now() > deadline;
        let Some(other) = &mut xboard else {
            if uci.is_quiet()
                && (uci.has_exited || !uci.lines.is_empty() || start.elapsed() > SILENT_TIME)
                || is_late
            {
                uci.say(&["isready"])?;
                xboard = Some(Visit::start(program, &["xboard", "protover 2"])?);
            }
            continue;
        };
        if other.lines.iter().any(|line| is_feature(line)) {
            if other.is_quiet() || other.has_said("done=1") || is_late {
                break (Life::Talks, with_xboard(other));
            }
        } else if uci.lines.len().min(other.lines.len()) == MAX_LINES {
            break (Life::Floods, Manners::default());
        } else if uci.has_exited && other.has_exited {
            break (Life::Exited, Manners::default());
        } else if !has_poked && other.is_quiet() {
            has_poked = true;
            uci.say(pokes)?;
            other.say(&["protover 2"])?;
        } else if uci.lines.is_empty() && !uci.has_reacted() && !uci.has_exited {
            match &batch {
                _ if is_late => break (Life::Silent, Manners::default()),
                None if start.elapsed() > BANNER_TIME => {
                    let mut visit = Visit::start(program, &[&["uci"], pokes, &["quit"]].concat())?;
                    visit.process.close_input();
                    batch = Some(visit);
                }
                // It was started last, so it is no slow start that keeps the first one silent.
                Some(it)
                    if it.has_exited && !it.lines.is_empty() && it.last_word.elapsed() > QUIET =>
                {
                    let protocol =
                        if it.has_said("uciok") { Protocol::Uci } else { Protocol::Console };
                    break (Life::Talks, Manners { is_batch: true, ..it.manners(protocol) });
                }
                _ => {}
            }
        } else if is_late
            || has_poked
                && uci.is_quiet()
                && other.is_quiet()
                && (uci.has_exited || uci.has_reacted() || start.elapsed() > BANNER_TIME)
        {
            break (Life::Talks, Manners::default());
        }
    };
    let startup = if manners.is_batch {
        BANNER_TIME / 10
    } else {
        uci.first_word.map_or(SILENT_TIME, |it| it - start)
    };
    let manners = Manners { startup, ..manners };
    Ok(Impression { life, manners, transcript: uci.process.transcript() })
}

/// Tries `isready` and `ucinewgame`, on which a program with half of UCI may exit.
fn with_uci(visit: Visit, mut manners: Manners, has_asked: bool) -> Result<Impression, Error> {
    let is_ready = visit.has_said("readyok");
    manners.can_sync = true;
    let mut session = Session::of(visit.process, &manners);
    let answers = |session: &mut Session| match session.settle(Instant::now() + READY_TIME) {
        Err(ProcessError::Interrupted) => Err(Error::Interrupted),
        outcome => Ok(outcome.map(drop)),
    };
    let first = if is_ready { Ok(()) } else { answers(&mut session)? };
    manners.can_sync = first.is_ok();
    let mut bears_new_game = !matches!(first, Err(ProcessError::Exited(_)));
    if manners.can_sync && !has_asked {
        session.send_all(&["ucinewgame"])?;
        bears_new_game = !matches!(answers(&mut session)?, Err(ProcessError::Exited(_)));
    }
    manners.new_game = if bears_new_game { &["ucinewgame"] } else { &[] };
    Ok(Impression { life: Life::Talks, manners, transcript: session.process.transcript() })
}

fn with_xboard(visit: &Visit) -> Manners {
    let mut manners = visit.manners(Protocol::Xboard);
    manners.can_sync = manners.has_feature("ping=1");
    // Without `force` it would answer a position with a move of its own.
    manners.new_game = &["new", "force"];
    if manners.has_feature("memory=1") {
        // `new` clears the table.
        manners.setup.push("memory 4".to_owned());
    }
    manners
}
