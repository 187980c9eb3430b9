//! Which set of feature weights a side uses, by where its king stands.

use std::{array, fmt, str::FromStr};

use halfmove_chess::Square;

use crate::Fault;

/// So many fit one hexadecimal digit.
pub const MAX_KING_BUCKETS: usize = 16;

/// A bucket for each of the king's squares, alike on both wings.
///
/// As text it is a digit for each of files a to d, rank by rank from the king's own side, as in
/// `0011/0011/2222`. The last rank stands for all that are left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct KingBuckets {
    by_square: [u8; 64],
    count: usize,
}

impl KingBuckets {
    /// A network without king buckets.
    pub const ONE: KingBuckets = KingBuckets { by_square: [0; 64], count: 1 };

    /// From the buckets of a1 to d1, a2 to d2, and so on.
    pub fn new(layout: [u8; 32]) -> Result<KingBuckets, Fault> {
        let last = layout.into_iter().fold(0, u8::max);
        if usize::from(last) >= MAX_KING_BUCKETS || (0..last).any(|at| !layout.contains(&at)) {
            return Err(Fault::KingBuckets);
        }
        let by_square = array::from_fn(|at| layout[at / 8 * 4 + (at % 8).min(7 - at % 8)]);
        Ok(KingBuckets { by_square, count: usize::from(last) + 1 })
    }

    /// The reverse of [`KingBuckets::new`].
    pub fn layout(&self) -> [u8; 32] {
        array::from_fn(|at| self.by_square[at / 4 * 8 + at % 4])
    }

    #[inline(always)]
    pub const fn count(&self) -> usize {
        self.count
    }

    /// The bucket of a king whose side is at the bottom.
    #[inline(always)]
    pub fn of(&self, king: Square) -> usize {
        self.by_square[king.index()].into()
    }
}

impl FromStr for KingBuckets {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<KingBuckets, Self::Err> {
        const FAULT: &str = "expected up to 8 ranks of 4 hexadecimal digits, as in \
            0011/0011/2222, with buckets numbered from 0 with no gap";
        let digits = |rank: &str| -> Option<[u8; 4]> {
            let digits = rank.chars().map(|digit| Some(digit.to_digit(16)? as u8));
            digits.collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        let ranks: Option<Vec<_>> = text.split('/').map(digits).collect();
        let ranks = ranks.filter(|ranks| ranks.len() <= 8).ok_or(FAULT)?;
        KingBuckets::new(array::from_fn(|at| ranks[(at / 4).min(ranks.len() - 1)][at % 4]))
            .or(Err(FAULT))
    }
}

impl fmt::Debug for KingBuckets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layout().iter().enumerate().try_for_each(|(at, bucket)| {
            write!(f, "{}{bucket:x}", if at > 0 && at % 4 == 0 { "/" } else { "" })
        })
    }
}
