//! Boards on which we have moved, waiting for a kernel, packed so that they fill every lane.

use halfmove_accel::{Lanes, MAX_LANES, Simd};

use super::{Totals, kernel};
use crate::setwise::{Boards, unrolled};

/// Small enough to stay in the first-level cache.
const CAPACITY: usize = 64;

/// One word of each waiting board, with room for a whole vector beyond the last.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Column([u64; CAPACITY + MAX_LANES]);

/// It counts their king's moves alone if `KING`, and else all their replies but en passant.
pub struct Queue<const KING: bool> {
    words: [Column; 8],
    /// For each board, which of the totals its count belongs to.
    owners: Column,
    len: usize,
}

impl<const KING: bool> Queue<KING> {
    pub fn new() -> Self {
        Queue { words: [Column([0; _]); 8], owners: Column([0; _]), len: 0 }
    }

    /// Queues the boards of the lanes in which `wanted` is not zero.
    #[inline(always)]
    pub fn push<V: Lanes>(
        &mut self,
        simd: impl Simd<Lanes = V>,
        (boards, owners): (&Boards<V>, V),
        wanted: V,
        totals: &mut Totals,
    ) {
        let at = self.len % CAPACITY;
        unrolled!(WORD in [0, 1, 2, 3, 4, 5, 6, 7] {
            boards.0[WORD].compress(wanted).0.store(&mut self.words[WORD].0[at..]);
        });
        let (owners, count) = owners.compress(wanted);
        owners.store(&mut self.owners.0[at..]);
        self.len = at + count;
        // So the queue ends within its last vector, and few lanes are wasted.
        if self.len > CAPACITY - V::LEN {
            self.flush(simd, totals);
        }
    }

    #[inline(always)]
    pub fn flush<S: Simd>(&mut self, simd: S, totals: &mut Totals) {
        simd.enter(
            #[inline(always)]
            move || {
                // An aligned local aligns the frame, and so the vectors that spill into it.
                std::hint::black_box(&mut std::mem::MaybeUninit::<Column>::uninit());
                let len = std::mem::take(&mut self.len);
                // The last vector may end with boards that were counted before.
                self.owners.0[len..][..S::Lanes::LEN].fill(Totals::NOBODY);
                let mut first = 0;
                while first < len {
                    self.count(simd, first % CAPACITY, totals);
                    first += S::Lanes::LEN;
                }
            },
        );
    }

    #[inline(always)]
    fn count<S: Simd>(&self, simd: S, first: usize, totals: &mut Totals) {
        let mut boards = Boards([simd.load(&self.words[0].0[first..]); 8]);
        unrolled!(WORD in [1, 2, 3, 4, 5, 6, 7] {
            boards.0[WORD] = simd.load(&self.words[WORD].0[first..]);
        });
        let counts = match boards.as_rook_endings() {
            _ if KING => kernel::king_moves(&boards),
            Some(endings) => kernel::replies(&endings),
            None => kernel::replies(&boards),
        };
        let counts = counts.to_array();
        for (lane, &count) in counts[..S::Lanes::LEN].iter().enumerate() {
            totals.add(self.owners.0[first + lane], count as u32);
        }
    }
}
