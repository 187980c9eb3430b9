//! Moves and commands from a pipe or a file.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, ensure};
use halfmove_chess::text::Utf8Reader;

const MAX_LINE_BYTES: usize = 4096;
/// This many lines in a row with no move are some other kind of input.
const MAX_IDLE_LINES: usize = 1000;
/// The decoder waits for this much to tell the encoding.
const PADDING: &[u8] = b"        ";

#[derive(Default)]
pub struct Pipe {
    text: Option<Box<dyn BufRead>>,
    plies: usize,
    idle_lines: usize,
}

impl Pipe {
    /// The next line, if there is one. `plies` is the length of the game so far.
    pub fn read(&mut self, plies: usize) -> Result<Option<String>> {
        self.idle_lines = if plies == self.plies { self.idle_lines + 1 } else { 0 };
        self.plies = plies;
        ensure!(
            self.idle_lines <= MAX_IDLE_LINES,
            "the input is no game: {MAX_IDLE_LINES} lines in a row made no move"
        );
        let line = self.next_line().context("cannot read the input")?;
        ensure!(line.len() <= MAX_LINE_BYTES, "a line of input is over {MAX_LINE_BYTES} bytes");
        Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
    }

    fn next_line(&mut self) -> io::Result<Vec<u8>> {
        let text = match &mut self.text {
            Some(text) => text,
            None => self.text.insert(decoded_stdin()?),
        };
        let mut line = Vec::new();
        text.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line).map(|_| line)
    }
}

fn decoded_stdin() -> io::Result<Box<dyn BufRead>> {
    let mut stdin = io::stdin().lock();
    // A program that has sent `e4` sends no more until it is answered.
    let start = stdin.fill_buf()?;
    let is_short = start.len() < PADDING.len() && start.iter().any(|byte| b"\r\n".contains(byte));
    let padding = if is_short && !start.contains(&0) { PADDING } else { b"" };
    Ok(Box::new(Utf8Reader::new(padding.chain(stdin))))
}
