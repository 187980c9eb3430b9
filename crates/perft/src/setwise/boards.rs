//! One board in each lane.

use halfmove_accel::{Lanes, Simd};
use halfmove_chess::PieceKind;

use super::EAST;
use crate::board::{self, Board};

/// The words of a [`Board`], each as a vector. A lane with an empty board has no moves.
#[derive(Clone, Copy)]
pub struct Boards<V>(pub [V; 8]);

macro_rules! words {
    ($($name:ident $index:ident)*) => {$(
        #[inline(always)]
        pub fn $name(&self) -> V {
            self.0[board::$index]
        }
    )*};
}

impl<V: Lanes> Boards<V> {
    /// Transposes the boards at these places. Each round brings another bit of a word's index to the
    /// front of the order.
    #[inline(always)]
    pub fn gather(simd: impl Simd<Lanes = V>, boards: &[Board], places: &[u64]) -> Boards<V> {
        let mut words = [simd.load(&Board::EMPTY.0); 8];
        super::unrolled!(INDEX in [0, 1, 2, 3, 4, 5, 6, 7] {
            let first = INDEX * V::LEN;
            words[INDEX] = simd.load(&boards[places[first / 8] as usize].0[first % 8..]);
        });
        for _ in 0..3 {
            let old = words;
            super::unrolled!(PAIR in [0, 1, 2, 3] {
                (words[PAIR], words[PAIR + 4]) = old[2 * PAIR].unzip(old[2 * PAIR + 1]);
            });
        }
        Boards(words)
    }

    words! {
        ours OURS theirs THEIRS pawns PAWNS knights KNIGHTS
        diagonal DIAGONAL straight STRAIGHT kings KINGS rights RIGHTS
    }

    #[inline(always)]
    pub fn none(&self) -> V {
        self.ours().splat(0)
    }

    #[inline(always)]
    pub fn empty(&self) -> V {
        !(self.ours() | self.theirs())
    }

    /// The same boards if no lane has a knight, bishop or queen. The compiler can see that they have
    /// none, so a kernel that is inlined for them is about half as long.
    #[inline(always)]
    pub fn as_rook_endings(&self) -> Option<Boards<V>> {
        let mut boards = *self;
        (boards.0[board::KNIGHTS], boards.0[board::DIAGONAL]) = (self.none(), self.none());
        if (self.knights() | self.diagonal()).any() { None } else { Some(boards) }
    }

    /// The pieces of both sides that slide along `line`.
    #[inline(always)]
    pub fn sliders(&self, line: usize) -> V {
        if line < EAST { self.straight() } else { self.diagonal() }
    }

    /// As [`Board::edited`].
    #[inline(always)]
    pub fn edited(&self, cleared: V, kind: PieceKind, to: V) -> Boards<V> {
        let mut next = *self;
        super::unrolled!(INDEX in [0, 1, 2, 3, 4, 5, 6, 7] {
            next.0[INDEX] = self.0[INDEX] & !cleared | to & Board::words_of(kind).0[INDEX];
        });
        next
    }
}
