//! An engine as a process that reads and writes lines.

#[cfg(unix)]
mod direct;
mod family;
mod log;
mod pipes;
mod program;

use std::collections::VecDeque;
use std::fmt::Display;
use std::io;
use std::process::ExitStatus;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use halfmove_chess::text::excerpt;

use crate::Error;
use family::Family;
pub use log::Log;
use log::Scribe;
use pipes::{Output, Pipes, Tail};
pub use program::Program;

const TRANSCRIPT_LINES: usize = 12;
const TRANSCRIPT_CHARS: usize = 200;
/// How long a child may take to exit once its output has ended.
const EXIT_GRACE: Duration = Duration::from_secs(2);

/// A line of a program's output.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// The line without its ending. Bytes that are not UTF-8 are replaced.
    pub text: String,
    /// When it arrived, which may be well before it was asked for.
    pub received: Instant,
}

/// A running program. No method blocks past its deadline, whatever the program does.
///
/// Dropping it kills the program and its descendants. On Unix so does our own death by any signal.
#[derive(Debug)]
pub struct Process {
    program: Program,
    family: Family,
    pipes: Box<dyn Pipes>,
    /// A line that arrived after the deadline of the read that met it.
    late: Option<Line>,
    stderr: Tail,
    transcript: VecDeque<(char, String)>,
    scribe: Scribe,
}

impl Process {
    /// The longest line that is read, in bytes.
    pub const MAX_LINE: usize = 1 << 16;

    /// Starts the program.
    pub fn spawn(program: &Program) -> Result<Process, Error> {
        let start = || -> io::Result<Process> {
            let (stdin, input) = io::pipe()?;
            let (output, stdout) = io::pipe()?;
            let (errors, stderr) = io::pipe()?;
            let stderr = if program.merges_stderr { stdout.try_clone()? } else { stderr };
            let mut command = program.command();
            command.stdin(stdin).stdout(stdout).stderr(stderr);
            let scribe = program.log.as_ref().map(Log::for_new_process).unwrap_or_default();
            scribe.write('#', &program.to_string());
            Ok(Process {
                family: Family::spawn(command)?,
                program: program.clone(),
                pipes: pipes::connect(input, output, scribe.clone(), program.is_read_on_demand)?,
                stderr: Tail::follow(errors, scribe.clone())?,
                scribe,
                late: None,
                transcript: VecDeque::new(),
            })
        };
        start().map_err(|cause| program.spawn_error(cause))
    }

    /// Queues one line for the program. If the program has died, the next read says so.
    pub fn send(&mut self, line: impl Display) -> Result<(), Error> {
        let line = line.to_string();
        if line.contains(['\n', '\r']) {
            return Err(Error::LineBreak(excerpt(&line)));
        }
        self.record('>', &line);
        self.scribe.write('>', &line);
        self.pipes.send(line + "\n")
    }

    pub(crate) fn send_init(&mut self) -> Result<(), Error> {
        let lines = self.program.init_lines().to_vec();
        lines.iter().try_for_each(|line| self.send(line))
    }

    /// Ends the program's input after the lines already sent.
    pub fn close_input(&mut self) {
        self.pipes.close_input();
    }

    /// The next line, if it arrived by `deadline`; a loop with one deadline ends even in a flood.
    ///
    /// After the last line comes [`Error::Exited`], with the exit status.
    pub fn read_line(&mut self, deadline: Instant) -> Result<Line, Error> {
        let line = self.late.take().map_or_else(|| self.receive(deadline), Ok)?;
        if line.received > deadline {
            self.late = Some(line);
            return Err(Error::Timeout);
        }
        self.record('<', &line.text);
        Ok(line)
    }

    fn receive(&mut self, deadline: Instant) -> Result<Line, Error> {
        loop {
            if self.program.is_interrupted() {
                return Err(Error::Interrupted);
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match self.pipes.receive(left.min(self.pipes.period())) {
                Ok(Output::Line(line)) => return Ok(line),
                Ok(Output::TooLong) => return Err(Error::LineTooLong),
                Err(RecvTimeoutError::Disconnected) => {
                    let status = self.wait(EXIT_GRACE);
                    // The signal that interrupts us may have ended the program, which is no crash.
                    let interrupted = self.program.is_interrupted();
                    let end = if interrupted { Error::Interrupted } else { Error::Exited(status) };
                    self.scribe.write('#', &end.to_string());
                    return Err(end);
                }
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Err(Error::Timeout),
                Err(RecvTimeoutError::Timeout) => self.sweep_if_exited(),
            }
        }
    }

    /// Descendants that outlive the program would keep its pipes open.
    fn sweep_if_exited(&mut self) {
        if self.family.exit_status().is_some() {
            self.family.kill();
        }
    }

    /// Gives the program `patience` to exit by itself, discarding its output, then kills it.
    /// Returns its status if it did exit.
    pub fn wait(&mut self, patience: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        while start.elapsed() < patience && !self.program.is_interrupted() {
            self.sweep_if_exited();
            if self.family.exit_status().is_some() && self.stderr.has_ended() {
                break;
            }
            (0..1024).map_while(|_| self.pipes.receive(Duration::ZERO).ok()).for_each(drop);
            std::thread::sleep(Duration::from_millis(1));
        }
        let status = self.family.exit_status();
        self.family.kill();
        status
    }

    /// The last few lines sent (`> `) and read (`< `), then the end of standard error (`! `).
    pub fn transcript(&self) -> String {
        let stderr = self.stderr.text();
        let skipped = stderr.lines().count().saturating_sub(TRANSCRIPT_LINES);
        let errors = stderr.lines().skip(skipped).map(|line| entry('!', line));
        let exchanged = self.transcript.iter().map(|(mark, line)| entry(*mark, line));
        exchanged.chain(errors).collect::<Vec<_>>().join("\n")
    }

    /// The last few kilobytes of standard error.
    pub fn stderr(&self) -> String {
        self.stderr.text()
    }

    fn record(&mut self, mark: char, line: &str) {
        if self.transcript.len() == TRANSCRIPT_LINES {
            self.transcript.pop_front();
        }
        // Enough bytes for more characters than are shown.
        let kept = line.floor_char_boundary(4 * (TRANSCRIPT_CHARS + 2));
        self.transcript.push_back((mark, line[..kept].to_owned()));
    }
}

/// A transcript is shown on a terminal, so its lines are short and hold no control characters.
fn entry(mark: char, line: &str) -> String {
    let shown = line.chars().take(TRANSCRIPT_CHARS).map(|c| if c.is_control() { ' ' } else { c });
    let cut = if line.chars().nth(TRANSCRIPT_CHARS).is_some() { "..." } else { "" };
    [mark, ' '].into_iter().chain(shown).chain(cut.chars()).collect()
}
