//! The games of a PGN file that a command is to go through.

use std::io::BufRead;
use std::path::Path;

use anyhow::{Result, ensure};
use halfmove_chess::Game;
use halfmove_chess::fen::Warning;
use halfmove_chess::pgn::{Fault, GameTree, PgnError, Reader};
use halfmove_chess::text::Kind;

use super::reviewer::playable;
use crate::args::{EncodingArgs, Guesses};
use crate::{console, output};

/// Names each faulty game on standard error, and goes on to the next.
pub struct GameFile {
    pub name: String,
    /// The latest game's.
    pub number: u64,
    reader: Reader<Box<dyn BufRead>>,
    only: Option<u64>,
    guesses: Guesses,
    tried: usize,
    faulty: usize,
}

impl GameFile {
    pub fn open(path: &Path, encoding: EncodingArgs, only: Option<u64>) -> Result<GameFile> {
        output::ensure_not_printed_to(path)?;
        let input = encoding.open(path)?.expect(Kind::Games)?;
        let (name, reader, guesses) = (input.name, Reader::new(input.reader), Guesses::default());
        Ok(GameFile { name, number: 0, reader, only, guesses, tried: 0, faulty: 0 })
    }

    pub fn next_game(&mut self, is_stopped: impl Fn() -> bool) -> Option<(GameTree, Game)> {
        while self.only != Some(self.number) {
            let tree = self.reader.next().filter(|_| !is_stopped())?;
            self.number += 1;
            let (name, number) = (&self.name, self.number);
            let ends_reading = matches!(tree, Err(PgnError { fault: Fault::Io(_), .. }));
            if self.only.is_some_and(|wanted| number < wanted) && !ends_reading {
                continue;
            }
            for warning in Warning::messages(&self.guesses.news(self.reader.warnings())) {
                console::warn(format_args!("{name}: game {number}: {warning}"));
            }
            self.tried += 1;
            match tree.map_err(Into::into).and_then(|tree| playable(tree, number)) {
                Ok(both) => return Some(both),
                Err(error) => self.fail(format_args!("{error:#}")),
            }
        }
        None
    }

    /// Counts the latest game as faulty.
    pub fn fail(&mut self, cause: impl std::fmt::Display) {
        console::error(format_args!("{}: {cause}", self.name));
        self.faulty += 1;
    }

    /// An error if a game was faulty, or there was none.
    pub fn finish(self) -> Result<()> {
        let GameFile { name, faulty, tried, .. } = self;
        let games = console::amount(tried, "game");
        ensure!(faulty == 0, "{faulty} of {games} in {name} could not be reviewed");
        let which = self.only.map(|number| format!(" {number}")).unwrap_or_default();
        ensure!(tried > 0, "{name} has no game{which}");
        Ok(())
    }
}
