//! A sliding window on the input.

use std::io::{self, Read};

use super::error::not_pgn;

const FIRST_CAPACITY: usize = 64 << 10;
/// The window holds no more than this, which bounds a tag or comment.
pub(super) const MAX_TOKEN_BYTES: usize = 1 << 20;
/// How far the end of a game is sought: twice the largest game, so that one too large spoils no other.
const MAX_SOUGHT_BYTES: u64 = 32 << 20;

/// The bytes from the start of the current token on, and the one before them.
pub(super) struct Buffer<R> {
    source: R,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    discarded: u64,
    /// The offset at which the current game began.
    game_start: u64,
    is_exhausted: bool,
    /// Why the input ended, if it failed.
    pub failure: Option<io::Error>,
}

impl<R: Read> Buffer<R> {
    pub fn new(source: R) -> Buffer<R> {
        let bytes = vec![b'\n'; FIRST_CAPACITY];
        let (discarded, game_start, is_exhausted, failure) = Default::default();
        Buffer { source, bytes, start: 1, end: 1, discarded, game_start, is_exhausted, failure }
    }

    #[inline(always)]
    pub fn window(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    #[inline(always)]
    pub fn previous(&self) -> u8 {
        self.bytes[self.start - 1]
    }

    #[inline(always)]
    pub fn advance(&mut self, count: usize) {
        self.start += count;
    }

    pub fn begin_game(&mut self) {
        self.game_start = self.offset();
    }

    /// How many bytes of the current game lie before the window.
    pub fn game_bytes(&self) -> u64 {
        self.offset() - self.game_start
    }

    fn offset(&self) -> u64 {
        self.discarded + self.start as u64 - 1
    }

    #[inline(always)]
    pub fn byte(&mut self, index: usize) -> Option<u8> {
        loop {
            if let Some(&byte) = self.window().get(index) {
                return Some(byte);
            }
            if !self.extend() {
                return None;
            }
        }
    }

    /// The index of the first byte that `search` finds at or after `from`.
    #[inline(always)]
    pub fn find(
        &mut self,
        mut from: usize,
        search: impl Fn(&[u8]) -> Option<usize>,
    ) -> Option<usize> {
        loop {
            if let Some(index) = search(&self.window()[from..]) {
                return Some(from + index);
            }
            from = self.window().len();
            if !self.extend() {
                return None;
            }
        }
    }

    pub fn is_full(&self) -> bool {
        self.window().len() >= MAX_TOKEN_BYTES
    }

    /// Reads once, so that a game on a slow pipe is passed on as soon as it is whole.
    #[cold]
    fn extend(&mut self) -> bool {
        if self.is_exhausted || self.is_full() {
            return false;
        }
        if self.game_bytes() > MAX_SOUGHT_BYTES {
            let sign = format_args!("no game ends within {} MiB", MAX_SOUGHT_BYTES >> 20);
            (self.failure, self.is_exhausted) = (Some(not_pgn(sign)), true);
            return false;
        }
        let spent = self.start - 1;
        if spent > 0 {
            self.bytes.copy_within(spent..self.end, 0);
            (self.start, self.end) = (1, self.end - spent);
            self.discarded += spent as u64;
        }
        if self.end == self.bytes.len() {
            self.bytes.resize((2 * self.end).min(MAX_TOKEN_BYTES + 1), 0);
        }
        let count = loop {
            match self.source.read(&mut self.bytes[self.end..]) {
                Ok(count) => break count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.failure = Some(error);
                    break 0;
                }
            }
        };
        self.end += count;
        self.is_exhausted = count == 0;
        count > 0
    }
}
