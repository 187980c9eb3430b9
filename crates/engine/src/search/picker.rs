//! Hands out moves best first, in stages, so that a cutoff saves the work of the later ones.

use arrayvec::ArrayVec;
use halfmove_chess::{MAX_MOVES, Move, MoveFilter, PieceKind, Position};

use super::exchange;
use super::history::{Context, Histories};
use super::observer::{Activity, Observer};
use super::tactics::{Tactics, is_noisy};
use crate::tunables::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    TtMove,
    ListNoisy,
    GoodNoisy,
    Killer,
    ListQuiet,
    Quiet,
    BadNoisy,
}

#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    merit: i16,
}

/// What the order of quiet moves rests on.
pub struct QuietOrder<'a> {
    pub context: &'a Context,
    pub tactics: &'a Tactics,
}

/// Yields each legal move once: the table's, noisy ones that hold material, the killer, the quiet
/// ones, and the remaining noisy ones.
pub struct Picker {
    stage: Stage,
    tt_move: Option<Move>,
    killer: Option<Move>,
    /// Whether noisy moves that lose material wait for the end.
    defers_losers: bool,
    list: ArrayVec<Candidate, MAX_MOVES>,
    /// The moves before this one have been handed out or deferred.
    cursor: usize,
    /// The deferred moves are gathered in `list[..deferred]`.
    deferred: usize,
    deferred_done: usize,
}

impl Picker {
    /// `tt_move` must be legal; `killer` may be anything.
    #[inline(always)]
    pub fn new(tt_move: Option<Move>, killer: Option<Move>) -> Picker {
        Picker {
            stage: Stage::TtMove,
            tt_move,
            killer,
            defers_losers: true,
            list: ArrayVec::new(),
            cursor: 0,
            deferred: 0,
            deferred_done: 0,
        }
    }

    /// For callers that judge exchanges themselves.
    #[inline(always)]
    pub fn without_exchanges(tt_move: Option<Move>) -> Picker {
        let mut picker = Picker::new(tt_move, None);
        picker.defers_losers = false;
        picker
    }

    /// The next move. While `quiet_order` is `None`, quiet moves but the table's are passed over.
    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position,
        histories: &Histories,
        quiet_order: Option<QuietOrder<'_>>,
        observer: impl Observer,
    ) -> Option<Move> {
        observer.turn_to(Activity::Ordering);
        let mv = self.advance(position, histories, quiet_order, observer);
        observer.turn_to(Activity::Searching);
        mv
    }

    #[inline(always)]
    fn advance(
        &mut self,
        position: &Position,
        histories: &Histories,
        quiet_order: Option<QuietOrder<'_>>,
        observer: impl Observer,
    ) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::ListNoisy;
            if self.tt_move.is_some() {
                return self.tt_move;
            }
        }
        if self.stage == Stage::ListNoisy {
            self.stage = Stage::GoodNoisy;
            for Candidate { mv, merit } in self.generate(position, MoveFilter::Noisy, observer) {
                let gain = exchange::gain(position, *mv);
                *merit =
                    ((order_victim_weight() * gain + histories.noisy(position, *mv)) / 2) as i16;
            }
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(candidate) = self.take_best() {
                if Some(candidate.mv) == self.tt_move {
                    continue;
                }
                if !self.defers_losers || is_sound(position, histories, candidate.mv) {
                    return Some(candidate.mv);
                }
                self.list[self.deferred] = candidate;
                self.deferred += 1;
            }
            self.stage = Stage::Killer;
        }
        if let Some(order) = quiet_order
            && let Some(mv) = self.next_quiet(position, histories, order, observer)
        {
            return Some(mv);
        }
        self.stage = Stage::BadNoisy;
        let candidate = self.list[..self.deferred].get(self.deferred_done)?;
        self.deferred_done += 1;
        Some(candidate.mv)
    }

    #[inline(always)]
    fn next_quiet(
        &mut self,
        position: &Position,
        histories: &Histories,
        order: QuietOrder<'_>,
        observer: impl Observer,
    ) -> Option<Move> {
        if self.stage == Stage::Killer {
            self.stage = Stage::ListQuiet;
            if let Some(killer) = self.killer
                && self.killer != self.tt_move
                && !is_noisy(position, killer)
                && position.is_legal(killer)
            {
                return self.killer;
            }
        }
        if self.stage == Stage::ListQuiet {
            self.stage = Stage::Quiet;
            for Candidate { mv, merit } in self.generate(position, MoveFilter::Quiet, observer) {
                let history = histories.quiet(order.context.quiet(position, *mv));
                *merit = ((history + order.tactics.appeal(position, *mv)) / 2) as i16;
            }
        }
        while self.stage == Stage::Quiet {
            let mv = Some(self.take_best()?.mv);
            if mv != self.tt_move && mv != self.killer {
                return mv;
            }
        }
        None
    }

    /// Lists more moves, and returns them for scoring.
    #[inline(always)]
    fn generate(
        &mut self,
        position: &Position,
        filter: MoveFilter,
        observer: impl Observer,
    ) -> &mut [Candidate] {
        observer.turn_to(Activity::Generating);
        position.visit_moves(
            filter,
            #[inline(always)]
            |set| {
                for mv in set {
                    self.list.push(Candidate { mv, merit: 0 });
                }
            },
        );
        observer.turn_to(Activity::Ordering);
        &mut self.list[self.cursor..]
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Candidate> {
        let rest = &mut self.list[self.cursor..];
        let first = *rest.first()?;
        // With the index packed below the merit, a plain maximum finds both without branches.
        let mut best = i32::MIN;
        for (index, candidate) in rest.iter().enumerate() {
            best = best.max(i32::from(candidate.merit) << 16 | index as i32);
        }
        self.cursor += 1;
        Some(std::mem::replace(&mut rest[best as u16 as usize], first))
    }
}

/// Whether a noisy move holds its material, with some slack if it has done well before.
#[inline(always)]
fn is_sound(position: &Position, histories: &Histories, mv: Move) -> bool {
    matches!(mv.promotion(), None | Some(PieceKind::Queen))
        && exchange::wins(position, mv, -histories.noisy(position, mv).max(0) / order_see_divisor())
}
