//! One side's threat features. "We" attack, and "they" defend.

use halfmove_chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use halfmove_chess::{Bitboard, Color, Piece, PieceKind, Position, Rank, Square, attacks};

use super::{Control, Group};
use crate::digits::{Digits, NONE};
use crate::pawns::{front_span, passers};

pub struct Attack<'a> {
    position: &'a Position,
    us: Color,
    ours: &'a Control,
    theirs: &'a Control,
    our_men: Bitboard,
    their_men: Bitboard,
    /// Without their king and pawns.
    their_pieces: Bitboard,
    their_king: Square,
    /// Where a piece of ours cannot be taken for nothing.
    safe: Bitboard,
}

impl<'a> Attack<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position, us: Color, ours: &'a Control, theirs: &'a Control) -> Self {
        let (our_men, their_men) = (position.by_color(us), position.by_color(!us));
        let overpowered = ours.twice & !theirs.twice & !theirs.up_to[2];
        Attack {
            position,
            us,
            ours,
            theirs,
            our_men,
            their_men,
            their_pieces: their_men & !position.by_kind(Pawn) & !position.by_kind(King),
            their_king: position.king(!us),
            safe: !our_men & (!theirs.once | overpowered),
        }
    }

    #[inline(always)]
    pub fn visit(&self, mut visit: impl FnMut(Group, usize)) {
        let visit = &mut {
            #[inline(always)]
            |group: Group, Digits(number)| {
                debug_assert!(number < Group::SIZES[group as usize], "{group:?} has no {number}");
                visit(group, number);
            }
        };
        self.victims(visit);
        self.king(visit);
        self.x_rays(visit);
        self.forks(visit);
        self.queen_chase(visit);
        self.passers(visit);
    }

    #[inline(always)]
    fn kind_at(&self, square: Square) -> PieceKind {
        self.position.piece_at(square).map_or(Pawn, Piece::kind)
    }

    #[inline(always)]
    fn victims(&self, visit: &mut impl FnMut(Group, Digits)) {
        let Attack { position, us, ours, theirs, our_men, their_men, their_pieces, .. } = *self;
        let their_pawns = position.pieces(!us, Pawn);
        let attacked = (their_pieces | their_pawns) & ours.once;
        for square in attacked {
            let victim = Digits(self.kind_at(square).index())
                .digit(ours.cheapness(square), 4)
                .digit(theirs.cheapness(square) + usize::from(theirs.once.contains(square)), 5);
            let more = victim.flag(ours.twice.contains(square)).flag(theirs.twice.contains(square));
            visit(Group::Victim, more);
        }

        let by_lesser = ours.up_to[0]
            | ours.up_to[1] & position.straight_sliders()
            | ours.up_to[2] & position.by_kind(Queen);
        let hanging = attacked & !theirs.once;
        let endangered = their_pieces & (hanging | by_lesser);
        for square in endangered {
            let kind = self.kind_at(square);
            let reach = attacks::of(Piece::new(!us, kind), square, position.occupied());
            let flight = Digits(kind.index() - 1).count(reach & !their_men & !ours.once, 3);
            visit(Group::Flight, flight.any(reach & our_men & !position.by_kind(Pawn)));
        }
        let outnumbered = attacked & ours.twice & theirs.once & !theirs.twice & !theirs.up_to[0];
        let in_danger = NONE.count(endangered, 2).count(hanging & their_pawns, 2);
        visit(Group::Hanging, in_danger.count(outnumbered, 2));
    }

    #[inline(always)]
    fn king(&self, visit: &mut impl FnMut(Group, Digits)) {
        let Attack { position, us, ours, theirs, their_king, safe, .. } = *self;
        let (zone, occupied) = (theirs.by(King), position.occupied());
        let diagonal = attacks::bishop(their_king, occupied);
        let straight = attacks::rook(their_king, occupied);
        let checks = [
            (Knight, safe & ours.by(Knight) & attacks::knight(their_king)),
            (Bishop, safe & ours.by(Bishop) & diagonal),
            (Rook, safe & ours.by(Rook) & straight),
            (Queen, safe & ours.by(Queen) & (diagonal | straight)),
        ];
        let kinds = NONE.any(checks[0].1).any(checks[1].1).any(checks[2].1).any(checks[3].1);
        let free = zone & !self.their_men & !ours.once;
        visit(Group::Checks, kinds.count(free, 3).any(checks[3].1 & zone));
        let pressure = NONE.count(zone & ours.once, 8).count(zone & ours.twice & !theirs.twice, 3);
        visit(Group::KingZone, pressure.any(position.pieces(us, Queen)));
        let (back_rank, majors) =
            (Bitboard::rank(Rank::Eighth.relative_to(us)), position.straight_sliders());
        let weakness = NONE
            .flag(((free | their_king) & !back_rank).is_empty())
            .count(majors & self.our_men, 2)
            .count(majors & self.their_men & back_rank, 2);
        visit(
            Group::BackRank,
            weakness.any(back_rank & (ours.by(Rook) | ours.by(Queen)) & !occupied),
        );
        if kinds.0 != 0 {
            visit(Group::BestCheck, self.best_check(checks, free));
        }
    }

    #[inline(always)]
    fn best_check(&self, checks: [(PieceKind, Bitboard); 4], free: Bitboard) -> Digits {
        let Attack { position, us, theirs, their_king, .. } = *self;
        let (zone, occupied, mut best) = (theirs.by(King), position.occupied(), 0);
        for (kind, squares) in checks {
            let dearer = match kind {
                Queen => Bitboard::EMPTY,
                Rook => position.by_kind(Queen),
                _ => position.straight_sliders(),
            };
            for square in squares {
                let reach = attacks::of(Piece::new(us, kind), square, occupied ^ their_king);
                let (forked, left) = (reach & (!theirs.once | dearer), free & !reach);
                let blocks =
                    attacks::between(square, their_king) & (theirs.twice | theirs.once & !zone);
                let check = NONE
                    .any(forked & position.pieces(!us, Pawn))
                    .any(forked & self.their_pieces)
                    .flag(!left.several())
                    .flag(left.is_empty())
                    .flag((left | blocks).is_empty());
                best |= check.0;
            }
        }
        Digits(best)
    }

    #[inline(always)]
    fn x_rays(&self, visit: &mut impl FnMut(Group, Digits)) {
        let Attack { position, us, ours, theirs, our_men, their_men, their_king, .. } = *self;
        let aligned = attacks::bishop_rays(their_king) & position.diagonal_sliders()
            | attacks::rook_rays(their_king) & position.straight_sliders();
        for slider in aligned & our_men {
            let between = attacks::between(their_king, slider) & position.occupied();
            let (Some(square), false) = (between.first(), between.several()) else { continue };
            let kind = self.kind_at(square);
            let man = Digits(kind.index()).any(between & our_men);
            visit(Group::XRay, man.digit(self.kind_at(slider).index() - Bishop.index(), 3));
            if their_men.contains(square) {
                let steps = position.pieces(us, Pawn).forward(us) & !position.occupied();
                let guarded = attacks::of(Piece::new(!us, kind), square, position.occupied());
                let pin = Digits(kind.index())
                    .any(between & (ours.by(Pawn) | attacks::pawns(us, steps)))
                    .any(between & ours.twice)
                    .any(between & theirs.twice);
                visit(Group::Pin, pin.any(guarded & their_men & ours.once & !theirs.twice));
            }
        }
    }

    #[inline(always)]
    fn forks(&self, visit: &mut impl FnMut(Group, Digits)) {
        let Attack { position, us, ours, theirs, their_men, .. } = *self;
        let loose_bishops = position.by_kind(Bishop) & !theirs.once;
        let (mut once, mut twice) = (attacks::knight(self.their_king), Bitboard::EMPTY);
        for target in their_men & (position.straight_sliders() | loose_bishops) {
            twice |= once & attacks::knight(target);
            once |= attacks::knight(target);
        }
        let empty = !position.occupied();
        let steps = position.pieces(us, Pawn).forward(us) & empty;
        let third_rank = Bitboard::rank(us.pick(Rank::Third, Rank::Sixth));
        let pushes = (steps | (steps & third_rank).forward(us) & empty)
            & !theirs.up_to[0]
            & (ours.once | !theirs.once);
        let threats = NONE
            .any(twice & ours.by(Knight) & self.safe)
            .any(attacks::pawns(us, pushes) & self.their_pieces);
        visit(Group::Fork, threats.count(pushes, 8));
    }

    #[inline(always)]
    fn queen_chase(&self, visit: &mut impl FnMut(Group, Digits)) {
        let Attack { position, us, ours, theirs, our_men, .. } = *self;
        let (queens, occupied) = (position.pieces(!us, Queen), position.occupied());
        // Which of several would be first depends on the side of the board.
        let (Some(queen), false) = (queens.first(), queens.several()) else {
            return visit(Group::QueenChase, Digits(16));
        };
        let supported = !our_men & ours.twice & !theirs.twice & !theirs.up_to[0];
        let (diagonal, straight) =
            (attacks::bishop(queen, occupied), attacks::rook(queen, occupied));
        let aligned = attacks::bishop_rays(queen) & position.pieces(us, Bishop)
            | attacks::rook_rays(queen) & position.pieces(us, Rook);
        let mut is_masked = false;
        for slider in aligned {
            is_masked |= (attacks::between(queen, slider) & occupied).count() == 1;
        }
        let chase = NONE
            .any(attacks::knight(queen) & ours.by(Knight) & (self.safe | supported))
            .any(diagonal & ours.by(Bishop) & supported)
            .any(straight & ours.by(Rook) & supported);
        visit(Group::QueenChase, chase.flag(is_masked));
    }

    #[inline(always)]
    fn passers(&self, visit: &mut impl FnMut(Group, Digits)) {
        let Attack { position, us, ours, theirs, their_men, .. } = *self;
        for square in passers(position, us) {
            let pawn = Bitboard::from(square);
            let (stop, path) = (pawn.forward(us), front_span(pawn, us));
            let passer = Digits(square.relative_to(us).rank().index() - 1)
                .any(stop & position.occupied())
                .any(stop & theirs.once)
                .any(stop & ours.once)
                .any(path & (their_men | theirs.once & !ours.once));
            visit(Group::Passer, passer.any(pawn & ours.once));
        }
    }
}
