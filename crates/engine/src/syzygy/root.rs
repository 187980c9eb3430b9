//! Ranking the moves of a position in the tables, so that the search chooses among the best only.

use halfmove_chess::{Game, Move, Position};

use super::Tablebases;
use super::probe::Verdict;
use crate::value::{DRAW, TABLEBASE_WIN};

/// The plies that the fifty-move rule allows.
const CLOCK_LIMIT: i32 = 100;
/// The search may go this many plies without a capture or pawn move before it must hurry.
const PATIENCE: i32 = 20;
/// Above the rank of every win that must be hurried.
const SAFE_WIN: i32 = 1 << 20;

/// What the tables say of a root move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// Higher is better, whatever the search finds.
    pub rank: i32,
    /// The value to report, unless the search finds a mate.
    pub value: i32,
}

impl Tablebases {
    /// Ranks by distance. The search may pick any win that is safe from the fifty-move rule, until
    /// the clock or a repetition shows that it is getting nowhere; then only the fastest will do.
    pub(crate) fn rank_by_distance(&self, game: &Game, moves: &[Move]) -> Option<Vec<Standing>> {
        let position = Some(game.position()).filter(|position| self.may_cover(position))?;
        let clock = position.halfmove_clock().min(CLOCK_LIMIT as u32) as i32;
        let recent = recent_positions(game);
        let has_repeated =
            (1..recent.len()).any(|end| recent[..end].iter().any(|p| p.repeats(&recent[end])));
        let rank = |&mv: &Move| {
            let next = position.play_unchecked(mv);
            let distance = if is_drawn(recent, &next) {
                0
            } else {
                self.distance_by(position, mv, |next| self.distance(next))?
            };
            // A move that zeroes the clock or mates is never too late.
            let is_in_time = next.halfmove_clock() == 0 || next.is_checkmate();
            let final_clock = distance.abs() + if is_in_time { 0 } else { clock };
            let rank = match distance {
                0 => 0,
                1.. if final_clock < CLOCK_LIMIT && clock < PATIENCE && !has_repeated => SAFE_WIN,
                1.. => SAFE_WIN - final_clock,
                _ => final_clock - SAFE_WIN,
            };
            let value =
                if final_clock <= CLOCK_LIMIT { distance.signum() * TABLEBASE_WIN } else { DRAW };
            Some(Standing { rank, value })
        };
        moves.iter().map(rank).collect()
    }

    /// Ranks by result alone, for when the distance tables are missing.
    pub(crate) fn rank_by_verdict(&self, game: &Game, moves: &[Move]) -> Option<Vec<Standing>> {
        let position = Some(game.position()).filter(|position| self.may_cover(position))?;
        let rank = |&mv: &Move| {
            let next = position.play_unchecked(mv);
            let is_drawn = is_drawn(recent_positions(game), &next);
            let verdict = if is_drawn { Verdict::Draw } else { -self.verdict(&next)? };
            Some(Standing { rank: verdict as i32, value: verdict.value(0) })
        };
        moves.iter().map(rank).collect()
    }
}

/// The positions that could recur.
fn recent_positions(game: &Game) -> &[Position] {
    let plies = game.position().halfmove_clock().min(CLOCK_LIMIT as u32) as usize;
    &game.positions()[game.moves().len().saturating_sub(plies)..]
}

/// The tables know neither the halfmove clock nor the game so far.
fn is_drawn(recent: &[Position], next: &Position) -> bool {
    next.is_fifty_moves() || recent.iter().filter(|earlier| earlier.repeats(next)).count() >= 2
}

impl Verdict {
    /// The search's value for this verdict at `ply`.
    pub(crate) fn value(self, ply: usize) -> i32 {
        match self {
            Verdict::Win => TABLEBASE_WIN - ply as i32,
            Verdict::Loss => ply as i32 - TABLEBASE_WIN,
            _ => DRAW,
        }
    }
}
