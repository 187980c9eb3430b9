//! Counts the replies on the board in each lane from scratch. "They" reply, down the board.

use halfmove_accel::Lanes;

use crate::geometry::{A8, RANK_1, RANK_6, RANK_8};
use crate::setwise::*;

/// The replies on each board, en passant captures apart.
#[inline(always)]
pub fn replies<V: Lanes>(boards: &Boards<V>) -> V {
    let (ours, theirs, empty) = (boards.ours(), boards.theirs(), boards.empty());
    let rays = Rays::new(empty);
    let threats = Threats::new(boards, &rays, ours, RISING, Keep::Neither);
    let allowed = threats.allowed(boards, theirs);
    let mut count = king_moves_avoiding(boards, threats.attacked);

    let (straight, diagonal) = (boards.straight() & theirs, boards.diagonal() & theirs);
    for_lines!(LINE if straight.any(), diagonal.any() => {
        let sliders = threats.movable(boards.sliders(LINE) & theirs, LINE);
        count += (rays.from(sliders, LINE, RISING) & allowed).count();
        count += (rays.from(sliders, LINE, FALLING) & allowed).count();
    });
    let mut knights = boards.knights() & theirs & !threats.shields(theirs);
    while let Some(knight) = take_lowest(&mut knights) {
        count += (knight_attacks(knight) & allowed).count();
    }

    let pawns = boards.pawns() & theirs;
    let single = step(threats.movable(pawns, FILE), FILE, FALLING) & empty;
    let pushes = (single | step(single & RANK_6.0, FILE, FALLING) & empty) & allowed;
    let one_way = step(threats.movable(pawns, EAST), EAST, FALLING) & ours & allowed;
    let other_way = step(threats.movable(pawns, WEST), WEST, FALLING) & ours & allowed;
    // Pushes and captures never share a target.
    let (once, twice) = (pushes | one_way | other_way, one_way & other_way);
    count += once.count() + twice.count();
    if (once & RANK_1.0).any() {
        let promotions = (once & RANK_1.0 | (twice & RANK_1.0).shift(8)).count();
        count += promotions + promotions.shift(1);
    }

    count
}

/// The king's steps and castlings on each board, where it is not in check.
#[inline(always)]
pub fn king_moves<V: Lanes>(boards: &Boards<V>) -> V {
    let (ours, rays) = (boards.ours(), Rays::new(boards.empty()));
    let mut attacked = pawn_attacks(boards.pawns() & ours, RISING)
        | knight_attacks(boards.knights() & ours)
        | king_area(boards.kings() & ours);
    for_lines!(LINE if true, (boards.diagonal() & ours).any() => {
        attacked |= rays.along(boards.sliders(LINE) & ours, LINE);
    });
    king_moves_avoiding(boards, attacked)
}

#[inline(always)]
fn king_moves_avoiding<V: Lanes>(boards: &Boards<V>, attacked: V) -> V {
    let (king, rooks) = (boards.kings() & boards.theirs(), boards.rights() & RANK_8.0);
    let mut count = (king_area(king) & !(boards.theirs() | attacked)).count();
    if rooks.any() {
        let [kingside, queenside] = Wing::both(king, rooks, A8);
        count -= kingside.is_legal(boards, boards.ours(), attacked);
        count -= queenside.is_legal(boards, boards.ours(), attacked);
    }
    count
}
