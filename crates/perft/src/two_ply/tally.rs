//! A small number for each square, as bit planes.

use halfmove_accel::Lanes;

/// Plane `i` has the squares whose number has bit `i` set. The numbers wrap.
#[derive(Clone, Copy)]
pub struct Tally<V, const BITS: usize>(pub [V; BITS]);

impl<V: Lanes, const BITS: usize> Tally<V, BITS> {
    /// Adds two sets to one plane (a carry-save adder), and returns the carry for the next.
    #[inline(always)]
    pub fn add_two(&mut self, plane: usize, a: V, b: V) -> V {
        let (old, either) = (self.0[plane], a ^ b);
        self.0[plane] = old ^ either;
        a & b | old & either
    }

    /// Adds `2^plane` to each of `squares`.
    #[inline(always)]
    pub fn add(&mut self, plane: usize, mut squares: V) {
        for bits in &mut self.0[plane..] {
            (*bits, squares) = (*bits ^ squares, *bits & squares);
        }
    }

    /// Takes `2^plane` from each of `squares`.
    #[inline(always)]
    pub fn subtract(&mut self, plane: usize, mut squares: V) {
        for bits in &mut self.0[plane..] {
            (*bits, squares) = (*bits ^ squares, !*bits & squares);
        }
    }

    /// The squares that can take no more.
    #[inline(always)]
    pub fn full(&self) -> V {
        let mut full = self.0[0];
        for &bits in &self.0[1..] {
            full &= bits;
        }
        full
    }

    /// How much more a single square could take.
    #[inline(always)]
    pub fn room_at(&self, square: V) -> V {
        let mut room = square.splat(0);
        for &bits in self.0.iter().rev() {
            room = room + room - (bits & square).where_zero();
        }
        room
    }

    /// The number of a single square.
    #[inline(always)]
    pub fn at(&self, square: V) -> V {
        square.splat((1 << BITS) - 1) - self.room_at(square)
    }

    /// The sum of the numbers of `squares`.
    #[inline(always)]
    pub fn within(&self, squares: V) -> V {
        let mut sum = squares.splat(0);
        for &bits in self.0.iter().rev() {
            sum = sum + sum + (bits & squares).count();
        }
        sum
    }
}
