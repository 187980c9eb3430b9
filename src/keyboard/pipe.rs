//! Moves and commands from a pipe or a file.

use std::io::{BufRead, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::args::EncodingArgs;

const MAX_LINE_BYTES: usize = 4096;
/// This many lines in a row with no move are some other kind of input.
const MAX_IDLE_LINES: usize = 1000;

pub struct Pipe {
    text: Box<dyn BufRead>,
    progress: usize,
    idle_lines: usize,
}

impl Pipe {
    pub fn open(encoding: EncodingArgs) -> Result<Pipe> {
        Ok(Pipe { text: encoding.open(Path::new("-"))?.reader, progress: 0, idle_lines: 0 })
    }

    /// The next line, if there is one. `progress` is as in a [`Question`](super::Question).
    pub fn read(&mut self, progress: usize) -> Result<Option<String>> {
        self.idle_lines = if progress == self.progress { self.idle_lines + 1 } else { 0 };
        self.progress = progress;
        ensure!(
            self.idle_lines <= MAX_IDLE_LINES,
            "the input is no game: {MAX_IDLE_LINES} lines in a row made no move"
        );
        let (mut text, mut line) = (self.text.by_ref().take(MAX_LINE_BYTES as u64 + 1), Vec::new());
        text.read_until(b'\n', &mut line).context("cannot read the input")?;
        ensure!(line.len() <= MAX_LINE_BYTES, "a line of input is over {MAX_LINE_BYTES} bytes");
        Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
    }
}
