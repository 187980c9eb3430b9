//! What one side's pieces do to the other's king.
//!
//! Where a slider's ray meets the opposite ray from the king, the common squares are either empty,
//! and block a check, or hold one piece, which shields the king.

use halfmove_accel::Lanes;

use super::*;

/// Which rays are wanted even in a direction in which no slider can reach the king or its neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Neither,
    Sliders,
    King,
    Both,
}

pub struct Threats<V> {
    /// The attackers' sliders' rays, as far as they matter or are kept.
    pub rays: ByDirection<V>,
    /// Likewise the king's rays that run against those, if any lane has such a slider.
    pub from_king: ByDirection<V>,
    /// The attacked squares, at least near the king, and the one behind a king in check from a slider.
    pub attacked: V,
    pub checkers: V,
    /// Where the rays meet on each line, and on any.
    meetings: [V; 4],
    met: V,
}

impl<V: Lanes> Threats<V> {
    /// The pawns among `attackers` go `way`.
    #[inline(always)]
    pub fn new(
        boards: &Boards<V>,
        rays: &Rays<V>,
        attackers: V,
        way: usize,
        keep: Keep,
    ) -> Threats<V> {
        let (none, king) = (boards.none(), boards.kings() & !attackers);
        let (pawns, knights) = (boards.pawns() & attackers, boards.knights() & attackers);
        let mut threats = Threats {
            rays: [[none; 2]; 4],
            from_king: [[none; 2]; 4],
            attacked: pawn_attacks(pawns, way) | king_area(boards.kings() & attackers),
            checkers: pawn_attacks(king, 1 - way) & pawns,
            meetings: [none; 4],
            met: none,
        };
        // Endings often lack a kind of piece in every lane.
        if knights.any() {
            threats.attacked |= knight_attacks(knights);
            threats.checkers |= knight_attacks(king) & knights;
        }
        // Only a slider on the king's rank or behind it can reach the king along a rank, or its
        // neighbours backwards. These squares include those.
        let level_or_behind = if way == RISING { !(king - 1).shift(-7) } else { king.shift(8) - 1 };
        let (straight, diagonal) = (boards.straight() & attackers, boards.diagonal() & attackers);
        if straight.any() {
            threats.add(rays, straight, king, (FILE, way), Keep::Both);
            if (straight & level_or_behind).any() {
                threats.add(rays, straight, king, (FILE, 1 - way), Keep::Both);
                threats.add(rays, straight, king, (RANK, RISING), Keep::Both);
                threats.add(rays, straight, king, (RANK, FALLING), Keep::Both);
            } else {
                let on_the_rank = if keep == Keep::King { Keep::Both } else { Keep::Sliders };
                threats.add(rays, straight, king, (FILE, 1 - way), keep);
                threats.add(rays, straight, king, (RANK, RISING), on_the_rank);
                threats.add(rays, straight, king, (RANK, FALLING), on_the_rank);
            }
        }
        if diagonal.any() {
            threats.add(rays, diagonal, king, (EAST, way), Keep::Both);
            threats.add(rays, diagonal, king, (WEST, way), Keep::Both);
            if (diagonal & level_or_behind).any() {
                threats.add(rays, diagonal, king, (EAST, 1 - way), Keep::Both);
                threats.add(rays, diagonal, king, (WEST, 1 - way), Keep::Both);
            } else {
                threats.add(rays, diagonal, king, (EAST, 1 - way), keep);
                threats.add(rays, diagonal, king, (WEST, 1 - way), keep);
            }
        }
        let [file, rank, east, west] = threats.meetings;
        threats.met = file | rank | east | west;
        threats
    }

    #[inline(always)]
    fn add(
        &mut self,
        rays: &Rays<V>,
        sliders: V,
        king: V,
        (line, way): (usize, usize),
        keep: Keep,
    ) {
        let (ray, against) = (rays.from(sliders, line, way), rays.from(king, line, 1 - way));
        if matches!(keep, Keep::Sliders | Keep::Both) {
            self.rays[line][way] = ray;
            self.attacked |= ray;
        }
        if matches!(keep, Keep::King | Keep::Both) {
            self.from_king[line][way] = against;
        }
        if keep == Keep::Both {
            self.attacked |= step(ray & king, line, way);
            self.checkers |= against & sliders;
            self.meetings[line] |= ray & against;
        }
    }

    /// The pieces of either side that alone shield the king from a slider.
    #[inline(always)]
    pub fn shields(&self, pieces: V) -> V {
        pieces & self.met
    }

    /// The `defenders` that no pin keeps from moving along `line`.
    #[inline(always)]
    pub fn movable(&self, defenders: V, line: usize) -> V {
        defenders & !(self.met ^ self.meetings[line])
    }

    /// Where any of the defenders but the king may go.
    #[inline(always)]
    pub fn allowed(&self, boards: &Boards<V>, defenders: V) -> V {
        let checkers = self.checkers;
        let at_most_one = (checkers & (checkers - 1)).where_zero();
        (checkers.where_zero() | (checkers | self.met & boards.empty()) & at_most_one) & !defenders
    }
}
