//! What a quiet move does about threats: the part of its merit that needs no history.

use halfmove_chess::PieceKind::{King, Pawn, Queen};
use halfmove_chess::{Bitboard, Move, Position, attacks};
use halfmove_network::Control;

use super::tactics::mover;
use crate::tunables::*;

/// The squares that matter to the men of one kind.
#[derive(Clone, Copy)]
struct Squares {
    /// A lesser enemy piece attacks these.
    unsafe_for: Bitboard,
    /// On these it would hang.
    loose: Bitboard,
    /// Safe ones from which it would attack a greater or an undefended man.
    attacking: Bitboard,
    /// Safe ones from which it would defend a man that hangs.
    defending: Bitboard,
}

pub struct Threats {
    by_kind: [Squares; 6],
    /// Our men that are attacked and not defended.
    hanging: Bitboard,
    /// The sole defenders of men that are attacked.
    guards: Bitboard,
}

impl Threats {
    #[inline(always)]
    pub fn of(position: &Position, theirs: &Control) -> Threats {
        let (us, none) = (position.turn(), Bitboard::EMPTY);
        let (ours, occupied) = (Control::of(position, us), position.occupied());
        let men = occupied & !position.by_kind(King);
        let (our_men, their_men) = (men & position.by_color(us), men & position.by_color(!us));
        let attacked = our_men & theirs.once;
        let hanging = attacked & !ours.once;
        let mut guards = none;
        for square in attacked & ours.once & !ours.twice {
            guards |= position.attackers(square, occupied);
        }

        let mut attacking = reaching(position, their_men & !theirs.once);
        attacking[0] |= attacks::pawns(!us, their_men & !position.by_kind(Pawn));
        for major in their_men & position.straight_sliders() {
            attacking[1] |= attacks::knight(major);
            attacking[2] |= attacks::bishop(major, occupied);
        }
        for queen in their_men & position.by_kind(Queen) {
            attacking[3] |= attacks::rook(queen, occupied);
        }
        let defending = reaching(position, hanging);

        let [pawns, minors, rooks] = theirs.up_to;
        let unsafe_for = [none, pawns, pawns, minors, rooks, none];
        let mut by_kind =
            [Squares { unsafe_for: none, loose: none, attacking: none, defending: none }; 6];
        for (kind, squares) in by_kind.iter_mut().enumerate() {
            // A piece attacks the square that it goes to, so it takes a second man to defend it.
            let defended = if kind == Pawn.index() { ours.once } else { ours.twice };
            let risky = unsafe_for[kind] | theirs.once & !defended;
            *squares = Squares {
                unsafe_for: unsafe_for[kind],
                loose: if kind == Pawn.index() { none } else { risky & !unsafe_for[kind] },
                attacking: attacking[kind] & !risky,
                defending: defending[kind] & !risky,
            };
        }
        Threats { by_kind, hanging, guards }
    }

    /// Favours moves that escape, defend or threaten, and shuns those that put a man at risk.
    #[inline(always)]
    pub fn merit(&self, position: &Position, mv: Move) -> i32 {
        // Its target is the rook's square, where the king does not stay.
        if mv.is_castling() {
            return 0;
        }
        let (from, to, kind) = (mv.from(), mv.to(), mover(position, mv));
        let squares = &self.by_kind[kind];
        let (flees, hangs) = (squares.unsafe_for.contains(from), self.hanging.contains(from));
        let rescue = merit_rescue() >> i32::from(kind == Pawn.index());
        merit_escape() * i32::from(flees) + rescue * i32::from(hangs & !flees)
            - merit_guard() * i32::from(self.guards.contains(from))
            - merit_unsafe() * i32::from(squares.unsafe_for.contains(to))
            - merit_loose() * i32::from(squares.loose.contains(to))
            + merit_attack() * i32::from(squares.attacking.contains(to))
            + merit_defence() * i32::from(squares.defending.contains(to) & !hangs)
    }
}

/// By kind: the squares from which a man of the mover's would attack one of the `targets`.
#[inline(always)]
fn reaching(position: &Position, targets: Bitboard) -> [Bitboard; 6] {
    let [mut knight, mut diagonal, mut straight, mut king] = [Bitboard::EMPTY; 4];
    for target in targets {
        knight |= attacks::knight(target);
        diagonal |= attacks::bishop(target, position.occupied());
        straight |= attacks::rook(target, position.occupied());
        king |= attacks::king(target);
    }
    let pawn = attacks::pawns(!position.turn(), targets);
    [pawn, knight, diagonal, straight, diagonal | straight, king]
}
