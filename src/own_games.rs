//! Finding games in the player's record, and keeping their reviews.

use std::path::Path;

use anyhow::{Context, Result};
use halfmove_chess::pgn::GameTree;
use halfmove_play::{Entry, History, Record, Review};

use crate::console;

/// A game of the record.
pub struct OwnGame {
    pub record: Record,
    pub entry: Entry,
}

/// The record's games, with a warning for each file that is left out.
pub fn read_history(record: &Record) -> History {
    let history = record.history();
    history.faults.iter().for_each(console::warn);
    history
}

/// A number from the list of one's games, given where no file has that name.
pub fn number(name: &Path) -> Option<usize> {
    name.to_str()?.parse().ok().filter(|_| !name.exists())
}

pub fn numbered(history: History, number: usize) -> Result<Entry> {
    let games = console::amount(history.entries.len(), "game");
    let entry = number.checked_sub(1).and_then(|index| history.entries.into_iter().nth(index));
    entry.with_context(|| {
        format!("there is no file named {number}, and you have {games}: see `halfmove games`")
    })
}

impl OwnGame {
    /// The game that a number means, or with no name the one that ended last. `None` for a file.
    pub fn named(name: Option<&Path>) -> Result<Option<OwnGame>> {
        let number = name.and_then(number);
        if name.is_some() && number.is_none() {
            return Ok(None);
        }
        let record = Record::for_user()?;
        let history = read_history(&record);
        let entry = match number {
            Some(number) => numbered(history, number)?,
            None => {
                // A resumed game may have ended after one that began later.
                let ended = |entry: &Entry| entry.slot.path()?.metadata().ok()?.modified().ok();
                let finished = history.entries.into_iter().filter(|it| it.game.ending().is_some());
                finished.max_by_key(ended).context("you have no finished game: name a PGN file")?
            }
        };
        Ok(Some(OwnGame { record, entry }))
    }

    /// The finished games that have moves, the latest first.
    pub fn all(record: &Record) -> impl Iterator<Item = OwnGame> {
        let entries = read_history(record).entries.into_iter().rev();
        entries.filter(Entry::is_reviewable).map(|entry| OwnGame { record: record.clone(), entry })
    }

    /// With its review, if one was kept.
    pub fn tree(&self) -> GameTree {
        self.record.tree_of(&self.entry)
    }

    /// A review that cannot be kept is still worth showing.
    pub fn keep(&self, review: &Review) {
        let mut tree = self.tree();
        review.annotate(&mut tree);
        self.record.keep_review(&tree).err().iter().for_each(console::warn);
    }
}
