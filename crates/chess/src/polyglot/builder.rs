//! Making a book from games.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::book::MAX_ENTRIES;
use super::record::{Record, move_bits};
use super::{Book, BookError};
use crate::pgn::GameResult;
use crate::{Move, Position};

/// Gathers moves for a [`Book`]. Memory grows with the distinct ones, by up to 110 bytes for each.
#[derive(Clone, Debug, Default)]
pub struct BookBuilder {
    /// For a key and a move: how often it was added, and its weight.
    tallies: HashMap<(u64, u16), (u32, u32)>,
    is_too_large: bool,
}

impl BookBuilder {
    /// Adds to the weight of a legal move.
    pub fn add(&mut self, position: &Position, mv: Move, weight: u32) {
        self.is_too_large |=
            self.tallies.len() > MAX_ENTRIES || self.tallies.try_reserve(1).is_err();
        if !self.is_too_large {
            let tally = self.tallies.entry((super::key(position), move_bits(mv))).or_default();
            *tally = (tally.0.saturating_add(1), tally.1.saturating_add(weight));
        }
    }

    /// Adds a game's moves, up to the first that is not legal. Each of the winner's weighs 2 and each
    /// of the loser's nothing; in a draw, or with no result, each weighs 1.
    pub fn add_game(&mut self, start: &Position, moves: &[Move], result: GameResult) {
        let mut position = *start;
        for &mv in moves {
            let Ok(next) = position.try_play(mv) else { return };
            let weight = result.winner().map_or(1, |side| 2 * u32::from(side == position.turn()));
            self.add(&position, mv, weight);
            position = next;
        }
    }

    /// The book of the moves that have a weight, and were added `min_games` times or more. Where a
    /// weight passes the format's 65,535, all of that position's are scaled down.
    pub fn finish(self, min_games: u32) -> Result<Book, BookError> {
        if self.is_too_large || self.tallies.len() > MAX_ENTRIES {
            return Err(BookError::TooLarge);
        }
        let kept =
            self.tallies.into_iter().filter(|&(_, (n, weight))| n >= min_games && weight > 0);
        let mut moves = Vec::from_iter(kept.map(|((key, mv), (_, sum))| (key, Reverse(sum), mv)));
        moves.sort_unstable();
        let mut records = Vec::with_capacity(moves.len());
        for rivals in moves.chunk_by(|one, other| one.0 == other.0) {
            let (Reverse(heaviest), most) = (rivals[0].1, u64::from(u16::MAX));
            records.extend(rivals.iter().map(|&(key, Reverse(sum), mv)| {
                let weight = (u64::from(sum) * most).div_ceil(most.max(heaviest.into()));
                Record { key, mv, weight: weight as u16, learn: 0 }
            }));
        }
        if records.is_empty() { Err(BookError::Empty) } else { Ok(Book { records }) }
    }
}
