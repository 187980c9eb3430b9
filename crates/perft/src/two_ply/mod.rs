//! Counts two plies, for the board in each lane, without making most of the moves.
//!
//! The replies are counted once, as if we had passed. A move then lifts a piece and drops it
//! elsewhere, and changes that count in three ways, each with its own module and argument:
//!
//! - [`king_lines`]: it may give check, or make or break a pin.
//! - [`king_zone`]: it may open or close squares to their king, castling included.
//! - [`mobility`]: it may lengthen, shorten or remove the moves of their other pieces.
//!
//! Without a check or a change of pins, the last two are independent and simply add; [`pin`] also
//! corrects for the end of one pin. Each module names the hard moves, for which its correction could
//! be wrong. Those are made and recounted, as are promotions, [`special`] moves, and any move to a
//! square on which seven others land. If only the zone finds a move hard it is `king_only`: the
//! king's replies are recounted, and the others corrected. Only [`special`] counts en passant replies.

mod king_lines;
mod king_zone;
mod mobility;
mod pawns;
mod pieces;
mod pin;
mod special;
mod tally;

use halfmove_accel::{Lanes, Simd};

use crate::board::Board;
use crate::geometry::RANK_6;
use crate::recount::{Moves, Recounts};
use crate::setwise::*;
use king_lines::KingLines;
use king_zone::KingZone;
use mobility::Mobility;
use pin::Pin;
use tally::Tally;

/// What is known of the boards, and the sums so far.
struct TwoPly<'a, S, V> {
    simd: S,
    boards: &'a Boards<V>,
    rays: &'a Rays<V>,
    their_threats: &'a Threats<V>,
    /// Where our pieces other than the king may go.
    allowed: V,
    zone: &'a KingZone<V>,
    mobility: &'a mut Mobility<V>,
    pin: Pin<V>,
    /// What is hard for the king's lines.
    hard_from: V,
    hard_to: V,
    hard_for: [V; 2],
    /// How many easy moves land on each square, and for pawns leave it.
    landings: Tally<V, 3>,
    easy_moves: V,
    /// Those among them after which the king's moves are recounted.
    king_only: V,
    /// What the easy moves add to the replies, but for the values of the `landings`.
    change: V,
    recounts: &'a mut Recounts,
    /// A copy of the boards for the recounts, which are out of line, with their owners.
    parents: (&'a Boards<V>, &'a V),
}

/// Adds the count of `all[owner]` to `recounts.totals[owner]` for each of `owners`, which fill the
/// lanes. Part of it may wait for the next flush.
#[inline(always)]
pub fn count<S: Simd>(simd: S, all: &[Board], owners: &[u64], recounts: &mut Recounts) {
    let owners = &owners[..S::Lanes::LEN];
    let boards = Boards::gather(simd, all, owners);
    let parents = (&{ boards }, &simd.load(owners));
    let (counts, doubtful) = match boards.as_rook_endings() {
        Some(endings) => count_easy(simd, &endings, parents, recounts),
        None => count_easy(simd, &boards, parents, recounts),
    };
    for (&owner, count) in owners.iter().zip(counts.to_array()) {
        recounts.totals.add(owner, count as u32);
    }
    if (doubtful | boards.rights() & RANK_6.0).any() {
        special::count_en_passant(simd, all, owners, doubtful.to_array(), &mut recounts.totals);
    }
}

/// The replies that need no recount, and the double steps whose captures are in doubt.
#[inline(always)]
fn count_easy<V: Lanes>(
    simd: impl Simd<Lanes = V>,
    boards: &Boards<V>,
    parents: (&Boards<V>, &V),
    recounts: &mut Recounts,
) -> (V, V) {
    let (ours, theirs, none) = (boards.ours(), boards.theirs(), boards.none());
    let rays = &Rays::new(boards.empty());
    let their_threats = &Threats::new(boards, rays, theirs, FALLING, Keep::Sliders);
    let our_threats = Threats::new(boards, rays, ours, RISING, Keep::King);
    let lines = KingLines::new(boards, rays, &our_threats);
    let pin = Pin::new(boards, rays, &our_threats, lines.pinners);
    let zone = &KingZone::new(boards, rays, &our_threats.rays);
    let mut two_ply = TwoPly {
        simd,
        boards,
        rays,
        their_threats,
        allowed: their_threats.allowed(boards, ours),
        zone,
        mobility: &mut Mobility::new(boards, rays, &our_threats, &their_threats.rays),
        pin,
        hard_from: lines.hard_from | lines.pinners & !pin.pinner,
        hard_to: lines.hard_to,
        hard_for: lines.hard_for,
        landings: Tally([none; 3]),
        easy_moves: none,
        king_only: none,
        change: none,
        recounts,
        parents,
    };
    let double_steps = two_ply.move_pawns();
    two_ply.move_pieces();
    two_ply.castle();
    let (replies, doubtful) = two_ply.en_passant_replies(double_steps, &lines, &our_threats);
    let knights = boards.knights() & theirs & !our_threats.shields(theirs);
    (two_ply.easy_replies(knights) + replies, doubtful)
}

impl<S: Simd<Lanes = V>, V: Lanes> TwoPly<'_, S, V> {
    /// Queues moves, if there are any.
    #[inline(always)]
    fn recount(&mut self, moves: Moves<V>) {
        let (simd, boards, recounts) = (self.simd, self.parents, &mut *self.recounts);
        if (moves.hard | moves.king_only).any() {
            self.king_only += simd.enter(
                #[inline(always)]
                move || recounts.push_moves(simd, boards, moves),
            );
        }
    }

    /// The replies to all the easy moves, in the low 32 bits. `knights` are their unpinned ones.
    #[inline(always)]
    fn easy_replies(&mut self, knights: V) -> V {
        let mut lost = self.mobility.add_knights(knights, self.boards.theirs(), &self.landings);
        let (values, [ones, twos, fours]) = (&self.mobility.values, self.landings.0);
        lost += values.within(ones) + values.within(twos).shift(1);
        if fours.any() {
            lost += values.within(fours).shift(2);
        }
        let king_moves = (self.easy_moves - self.king_only).times(self.zone.count);
        self.easy_moves.times(self.mobility.count) + king_moves + self.change - lost
    }
}
