//! What several targets share.

use std::fmt::Display;
use std::io::{self, Read};

use halfmove_chess::CastlingMode;
use halfmove_engine::{Cpu, Engine, Options};

pub const MODES: [Option<CastlingMode>; 3] =
    [None, Some(CastlingMode::Standard), Some(CastlingMode::Chess960)];

/// The value, or `None` once the error has been seen to say something.
#[track_caller]
pub fn accepted<T>(result: Result<T, impl Display>) -> Option<T> {
    let message = match result {
        Ok(value) => return Some(value),
        Err(error) => error.to_string(),
    };
    assert!(!message.trim().is_empty(), "an error has no message");
    None
}

/// An engine with no table, which is quick to make.
pub fn engine(cpu: Cpu) -> Engine {
    let mut options = Options::default();
    (options.cpu, options.hash_mb) = (cpu, 0);
    Engine::new(options).unwrap()
}

/// A stream that gives a few bytes at a time, as a pipe may.
pub struct Trickle<'a>(pub &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A line end that comes first and alone is passed on at once, so it cannot start UTF-16.
        let least = if self.0.starts_with(b"\n\0") { 2 } else { 1 };
        let most = buffer.len().min(least + self.0.len() % 7);
        self.0.read(&mut buffer[..most])
    }
}

/// `length` bytes that repeat `pattern`, so that a short input can fill a long file.
pub fn repeated(pattern: &[u8], length: usize) -> Vec<u8> {
    let mut bytes = pattern.repeat(length.div_ceil(pattern.len().max(1)));
    bytes.resize(length, 0);
    bytes
}
