//! Cutting PGN into pieces that read the same apart as together.

use std::io::{self, Cursor, Read};

use memchr::{memmem, memrchr};

/// Text with no place to cut within this is left to one reader.
const MAX_CHUNK_BYTES: usize = 2 << 20;
const RESULTS: [&[u8]; 4] = [b"1-0", b"0-1", b"1/2-1/2", b"*"];

/// Yields pieces of clean UTF-8 that each start with a game. The last piece is left as the rest.
pub(super) struct Chunks<R> {
    source: R,
    chunk_bytes: usize,
    pending: Vec<u8>,
    /// How the source ended, once it has.
    end: Option<io::Result<()>>,
}

impl<R: Read> Chunks<R> {
    pub fn new(source: R, chunk_bytes: usize) -> Chunks<R> {
        Chunks { source, chunk_bytes, pending: Vec::new(), end: None }
    }

    /// What has not been yielded, with the error that ended it.
    pub fn into_rest(mut self) -> impl Read {
        Cursor::new(std::mem::take(&mut self.pending)).chain(Rest(self))
    }
}

impl<R: Read> Iterator for Chunks<R> {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        while self.end.is_none() && self.pending.len() < MAX_CHUNK_BYTES {
            self.pending.reserve_exact(self.chunk_bytes);
            let mut more = self.source.by_ref().take(self.chunk_bytes as u64);
            match more.read_to_end(&mut self.pending) {
                Ok(count) if count == self.chunk_bytes => {}
                end => self.end = Some(end.map(drop)),
            }
            if let Some(at) = last_cut(&self.pending) {
                let rest = self.pending.split_off(at);
                return Some(std::mem::replace(&mut self.pending, rest));
            }
        }
        None
    }
}

struct Rest<R>(Chunks<R>);

impl<R: Read> Read for Rest<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.0.end {
            Some(end) => std::mem::replace(end, Ok(())).map(|()| 0),
            None => self.0.source.read(buffer),
        }
    }
}

/// A line that opens an `Event` tag ends even a comment or a variation. It starts a game unless
/// other tags or a comment lead up to it, so it must follow another, moves and a result.
fn last_cut(text: &[u8]) -> Option<usize> {
    let mut starts = memmem::rfind_iter(text, b"\n[Event \"").map(|at| at + 1).peekable();
    while let Some(at) = starts.next() {
        let game = text[starts.peek().copied().unwrap_or(0)..at].trim_ascii_end();
        if opens_with_event(&text[at..]) && opens_with_event(game) && is_concluded(game) {
            return Some(at);
        }
    }
    None
}

fn opens_with_event(text: &[u8]) -> bool {
    text.starts_with(b"[Event \"")
        && memchr::memchr(b'\n', text)
            .is_some_and(|end| crate::pgn::tags::split(&text[..end]).is_some())
}

fn is_concluded(game: &[u8]) -> bool {
    let Some(tags_end) = memmem::rfind(game, b"\"]\n") else { return false };
    let moves = game[tags_end + 2..].trim_ascii_start();
    let last_line = &moves[memrchr(b'\n', moves).map_or(0, |at| at + 1)..];
    let last_word = last_line.rsplit(|&byte| byte == b' ').next().unwrap_or_default();
    // After an earlier result, the last line could be a title, below a comment on the next game.
    let has_earlier_result = moves[..moves.len() - last_word.len()]
        .split(|&byte| byte <= b' ')
        .any(|word| RESULTS.contains(&word));
    moves.first().is_some_and(|&first| first.is_ascii_digit() || first == b'{')
        && RESULTS.contains(&last_word)
        && !has_earlier_result
        && memmem::find(moves, b"\n\n").is_none()
        && !last_line.starts_with(b"%")
        && !last_line.contains(&b';')
}
