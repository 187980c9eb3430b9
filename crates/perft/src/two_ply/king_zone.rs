//! Their king's steps and castling, and how a move that gives no check changes them.
//!
//! The zone is the squares that the king could step to or cross when castling. Their number of king
//! moves depends only on which of those we attack, provided that the zone itself stays the same: so
//! moves to or from a square beside the king are hard, as are those that concern a castling gap.
//!
//! After a move we attack what the other pieces attacked before, and what the mover attacks from its
//! new square; moves that uncover or screen an attack on the zone are hard. Along the line of its
//! move a slider attacks what it did before, unless it captures. Every other line through its targets
//! holds just one of them, so those attacks can be counted for all targets at once. That takes away
//! steps one by one; castling needs a whole path, so a move that newly attacks one is hard.

use halfmove_accel::Lanes;

use crate::geometry::{A8, RANK_8};
use crate::setwise::*;

pub struct KingZone<V> {
    /// Their king moves, had we passed.
    pub count: V,
    pub hard_from: V,
    pub hard_to: V,
    /// Further hard targets for a piece that slides straight, and one that slides diagonally.
    pub hard_for: [V; 2],
    /// By line, the squares on which a piece would cut off one of our attacks on the zone.
    screens: [V; 4],
    /// By line, the squares from which a slider would attack the zone.
    approaches: [V; 4],
    pub squares: V,
    steps: V,
    /// What it would cross on either wing, where only our attacks could keep it from castling.
    pub open_paths: V,
    /// The same for each wing. Where it cannot castle anyway, all squares.
    paths: [V; 2],
    /// The squares that we attack at least once, and at least twice. The king's is among both.
    once: V,
    twice: V,
}

impl<V: Lanes> KingZone<V> {
    /// `attacks` are our sliders' rays.
    #[inline(always)]
    pub fn new(boards: &Boards<V>, rays: &Rays<V>, attacks: &ByDirection<V>) -> KingZone<V> {
        let (ours, theirs, none) = (boards.ours(), boards.theirs(), boards.none());
        let king = boards.kings() & theirs;
        let area = king_area(king);
        let mut zone = KingZone {
            count: none,
            hard_from: area,
            hard_to: area,
            hard_for: [none; 2],
            screens: [none; 4],
            approaches: [none; 4],
            squares: area & !theirs,
            steps: area & !theirs,
            open_paths: none,
            paths: [!none; 2],
            once: king | king_area(boards.kings() & ours),
            twice: king,
        };
        if (boards.rights() & RANK_8.0).any() {
            zone.add_castling(boards, rays);
        }

        zone.add_attacks(step(boards.pawns() & ours, EAST, RISING));
        zone.add_attacks(step(boards.pawns() & ours, WEST, RISING));
        // No knight further away can attack the zone.
        let mut knights = boards.knights() & ours;
        if knights.any() {
            knights &= knight_attacks(zone.squares);
            while let Some(knight) = take_lowest(&mut knights) {
                zone.add_attacks(knight_attacks(knight));
            }
        }
        for_lines!(LINE if (boards.straight() & ours).any(), (boards.diagonal() & ours).any() => {
            let mut meeting = none;
            unrolled!(WAY in [RISING, FALLING] {
                let approach = rays.from(zone.squares, LINE, 1 - WAY);
                zone.add_attacks(attacks[LINE][WAY]);
                zone.approaches[LINE] |= approach;
                meeting |= approach & attacks[LINE][WAY];
            });
            zone.screens[LINE] = meeting & boards.empty();
            zone.hard_from |= meeting & ours;
            zone.hard_for[LINE / 2] |= zone.approaches[LINE] & theirs;
        });
        zone.count = zone.freedom(zone.once);
        zone
    }

    #[inline(always)]
    fn add_castling(&mut self, boards: &Boards<V>, rays: &Rays<V>) {
        let (ours, theirs) = (boards.ours(), boards.theirs());
        let king = boards.kings() & theirs;
        let wings = Wing::both(king, boards.rights() & RANK_8.0, A8);
        for (wing, path) in wings.iter().zip(&mut self.paths) {
            let could = (wing.gap & theirs).where_zero() & wing.rook.where_any();
            self.hard_to |= could & RANK_8.0;
            self.hard_from |= could & (wing.gap | wing.ambush);
            let is_open = wing.is_legal(boards, ours, boards.none());
            *path = wing.king_path & !king | !is_open;
            self.open_paths |= *path & is_open;
        }
        if self.open_paths.any() {
            self.squares |= self.open_paths;
            self.hard_for[0] |= rays.from(self.open_paths, FILE, FALLING);
            self.hard_for[1] |= rays.from(self.open_paths, EAST, FALLING)
                | rays.from(self.open_paths, WEST, FALLING);
        }
    }

    #[inline(always)]
    fn add_attacks(&mut self, attacks: V) {
        self.twice |= self.once & attacks;
        self.once |= attacks;
    }

    /// Their king moves, if we attack these squares.
    #[inline(always)]
    fn freedom(&self, attacked: V) -> V {
        (self.steps & !attacked).count()
            - (self.paths[0] & attacked).where_zero()
            - (self.paths[1] & attacked).where_zero()
    }

    /// What we attack without the piece that makes these attacks.
    #[inline(always)]
    fn without(&self, attacks: V) -> V {
        self.twice | self.once & !attacks
    }

    /// The squares that screen an attack along any line but this one.
    #[inline(always)]
    pub fn screens_but(&self, line: Option<usize>) -> V {
        let mut screens = self.steps.splat(0);
        for_lines!(LINE if true, true => {
            if line != Some(LINE) {
                screens |= self.screens[LINE];
            }
        });
        screens
    }

    /// The steps that the king can take now.
    #[inline(always)]
    pub fn safe_steps(&self) -> V {
        self.steps & !self.once
    }

    /// The steps that just one of our pieces denies it.
    #[inline(always)]
    pub fn steps_denied_once(&self) -> V {
        self.steps & self.once & !self.twice
    }

    /// The change in king moves, summed over a slider's `easy` moves. It has `attacks` on each line.
    #[inline(always)]
    pub fn change_by_slider<const STRAIGHT: bool, const DIAGONAL: bool>(
        &self,
        rays: &Rays<V>,
        attacks: &[V; 4],
        easy: V,
    ) -> V {
        let all = attacks[0] | attacks[1] | attacks[2] | attacks[3];
        let (others, mut change) = (self.without(all), easy.splat(0));
        if (all & self.squares & !others).any() {
            for_lines!(LINE if STRAIGHT, DIAGONAL => {
                let gain = self.freedom(others | attacks[LINE]) - self.count;
                change += (easy & attacks[LINE]).count().times(gain);
            });
        }
        for_lines!(CROSSING if STRAIGHT, DIAGONAL => {
            let approaching = easy & self.approaches[CROSSING] & !attacks[CROSSING];
            if approaching.any() {
                for_lines!(LINE if STRAIGHT, DIAGONAL => {
                    let targets = approaching & attacks[LINE];
                    if LINE != CROSSING && (!(STRAIGHT && DIAGONAL) || targets.any()) {
                        let safe = self.steps & !(others | attacks[LINE]);
                        change -= (rays.along(targets, CROSSING) & safe).count();
                    }
                });
            }
        });
        change
    }

    /// The same for a king or else a knight.
    #[inline(always)]
    pub fn change_by_leaper<const KING: bool>(&self, attacks: V, easy: V) -> V {
        let others = self.without(attacks);
        let (safe, mut change) =
            (self.steps & !others, easy.count().times(self.freedom(others) - self.count));
        let mut approaching = easy & leaps::<V, KING>(safe);
        while let Some(to) = take_lowest(&mut approaching) {
            change -= (leaps::<V, KING>(to) & safe).count();
        }
        change
    }
}

#[inline(always)]
fn leaps<V: Lanes, const KING: bool>(from: V) -> V {
    if KING { king_area(from) } else { knight_attacks(from) }
}
