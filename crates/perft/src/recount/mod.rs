//! The moves that must be made, and their replies counted from scratch.

mod kernel;
mod queue;

use halfmove_accel::{Lanes, Simd};
use halfmove_chess::PieceKind;

use crate::setwise::{Boards, take_lowest};
use queue::Queue;

/// A count for each board of a batch. Sums wrap, since a part may be negative.
pub struct Totals(pub [u32; Totals::CAPACITY]);

impl Totals {
    pub const CAPACITY: usize = 1024;
    /// The owner of the spare lanes at a queue's end.
    pub const NOBODY: u64 = Totals::CAPACITY as u64 - 1;

    #[inline(always)]
    pub fn add(&mut self, owner: u64, count: u32) {
        let total = &mut self.0[owner as usize % Totals::CAPACITY];
        *total = total.wrapping_add(count);
    }
}

/// Moves of one piece in each lane, or of pawns that all go one way.
#[derive(Clone, Copy)]
pub struct Moves<V> {
    /// The piece that arrives.
    pub kind: PieceKind,
    /// The piece's square, or else how far the pawns' moves shift them.
    pub from: V,
    pub stride: u8,
    /// The targets after which every reply is counted, and those after which only the king's are.
    pub hard: V,
    pub king_only: V,
}

pub struct Recounts {
    replies: Queue<false>,
    king_moves: Queue<true>,
    /// Complete once [`Recounts::flush`] has run.
    pub totals: Totals,
}

impl Recounts {
    pub fn new() -> Recounts {
        Recounts { replies: Queue::new(), king_moves: Queue::new(), totals: Totals([0; _]) }
    }

    /// Makes and queues the moves. Returns how many were `king_only`.
    #[inline(always)]
    pub fn push_moves<V: Lanes>(
        &mut self,
        simd: impl Simd<Lanes = V>,
        (boards, owners): (&Boards<V>, &V),
        Moves { kind, from, stride, mut hard, mut king_only }: Moves<V>,
    ) -> V {
        let back = -i32::from(stride);
        while let Some(to) = take_lowest(&mut hard) {
            let moved = boards.edited(from | to | to.shift(back), kind, to);
            self.push(simd, (&moved, *owners), to);
        }
        let mut moves = boards.none();
        while let Some(to) = take_lowest(&mut king_only) {
            let moved = boards.edited(from | to | to.shift(back), kind, to);
            self.king_moves.push(simd, (&moved, *owners), to, &mut self.totals);
            moves -= to.where_any();
        }
        moves
    }

    /// Queues the boards, with their owners, of the lanes in which `wanted` is not zero.
    #[inline(always)]
    pub fn push<V: Lanes>(
        &mut self,
        simd: impl Simd<Lanes = V>,
        moved: (&Boards<V>, V),
        wanted: V,
    ) {
        self.replies.push(simd, moved, wanted, &mut self.totals);
    }

    #[inline(always)]
    pub fn flush(&mut self, simd: impl Simd) {
        self.replies.flush(simd, &mut self.totals);
        self.king_moves.flush(simd, &mut self.totals);
    }
}
