//! Searching a node's moves in turn.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;
use halfmove_accel::Simd;
use halfmove_chess::{Move, Position};

use super::history::{self, Context, Quiet};
use super::node::{Node, Question};
use super::observer::{Activity, Event, Observer};
use super::picker::{Picker, QuietOrder};
use super::pruning::Verdict;
use super::reductions;
use super::searcher::Searcher;
use super::tactics::{Tactics, is_noisy};
use crate::Bound;
use crate::tunables::*;
use crate::value::{self, DRAW, INFINITE};

/// How many moves that failed are penalised for it.
const BLAMED_MOVES: usize = 32;

/// A move about to be searched.
pub struct Trial {
    pub mv: Move,
    /// Its place in the order, from one.
    pub number: i32,
    /// `None` for a capture or a promotion.
    pub quiet: Option<Quiet>,
    pub history: i32,
}

impl Trial {
    #[inline(always)]
    pub fn is_noisy(&self) -> bool {
        self.quiet.is_none()
    }
}

impl<O: Observer> Searcher<'_, O> {
    /// The node's value, and the move that raised alpha if one did.
    #[inline(always)]
    pub fn search_moves<S: Simd, const PV: bool>(
        &mut self,
        simd: S,
        node: &Node<'_>,
    ) -> (i32, Option<Move>) {
        let (position, Question { mut alpha, beta, .. }) = (node.position, node.question);
        let is_root = PV && self.path.ply() == 0;
        let tt_move_extension = match self.test_singularity::<S, PV>(simd, node) {
            Continue(plies) => plies,
            Break(value) => return (value, None),
        };
        let tactics = self.observer.during(
            Activity::Ordering,
            #[inline(always)]
            || Tactics::of(position),
        );
        let context = Context::new(position, self.path.recent_moves(), tactics.attacked);
        let mut picker = Picker::new(node.tt_move, self.path.here().killer);
        let mut failed = ArrayVec::<Move, BLAMED_MOVES>::new();
        let (mut best_value, mut best, mut number, mut wants_quiets) = (-INFINITE, None, 0, true);

        loop {
            let order = wants_quiets.then_some(QuietOrder { context: &context, tactics: &tactics });
            let histories = &self.memory.histories;
            let Some(mv) = picker.next(position, histories, order, self.observer) else { break };
            if Some(mv) == node.excluded || is_root && !self.root.is_open(mv) {
                continue;
            }
            self.table.prefetch(position.likely_key_after(mv));
            number += 1;
            let quiet = (!is_noisy(position, mv)).then_some(context.quiet(position, mv));
            let history = match quiet {
                Some(quiet) => histories.quiet(quiet),
                None => histories.noisy(position, mv),
            };
            let trial = Trial { mv, number, quiet, history };
            if self.selective && !is_root && !value::is_loss(best_value) {
                let verdict = self.judge_move(node, &trial, alpha, &tactics);
                wants_quiets &= !matches!(verdict, Verdict::SkipQuiets(_));
                if let Verdict::Skip(Some(hope)) | Verdict::SkipQuiets(Some(hope)) = verdict {
                    best_value = best_value.max(hope);
                }
                if verdict != Verdict::Search {
                    continue;
                }
            }

            let extension = if number == 1 { tt_move_extension } else { 0 };
            let nodes_before = self.watch.nodes;
            let value = self.search_move::<S, PV>(simd, node, &trial, extension, alpha);
            if self.watch.stopped {
                return (DRAW, None);
            }
            if PV && (value > alpha || is_root && number == 1) {
                self.path.adopt_line(mv);
            }
            if is_root {
                let found = (value > alpha || number == 1).then(|| Bound::of(value, alpha, beta));
                self.note_root_move(mv, value, found, self.watch.nodes - nodes_before);
            }
            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best) = (value, Some(trial));
                if value >= beta {
                    self.count_cutoff(number);
                    break;
                }
            } else if !failed.is_full() {
                failed.push(mv);
            }
        }
        if let Some(trial) = &best {
            self.update_histories(node, &context, trial, &failed);
        }

        match number {
            0 if node.excluded.is_some() => (alpha, None),
            0 if position.is_check() => (value::mated_in(self.path.ply()), None),
            0 => (DRAW, None),
            _ => (best_value, best.map(|trial| trial.mv)),
        }
    }

    /// Principal variation search: later moves need only be shown to be no better than `alpha`.
    #[inline(always)]
    fn search_move<S: Simd, const PV: bool>(
        &mut self,
        simd: S,
        node: &Node<'_>,
        trial: &Trial,
        mut extension: i32,
        alpha: i32,
    ) -> i32 {
        let next = self.play(node.position, trial.mv);
        self.path.here().quiet_arrival = trial.quiet;
        self.path.here().double_extensions += i32::from(extension > 1);
        if extension == 0
            && next.is_check()
            && (trial.number <= check_extension_moves() || trial.is_noisy())
            && self.may_extend()
        {
            self.observer.count(Event::CheckExtension);
            extension = 1;
        }
        let mut depth = node.question.depth - 1 + extension;
        let mut value = INFINITE;
        if !PV || trial.number > 1 {
            (value, depth) = self.scout::<S, PV>(simd, node, trial, &next, depth, alpha);
        }
        if PV && value > alpha {
            let question = Question::between(-node.question.beta, -alpha, depth);
            value = -self.search::<S, true>(simd, &next, question);
        }
        self.take_back();
        value
    }

    /// Asks whether a move beats `alpha`, first at a reduced depth if it is a late one. Returns the
    /// value, and the depth that the move has earned.
    #[inline(always)]
    fn scout<S: Simd, const PV: bool>(
        &mut self,
        simd: S,
        node: &Node<'_>,
        trial: &Trial,
        next: &Position,
        mut depth: i32,
        alpha: i32,
    ) -> (i32, i32) {
        let mut promising = None;
        if self.selective && depth > 1 && trial.number > 1 + i32::from(PV) {
            let is_killer = self.path.back(1).killer == Some(trial.mv);
            let cutoffs = self.path.here().cutoffs;
            let plies = reductions::plies(node, trial, next.is_check(), is_killer, cutoffs);
            let reduced = (depth - plies).max(1);
            if reduced < depth {
                self.observer.count(Event::Reduction);
                self.path.here().reduction = depth - reduced;
                let value =
                    -self.search::<S, false>(simd, next, Question::reaches(-alpha, reduced, true));
                self.path.here().reduction = 0;
                if value <= alpha {
                    return (value, depth);
                }
                self.observer.count(Event::Research);
                depth += i32::from(value > alpha + deeper_research_margin() && self.may_extend())
                    - i32::from(value < alpha + shallower_research_margin() && depth > reduced + 1);
                promising = trial.quiet;
            }
        }
        let question = Question::reaches(-alpha, depth, !node.question.cut_node);
        let value = -self.search::<S, false>(simd, next, question);
        if let Some(quiet) = promising {
            let bonus = history::bonus(depth) * history_research_percent() / 100;
            let bonus = if value > alpha { bonus } else { -bonus };
            self.memory.histories.reward_continuation(quiet.recent_moves, quiet.step, bonus);
        }
        (value, depth)
    }

    #[inline(always)]
    fn count_cutoff(&mut self, number: i32) {
        self.path.here().cutoffs += 1;
        self.observer.count(Event::Cutoff);
        if number == 1 {
            self.observer.count(Event::FirstMoveCutoff);
        }
    }

    /// Rewards the best move, and penalises those that were tried in vain, the later ones less.
    #[inline(always)]
    fn update_histories(
        &mut self,
        node: &Node<'_>,
        context: &Context,
        trial: &Trial,
        failed: &[Move],
    ) {
        self.observer.turn_to(Activity::Ordering);
        let (position, bonus) = (node.position, history::bonus(node.question.depth));
        let histories = &mut self.memory.histories;
        if let Some(quiet) = trial.quiet {
            histories.reward_quiet(quiet, bonus);
            self.path.here().killer = Some(trial.mv);
        } else {
            histories.reward_noisy(position, trial.mv, bonus);
        }
        let mut malus = bonus;
        for &mv in failed {
            if is_noisy(position, mv) {
                histories.reward_noisy(position, mv, -bonus);
            } else if !trial.is_noisy() {
                histories.reward_quiet(context.quiet(position, mv), -malus);
                malus = malus * history_malus_decay() / 128;
            }
        }
        self.observer.turn_to(Activity::Searching);
    }
}
