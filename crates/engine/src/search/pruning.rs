//! Rules that give up a node, or a move, without searching it in full.

use halfmove_accel::Simd;
use halfmove_chess::{Move, PieceKind, Position};

use super::exchange;
use super::history::Step;
use super::move_loop::Trial;
use super::node::{Node, Question};
use super::observer::{Event, Observer};
use super::picker::Picker;
use super::reductions::{self, PLY};
use super::searcher::{Assessment, Searcher};
use super::tactics::is_noisy;
use crate::Bound;
use crate::table::Entry;
use crate::tunables::*;
use crate::value::is_decisive;

/// What to do with a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Search,
    Skip,
    /// Skip it and all later quiet moves.
    SkipQuiets,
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
        let eval = node.eval?;
        // Margins say nothing about the length of a mate.
        if is_decisive(node.question.beta) {
            return None;
        }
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
        if depth > RAZORING_DEPTH || eval.estimate + RAZORING_MARGIN * depth >= alpha {
            return None;
        }
        let value = self.quiesce::<S, false>(simd, node.position, alpha, beta);
        (value <= alpha && !self.has_saving_check(simd, node.position, beta)).then_some(value)
    }

    /// If passing still reaches beta, some move surely does.
    #[inline(always)]
    fn null_move<S: Simd>(&mut self, simd: S, node: &Node<'_>, eval: Assessment) -> Option<i32> {
        let Question { depth, beta, expects_cutoff, .. } = node.question;
        let ply = self.path.ply();
        if depth < NULL_MOVE_DEPTH
            || eval.estimate < beta
            || ply < self.null_moves_from
            || self.path.here().arrival == Step::NONE
            || !has_pieces(node.position)
        {
            return None;
        }
        let reduced = depth
            - (NULL_MOVE_REDUCTION + NULL_MOVE_REDUCTION_PER_PLY * depth) / PLY
            - ((eval.estimate - beta) / NULL_MOVE_SURPLUS_PER_PLY).min(NULL_MOVE_SURPLUS_PLIES);
        let next = node.position.pass()?;
        self.descend(node.position, None, &next);
        let question = Question::reaches(1 - beta, reduced, !expects_cutoff);
        let value = -self.search::<S, false>(simd, &next, question);
        // Quiescence alone would miss the commonest threat of all, a quiet mate in one.
        let fails = value < beta || reduced <= 0 && self.has_saving_check(simd, &next, 1 - beta);
        self.take_back();
        if fails {
            return None;
        }
        // Deep in the tree a zugzwang would cost too much, so real moves must confirm the result.
        if depth >= NULL_MOVE_VERIFICATION_DEPTH && self.null_moves_from == 0 {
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
        let Question { depth, beta, expects_cutoff, .. } = node.question;
        let (position, raised, reduced) =
            (node.position, beta + PROBCUT_MARGIN, depth - PROBCUT_REDUCTION);
        if depth < PROBCUT_DEPTH
            || node.known.is_some_and(|e| e.depth > reduced && e.value < raised)
        {
            return None;
        }
        let mut picker =
            Picker::without_exchanges(node.table_move.filter(|&mv| is_noisy(position, mv)));
        while let Some(mv) = picker.next(position, &self.memory.histories, None, self.observer) {
            if !exchange::wins(position, mv, raised - eval.corrected) {
                continue;
            }
            let next = self.play(position, mv);
            let mut value = -self.quiesce::<S, false>(simd, &next, -raised, 1 - raised);
            if value >= raised {
                let question = Question::reaches(1 - raised, reduced, !expects_cutoff);
                value = -self.search::<S, false>(simd, &next, question);
            }
            self.take_back();
            if value >= raised && !self.watch.stopped {
                let (best_move, depth, bound) = (Some(mv), reduced + 1, Bound::Lower);
                let entry =
                    Entry { best_move, value, eval: eval.raw, depth, bound, was_pv: node.was_pv };
                self.store(position, entry);
                return Some(if is_decisive(value) { value } else { value - PROBCUT_MARGIN });
            }
        }
        None
    }

    /// Whether a move is worth searching, once another has shown that the node is not lost.
    #[inline(always)]
    pub fn judge_move(&self, node: &Node<'_>, trial: &Trial, alpha: i32, checks: bool) -> Verdict {
        let depth = node.question.depth;
        if trial.is_noisy() {
            let margin = if checks { EXCHANGE_CHECK_MARGIN } else { EXCHANGE_NOISY_MARGIN };
            return self.judge_exchange(node, trial.mv, depth, margin * depth);
        }
        let likely_depth = (depth - reductions::base(depth, trial.number) / PLY).max(0);
        if let Some(eval) = node.eval
            && !checks
            && has_pieces(node.position)
        {
            let enough_moves = (LATE_MOVE_BASE + depth * depth) / (2 - i32::from(node.improving));
            if trial.number > enough_moves {
                self.observer.count(Event::LateMoves);
                return Verdict::SkipQuiets;
            }
            let hope = eval.corrected + FUTILITY_BASE + FUTILITY_MARGIN * likely_depth;
            if likely_depth <= FUTILITY_DEPTH && hope <= alpha && !is_decisive(alpha) {
                self.observer.count(Event::Futility);
                return Verdict::SkipQuiets;
            }
            if depth <= HISTORY_PRUNING_DEPTH && trial.history < -HISTORY_PRUNING_MARGIN * depth {
                self.observer.count(Event::BadHistory);
                return Verdict::Skip;
            }
        }
        let allowed_loss = match checks {
            true => EXCHANGE_CHECK_MARGIN * depth,
            false => EXCHANGE_QUIET_MARGIN * likely_depth * likely_depth,
        };
        self.judge_exchange(node, trial.mv, likely_depth, allowed_loss)
    }

    #[inline(always)]
    fn judge_exchange(&self, node: &Node<'_>, mv: Move, depth: i32, allowed_loss: i32) -> Verdict {
        if depth > EXCHANGE_PRUNING_DEPTH || exchange::wins(node.position, mv, -allowed_loss) {
            return Verdict::Search;
        }
        self.observer.count(Event::LosingExchange);
        Verdict::Skip
    }
}

/// Far above beta near the leaves, the opponent will not catch up.
#[inline(always)]
fn reverse_futility(node: &Node<'_>, eval: Assessment) -> Option<i32> {
    let Question { depth, beta, .. } = node.question;
    let margin = (REVERSE_FUTILITY_MARGIN + REVERSE_FUTILITY_GROWTH * depth) * depth
        + eval.doubt() * REVERSE_FUTILITY_DOUBT_PERCENT / 100
        - REVERSE_FUTILITY_IMPROVING * i32::from(node.improving);
    (depth <= REVERSE_FUTILITY_DEPTH && eval.estimate - margin >= beta)
        .then_some((eval.estimate + beta) / 2)
}
