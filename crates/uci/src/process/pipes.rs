//! A thread for each of a child's pipes, so that no pipe can block the caller.

use std::collections::VecDeque;
use std::fmt::Debug;
use std::io::{self, BufReader, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};

use super::{Line, Process, Scribe};
use crate::{Error, LineError, LineReader};

/// With this many lines unread the child is made to wait, which bounds our memory.
const MAX_UNREAD: usize = 512;
pub(super) const MAX_UNSENT: usize = 4096;
const STDERR_BYTES: usize = 4096;

#[derive(Debug)]
pub(super) enum Output {
    Line(Line),
    TooLong,
}

/// A child's input and output.
pub(super) trait Pipes: Debug + Send {
    /// Queues a line with its ending.
    fn send(&mut self, line: String) -> Result<(), Error>;
    fn close_input(&mut self);
    /// The next line. It may give up before `wait` is over.
    fn receive(&mut self, wait: Duration) -> Result<Output, RecvTimeoutError>;
    /// How often a wait looks for an interrupt or a dead child.
    fn period(&self) -> Duration;
}

pub(super) fn connect(
    stdin: PipeWriter,
    stdout: PipeReader,
    scribe: Scribe,
    on_demand: bool,
) -> io::Result<Box<dyn Pipes>> {
    if on_demand {
        #[cfg(unix)]
        return Ok(Box::new(super::direct::Direct::new(stdin, stdout, scribe)?));
    }
    Ok(Box::new(Threads { input: Some(feed(stdin)?), output: listen(stdout, scribe)? }))
}

#[derive(Debug)]
struct Threads {
    input: Option<SyncSender<String>>,
    output: Receiver<Output>,
}

impl Pipes for Threads {
    fn send(&mut self, line: String) -> Result<(), Error> {
        match self.input.as_ref().map(|input| input.try_send(line)) {
            Some(Err(TrySendError::Full(_))) => Err(Error::NotReading),
            _ => Ok(()),
        }
    }

    fn close_input(&mut self) {
        self.input = None;
    }

    fn receive(&mut self, wait: Duration) -> Result<Output, RecvTimeoutError> {
        self.output.recv_timeout(wait)
    }

    fn period(&self) -> Duration {
        Duration::from_millis(25)
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    Builder::new().name("engine pipe".to_owned()).spawn(work)
}

/// A failed write is not reported: the next read finds out why the child has gone.
fn feed(mut stdin: impl Write + Send + 'static) -> io::Result<SyncSender<String>> {
    let (sender, lines) = mpsc::sync_channel::<String>(MAX_UNSENT);
    spawn(move || drop(lines.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))))?;
    Ok(sender)
}

fn listen(stdout: impl Read + Send + 'static, scribe: Scribe) -> io::Result<Receiver<Output>> {
    let (sender, output) = mpsc::sync_channel(MAX_UNREAD);
    spawn(move || {
        for line in LineReader::new(BufReader::new(stdout), Process::MAX_LINE) {
            let output = match line {
                Ok(text) => {
                    let received = Instant::now();
                    scribe.write('<', &text);
                    Output::Line(Line { text, received })
                }
                Err(LineError::TooLong(_)) => Output::TooLong,
                Err(LineError::Io(_)) => break,
            };
            if sender.send(output).is_err() {
                break;
            }
        }
    })?;
    Ok(output)
}

/// The end of what has come through a pipe.
#[derive(Debug)]
pub(super) struct Tail {
    bytes: Arc<Mutex<VecDeque<u8>>>,
    thread: JoinHandle<()>,
}

impl Tail {
    pub fn follow(mut pipe: impl Read + Send + 'static, scribe: Scribe) -> io::Result<Tail> {
        let bytes = Arc::new(Mutex::new(VecDeque::new()));
        let shared = Arc::clone(&bytes);
        let thread = spawn(move || {
            let mut buffer = [0; STDERR_BYTES];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                for line in String::from_utf8_lossy(&buffer[..length]).lines() {
                    scribe.write('!', line);
                }
                let mut tail = shared.lock().unwrap_or_else(PoisonError::into_inner);
                let excess = (tail.len() + length).saturating_sub(STDERR_BYTES);
                tail.drain(..excess);
                tail.extend(&buffer[..length]);
            }
        })?;
        Ok(Tail { bytes, thread })
    }

    pub fn has_ended(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn text(&self) -> String {
        let mut bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(bytes.make_contiguous()).trim_end().to_owned()
    }
}
