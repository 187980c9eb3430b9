//! What is kept about the record's games, whose own files never change once they are finished.

use std::time::Instant;

use halfmove_chess::pgn::GameTree;

use super::{Entry, History, Listed, Record, RecordError, Shelf, listed, stem_of};
use crate::{Openings, Review};

#[doc(hidden)]
impl Record {
    /// The work done on the analysis board.
    pub fn analyses(&self) -> Shelf {
        Shelf { folder: self.games.with_file_name("analyses") }
    }

    fn reviews(&self) -> Shelf {
        Shelf { folder: self.games.with_file_name("reviews") }
    }

    /// Keeps a reviewed game if its main line is a finished game of the record, and says whether
    /// it is.
    pub fn keep_review(&self, reviewed: &GameTree) -> Result<bool, RecordError> {
        let mut is_kept = false;
        for entry in self.history().entries {
            if entry.game.ending().is_some() && entry.has_moves_of(reviewed) {
                // The same moves may have been played twice, or have come from another file.
                let mut tree = reviewed.clone();
                tree.tags = entry.game.to_pgn(Instant::now()).tags;
                for name in ["Annotator", "ReviewedBy"] {
                    reviewed.tags.get(name).into_iter().for_each(|it| tree.tags.set(name, it));
                }
                self.reviews().overwrite(&entry.name(), &tree)?;
                is_kept = true;
            }
        }
        Ok(is_kept)
    }

    /// The game with its notes of today, and its last review unless its moves were edited since.
    pub fn tree_of(&self, entry: &Entry) -> GameTree {
        let mut tree = entry.game.to_pgn(Instant::now());
        if let Some(review) = self.last_reviewed(entry).as_ref().and_then(Review::read) {
            review.annotate(&mut tree);
        }
        tree
    }

    fn last_reviewed(&self, entry: &Entry) -> Option<GameTree> {
        self.reviews().open(&entry.name()).ok().filter(|tree| entry.has_moves_of(tree))
    }

    /// A row for each of the history's entries, in their order.
    pub fn list(&self, history: &History, openings: &Openings) -> Vec<Listed> {
        let row = |entry: &Entry| {
            let played = Listed::of(&entry.game.to_pgn(Instant::now()), openings);
            let reviewed = self.last_reviewed(entry).map(|tree| listed::accuracy(&tree));
            let own_side = entry.game.challenge().map(|(side, _)| side);
            Listed { own_side, accuracy: reviewed.unwrap_or(played.accuracy), ..played }
        };
        history.entries.iter().map(row).collect()
    }
}

impl Entry {
    /// Its file's name without `.pgn`; empty for a game from outside the record.
    #[doc(hidden)]
    pub fn name(&self) -> String {
        self.slot.path().map(stem_of).unwrap_or_default()
    }

    /// Whether it is finished and has moves.
    #[doc(hidden)]
    pub fn is_reviewable(&self) -> bool {
        self.game.ending().is_some() && !self.game.game().moves().is_empty()
    }

    fn has_moves_of(&self, tree: &GameTree) -> bool {
        let game = self.game.game();
        let moves = tree.main_line().map(|node| tree[node].mv());
        tree.start() == game.start() && moves.eq(game.moves().iter().copied().map(Some))
    }
}
