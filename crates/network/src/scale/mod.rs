//! The scale layer's own features: what decides whether a lead can be won with.
//!
//! The other layers only add, so they cannot say that a lead of any size counts for half between
//! opposite bishops. This one gives a factor. It sees the threat features, and these after them.

#[cfg(test)]
mod tests;

use halfmove_chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use halfmove_chess::{Bitboard, Color, Position, Rank, Square};

use crate::digits::{Digits, NONE};
use crate::pawns::{files_spanned, passers};
use crate::{MOST_THREATS, OUTPUT_BUCKETS, THREAT_FEATURES, output_bucket};

// The first number of each group. These have one feature for the board:
/// The output bucket. It serves as the neurons' bias.
pub const SCALE_BIASES: usize = THREAT_FEATURES;
/// Each side's number of pawns.
const PAWNS: usize = SCALE_BIASES + OUTPUT_BUCKETS;
/// How far apart the outermost pawns are, and how many pairs block each other.
const STRUCTURE: usize = PAWNS + 9 * 9;
/// The mover's features, and then the opponent's.
const SIDES: usize = STRUCTURE + 9 * 9;

// And these count from the side's first:
/// Its queen, rooks, bishops and knights.
const PIECES: usize = 0;
/// Whether the bishops are opposite, its other pieces, and its pawns.
const BISHOPS: usize = PIECES + 2 * 3 * 3 * 3;
/// For each passed pawn: its rank, and how far its own king is from the square ahead.
const ESCORT: usize = BISHOPS + 2 * 3 * 9;
/// The same for the other king.
const BLOCKADE: usize = ESCORT + 6 * 8;
/// Its rank, whether a piece could stop it, and how it stands in a race with the other king.
const RACE: usize = BLOCKADE + 6 * 8;
const PER_SIDE: usize = RACE + 6 * 2 * 8;

/// With the threat features.
pub const SCALE_FEATURES: usize = SIDES + 2 * PER_SIDE;
/// A side with more passed pawns than a game can give has no features for them.
const MOST_PASSERS: usize = 8;
/// No position turns on more, with the threat features.
pub const MOST_SCALE_FEATURES: usize = MOST_THREATS + 3 + 2 * (2 + 3 * MOST_PASSERS);

/// Visits the position's scale features, without the threat features. One may come more than once.
#[inline(always)]
pub fn scale_features(position: &Position, mut visit: impl FnMut(usize)) {
    let us = position.turn();
    let (ours, theirs) = (position.pieces(us, Pawn), position.pieces(!us, Pawn));
    visit(SCALE_BIASES + output_bucket(position.occupied().count()));
    visit(PAWNS + NONE.count(ours, 8).count(theirs, 8).0);
    visit(STRUCTURE + Digits(files_spanned(ours | theirs)).count(ours.forward(us) & theirs, 8).0);

    let bishops = position.by_kind(Bishop);
    let are_opposite = (bishops.count() == 2)
        & (position.pieces(us, Bishop).count() == 1)
        & ((bishops & Bitboard::DARK_SQUARES).count() == 1);
    let first = PER_SIDE * us.index();
    side(position, Color::White, are_opposite, SIDES + first, &mut visit);
    side(position, Color::Black, are_opposite, SIDES + PER_SIDE - first, &mut visit);
}

#[inline(always)]
fn side(
    position: &Position,
    us: Color,
    has_opposite_bishops: bool,
    first: usize,
    visit: &mut impl FnMut(usize),
) {
    let (men, pawns) = (position.by_color(us), position.pieces(us, Pawn));
    let majors = NONE.any(men & position.by_kind(Queen)).count(men & position.by_kind(Rook), 2);
    let (bishops, knights) = (position.pieces(us, Bishop), position.pieces(us, Knight));
    visit(first + PIECES + majors.count(bishops, 2).count(knights, 2).0);
    let others = knights | men & position.straight_sliders();
    visit(first + BISHOPS + NONE.flag(has_opposite_bishops).count(others, 2).count(pawns, 8).0);

    let passers = passers(position, us);
    if passers.count() as usize > MOST_PASSERS {
        return;
    }
    let their_pieces = position.by_color(!us) & !position.by_kind(Pawn) & !position.by_kind(King);
    let (our_king, their_king) = (position.king(us), position.king(!us));
    for (square, stop) in passers.into_iter().zip(passers.forward(us)) {
        let rank = square.relative_to(us).rank().index() - 1;
        visit(first + ESCORT + Digits(rank).digit(our_king.distance(stop) as usize, 8).0);
        visit(first + BLOCKADE + Digits(rank).digit(their_king.distance(stop) as usize, 8).0);
        let goal = Square::new(square.file(), Rank::Eighth.relative_to(us));
        let lead = (their_king.distance(goal) as usize + rank).saturating_sub(3).min(7);
        visit(first + RACE + Digits(rank).any(their_pieces).digit(lead, 8).0);
    }
}
