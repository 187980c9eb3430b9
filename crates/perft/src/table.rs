//! The table of counts that all threads share, with no locks.
//!
//! An entry is two words: the count with its depth, and those bits xor the key's 64-bit check. A
//! probe matches only if the two words belong together and to its key, so a half-written entry is
//! just one more stranger. With four entries to a bucket, a probe returns another position's count
//! with probability at most 2^-62.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use arrayvec::ArrayVec;
use halfmove_accel::{AllocationError, SharedWords, prefetch};

use crate::key::Key;
use crate::stats::Columns;

const BUCKET_BYTES: usize = 64;
const BUCKETS_PER_MB: usize = (1 << 20) / BUCKET_BYTES;
const DEPTH_BITS: u32 = 8;
/// A count of more bits than this is spread over three entries, the first marked by `CONTINUED`.
const LIMB_BITS: u32 = 55;
const CONTINUED: u64 = 1 << LIMB_BITS;

const BYTES_IN_ENTRY: usize = 7;

type Bucket = [AtomicU64; 8];

/// The reserved memory. Only as much is touched as the counts so far have called for, since a small
/// table is faster: it needs fewer fresh pages and stays in cache.
#[derive(Debug)]
pub struct CountTable {
    words: SharedWords,
    buckets_in_use: AtomicUsize,
}

impl CountTable {
    pub fn reserve(megabytes: usize) -> Result<CountTable, AllocationError> {
        CountTable::with_buckets(megabytes.saturating_mul(BUCKETS_PER_MB))
    }

    pub fn with_buckets(buckets: usize) -> Result<CountTable, AllocationError> {
        Ok(CountTable {
            words: SharedWords::zeroed(buckets.saturating_mul(8))?,
            buckets_in_use: AtomicUsize::new(1),
        })
    }

    /// A part with room for about so many entries. Growing strands the older entries, harmlessly.
    pub fn with_room_for(&self, entries: f64) -> Entries<'_> {
        let all = self.words.as_chunks().0;
        let wanted =
            ((entries / 2.0).min(all.len() as f64) as usize).next_power_of_two().min(all.len());
        Entries(&all[..self.buckets_in_use.fetch_max(wanted, Relaxed).max(wanted)])
    }
}

/// The part of the table that one count uses.
#[derive(Clone, Copy)]
pub struct Entries<'a>(&'a [Bucket]);

impl Entries<'_> {
    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.0[((u128::from(key.place) * self.0.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    /// A count of any size.
    #[inline(always)]
    pub fn get_wide(&self, key: Key) -> Option<u128> {
        let low = self.get(key)?;
        if low < CONTINUED {
            return Some(low.into());
        }
        let (middle, high) = (self.get(key.next())?, self.get(key.next().next())?);
        Some(
            (u128::from(high) << LIMB_BITS | u128::from(middle)) << LIMB_BITS
                | u128::from(low - CONTINUED),
        )
    }

    #[inline(always)]
    pub fn put_wide(&self, key: Key, depth: u32, count: u128) {
        let limb = |index: u32| (count >> (index * LIMB_BITS)) as u64 % CONTINUED;
        if count < CONTINUED.into() {
            self.put(key, depth, limb(0));
        } else {
            self.put(key, depth, limb(0) + CONTINUED);
            self.put(key.next(), depth, limb(1));
            self.put(key.next().next(), depth, limb(2));
        }
    }

    /// Statistics. They are packed into bytes, seven bits in each, and those into as many entries as
    /// it takes, each with a key of its own; near the leaves, two in one bucket.
    #[inline(always)]
    pub fn get_columns(&self, mut key: Key) -> Option<Columns<u128>> {
        let (mut columns, mut bytes, mut left, mut limbs) = ([0; 9], 0, 0, 0);
        for column in &mut columns {
            for shift in (0..u128::BITS).step_by(7) {
                if left == 0 {
                    (bytes, left) = (self.get(key)?, BYTES_IN_ENTRY);
                    limbs += 1;
                    key = key.after_limbs(limbs);
                }
                let byte = bytes as u8;
                (bytes, left) = (bytes >> 8, left - 1);
                *column |= u128::from(byte & 0x7f) << shift;
                if byte < 0x80 {
                    break;
                }
            }
        }
        Some(columns)
    }

    #[inline(always)]
    pub fn put_columns(&self, mut key: Key, depth: u32, columns: &Columns<u128>) {
        let mut bytes = ArrayVec::<u8, { 9 * 19 }>::new();
        for &(mut column) in columns {
            while column >= 0x80 {
                bytes.push(column as u8 | 0x80);
                column >>= 7;
            }
            bytes.push(column as u8);
        }
        for (limbs, limb) in (1..).zip(bytes.chunks(BYTES_IN_ENTRY)) {
            self.put(
                key,
                depth,
                limb.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
            );
            key = key.after_limbs(limbs);
        }
    }

    /// A count that is known to fit one entry, such as that of two plies.
    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<u64> {
        let mut found = 0;
        for [guard, data] in self.bucket(key).as_chunks().0 {
            let data = data.load(Relaxed);
            found = std::hint::select_unpredictable(
                guard.load(Relaxed) ^ data == key.check,
                data,
                found,
            );
        }
        (found != 0).then_some(found >> DEPTH_BITS)
    }

    #[inline(always)]
    pub fn put(&self, key: Key, depth: u32, count: u64) {
        let entries: &[[AtomicU64; 2]] = self.bucket(key).as_chunks().0;
        // In a full bucket the shallower of two random entries goes. Deep entries last longer, but
        // not for ever, so the table needs no ageing or clearing between counts.
        let (first, second) = (key.place as usize % 4, (key.place as usize + 1) % 4);
        let depth_at = |slot: usize| entries[slot][1].load(Relaxed) as u8;
        let mut slot =
            std::hint::select_unpredictable(depth_at(second) < depth_at(first), second, first);
        for candidate in 0..4 {
            slot = std::hint::select_unpredictable(depth_at(candidate) == 0, candidate, slot);
        }
        let data = count << DEPTH_BITS | u64::from(depth);
        entries[slot][0].store(key.check ^ data, Relaxed);
        entries[slot][1].store(data, Relaxed);
    }
}
