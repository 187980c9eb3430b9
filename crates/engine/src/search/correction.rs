//! Correction histories: how far the static evaluation has been off in similar positions.

use halfmove_accel::prefetch;
use halfmove_chess::{Bitboard, Color, PieceKind, Position};

use super::history::{Step, nudge, zeroed};
use crate::tunables::*;

const INDEX_BITS: u32 = 14;
/// Positions are alike in their pawns, in either side's pieces, or in a pair of recent moves.
const LIKENESSES: usize = 5;

pub struct Corrections(Box<[[i16; 1 << INDEX_BITS]; LIKENESSES]>);

impl Corrections {
    pub fn new() -> Corrections {
        Corrections(zeroed())
    }

    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    /// What to add to the static evaluation.
    #[inline(always)]
    pub fn get(&self, position: &Position, recent_moves: [Step; 3]) -> i32 {
        let mut sum = 0;
        let weights = [8, 8, 8, 8, correction_earlier_eighths()];
        for ((table, index), weight) in
            self.0.iter().zip(indices(position, recent_moves)).zip(weights)
        {
            sum += i32::from(table[index]) * weight;
        }
        sum / (8 * correction_divisor())
    }

    /// Starts loading what [`Corrections::get`] will read, while the table is probed.
    #[inline(always)]
    pub fn prefetch(&self, position: &Position, recent_moves: [Step; 3]) {
        for (table, index) in self.0.iter().zip(indices(position, recent_moves)) {
            prefetch(&table[index]);
        }
    }

    /// Learns that a search of this depth found `error` more than the corrected evaluation.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, recent_moves: [Step; 3], error: i32, depth: i32) {
        let bonus =
            (error * depth * correction_rate() / 8).clamp(-correction_limit(), correction_limit());
        for (table, index) in self.0.iter_mut().zip(indices(position, recent_moves)) {
            nudge(&mut table[index], bonus);
        }
    }
}

#[inline(always)]
fn indices(position: &Position, [last, before, earlier]: [Step; 3]) -> [usize; LIKENESSES] {
    let (pawns, turn) = (position.by_kind(PieceKind::Pawn), position.turn());
    let (white, black) = (position.by_color(Color::White), position.by_color(Color::Black));
    let majors = position.straight_sliders();
    [
        index(white & pawns, black & pawns, turn),
        index(white & !pawns, white & majors, turn),
        index(black & !pawns, black & majors, turn),
        index(Bitboard(last.index() as u64), Bitboard(before.index() as u64), turn),
        index(Bitboard(last.index() as u64), Bitboard(earlier.index() as u64), turn),
    ]
}

/// Hashing two sets is cheaper than keeping a Zobrist key for each likeness.
#[inline(always)]
pub fn index(first: Bitboard, second: Bitboard, turn: Color) -> usize {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = first.0.wrapping_mul(GOLDEN_RATIO).rotate_left(29) ^ second.0;
    (mixed.wrapping_mul(GOLDEN_RATIO) >> (64 - INDEX_BITS)) as usize ^ turn.index()
}
