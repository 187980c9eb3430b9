//! Rules that give up a node, or a move, without searching it in full.

use halfmove_accel::Simd;
use halfmove_chess::{Move, PieceKind, Position};

use super::exchange;
use super::history::Step;
use super::move_loop::Trial;
use super::node::{Node, Question, lead, trusts_table};
use super::observer::{Event, Observer};
use super::picker::Picker;
use super::reductions::{self, PLY};
use super::searcher::{Assessment, Searcher};
use super::tactics::{Tactics, is_noisy};
use crate::Bound;
use crate::table::Entry;
use crate::tunables::*;
use crate::value::is_decisive;

/// What to do with a move. A futile one leaves the most that it might be worth, which the node's
/// upper bound must allow for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Search,
    Skip(Option<i32>),
    /// Skip it and all later quiet moves.
    SkipQuiets(Option<i32>),
}

/// With only king and pawns, having to move is often a burden.
#[inline(always)]
fn has_pieces(position: &Position) -> bool {
    (position.by_color(position.turn()) & !position.by_kind(PieceKind::Pawn)).several()
}

impl<O: Observer> Searcher<'_, O> {
    /// The value of a node off the principal variation, if a cheap test settles it.
    #[inline(always)]
    pub fn prune_node<S: Simd>(&mut self, simd: S, node: &Node<'_>) -> Option<i32> {
        // Margins say nothing about the length of a mate.
        if is_decisive(node.question.beta) {
            return None;
        }
        if let Some(value) = table_probcut(node) {
            self.observer.count(Event::ProbCut);
            return Some(value);
        }
        let eval = node.eval?;
        let (event, value) = if let Some(value) = reverse_futility(node, eval) {
            (Event::ReverseFutility, value)
        } else if let Some(value) = self.razor(simd, node, eval) {
            (Event::Razoring, value)
        } else if let Some(value) = self.null_move(simd, node, eval) {
            (Event::NullMove, value)
        } else {
            (Event::ProbCut, self.probcut(simd, node, eval)?)
        };
        self.observer.count(event);
        Some(value)
    }

    /// Far below alpha near the leaves, only a capture or a check can help.
    #[inline(always)]
    fn razor<S: Simd>(&mut self, simd: S, node: &Node<'_>, eval: Assessment) -> Option<i32> {
        let Question { depth, alpha, beta, .. } = node.question;
        if depth > razoring_depth() || eval.estimate + razoring_margin() * depth >= alpha {
            return None;
        }
        let value = self.quiesce::<S, false>(simd, node.position, alpha, beta);
        (value <= alpha && !self.has_saving_check(simd, node.position, beta)).then_some(value)
    }

    /// If passing still reaches beta, some move surely does.
    #[inline(always)]
    fn null_move<S: Simd>(&mut self, simd: S, node: &Node<'_>, eval: Assessment) -> Option<i32> {
        let Question { depth, beta, cut_node, .. } = node.question;
        let ply = self.path.ply();
        if depth < nmp_depth()
            || !cut_node
            || eval.estimate < beta
            || eval.corrected + nmp_slack_per_ply() * depth < beta + nmp_margin()
            || ply < self.null_moves_from
            || self.path.here().arrival == Step::NONE
            || !has_pieces(node.position)
        {
            return None;
        }
        let reduced = depth
            - (nmp_reduction() + nmp_reduction_per_ply() * depth) / PLY
            - ((eval.estimate - beta) / nmp_surplus_per_ply()).min(nmp_surplus_plies());
        let next = node.position.pass()?;
        self.descend(node.position, None, &next);
        let question = Question::reaches(1 - beta, reduced, false);
        let value = -self.search::<S, false>(simd, &next, question);
        // Quiescence alone would miss the commonest threat of all, a quiet mate in one.
        let fails = value < beta || reduced <= 0 && self.has_saving_check(simd, &next, 1 - beta);
        self.take_back();
        if fails {
            return None;
        }
        // Deep in the tree a zugzwang would cost too much, so real moves must confirm the result.
        if depth >= nmp_verification_depth() && self.null_moves_from == 0 {
            self.null_moves_from = ply + 1 + reduced.max(0) as usize;
            let question = Question::reaches(beta, reduced, false);
            // The move that led here has been reviewed already.
            let frame = self.path.here();
            let arrival = (frame.quiet_arrival.take(), std::mem::take(&mut frame.reduction));
            let confirmed = self.search::<S, false>(simd, node.position, question) >= beta;
            let frame = self.path.here();
            (frame.quiet_arrival, frame.reduction) = arrival;
            self.null_moves_from = 0;
            if !confirmed {
                return None;
            }
        }
        Some(if is_decisive(value) { beta } else { value })
    }

    /// A capture that clears beta by a margin in a shallow search will clear it in a deep one.
    #[inline(always)]
    fn probcut<S: Simd>(&mut self, simd: S, node: &Node<'_>, eval: Assessment) -> Option<i32> {
        let Question { depth, beta, cut_node, .. } = node.question;
        let (position, raised, reduced) =
            (node.position, beta + probcut_margin(), depth - probcut_reduction());
        if depth < probcut_depth()
            || node.tt_entry.is_some_and(|e| e.depth > reduced && e.value < raised)
        {
            return None;
        }
        let mut picker =
            Picker::without_exchanges(node.tt_move.filter(|&mv| is_noisy(position, mv)));
        while let Some(mv) = picker.next(position, &self.memory.histories, None, self.observer) {
            if !exchange::wins(position, mv, raised - eval.corrected) {
                continue;
            }
            let next = self.play(position, mv);
            let mut value = -self.quiesce::<S, false>(simd, &next, -raised, 1 - raised);
            if value >= raised {
                let question = Question::reaches(1 - raised, reduced, !cut_node);
                value = -self.search::<S, false>(simd, &next, question);
            }
            self.take_back();
            if value >= raised && !self.watch.stopped {
                let (best_move, depth, bound) = (Some(mv), reduced + 1, Bound::Lower);
                let entry =
                    Entry { best_move, value, eval: eval.raw, depth, bound, was_pv: node.was_pv };
                self.store(position, entry);
                return Some(if is_decisive(value) { value } else { value - probcut_margin() });
            }
        }
        None
    }

    /// Whether a move is worth searching, once another has shown that the node is not lost.
    #[inline(always)]
    pub fn judge_move(
        &self,
        node: &Node<'_>,
        trial: &Trial,
        alpha: i32,
        tactics: &Tactics,
    ) -> Verdict {
        let (depth, checks) = (node.question.depth, tactics.checks(node.position, trial.mv));
        if trial.is_noisy() {
            if let Some(eval) = node.eval
                && let hope = eval.corrected + noisy_futility_margin() * depth
                && hope <= alpha
                && depth <= noisy_futility_depth()
                && !checks
                && !is_decisive(alpha)
                && !exchange::wins(node.position, trial.mv, 0)
            {
                self.observer.count(Event::Futility);
                return Verdict::Skip(Some(hope));
            }
            let margin = if checks { see_check_margin() } else { see_noisy_margin() };
            return self.judge_exchange(node, tactics, trial.mv, depth, margin * depth);
        }
        let reduction =
            reductions::base(depth, trial.number) - trial.history / pruning_history_divisor();
        let likely_depth = (depth - reduction / PLY).max(0);
        if let Some(eval) = node.eval
            && !checks
            && has_pieces(node.position)
        {
            let enough_moves = (lmp_base() + depth * depth) / (2 - i32::from(node.improving));
            if trial.number > enough_moves {
                self.observer.count(Event::LateMoves);
                return Verdict::SkipQuiets(None);
            }
            let hope = eval.corrected + futility_base() + futility_margin() * likely_depth;
            if likely_depth <= futility_depth() && hope <= alpha && !is_decisive(alpha) {
                self.observer.count(Event::Futility);
                return Verdict::SkipQuiets(Some(hope));
            }
            if depth <= history_pruning_depth() && trial.history < -history_pruning_margin() * depth
            {
                self.observer.count(Event::BadHistory);
                return Verdict::Skip(None);
            }
        }
        let allowed_loss = match checks {
            true => see_check_margin() * depth,
            false => see_quiet_margin() * likely_depth * likely_depth,
        };
        self.judge_exchange(node, tactics, trial.mv, likely_depth, allowed_loss)
    }

    #[inline(always)]
    fn judge_exchange(
        &self,
        node: &Node<'_>,
        tactics: &Tactics,
        mv: Move,
        depth: i32,
        allowed_loss: i32,
    ) -> Verdict {
        if depth > see_pruning_depth()
            || tactics.is_unopposed(mv)
            || exchange::wins(node.position, mv, -allowed_loss)
        {
            return Verdict::Search;
        }
        self.observer.count(Event::LosingExchange);
        Verdict::Skip(None)
    }
}

/// ProbCut without a search, when the table holds the shallow result already. It works in check too.
#[inline(always)]
fn table_probcut(node: &Node<'_>) -> Option<i32> {
    let (entry, Question { depth, beta, .. }) = (node.tt_entry?, node.question);
    let margin = tt_probcut_margin() + lead(beta.abs()) * tt_probcut_lead_percent() / 100;
    (entry.bound != Bound::Upper
        && entry.depth >= (depth - tt_probcut_slack()).max(1)
        && entry.value >= beta + margin
        && !is_decisive(entry.value)
        && trusts_table(node.position))
    .then_some(entry.value - tt_probcut_margin() / 2)
}

/// Far above beta near the leaves, the opponent will not catch up.
#[inline(always)]
fn reverse_futility(node: &Node<'_>, eval: Assessment) -> Option<i32> {
    let Question { depth, beta, .. } = node.question;
    let margin = (rfp_margin() + rfp_growth() * depth) * depth
        + lead(-beta) * depth * rfp_lead_percent() / 100
        + eval.doubt() * rfp_doubt_percent() / 100
        - rfp_improving() * i32::from(node.improving);
    (depth <= rfp_depth() && !node.was_pv && eval.estimate - margin >= beta)
        .then_some((eval.estimate + beta) / 2)
}
