//! Quiescence: playing out captures and check evasions until the evaluation can be trusted.

use halfmove_accel::Simd;
use halfmove_chess::{Move, PieceKind, Position};

use super::exchange;
use super::history::Context;
use super::node::{legal_move_of, trusts_table};
use super::observer::{Event, Observer};
use super::picker::{Picker, QuietOrder};
use super::searcher::Searcher;
use super::tactics::{Tactics, is_noisy};
use crate::Bound;
use crate::table::Entry;
use crate::tunables::*;
use crate::value::{self, DRAW, is_decisive};

impl<O: Observer> Searcher<'_, O> {
    #[inline(always)]
    pub fn quiesce<S: Simd, const PV: bool>(
        &mut self,
        simd: S,
        position: &Position,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        self.watch.quiescence_end = self.watch.nodes + qsearch_nodes() as u64;
        self.quiesce_further::<S, PV>(simd, position, alpha, beta)
    }

    #[inline(always)]
    fn quiesce_further<S: Simd, const PV: bool>(
        &mut self,
        simd: S,
        position: &Position,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        simd.enter(
            #[inline(always)]
            move || self.visit_leaf::<S, PV>(simd, position, alpha, beta),
        )
    }

    /// Whether a quiet check that loses no material reaches `beta`. Rules that hand a node to
    /// quiescence early ask this too, or they would hide most mating attacks.
    #[inline(always)]
    pub fn has_saving_check<S: Simd>(&mut self, simd: S, position: &Position, beta: i32) -> bool {
        simd.enter(
            #[inline(always)]
            move || {
                for &mv in &Tactics::of(position).safe_quiet_checks(position) {
                    let next = self.play(position, mv);
                    let value = -self.quiesce::<S, false>(simd, &next, -beta, 1 - beta);
                    self.take_back();
                    if value >= beta {
                        return true;
                    }
                }
                false
            },
        )
    }

    #[inline(always)]
    fn visit_leaf<S: Simd, const PV: bool>(
        &mut self,
        simd: S,
        position: &Position,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        if let Some(value) = self.arrive::<S, PV>(simd, position) {
            return value;
        }
        self.observer.count(Event::QuiescenceNode);
        let tt_entry = self.probe(position);
        if let Some(entry) = tt_entry
            && !PV
            && self.selective
            && entry.bound.settles(entry.value, beta)
            && trusts_table(position)
        {
            self.observer.count(Event::TableCutoff);
            return entry.value;
        }

        // Out of check the side to move may decline every capture. In check it must find a move.
        let (eval, standing) = if position.is_check() {
            (0, value::mated_in(self.path.ply()))
        } else {
            let assessment = self.assess(simd, position, tt_entry);
            (assessment.raw, assessment.estimate)
        };
        let (value, best_move) = if standing >= beta {
            self.observer.count(Event::StandPat);
            (standing, None)
        } else {
            let tt_move = legal_move_of(tt_entry, position);
            self.search_noisy::<S, PV>(simd, position, tt_move, standing, alpha, beta)
        };
        if self.watch.stopped {
            return DRAW;
        }
        // A static value far above beta is the least sure of all.
        let is_unsure = self.selective && value > beta && !is_decisive(value) && !is_decisive(beta);
        let value = if is_unsure { (value + beta) / 2 } else { value };
        if standing < beta || tt_entry.is_none() {
            let bound = if value >= beta { Bound::Lower } else { Bound::Upper };
            let was_pv = tt_entry.is_some_and(|entry| entry.was_pv);
            self.store(position, Entry { best_move, value, eval, depth: 0, bound, was_pv });
        }
        value
    }

    #[inline(always)]
    fn search_noisy<S: Simd, const PV: bool>(
        &mut self,
        simd: S,
        position: &Position,
        tt_move: Option<Move>,
        standing: i32,
        alpha: i32,
        beta: i32,
    ) -> (i32, Option<Move>) {
        let in_check = position.is_check();
        let tactics = Tactics::default();
        let king = position.pieces(position.turn(), PieceKind::King);
        let context = Context::new(position, self.path.recent_moves(), king);
        let mut picker =
            Picker::without_exchanges(tt_move.filter(|&mv| in_check || is_noisy(position, mv)));
        let (mut alpha, mut best_value, mut best_move) = (alpha.max(standing), standing, None);
        let mut searched = 0;
        loop {
            // One evasion is enough to show that this is no mate.
            let prunes = self.selective && !value::is_loss(best_value);
            let order = (in_check && !prunes)
                .then_some(QuietOrder { context: &context, tactics: &tactics });
            let Some(mv) = picker.next(position, &self.memory.histories, order, self.observer)
            else {
                break;
            };
            self.table.prefetch(position.likely_key_after(mv));
            if prunes {
                if searched >= qsearch_moves() && mv.promotion().is_none() {
                    break;
                }
                if !matches!(mv.promotion(), None | Some(PieceKind::Queen)) {
                    continue;
                }
                // Far below alpha an even trade is of no use.
                let hope = standing + qsearch_futility_margin();
                let must_gain = !in_check && hope <= alpha;
                if !exchange::wins(position, mv, if must_gain { 1 } else { -qsearch_see_margin() })
                {
                    if must_gain {
                        best_value = best_value.max(hope);
                    }
                    self.observer.count(if must_gain {
                        Event::QuiescenceFutility
                    } else {
                        Event::QuiescenceExchange
                    });
                    continue;
                }
            }
            searched += 1;
            let next = self.play(position, mv);
            let value = -self.quiesce_further::<S, PV>(simd, &next, -beta, -alpha);
            self.take_back();
            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best_move) = (value, Some(mv));
                if PV {
                    self.path.adopt_line(mv);
                }
            }
            if value >= beta || self.watch.stopped {
                break;
            }
            // Quiescence explosion: among dozens of queens the captures never run out. Once its
            // nodes are spent, the tree follows one move at each node.
            if self.watch.nodes >= self.watch.quiescence_end
                && self.selective
                && !value::is_loss(best_value)
            {
                break;
            }
        }
        (best_value, best_move)
    }
}
