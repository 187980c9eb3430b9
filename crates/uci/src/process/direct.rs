//! A child's input and output with no threads between, which halves the cost of a line.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::pipes::{MAX_UNSENT, Output, Pipes};
use super::{Line, Process, Scribe};
use crate::Error;

#[derive(Debug)]
pub(super) struct Direct {
    stdin: Option<PipeWriter>,
    /// What the pipe had no room for.
    unsent: VecDeque<Vec<u8>>,
    is_closing: bool,
    stdout: PipeReader,
    chunk: Box<[u8]>,
    /// The start of a line, or `None` within one that is too long.
    partial: Option<Vec<u8>>,
    unread: VecDeque<Output>,
    scribe: Scribe,
}

impl Direct {
    pub fn new(stdin: PipeWriter, stdout: PipeReader, scribe: Scribe) -> io::Result<Direct> {
        rustix::io::ioctl_fionbio(&stdin, true)?;
        let (unsent, is_closing, unread) = Default::default();
        let (chunk, partial) = (vec![0; 1 << 14].into(), Some(Vec::new()));
        Ok(Direct {
            stdin: Some(stdin),
            unsent,
            is_closing,
            stdout,
            chunk,
            partial,
            unread,
            scribe,
        })
    }

    /// A failed write is not reported: the next read finds out why the child has gone.
    fn flush(&mut self) {
        while let (Some(stdin), Some(bytes)) = (&mut self.stdin, self.unsent.front_mut()) {
            match stdin.write(bytes) {
                Ok(length) if length == bytes.len() => drop(self.unsent.pop_front()),
                Ok(length) => drop(bytes.drain(..length)),
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
                {
                    return;
                }
                Err(_) => self.stdin = None,
            }
        }
        self.unsent.clear();
        self.stdin.take_if(|_| self.is_closing);
    }

    /// Waits for either pipe, and returns whether there is output.
    fn is_readable(&mut self, wait: Duration) -> bool {
        let output = PollFd::new(&self.stdout, PollFlags::IN);
        let input = self.stdin.as_ref().filter(|_| !self.unsent.is_empty());
        let count = 1 + usize::from(input.is_some());
        let mut both = [output.clone(), input.map_or(output, |it| PollFd::new(it, PollFlags::OUT))];
        let woke = poll(&mut both[..count], Timespec::try_from(wait).ok().as_ref());
        let is_readable = woke.is_ok() && !both[0].revents().is_empty();
        self.flush();
        is_readable
    }

    /// Returns false at the end of the output. Blank lines are dropped, and with them half of a CRLF.
    fn read(&mut self) -> bool {
        let length = match self.stdout.read(&mut self.chunk) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return true,
            length => length.unwrap_or(0),
        };
        let (received, bytes) =
            (Instant::now(), if length == 0 { b"\n" } else { &self.chunk[..length] });
        for piece in bytes.split_inclusive(|byte| b"\r\n".contains(byte)) {
            let body = piece.strip_suffix(b"\n").or(piece.strip_suffix(b"\r"));
            self.partial.iter_mut().for_each(|line| line.extend_from_slice(body.unwrap_or(piece)));
            if self.partial.take_if(|line| line.len() > Process::MAX_LINE).is_some() {
                self.unread.push_back(Output::TooLong);
            }
            if body.is_some()
                && let Some(line) = self.partial.replace(Vec::new()).filter(|line| !line.is_empty())
            {
                let text = String::from_utf8(line)
                    .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
                self.scribe.write('<', &text);
                self.unread.push_back(Output::Line(Line { text, received }));
            }
        }
        length > 0
    }
}

impl Pipes for Direct {
    fn send(&mut self, line: String) -> Result<(), Error> {
        if self.unsent.len() >= MAX_UNSENT {
            return Err(Error::NotReading);
        }
        self.unsent.extend((!self.is_closing).then(|| line.into_bytes()));
        self.flush();
        Ok(())
    }

    fn close_input(&mut self) {
        self.is_closing = true;
        self.flush();
    }

    fn receive(&mut self, wait: Duration) -> Result<Output, RecvTimeoutError> {
        let has_ended = self.unread.is_empty() && self.is_readable(wait) && !self.read();
        let none =
            if has_ended { RecvTimeoutError::Disconnected } else { RecvTimeoutError::Timeout };
        self.unread.pop_front().ok_or(none)
    }

    /// Waking is most of what a long search costs its referee.
    fn period(&self) -> Duration {
        Duration::from_millis(200)
    }
}
