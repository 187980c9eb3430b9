//! Sorts the moves of all our pawns at once into easy and hard.

use halfmove_accel::{Lanes, Simd};
use halfmove_chess::PieceKind;

use super::TwoPly;
use super::mobility::MOST;
use crate::geometry::{RANK_3, RANK_8};
use crate::recount::Moves;
use crate::setwise::*;

/// How far a single step, a double step and the two captures shift a pawn.
const STRIDES: [i32; 4] = [8, 16, stride(EAST, RISING), stride(WEST, RISING)];

impl<S: Simd<Lanes = V>, V: Lanes> TwoPly<'_, S, V> {
    /// Comes first, while the landings are empty. Returns the targets of the double steps.
    #[inline(always)]
    pub(super) fn move_pawns(&mut self) -> V {
        let (boards, zone, mobility) = (self.boards, self.zone, &*self.mobility);
        let (pawns, empty) = (boards.pawns() & boards.ours(), boards.empty());
        let ahead = step(self.their_threats.movable(pawns, FILE), FILE, RISING) & empty;
        let victims = boards.theirs() & self.allowed;
        let targets = [
            ahead & self.allowed,
            step(ahead & RANK_3.0, FILE, RISING) & empty & self.allowed,
            step(self.their_threats.movable(pawns, EAST), EAST, RISING) & victims,
            step(self.their_threats.movable(pawns, WEST), WEST, RISING) & victims,
        ];

        let calm = !self.hard_from;
        let open =
            !(self.hard_to | pawn_attacks(boards.kings() & boards.theirs(), FALLING) | RANK_8.0);
        let pushers = calm & !(mobility.on(FILE) | mobility.stops);
        let easy @ [single, double, east, west] = [
            targets[0] & open & pushers.shift(8),
            targets[1] & open & pushers.shift(16),
            targets[2] & open & (calm & !mobility.on(EAST)).shift(STRIDES[2]),
            targets[3] & open & (calm & !mobility.on(WEST)).shift(STRIDES[3]),
        ];
        let pushes = single | double;
        // Taking an attacker would lose its capture twice, once on each square.
        let (one_way, other_way) = (east & mobility.capturers[0], west & mobility.capturers[1]);
        self.change += (one_way | other_way.shift(-STRIDES[3])).count();

        // Origins go into the landings too. Their values are held as `MOST` less the true ones, so
        // subtracting those and adding `MOST` adds the true ones.
        let moves = (pushes | east | west.shift(-STRIDES[3])).count();
        self.easy_moves += moves;
        self.change += moves.times(moves.splat(MOST));
        let twos = [
            self.landings.add_two(0, pushes | single.shift(-8), double.shift(-16)),
            self.landings.add_two(
                0,
                east | east.shift(-STRIDES[2]),
                west | west.shift(-STRIDES[3]),
            ),
        ];
        self.landings.0[2] = self.landings.add_two(1, twos[0], twos[1]);

        let mut king_only = [boards.none(); 4];
        let near = zone.hard_to | zone.screens_but(None) | pawn_attacks(zone.squares, FALLING);
        if ((pushes | east | west) & near | pawns & (near | zone.hard_from)).any() {
            king_only = self.correct_for_zone(easy);
        }
        let mut any = boards.none();
        unrolled!(SET in [0, 1, 2, 3] {
            any |= targets[SET] ^ easy[SET] | king_only[SET];
        });
        if any.any() {
            self.recount_pawns(&targets, &easy, &king_only);
        }
        targets[1]
    }

    /// Adds the change in their king's moves by our pushes, and returns the moves that it leaves to a
    /// recount. A pawn never attacks a square both before and after a move, so gains and losses add.
    #[inline(always)]
    fn correct_for_zone(&mut self, [single, double, east, west]: [V; 4]) -> [V; 4] {
        let zone = self.zone;
        let (safe, denied) = (zone.safe_steps(), zone.steps_denied_once());
        let denying = [step(denied, EAST, FALLING), step(denied, WEST, FALLING)];
        let approaches = [step(safe, EAST, FALLING), step(safe, WEST, FALLING)];
        let near_castling = pawn_attacks(zone.open_paths, FALLING);
        let (from, to) =
            (zone.hard_from | near_castling, zone.hard_to | zone.screens_but(None) | near_castling);
        let (capturers, victims) =
            (from | denying[0] | denying[1], to | approaches[0] | approaches[1]);
        let king_only = [
            single & (to | from.shift(8)),
            double & (to | from.shift(16)),
            east & (victims | capturers.shift(STRIDES[2])),
            west & (victims | capturers.shift(STRIDES[3])),
        ];
        let (single, double) = (single ^ king_only[0], double ^ king_only[1]);
        unrolled!(SIDE in [0, 1] {
            let leaving = single & denying[SIDE].shift(8) | double & denying[SIDE].shift(16);
            self.change += leaving.count() - ((single | double) & approaches[SIDE]).count();
        });
        king_only
    }

    #[inline(always)]
    fn recount_pawns(&mut self, targets: &[V; 4], easy: &[V; 4], king_only: &[V; 4]) {
        let from = self.boards.none();
        unrolled!(SET in [0, 1, 2, 3] {
            let (stride, hard) = (STRIDES[SET] as u8, targets[SET] & !(easy[SET] | RANK_8.0));
            let kind = PieceKind::Pawn;
            self.recount(Moves { kind, from, stride, hard, king_only: king_only[SET] });
        });
        if ((targets[0] | targets[2] | targets[3]) & RANK_8.0).any() {
            for set in [0, 2, 3] {
                let (stride, hard) = (STRIDES[set] as u8, targets[set] & RANK_8.0);
                for kind in PieceKind::PROMOTIONS {
                    self.recount(Moves { kind, from, stride, hard, king_only: from });
                }
            }
        }
    }
}
