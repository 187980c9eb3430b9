//! The position in a line that is being read.

use crate::{Move, Position};

/// Moves are played in place. The position before the last one, from which a variation starts, is
/// seldom wanted, so a second position catches up only then.
pub(super) struct Line {
    position: Position,
    lagging: Position,
    /// The moves from `lagging` to `position`; `None` is a null move.
    lag: Vec<Option<Move>>,
    pub plies: usize,
    /// The last move number that was written, and the plies before it.
    pub number: u32,
    pub numbered_at: usize,
    /// The line of text on which a variation opened.
    pub opened_on: u64,
}

impl Line {
    pub fn new(start: Position, opened_on: u64) -> Line {
        let (lag, plies, number, numbered_at) = (Vec::new(), 0, 0, usize::MAX);
        Line { position: start, lagging: start, lag, plies, number, numbered_at, opened_on }
    }

    /// Starts again, and keeps its memory.
    pub fn restart(&mut self, start: &Position) {
        (self.position, self.lagging) = (*start, *start);
        self.lag.clear();
        (self.plies, self.number, self.numbered_at) = (0, 0, usize::MAX);
    }

    /// Whether a move number was written, and its move not yet.
    pub fn awaits_move(&self) -> bool {
        self.numbered_at == self.plies
    }

    #[inline(always)]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The move must be legal, and a null move must not leave a check standing.
    #[inline(always)]
    pub fn play(&mut self, mv: Option<Move>) {
        advance(&mut self.position, mv);
        self.lag.push(mv);
        self.plies += 1;
    }

    /// The position before the last move, and that move.
    pub fn before_last_move(&mut self) -> Option<(Position, Option<Move>)> {
        for mv in self.lag.drain(..self.lag.len().checked_sub(1)?) {
            advance(&mut self.lagging, mv);
        }
        Some((self.lagging, self.lag[0]))
    }
}

#[inline(always)]
fn advance(position: &mut Position, mv: Option<Move>) {
    match mv {
        Some(mv) => position.play_in_place(mv),
        None => *position = position.pass().unwrap_or(*position),
    }
}
