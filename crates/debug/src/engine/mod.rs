//! Another program as a generator.

mod dialect;
mod greeting;
mod layout;
mod probe;
mod survey;
mod tokens;

use std::time::{Duration, Instant};

use halfmove_chess::Position;
use halfmove_uci::{Error as ProcessError, Process, Program};

use crate::{Abilities, Answer, Breakdown, BreakdownKind, Error, Generator, Notation, Question};
use dialect::Dialect;
use layout::Reading;

/// No honest answer has this many lines, or bytes.
const MAX_LINES: usize = 5_000;
const MAX_BYTES: usize = 1 << 20;
const STARTUP_PATIENCE: Duration = Duration::from_secs(30);

/// What to take on trust instead of probing for it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hints {
    /// The command that counts, with `{depth}` in it.
    pub perft_command: Option<String>,
    /// The command that loads a position, with `{fen}` in it.
    pub position_command: Option<String>,
    /// The program is a script in perftree's convention.
    pub script: bool,
    /// Whether it plays Chess960.
    pub chess960: Option<bool>,
}

/// An engine, or a script in perftree's convention, whose way of counting has been found out.
///
/// A clone is another process of the same engine, started when it is first asked. Dropping an
/// engine ends its process.
#[derive(Debug)]
pub struct Engine {
    program: Program,
    dialect: Dialect,
    process: Option<Process>,
    in_chess960: bool,
}

impl Engine {
    /// Starts the program, and learns its dialect from questions whose answers are known.
    pub fn probe(program: &Program, hints: &Hints) -> Result<Engine, Error> {
        let mut engine = probe::find_command(program, hints)?;
        engine.survey(hints)?;
        Ok(engine)
    }

    /// What was learnt, in a few words.
    pub fn dialect(&self) -> String {
        self.dialect.to_string()
    }

    fn new(program: &Program, dialect: Dialect) -> Engine {
        Engine { program: program.clone(), dialect, process: None, in_chess960: false }
    }

    /// The running process, or a new one that has finished starting.
    fn take_process(&mut self) -> Result<Process, ProcessError> {
        if let Some(process) = self.process.take() {
            return Ok(process);
        }
        self.in_chess960 = false;
        let mut process = greeting::start(&self.program, self.dialect.manners, STARTUP_PATIENCE)?;
        if !self.dialect.manners.says_readyok {
            let anything = Question::new(Position::start(), 1, Notation::Standard);
            self.exchange(&mut process, &anything, STARTUP_PATIENCE)?;
        }
        Ok(process)
    }

    /// `None` means a flood.
    fn exchange(
        &mut self,
        process: &mut Process,
        question: &Question,
        patience: Duration,
    ) -> Result<Option<Reading>, ProcessError> {
        let dialect = &self.dialect;
        let is_script = dialect.perft_command.is_none();
        let ends_with_total = dialect.layout.ends_with_total;
        let mut awaits_ready = !is_script && !ends_with_total && dialect.manners.says_readyok;
        if !is_script {
            let lines = dialect.lines(question, &mut self.in_chess960).into_iter();
            let ready = awaits_ready.then(|| "isready".to_owned());
            lines.chain(ready).try_for_each(|line| process.send(line))?;
        }

        let deadline = Instant::now() + patience;
        let (mut reading, mut bytes) = (Reading::default(), 0);
        for _ in 0..MAX_LINES {
            let ends_in_silence = !is_script && !ends_with_total && !awaits_ready;
            let pause = ends_in_silence.then(|| self.pause(question, &reading, patience));
            match process.read_line(pause.map_or(deadline, |pause| Instant::now() + pause)) {
                Ok(line) if greeting::is_reply(&line.text, "readyok") => awaits_ready = false,
                Ok(line) if bytes + line.text.len() > MAX_BYTES => break,
                Ok(line) => {
                    bytes += line.text.len();
                    dialect.layout.read(&line.text, dialect.depth_for(question), &mut reading);
                }
                Err(ProcessError::Timeout) if ends_in_silence => return Ok(Some(reading)),
                Err(ProcessError::Exited(Some(status))) if is_script && status.success() => {
                    return Ok(Some(reading));
                }
                Err(error) => return Err(error),
            }
            if ends_with_total && reading.total.is_some() {
                return Ok(Some(reading));
            }
            if Instant::now() > deadline + patience {
                return Err(ProcessError::Timeout);
            }
        }
        Ok(None)
    }

    /// How long a silence ends an answer that has no closing line.
    fn pause(&self, question: &Question, reading: &Reading, patience: Duration) -> Duration {
        let legal = question.position().count_legal_moves() as usize;
        let looks_whole = self.dialect.layout.lists_moves() && reading.moves.len() >= legal;
        match (self.dialect.is_synchronous, looks_whole) {
            (true, _) => Duration::ZERO,
            (false, true) => Duration::from_millis(20),
            (false, false) => patience / 5,
        }
    }

    fn answer(&self, question: &Question, reading: Reading) -> Option<Answer> {
        let Reading { moves, total } = reading;
        if !self.dialect.layout.lists_moves() {
            return total.map(Answer::Total);
        }
        let only_listing = self.dialect.depth_for(question) != question.depth;
        let moves = moves.into_iter().map(|(text, count)| {
            (dialect::in_coordinates(text, question), if only_listing { 1 } else { count })
        });
        Some(Answer::Divide { moves: moves.collect(), total: total.filter(|_| !only_listing) })
    }
}

impl Clone for Engine {
    fn clone(&self) -> Engine {
        Engine::new(&self.program, self.dialect.clone())
    }
}

impl Generator for Engine {
    fn abilities(&self) -> Abilities {
        self.dialect.abilities
    }

    fn ask(&mut self, question: &Question, patience: Duration) -> Result<Answer, Error> {
        let is_script = self.dialect.perft_command.is_none();
        let mut process = if is_script {
            let mut process = Process::spawn(&self.dialect.call(&self.program, question))?;
            process.close_input();
            process
        } else {
            self.take_process()?
        };
        let (kind, what) = match self.exchange(&mut process, question, patience) {
            Ok(Some(reading)) => match self.answer(question, reading) {
                Some(answer) => {
                    self.process = (!is_script).then_some(process);
                    return Ok(answer);
                }
                None => (BreakdownKind::Unreadable, "the engine's answer holds no count".into()),
            },
            Ok(None) | Err(ProcessError::LineTooLong) => {
                (BreakdownKind::Flood, "the engine printed without end".into())
            }
            Err(ProcessError::Timeout | ProcessError::NotReading) => {
                let seconds = patience.as_secs_f64();
                (BreakdownKind::Hang, format!("the engine gave no count within {seconds:.1} s"))
            }
            Err(exit @ ProcessError::Exited(_)) => (BreakdownKind::Crash, exit.to_string()),
            Err(other) => return Err(other.into()),
        };
        Ok(Answer::Breakdown(Breakdown { kind, what, transcript: process.transcript() }))
    }

    fn restart(&mut self) -> Result<(), Error> {
        if self.dialect.perft_command.is_some() {
            self.process = None;
            self.process = Some(self.take_process()?);
        }
        Ok(())
    }

    fn recipe(&self, questions: &[Question]) -> Vec<String> {
        let mut in_chess960 = false;
        let lines = |question| match self.dialect.perft_command {
            Some(_) => self.dialect.lines(question, &mut in_chess960),
            None => vec![self.dialect.call(&self.program, question).to_string()],
        };
        questions.iter().flat_map(lines).collect()
    }
}
