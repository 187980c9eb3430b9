//! The threat features: what the men attack. Piece-square features show that poorly, since it hangs
//! on the squares between them. A small layer of their own learns from them, and from little data.
//!
//! They come in groups. Each side turns on features of every group, as the attacker: one for the whole
//! side, or one for each man of some sort. The mover's features come first, and then the opponent's.

mod attack;
mod control;
#[cfg(test)]
mod tests;

use halfmove_chess::{Color, Position};

use attack::Attack;
use control::Control;

/// A group's features are numbered by the digits that [`attack`] gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Group {
    /// For each man attacked: its kind, its least attacker, its least defender, and whether there are more.
    Victim,
    /// For each piece that must move or be lost: its kind, its safe squares, and whether it attacks a piece.
    Flight,
    /// How many pieces and pawns hang, and how many men are attacked more often than defended.
    Hanging,
    /// The kinds of piece that can check safely, the king's free squares, and whether the queen can touch it.
    Checks,
    /// If there is a safe check: whether one forks, and whether one leaves the king one square or none.
    BestCheck,
    /// The squares round the king that are attacked, those that are overpowered, and whether there is a queen.
    KingZone,
    /// Whether the king is shut in on its back rank, and the rooks and queens that attack and guard that.
    BackRank,
    /// For each pin or discovered check: the man between, and the slider.
    XRay,
    /// For each pinned man: its kind, its attackers and defenders, and whether it is needed as a guard.
    Pin,
    /// Whether a knight can fork, whether a pawn's push would attack a piece, and the safe pushes.
    Fork,
    /// The kinds of piece that can attack a queen, and whether one aims at it through a man.
    QueenChase,
    /// For each passed pawn: its rank, and what blocks, attacks and defends it and its path.
    Passer,
}

impl Group {
    const SIZES: [usize; 12] = [400, 32, 27, 128, 32, 72, 36, 36, 80, 36, 17, 192];

    /// The number of its first feature.
    #[inline(always)]
    const fn first(self) -> usize {
        let (mut first, mut group) = (0, 0);
        while group < self as usize {
            (first, group) = (first + Group::SIZES[group], group + 1);
        }
        first
    }
}

const PER_SIDE: usize = Group::Passer.first() + Group::SIZES[Group::Passer as usize];
pub const THREAT_FEATURES: usize = 2 * PER_SIDE;
/// No position turns on more: each side has 7 single ones and at most 8 x-rays and 8 pins, and a
/// man other than a king gives at most two more.
pub const MOST_THREATS: usize = 2 * (7 + 8 + 8) + 2 * 62;

/// Visits the position's threat features. One may come more than once.
#[inline(always)]
pub fn threats(position: &Position, mut visit: impl FnMut(usize)) {
    let (white, black) = (Control::of(position, Color::White), Control::of(position, Color::Black));
    let first = PER_SIDE * position.turn().index();
    Attack::new(position, Color::White, &white, &black).visit(
        #[inline(always)]
        |group, number| visit(first + group.first() + number),
    );
    Attack::new(position, Color::Black, &black, &white).visit(
        #[inline(always)]
        |group, number| visit(PER_SIDE - first + group.first() + number),
    );
}
