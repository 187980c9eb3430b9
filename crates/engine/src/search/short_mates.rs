//! A search for short mates that prunes nothing. The main search can overlook one for ever, if it
//! needs a zugzwang or if another move wins too.

use halfmove_chess::{Move, Position};

use super::observer::Observer;
use super::searcher::Searcher;
use crate::value;

/// The longest mate that is looked for, in moves.
const MOVES: usize = 3;
/// That takes a few milliseconds, which only a search of this size can spare.
const AFTER_NODES: u64 = 300_000;

impl<O: Observer> Searcher<'_, O> {
    /// The length of the mates to look for after this iteration, if any.
    fn mates_due(&mut self) -> Option<usize> {
        let limits = self.shared.job.limits;
        if !self.has_sought_mates && self.publish_nodes() >= AFTER_NODES {
            self.has_sought_mates = true;
            return Some(MOVES);
        }
        // In a game, the move after a proven mate may get too little time to prove the rest.
        let is_timed = limits.clock.is_some() || limits.movetime.is_some();
        let asked = limits.mate.map(|moves| MOVES.min(moves as usize));
        asked.or(is_timed.then_some(MOVES - 1)).filter(|_| self.iteration == 1)
    }

    /// Makes the shortest mate the best line, if the main search has missed it. Returns whether it did.
    pub fn find_missed_mate(&mut self) -> bool {
        let Some(moves) = self.mates_due() else { return false };
        if self.root.wanted > 1 || self.root.is_restricted() {
            return false;
        }
        let Some(line) = self.shortest_mate(self.shared.job.game.position(), moves) else {
            return false;
        };
        let value = value::mate_in(line.len());
        let is_better = value > self.root.best().value;
        if is_better {
            self.root.promote(line, value, self.iteration);
        }
        is_better
    }

    /// The line of the shortest mate within so many moves, against the longest defence.
    fn shortest_mate(&mut self, position: &Position, moves: usize) -> Option<Vec<Move>> {
        let legal = position.legal_moves();
        if let Some(&mv) = legal.iter().find(|&&mv| position.play_unchecked(mv).is_checkmate()) {
            return Some(vec![mv]);
        }
        (1..moves).find_map(|left| {
            legal.iter().find_map(|&mv| {
                self.line_after(position, mv, |this, next| this.longest_defence(next, left))
            })
        })
    }

    /// The line that puts off mate longest, unless some move avoids it for more than so many moves.
    fn longest_defence(&mut self, position: &Position, moves: usize) -> Option<Vec<Move>> {
        let mut longest = Vec::new();
        for mv in position.legal_moves() {
            let line =
                self.line_after(position, mv, |this, next| this.shortest_mate(next, moves))?;
            if line.len() > longest.len() {
                longest = line;
            }
        }
        // With no move it is stalemate, since a mate in one has been looked for.
        (!longest.is_empty()).then_some(longest)
    }

    /// `mv` and the line that follows it, unless it draws or the search has stopped.
    fn line_after(
        &mut self,
        position: &Position,
        mv: Move,
        follow: impl FnOnce(&mut Self, &Position) -> Option<Vec<Move>>,
    ) -> Option<Vec<Move>> {
        if self.must_stop() {
            return None;
        }
        let next = self.play(position, mv);
        let rest = if self.path.is_draw(&next) { None } else { follow(self, &next) };
        self.take_back();
        Some([vec![mv], rest?].concat())
    }
}
