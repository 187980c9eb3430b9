//! Openings drawn from a Polyglot book.

use std::collections::HashSet;

use fastrand::Rng;
use halfmove_chess::{Game, polyglot};

use super::{Book, BookError, MAX_PLIES, Opening};

/// So many walks in a row with no new position mean that the book's likely lines are all taken.
const MAX_REPEATS: usize = 1000;
/// Walks are not cheap, and a match with no set length asks for very many.
const MAX_WALKS: usize = 200_000;

impl Book {
    /// Walks from the start by the moves' weights, and keeps the walks that end apart.
    pub(super) fn draw(&self, book: &polyglot::Book) -> Result<Vec<Opening>, BookError> {
        if book.choose(Game::default().position(), 0).is_none() {
            return Err(BookError::NoFirstMove);
        }
        let mut rng = Rng::with_seed(self.shuffle.unwrap_or_default());
        let (mut openings, mut ends, mut repeats) = (Vec::new(), HashSet::new(), 0);
        for _ in 0..MAX_WALKS {
            if openings.len() >= self.wanted || repeats == MAX_REPEATS {
                break;
            }
            let game = self.walk(book, &mut rng);
            repeats += 1;
            if ends.insert(game.position().key()) {
                openings.extend(Opening::new(&game));
                repeats = 0;
            }
        }
        Ok(openings)
    }

    /// It stops short of a move that would end the game or repeat a position.
    fn walk(&self, book: &polyglot::Book, rng: &mut Rng) -> Game {
        let mut game = Game::default();
        while game.moves().len() < self.max_plies.unwrap_or(MAX_PLIES).min(MAX_PLIES)
            && let Some(mv) = book.choose(game.position(), rng.u64(..))
            && game.play(mv).is_ok()
        {
            if game.occurrences() > 1 || game.outcome_with_claims().is_some() {
                game.undo();
                break;
            }
        }
        game
    }
}
