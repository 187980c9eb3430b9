//! Steps and rays of whole sets of squares.

use halfmove_accel::Lanes;

use super::{for_lines, unrolled};

/// The four lines through a square. A diagonal is named for the side to which it rises.
pub const FILE: usize = 0;
pub const RANK: usize = 1;
pub const EAST: usize = 2;
pub const WEST: usize = 3;

/// The two ways along a line: towards higher squares, as our pawns go, and towards lower ones.
pub const RISING: usize = 0;
pub const FALLING: usize = 1;

/// Something for each line, and each way along it.
pub type ByDirection<T> = [[T; 2]; 4];

const FILE_A: u64 = 0x0101_0101_0101_0101;

/// As (files, ranks).
#[inline(always)]
const fn offset(line: usize, way: usize) -> (i32, i32) {
    let (files, ranks) = [(0, 1), (1, 0), (1, 1), (-1, 1)][line];
    if way == RISING { (files, ranks) } else { (-files, -ranks) }
}

/// How far a step in this direction shifts a bit.
#[inline(always)]
pub const fn stride(line: usize, way: usize) -> i32 {
    offset(line, way).0 + 8 * offset(line, way).1
}

/// The squares that a leap so many files aside can reach without wrapping round the board.
#[inline(always)]
const fn landing(files: i32) -> u64 {
    FILE_A * if files >= 0 { 0xff << files & 0xff } else { 0xff >> -files }
}

#[inline(always)]
pub fn aside<V: Lanes>(set: V, files: i32) -> V {
    set.shift(files) & landing(files)
}

#[inline(always)]
pub fn step<V: Lanes>(set: V, line: usize, way: usize) -> V {
    set.shift(stride(line, way)) & landing(offset(line, way).0)
}

#[inline(always)]
pub fn pawn_attacks<V: Lanes>(pawns: V, way: usize) -> V {
    step(pawns, EAST, way) | step(pawns, WEST, way)
}

#[inline(always)]
pub fn knight_attacks<V: Lanes>(knights: V) -> V {
    let one_file = aside(knights, 1) | aside(knights, -1);
    let two_files = aside(knights, 2) | aside(knights, -2);
    one_file.shift(16) | one_file.shift(-16) | two_files.shift(8) | two_files.shift(-8)
}

/// Includes the king's own square.
#[inline(always)]
pub fn king_area<V: Lanes>(king: V) -> V {
    let row = king | aside(king, 1) | aside(king, -1);
    row | row.shift(8) | row.shift(-8)
}

/// Takes the lowest square from each lane of `set`, until all lanes are empty.
#[inline(always)]
pub fn take_lowest<V: Lanes>(set: &mut V) -> Option<V> {
    let lowest = set.lowest();
    let any = set.any();
    *set = *set ^ lowest;
    any.then_some(lowest)
}

/// For each direction, the squares that end a run of one, two and four empty ones.
pub struct Rays<V>(ByDirection<[V; 3]>);

impl<V: Lanes> Rays<V> {
    #[inline(always)]
    pub fn new(empty: V) -> Rays<V> {
        let mut runs = [[[empty; 3]; 2]; 4];
        for_lines!(LINE if true, true => {
            unrolled!(WAY in [RISING, FALLING] {
                let one = empty & landing(offset(LINE, WAY).0);
                let two = one & one.shift(stride(LINE, WAY));
                runs[LINE][WAY] = [one, two, two & two.shift(2 * stride(LINE, WAY))];
            });
        });
        Rays(runs)
    }

    /// The squares that `sliders` attack in one direction, by doubling the stride (Kogge-Stone).
    #[inline(always)]
    pub fn from(&self, mut sliders: V, line: usize, way: usize) -> V {
        let ([one, two, four], stride) = (self.0[line][way], stride(line, way));
        sliders |= one & sliders.shift(stride);
        sliders |= two & sliders.shift(2 * stride);
        sliders |= four & sliders.shift(4 * stride);
        step(sliders, line, way)
    }

    /// The same, both ways.
    #[inline(always)]
    pub fn along(&self, sliders: V, line: usize) -> V {
        self.from(sliders, line, RISING) | self.from(sliders, line, FALLING)
    }
}
