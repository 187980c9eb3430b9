//! The moves that may give check, or make or break a pin on their king.
//!
//! Why no other move does: a check or pin is one of our pieces with nothing, or just one piece of
//! theirs, between it and the king.
//!
//! - If that is the piece that moved, it landed where the king would see it through at most one of
//!   their pieces: `hard_for` its kind. Its own old square cannot have hidden that line, for then it
//!   slid along the line, and checked or pinned before, or took one of two pieces that stood between.
//! - If it is another slider, its line changed. A line is cleared to a check or pin only by lifting
//!   the one piece of ours on it (`hard_from`), since a capture leaves our piece standing there. A pin
//!   ends only if the pinner leaves (see [`pin`](super::pin)) or something lands on the line (`hard_to`).

use halfmove_accel::Lanes;

use crate::setwise::*;

pub struct KingLines<V> {
    /// The sliders that pin. Some have another behind them, and are `hard_from` too.
    pub pinners: V,
    pub hard_from: V,
    pub hard_to: V,
    /// Further hard targets for a piece that slides straight, and one that slides diagonally.
    pub hard_for: [V; 2],
}

impl<V: Lanes> KingLines<V> {
    #[inline(always)]
    pub fn new(boards: &Boards<V>, rays: &Rays<V>, our_threats: &Threats<V>) -> KingLines<V> {
        let (ours, theirs, none) = (boards.ours(), boards.theirs(), boards.none());
        let occupied = ours | theirs;
        let mut lines = KingLines {
            pinners: none,
            hard_from: our_threats.shields(ours),
            hard_to: none,
            hard_for: [none; 2],
        };
        for_lines!(LINE if (boards.straight() & ours).any(), (boards.diagonal() & ours).any() => {
            let (mut reached, mut sides) = (none, [(none, none); 2]);
            unrolled!(WAY in [RISING, FALLING] {
                let near = our_threats.from_king[LINE][WAY];
                // The x-ray, as far as the second piece from the king.
                let far = rays.from(near & occupied, LINE, 1 - WAY);
                lines.hard_for[LINE / 2] |= near | far & (near & theirs).where_any();
                reached |= our_threats.rays[LINE][WAY] & (near | far);
                sides[WAY] = (near, far);
            });
            if reached.any() {
                unrolled!(WAY in [RISING, FALLING] {
                    let (ours_ray, (near, far)) = (our_threats.rays[LINE][WAY], sides[WAY]);
                    let both = near | far;
                    let pin = both & (ours_ray & near & theirs).where_any();
                    lines.hard_to |= pin;
                    lines.pinners |= pin & ours;
                    // The third piece is our slider, and one of the first two is theirs.
                    let is_third = (ours_ray & far & occupied).where_any();
                    lines.hard_from |= both & ours & is_third & (both & theirs).where_any();
                });
            }
        });
        lines
    }
}
