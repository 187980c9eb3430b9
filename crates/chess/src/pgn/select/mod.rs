//! Choosing games from large files.

mod chunks;
mod found;
mod tag_test;
#[cfg(test)]
mod tests;
mod workers;

use std::collections::HashSet;
use std::io::Read;
use std::{iter, mem};

use super::reader::Games;
use super::{Fault, PgnError, Tags};
use crate::{CastlingMode, Position, fen::Warning, text::Utf8Reader};
use chunks::Chunks;
pub use found::Found;
pub use tag_test::{TagTest, TagTestError};

const CHUNK_BYTES: usize = 128 << 10;

/// Which games to keep. The default keeps all, on one thread; start from it and change fields.
///
/// ```
/// use halfmove_chess::pgn::{Found, Selection};
///
/// let text = "[White \"Ada\"]\n1. e4 {[%clk 0:03:00]} *\n\n[White \"Bo\"]\n1. d4 *";
/// let mut selection = Selection::default();
/// selection.tests.push("White=Ada".parse()?);
/// let mut kept = Vec::new();
/// selection.run(text.as_bytes(), Found::tree, |visit| visit.game.map(|game| kept.extend(game)))?;
/// assert!(kept.len() == 1 && kept[0].to_string().contains("[%clk 0:03:00]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Selection {
    /// A game must pass them all. The moves of one that does not are neither parsed nor checked.
    pub tests: Vec<TagTest>,
    /// The main line must reach them all, whatever the move counters.
    pub reaching: Vec<Position>,
    /// Keeps only the first of games with the same players, start and main line.
    pub unique: bool,
    /// Makes an opening book: cuts each game to this many plies, with no notes or result, and keeps
    /// the first for each distinct position. Games that are shorter or over by then are left out.
    pub ply: Option<usize>,
    /// As for [`Reader::with_castling_mode`](super::Reader::with_castling_mode).
    pub mode: Option<CastlingMode>,
    /// How many threads read games. Zero means one. The outcome is the same with any number.
    pub threads: usize,
    /// What `unique` and `ply` have kept in all runs: the only memory that grows with the input.
    seen: HashSet<u128>,
}

/// What became of one game of the input.
#[derive(Debug)]
#[non_exhaustive]
pub struct Visit<T> {
    /// Its place in the input, from one.
    pub number: u64,
    /// The line on which it starts.
    pub line: u64,
    /// As from [`Reader::warnings`](super::Reader::warnings).
    pub warnings: Vec<Warning>,
    /// The game, converted, or `None` if it was not kept.
    pub game: Result<Option<T>, PgnError>,
}

/// A visit, and what tells its game from others that are kept.
type Candidate<T> = (Visit<T>, Option<u128>);

impl Selection {
    /// Reads `source`, as a [`Reader`](super::Reader) would. Games that pass go to `convert` on any
    /// thread; then `take` hears of every game in order, on this one. An error of `take` ends the run.
    pub fn run<T: Send, E>(
        &mut self,
        source: impl Read,
        convert: impl Fn(&Found) -> T + Sync,
        take: impl FnMut(Visit<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.run_in_chunks(source, CHUNK_BYTES, convert, take)
    }

    fn run_in_chunks<T: Send, E>(
        &mut self,
        source: impl Read,
        chunk_bytes: usize,
        convert: impl Fn(&Found) -> T + Sync,
        mut take: impl FnMut(Visit<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut seen = mem::take(&mut self.seen);
        let mut pass_on = |(mut visit, identity): Candidate<T>, (games, lines): (u64, u64)| {
            (visit.number, visit.line) = (visit.number + games, visit.line + lines);
            match &mut visit.game {
                Err(error) => (error.game, error.line) = (visit.number, error.line + lines),
                Ok(game) if identity.is_some_and(|it| !seen.insert(it)) => *game = None,
                Ok(_) => {}
            }
            let is_last = matches!(visit.game, Err(PgnError { fault: Fault::Io(_), .. }));
            take(visit).map_err(Some).and(if is_last { Err(None) } else { Ok(()) })
        };

        let mut chunks = Chunks::new(Utf8Reader::new(source), chunk_bytes);
        let read = |chunk: Vec<u8>| {
            let mut candidates = Vec::from_iter(self.candidates(&chunk[..], &convert));
            // The end of a chunk is not that of the input.
            if let Some((last, _)) = candidates.last_mut() {
                last.warnings.retain(|&warning| warning != Warning::GameCutOff);
            }
            (candidates, memchr::memchr_iter(b'\n', &chunk).count() as u64)
        };
        let mut before = (0, 0);
        let threads = if self.threads > 1 { self.threads } else { 0 };
        let outcome = workers::map_in_order(&mut chunks, threads, read, |(candidates, lines)| {
            let after = (before.0 + candidates.len() as u64, before.1 + lines);
            let before = mem::replace(&mut before, after);
            candidates.into_iter().try_for_each(|candidate| pass_on(candidate, before))
        })
        .and_then(|()| {
            self.candidates(chunks.into_rest(), &convert).try_for_each(|it| pass_on(it, before))
        });
        self.seen = seen;
        outcome.or_else(|error| error.map_or(Ok(()), Err))
    }

    fn candidates<T>(
        &self,
        clean_text: impl Read,
        convert: &impl Fn(&Found) -> T,
    ) -> impl Iterator<Item = Candidate<T>> {
        let (mut games, mut found) = (Games::new(clean_text), Found::default());
        games.mode = self.mode;
        iter::from_fn(move || {
            let mut may_pass = |tags: &Tags| self.tests.iter().all(|it| it.may_pass(tags));
            let mut tags = mem::take(&mut found.line.tags);
            found.clear();
            let outcome = games.read(&mut tags, &mut found, &mut may_pass)?;
            found.line.tags = tags;
            let game =
                outcome.map(|is_read| (is_read && self.keeps(&mut found)).then(|| convert(&found)));
            let identity = matches!(game, Ok(Some(_))).then(|| self.identity(&found)).flatten();
            let (number, line) = (games.count, games.last.first_line);
            Some((
                Visit { number, line, warnings: mem::take(&mut games.last.warnings), game },
                identity,
            ))
        })
    }

    fn keeps(&self, found: &mut Found) -> bool {
        self.tests.iter().all(|test| test.passes(&found.line.tags))
            && self.reaching.iter().all(|position| found.reaches(position))
            && self.ply.is_none_or(|plies| found.cut(plies))
    }

    /// Games that are the same are so at any ply too.
    fn identity(&self, found: &Found) -> Option<u128> {
        match self.ply {
            Some(_) => Some(found.line.end.key().into()),
            None => self.unique.then(|| found.fingerprint()),
        }
    }
}
