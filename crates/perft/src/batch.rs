//! Boards two plies from the leaves, counted together so that they fill the vector lanes and their
//! table entries load from memory at the same time.

use halfmove_accel::{Lanes, MAX_LANES, Simd};

use crate::board::Board;
use crate::key::{Key, Salts};
use crate::recount::{Recounts, Totals};
use crate::table::Entries;
use crate::{scalar, two_ply};

/// A batch is counted once it has this many boards. More would leave the nearest caches.
pub const ENOUGH: usize = 256;
const _: () = assert!(ENOUGH + halfmove_chess::MAX_MOVES < Totals::NOBODY as usize);

/// How many entries are read at a time, while as many more are on their way from memory.
const STRIDE: usize = 16;

/// With no optimisation, the kernel in lanes would need megabytes of stack.
const fn counts_in_lanes<S: Simd>() -> bool {
    S::HAS_VECTORS && !cfg!(unoptimised)
}

pub struct Batch {
    pub boards: Vec<Board>,
    keys: Vec<Key>,
    /// The places of the boards that the table lacks.
    misses: Vec<u64>,
    recounts: Recounts,
    scalar: scalar::TwoPly,
}

impl Batch {
    pub fn new() -> Batch {
        Batch {
            boards: Vec::new(),
            keys: Vec::new(),
            misses: Vec::new(),
            recounts: Recounts::new(),
            scalar: scalar::TwoPly::new(),
        }
    }

    /// Takes the boards, and returns the two-ply count of each.
    #[inline(always)]
    pub fn count<S: Simd>(&mut self, simd: S, table: Option<Entries<'_>>, salts: &Salts) -> &[u32] {
        let len = self.boards.len();
        simd.enter(
            #[inline(always)]
            || {
                self.recounts.totals.0[..len].fill(0);
                // An empty board fills the spare lanes.
                self.boards.push(Board::EMPTY);
                self.misses.resize(len + MAX_LANES, 0);
                let (counted, missing) = match table {
                    Some(table) => self.look_up(simd, table, salts, len),
                    None => {
                        self.misses.iter_mut().zip(0..).for_each(|(miss, place)| *miss = place);
                        (0, len)
                    }
                };
                self.misses[missing..][..MAX_LANES].fill(len as u64);
                for first in (counted..missing).step_by(S::Lanes::LEN) {
                    self.count_misses(simd, first);
                }
                if const { counts_in_lanes::<S>() } {
                    self.recounts.flush(simd);
                }
                self.boards.clear();
                if let Some(table) = table {
                    for &place in &self.misses[..missing] {
                        let place = place as usize;
                        table.put(self.keys[place], 2, self.recounts.totals.0[place].into());
                    }
                }
            },
        );
        &self.recounts.totals.0[..len]
    }

    /// Sets the totals that the table has, and lists the others. Those are counted as soon as they
    /// fill the lanes, while later entries load. Returns how many are counted, and how many listed.
    #[inline(always)]
    fn look_up<S: Simd>(
        &mut self,
        simd: S,
        table: Entries<'_>,
        salts: &Salts,
        len: usize,
    ) -> (usize, usize) {
        self.keys.clear();
        let (mut counted, mut missing) = (0, 0);
        for first in (0..len).step_by(STRIDE) {
            for board in &self.boards[self.keys.len()..len.min(first + 2 * STRIDE)] {
                let key = Key::new(board, 2, salts);
                table.prefetch(key);
                self.keys.push(key);
            }
            for place in first..len.min(first + STRIDE) {
                let known = table.get(self.keys[place]);
                self.recounts.totals.add(place as u64, known.unwrap_or(0) as u32);
                self.misses[missing] = place as u64;
                missing += usize::from(known.is_none());
            }
            while counted + S::Lanes::LEN <= missing {
                self.count_misses(simd, counted);
                counted += S::Lanes::LEN;
            }
        }
        (counted, missing)
    }

    /// One vector of them.
    #[inline(always)]
    fn count_misses<S: Simd>(&mut self, simd: S, first: usize) {
        simd.enter(
            #[inline(always)]
            move || {
                let places = &self.misses[first..][..S::Lanes::LEN];
                if const { counts_in_lanes::<S>() } {
                    return two_ply::count(simd, &self.boards, places, &mut self.recounts);
                }
                for &place in places.iter().filter(|&&place| place + 1 < self.boards.len() as u64) {
                    self.recounts
                        .totals
                        .add(place, self.scalar.count(&self.boards[place as usize]));
                }
            },
        );
    }
}
