//! A 128-bit hash of a board and a depth.

use crate::board::Board;

/// One half chooses a bucket and the other is stored, so the two add up against a false match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub place: u64,
    pub check: u64,
}

/// The leading bits of the square roots of the first primes, as numbers with no pattern.
const SALTS: [u64; 12] = {
    let primes: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let mut salts = [0; 12];
    let mut index = 0;
    while index < 12 {
        salts[index] = ((primes[index] << 122).isqrt() as u64).rotate_left(3) | 1;
        index += 1;
    }
    salts
};

#[inline(always)]
fn product(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

#[inline(always)]
fn mix(value: u64, salt: u64) -> u64 {
    let wide = product(value, salt);
    wide as u64 ^ (wide >> 64) as u64
}

/// What is added to a board's words before they are hashed. Boards that collide under one set of
/// salts are no likelier than any others to collide under another.
#[derive(Clone, Copy, Debug)]
pub struct Salts([u64; 8]);

impl Salts {
    pub const USUAL: Salts = Salts(*SALTS.first_chunk().unwrap());

    pub fn random(rng: &mut fastrand::Rng) -> Salts {
        Salts(std::array::from_fn(|_| rng.u64(..)))
    }
}

impl Key {
    /// Stands in where there is no table.
    pub const NONE: Key = Key { place: 0, check: 0 };

    /// A sum of full-width products of salted words, which keeps all their bits, and then three
    /// reversible rounds that spread each bit over both halves.
    #[inline(always)]
    pub fn new(board: &Board, depth: u32, salts: &Salts) -> Key {
        let mut sum = product(depth.into(), SALTS[8]);
        for word in 0..4 {
            let pair = product(
                board.0[word].wrapping_add(salts.0[word]),
                board.0[word + 4].wrapping_add(salts.0[word + 4]),
            );
            sum = sum.wrapping_add(pair);
        }
        let (mut place, mut check) = ((sum >> 64) as u64, sum as u64);
        place ^= mix(check, SALTS[9]);
        check ^= mix(place, SALTS[10]);
        place ^= mix(check, SALTS[11]);
        Key { place, check }
    }

    /// The key of the next part of a record. Parts share a bucket in twos, and take different entries
    /// of a full one.
    #[inline(always)]
    pub fn after_limbs(self, limbs: u32) -> Key {
        let next = self.next();
        if limbs % 2 == 1 { Key { place: self.place ^ 2, ..next } } else { next }
    }

    /// Another key for the same board, as unrelated to any other board's as this one is.
    #[inline(always)]
    pub fn next(self) -> Key {
        Key { place: self.place.wrapping_add(SALTS[9]), check: self.check.wrapping_add(SALTS[10]) }
    }
}
