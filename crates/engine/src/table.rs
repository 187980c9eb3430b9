//! The transposition table, which all threads share without locks.
//!
//! A cluster is four words: three entries, and their three 21-bit checks. A check mixes the key
//! with the entry, so an entry torn by two writers reads as absent.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use halfmove_accel::{AllocationError, SharedWords, prefetch};
use halfmove_chess::Move;

use crate::Bound;

const SLOTS: usize = 3;
const CHECK_BITS: usize = 21;
const CHECK_MASK: u64 = (1 << CHECK_BITS) - 1;
const GENERATIONS: u8 = 32;

type Cluster = [AtomicU64; SLOTS + 1];

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best_move: Option<Move>,
    pub value: i32,
    /// The static evaluation, before any correction; meaningless in check.
    pub eval: i32,
    /// Zero for quiescence.
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Never zero, which marks an empty slot.
    #[inline(always)]
    fn pack(self, generation: u8) -> u64 {
        u64::from(self.best_move.map_or(0, Move::to_bits))
            | u64::from(self.value as u16) << 16
            | u64::from(self.eval as u16) << 32
            | u64::from(self.depth as u8) << 48
            | (self.bound as u64 + 1) << 56
            | u64::from(self.was_pv) << 58
            | u64::from(generation) << 59
    }

    #[inline(always)]
    fn unpack(word: u64) -> Entry {
        Entry {
            best_move: Move::from_bits(word as u16),
            value: ((word >> 16) as i16).into(),
            eval: ((word >> 32) as i16).into(),
            depth: ((word >> 48) as u8).into(),
            bound: match word >> 56 & 3 {
                1 => Bound::Exact,
                2 => Bound::Lower,
                _ => Bound::Upper,
            },
            was_pv: word >> 58 & 1 != 0,
        }
    }
}

#[inline(always)]
fn check(key: u64, word: u64) -> u64 {
    (key ^ word ^ word >> CHECK_BITS ^ word >> (2 * CHECK_BITS)) & CHECK_MASK
}

#[inline(always)]
fn find(cluster: &Cluster, key: u64) -> Option<(usize, u64)> {
    let checks = cluster[SLOTS].load(Relaxed);
    for (slot, word) in cluster[..SLOTS].iter().enumerate() {
        let word = word.load(Relaxed);
        if checks >> (slot * CHECK_BITS) & CHECK_MASK == check(key, word) && word != 0 {
            return Some((slot, word));
        }
    }
    None
}

#[derive(Debug)]
pub struct TranspositionTable {
    words: SharedWords,
    generation: u8,
}

impl TranspositionTable {
    /// A table of no megabytes holds nothing.
    pub fn new(megabytes: usize) -> Result<TranspositionTable, AllocationError> {
        Ok(TranspositionTable {
            words: SharedWords::zeroed(megabytes.saturating_mul(1 << 17))?,
            generation: 0,
        })
    }

    pub fn clear(&mut self, threads: usize) {
        const LEAST_SHARE: usize = 8 << 20;
        let zero = |words: &[AtomicU64]| words.iter().for_each(|word| word.store(0, Relaxed));
        let mut shares = self.words.chunks(self.words.len().div_ceil(threads).max(LEAST_SHARE));
        let own = shares.next().unwrap_or_default();
        std::thread::scope(|scope| {
            for share in shares {
                if std::thread::Builder::new().spawn_scoped(scope, move || zero(share)).is_err() {
                    zero(share);
                }
            }
            zero(own);
        });
        self.generation = 0;
    }

    /// Makes the entries so far older, and so easier to replace.
    pub fn begin_search(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> Option<&Cluster> {
        let clusters = self.words.as_chunks().0;
        clusters.get(((u128::from(key) * clusters.len() as u128) >> 64) as usize)
    }

    #[inline(always)]
    fn age(&self, word: u64) -> i32 {
        (self.generation.wrapping_sub((word >> 59) as u8) % GENERATIONS).into()
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        if let Some(cluster) = self.cluster(key) {
            prefetch(cluster);
        }
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        Some(Entry::unpack(find(self.cluster(key)?, key)?.1))
    }

    #[inline(always)]
    pub fn store(&self, key: u64, mut entry: Entry) {
        let Some(cluster) = self.cluster(key) else { return };
        let slot = match find(cluster, key) {
            Some((slot, word)) => {
                let old = Entry::unpack(word);
                let much_shallower = entry.depth + 4 + 2 * i32::from(entry.was_pv) <= old.depth;
                if much_shallower && entry.bound != Bound::Exact && self.age(word) == 0 {
                    return;
                }
                entry.best_move = entry.best_move.or(old.best_move);
                slot
            }
            None => self.least_useful_slot(cluster),
        };
        let (word, shift) = (entry.pack(self.generation), slot * CHECK_BITS);
        cluster[slot].store(word, Relaxed);
        let other_checks = cluster[SLOTS].load(Relaxed) & !(CHECK_MASK << shift);
        cluster[SLOTS].store(other_checks | check(key, word) << shift, Relaxed);
    }

    #[inline(always)]
    fn least_useful_slot(&self, cluster: &Cluster) -> usize {
        let mut least = (i32::MAX, 0);
        for (slot, word) in cluster[..SLOTS].iter().enumerate() {
            let worth = match word.load(Relaxed) {
                0 => i32::MIN,
                word => Entry::unpack(word).depth - 4 * self.age(word),
            };
            if worth < least.0 {
                least = (worth, slot);
            }
        }
        least.1
    }

    /// How many of the first thousand slots the current search has written.
    pub fn permille_full(&self) -> u32 {
        let slots = self.words.chunks(SLOTS + 1).flat_map(|cluster| &cluster[..SLOTS]);
        let words = slots.take(1000).map(|word| word.load(Relaxed));
        words.filter(|&word| word != 0 && self.age(word) == 0).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: i32, bound: Bound) -> Entry {
        let best_move = Move::from_bits(0x1234);
        Entry { best_move, value: -29_990, eval: -7, depth, bound, was_pv: false }
    }

    #[test]
    fn entries_come_back_until_the_table_is_cleared() {
        let mut table = TranspositionTable::new(1).unwrap();
        for (key, bound) in [(1, Bound::Exact), (2, Bound::Lower), (3, Bound::Upper)] {
            table.store(key, entry(9, bound));
            assert_eq!(table.probe(key), Some(entry(9, bound)));
        }
        assert_eq!((table.probe(0), table.permille_full()), (None, 3));
        table.clear(2);
        assert_eq!(table.probe(1), None);
    }

    #[test]
    fn a_full_cluster_gives_up_its_shallowest_entry() {
        let table = TranspositionTable::new(1).unwrap();
        for (key, depth) in [(1, 9), (2, 1), (3, 9), (4, 5)] {
            table.store(key, entry(depth, Bound::Lower));
        }
        assert_eq!([1, 2, 3, 4].map(|key| table.probe(key).is_some()), [true, false, true, true]);
    }

    #[test]
    fn a_table_of_no_size_holds_nothing() {
        let mut table = TranspositionTable::new(0).unwrap();
        table.clear(1);
        table.store(1, entry(1, Bound::Exact));
        assert_eq!(table.probe(1), None);
    }
}
