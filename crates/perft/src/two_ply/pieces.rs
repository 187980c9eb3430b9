//! Sorts the moves of our pieces, one piece in each lane at a time, into easy and hard.

use halfmove_accel::{Lanes, Simd};
use halfmove_chess::PieceKind;

use super::TwoPly;
use crate::recount::Moves;
use crate::setwise::*;

impl<S: Simd<Lanes = V>, V: Lanes> TwoPly<'_, S, V> {
    #[inline(always)]
    pub(super) fn move_pieces(&mut self) {
        let (boards, ours) = (self.boards, self.boards.ours());
        let (straight, diagonal) = (boards.straight() & ours, boards.diagonal() & ours);
        // In the opening most sliders are shut in by their own side.
        let beside = aside(!ours, 1) | aside(!ours, -1);
        let straight_open = beside | (!ours).shift(8) | (!ours).shift(-8);
        let diagonal_open = beside.shift(8) | beside.shift(-8);
        self.move_sliders::<true, false>(PieceKind::Rook, straight & !diagonal & straight_open);
        self.move_sliders::<false, true>(PieceKind::Bishop, diagonal & !straight & diagonal_open);
        let queens = straight & diagonal & (straight_open | diagonal_open);
        self.move_sliders::<true, true>(PieceKind::Queen, queens);
        self.move_knights();
        self.move_king();
    }

    #[inline(always)]
    fn move_knights(&mut self) {
        let (boards, zone, ours) = (self.boards, self.zone, self.boards.ours());
        let mut knights = boards.knights() & ours & !self.their_threats.shields(ours);
        if !knights.any() {
            return;
        }
        let hard_to = self.hard_to | knight_attacks(boards.kings() & boards.theirs());
        let king_only = zone.hard_to | zone.screens_but(None) | knight_attacks(zone.open_paths);
        let near = knight_attacks(zone.squares);
        while let Some(from) = take_lowest(&mut knights) {
            let attacks = knight_attacks(from);
            let targets = attacks & self.allowed;
            let easy = self.easy_among(from, targets & !hard_to);
            let corrected = self.add_moves(PieceKind::Knight, from, targets, easy, king_only);
            if ((from | corrected) & near).any() {
                self.change += zone.change_by_leaper::<false>(attacks, corrected);
            }
        }
    }

    #[inline(always)]
    fn move_king(&mut self) {
        let (zone, ours) = (self.zone, self.boards.ours());
        let from = self.boards.kings() & ours;
        let attacks = king_area(from);
        let targets = attacks & !(ours | self.their_threats.attacked);
        if !targets.any() {
            return;
        }
        // If it takes a slider that checks, it moves along the ray.
        let hard_to = self.hard_to | self.mobility.same_pawn(from) | self.their_threats.checkers;
        let easy = self.easy_among(from, targets & !hard_to);
        let king_only = zone.hard_to | zone.screens_but(None) | king_area(zone.open_paths);
        let corrected = self.add_moves(PieceKind::King, from, targets, easy, king_only);
        if (king_area(from | corrected) & zone.squares).any() {
            self.change += zone.change_by_leaper::<true>(attacks, corrected);
        }
    }

    #[inline(always)]
    fn move_sliders<const STRAIGHT: bool, const DIAGONAL: bool>(
        &mut self,
        kind: PieceKind,
        mut sliders: V,
    ) {
        let (zone, none) = (self.zone, self.boards.none());
        while let Some(from) = take_lowest(&mut sliders) {
            let (mut hard_to, mut king_only) = (self.hard_to, zone.hard_to);
            let (mut attacks, mut targets) = ([none; 4], none);
            let mut notable = self.their_threats.shields(from) | self.pin.pinner;
            for_lines!(LINE if STRAIGHT, DIAGONAL => {
                attacks[LINE] = self.rays.along(from, LINE);
                targets |= attacks[LINE];
                hard_to |= self.hard_for[LINE / 2];
                // On its own line it attacks whatever it screens.
                king_only |= zone.hard_for[LINE / 2] | attacks[LINE] & zone.screens_but(Some(LINE));
                notable |= self.mobility.on(LINE);
            });
            targets &= self.allowed;
            let candidates = self.easy_among(from, targets & !self.mobility.same_pawn(from));
            let mut easy = candidates & !hard_to;
            if (from & notable).any() {
                (targets, easy) =
                    self.refine::<STRAIGHT, DIAGONAL>(from, &attacks, targets, candidates, easy);
            }
            let corrected = self.add_moves(kind, from, targets, easy, king_only);
            self.change +=
                zone.change_by_slider::<STRAIGHT, DIAGONAL>(self.rays, &attacks, corrected);
        }
    }

    /// The legal and the easy targets of a slider that is pinned, pins, or is attacked along one of its
    /// lines. `candidates` are those that would be easy but for the lines to their king.
    #[inline(always)]
    fn refine<const STRAIGHT: bool, const DIAGONAL: bool>(
        &mut self,
        from: V,
        attacks: &[V; 4],
        mut targets: V,
        candidates: V,
        mut easy: V,
    ) -> (V, V) {
        let (pin, none) = (self.pin, self.boards.none());
        let is_pinner = (from & pin.pinner).where_any();
        let mut keeping = none;
        for_lines!(LINE if STRAIGHT, DIAGONAL => {
            targets &= !(attacks[LINE] & self.their_threats.movable(from, LINE).where_zero());
            keeping |= attacks[LINE] & (attacks[LINE] & pin.pinned).where_any();
        });
        easy = targets
            & (easy & !(is_pinner & pin.touched) | is_pinner & keeping & candidates & !pin.pinned);
        for_lines!(LINE if STRAIGHT, DIAGONAL => {
            if (from & self.mobility.on(LINE)).any() {
                let (hard, excess) =
                    self.mobility.along(LINE, from, attacks[LINE], easy, self.boards.theirs());
                easy &= !hard;
                self.change -= excess;
            }
        });
        self.change += (easy & is_pinner & !keeping).count().times(pin.forbidden);
        (targets, easy)
    }

    /// The `targets` that `landings` has room for, unless every move from here is hard.
    #[inline(always)]
    fn easy_among(&self, from: V, targets: V) -> V {
        targets & !self.landings.full() & (from & self.hard_from).where_zero()
    }

    /// Sums the `easy` moves, and queues the other `targets`. Returns the easy ones that the zone can
    /// correct for, which are not `king_only`.
    #[inline(always)]
    fn add_moves(&mut self, kind: PieceKind, from: V, targets: V, easy: V, king_only: V) -> V {
        let moves = easy.count();
        self.landings.add(0, easy);
        self.easy_moves += moves;
        self.change += moves.times(self.mobility.values.room_at(from));
        let corrected = easy & !king_only & (from & self.zone.hard_from).where_zero();
        self.recount(Moves {
            kind,
            from,
            stride: 0,
            hard: targets ^ easy,
            king_only: easy ^ corrected,
        });
        corrected
    }
}
