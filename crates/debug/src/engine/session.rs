//! One running process of an engine.

use std::time::{Duration, Instant};

use halfmove_uci::{Error as ProcessError, Process, Program};

use super::dialect::Dialect;
use super::manners::{Manners, Protocol};
use crate::Question;

/// No honest answer has this many lines, or bytes.
pub(super) const MAX_LINES: usize = 5_000;
pub(super) const MAX_BYTES: usize = 1 << 20;
/// How long a line of the greeting goes unanswered before it is taken to have been dropped.
const RESEND: Duration = Duration::from_millis(250);

/// A prompt may stand before a reply.
pub(super) fn is_reply(line: &str, reply: &str) -> bool {
    line.trim_end().ends_with(reply)
}

pub(super) fn is_feature(line: &str) -> bool {
    line.split_once("feature ").is_some_and(|(_, rest)| rest.contains('='))
}

/// The replies to a line of features, which some engines wait for. Moves are sent in coordinates.
pub(super) fn feature_replies(line: &str) -> Vec<String> {
    let features = line.split_once("feature ").map_or("", |(_, features)| features);
    let unquoted = features.split('"').step_by(2).flat_map(str::split_whitespace);
    let reply = |(name, value)| match (name, value) {
        ("san", "1") => "rejected san".to_owned(),
        _ => format!("accepted {name}"),
    };
    unquoted.filter_map(|word| word.split_once('=')).map(reply).collect()
}

#[derive(Debug)]
pub(super) enum Said {
    Line(String),
    /// The reply to the last [`Session::nudge`].
    Ready,
}

#[derive(Debug)]
pub(super) struct Session {
    pub process: Process,
    protocol: Protocol,
    /// Whether [`Session::nudge`] draws a reply.
    pub can_sync: bool,
    pings: u32,
    /// Lines and bytes read since the last question.
    heard: (usize, usize),
    pub in_chess960: bool,
    pub is_used: bool,
    /// It has exited, or is past being asked anything more.
    pub has_ended: bool,
}

impl Session {
    /// Starts a program whose manners are known, and waits until it is ready if it will say so.
    pub fn open(
        program: &Program,
        manners: &Manners,
        patience: Duration,
    ) -> Result<Session, ProcessError> {
        let deadline = Instant::now() + patience;
        let merged = manners.uses_stderr.then(|| program.clone().merging_stderr());
        let mut session = Session::of(Process::spawn(merged.as_ref().unwrap_or(program))?, manners);
        session.send_all(manners.greeting())?;
        if !manners.is_batch {
            session.await_greeting(manners, deadline)?;
        }
        session.send_all(&manners.setup)?;
        // Some read nothing but options before the first `isready`.
        if manners.protocol == Protocol::Uci {
            session.settle(deadline)?;
        }
        session.send_all(manners.new_game)?;
        session.settle(deadline)?;
        Ok(session)
    }

    pub fn of(process: Process, manners: &Manners) -> Session {
        let (protocol, can_sync) = (manners.protocol, manners.can_sync && !manners.is_batch);
        let (pings, heard, in_chess960, is_used, has_ended) = Default::default();
        Session { process, protocol, can_sync, pings, heard, in_chess960, is_used, has_ended }
    }

    fn await_greeting(&mut self, manners: &Manners, deadline: Instant) -> Result<(), ProcessError> {
        if manners.says_uciok {
            while !is_reply(&self.process.read_line(deadline)?.text, "uciok") {}
        }
        let mut has_features = manners.protocol != Protocol::Xboard;
        while !has_features {
            match self.process.read_line(deadline.min(Instant::now() + RESEND)) {
                Err(ProcessError::Timeout) if Instant::now() < deadline => {
                    self.process.send("protover 2")?;
                }
                other => has_features = is_feature(&other?.text),
            }
        }
        if manners.protocol == Protocol::Xboard {
            manners.declared.iter().try_for_each(|line| self.send_all(&feature_replies(line)))?;
        }
        Ok(())
    }

    pub fn send_all(&mut self, lines: &[impl AsRef<str>]) -> Result<(), ProcessError> {
        lines.iter().try_for_each(|line| self.process.send(line.as_ref()))
    }

    /// Sends a question, once what is left of the last answer is out of the way.
    pub fn put(&mut self, lines: &[impl AsRef<str>]) -> Result<(), ProcessError> {
        let now = Instant::now();
        while self.is_used && self.process.read_line(now).is_ok() {}
        self.heard = (0, 0);
        self.send_all(lines)
    }

    /// Asks for a count. A program that is to run to its end is then told to.
    pub fn put_question(
        &mut self,
        dialect: &Dialect,
        question: &Question,
    ) -> Result<(), ProcessError> {
        let manners = &dialect.manners;
        if manners.protocol != Protocol::Script {
            let mut lines = dialect.lines(question, &mut self.in_chess960);
            lines.extend(manners.is_batch.then(|| "quit".to_owned()));
            self.put(&lines)?;
        }
        if manners.runs_to_its_end() {
            self.process.close_input();
        }
        Ok(())
    }

    /// Whether it has printed anything since the last question.
    pub fn has_spoken(&self) -> bool {
        self.heard.1 > 0
    }

    /// Asks for a sign of life, which also makes it flush its output.
    pub fn nudge(&mut self) -> Result<(), ProcessError> {
        self.pings += 1;
        match self.protocol {
            Protocol::Xboard => self.process.send(format_args!("ping {}", self.pings)),
            _ => self.process.send("isready"),
        }
    }

    /// A flood ends in [`ProcessError::LineTooLong`], as a line with no end does.
    pub fn next(&mut self, deadline: Instant) -> Result<Said, ProcessError> {
        loop {
            let line = self.process.read_line(deadline);
            self.has_ended |= matches!(line, Err(ProcessError::Exited(_)));
            let text = line?.text;
            if is_reply(&text, "readyok") {
                return Ok(Said::Ready);
            }
            match text.rsplit_once("pong ").map(|(_, number)| number.trim().parse::<u32>()) {
                Some(Ok(number)) if self.pings == number => {
                    // Some answer each ping twice.
                    self.pings += 1;
                    return Ok(Said::Ready);
                }
                Some(Ok(_)) => continue,
                _ => {}
            }
            self.heard = (self.heard.0 + 1, self.heard.1 + text.len());
            if self.heard.0 > MAX_LINES || self.heard.1 > MAX_BYTES {
                return Err(ProcessError::LineTooLong);
            }
            return Ok(Said::Line(text));
        }
    }

    /// Ends a search that was started by mistake. Returns whether it can be asked more.
    pub fn stop_search(&mut self, has_moved: bool) -> bool {
        if self.protocol != Protocol::Uci {
            return false;
        }
        let deadline = Instant::now() + RESEND;
        let mut stop = || -> Result<(), ProcessError> {
            if !has_moved {
                self.process.send("stop")?;
                while !matches!(self.next(deadline)?, Said::Line(it) if it.starts_with("bestmove"))
                {
                }
            }
            self.settle(deadline).map(drop)
        };
        stop().is_ok()
    }

    /// Waits until it has dealt with all that was sent, if it can tell. Returns what it said.
    pub fn settle(&mut self, deadline: Instant) -> Result<Vec<String>, ProcessError> {
        let mut lines = Vec::new();
        if self.can_sync {
            self.nudge()?;
            while let Said::Line(line) = self.next(deadline)? {
                lines.push(line);
            }
        }
        Ok(lines)
    }
}
