//! What changes when a piece of ours that pins one of theirs moves.
//!
//! Along the line of the pin, nothing does. Off it, the pinned piece gains its moves along the other
//! lines. The pinner's old square is on none of those, so they are what they were before the move,
//! unless it lands on a square that they touch.

use halfmove_accel::Lanes;

use crate::geometry::{RANK_2, RANK_5};
use crate::setwise::*;

#[derive(Clone, Copy)]
pub struct Pin<V> {
    pub pinner: V,
    pub pinned: V,
    /// The moves that the pin forbids, and the squares on which they depend.
    pub forbidden: V,
    pub touched: V,
}

impl<V: Lanes> Pin<V> {
    /// The pin in each lane that has just one, unless it is of a pawn about to promote.
    #[inline(always)]
    pub fn new(boards: &Boards<V>, rays: &Rays<V>, our_threats: &Threats<V>, pinners: V) -> Pin<V> {
        let (ours, theirs, none) = (boards.ours(), boards.theirs(), boards.none());
        if !pinners.any() {
            return Pin { pinner: none, pinned: none, forbidden: none, touched: none };
        }
        let pinned = our_threats.shields(theirs);
        let pawn = pinned & boards.pawns();
        let is_simple = (pinned & (pinned - 1) | pawn & RANK_2.0).where_zero();

        let ahead = step(pawn ^ our_threats.movable(pawn, FILE), FILE, FALLING);
        let steps = ahead | step(ahead & boards.empty(), FILE, FALLING) & RANK_5.0;
        let captures = step(pawn ^ our_threats.movable(pawn, EAST), EAST, FALLING)
            | step(pawn ^ our_threats.movable(pawn, WEST), WEST, FALLING);
        let leaps = knight_attacks(pinned & boards.knights());
        let mut slides = none;
        let (straight, diagonal) = (pinned & boards.straight(), pinned & boards.diagonal());
        for_lines!(LINE if straight.any(), diagonal.any() => {
            let slider = pinned & boards.sliders(LINE);
            slides |= rays.along(slider ^ our_threats.movable(slider, LINE), LINE);
        });
        let moves = steps & boards.empty() | captures & ours | (leaps | slides) & !theirs;
        let touched = steps | captures | leaps & theirs | slides;
        Pin { pinner: pinners & is_simple, pinned, forbidden: moves.count(), touched }
    }
}
