//! A node of the main search, from its arrival to its entry in the table.

use halfmove_accel::Simd;
use halfmove_chess::{Move, Position};

use super::history::{self, Step};
use super::observer::{Event, Observer};
use super::searcher::{Assessment, Searcher};
use super::tactics::is_noisy;
use crate::table::Entry;
use crate::tunables::*;
use crate::value::{self, DRAW};
use crate::{Bound, MAX_DEPTH};

/// Near the fifty-move rule the table, which knows no clock, is not trusted for cutoffs.
#[inline(always)]
pub fn trusts_table(position: &Position) -> bool {
    position.halfmove_clock() < 90
}

/// By how much a score passes a clear lead. Margins grow with it, since narrow ones would hide a
/// winning sacrifice behind a slower win. In closer games wide margins cost strength.
#[inline(always)]
pub fn lead(score: i32) -> i32 {
    (score - lead_threshold()).max(0)
}

/// What a node is asked: its value if that is between `alpha` and `beta`, else a bound.
#[derive(Clone, Copy)]
pub struct Question {
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether the parent expects a value of at least `beta`.
    pub cut_node: bool,
}

impl Question {
    /// Asks for the value itself.
    #[inline(always)]
    pub fn between(alpha: i32, beta: i32, depth: i32) -> Question {
        Question { depth, alpha, beta, cut_node: false }
    }

    /// Asks only whether the value reaches `beta`.
    #[inline(always)]
    pub fn reaches(beta: i32, depth: i32, cut_node: bool) -> Question {
        Question { depth, alpha: beta - 1, beta, cut_node }
    }
}

/// What is known of a node before its moves are searched.
pub struct Node<'p> {
    pub position: &'p Position,
    pub question: Question,
    pub tt_entry: Option<Entry>,
    /// The table's move, if it is legal.
    pub tt_move: Option<Move>,
    /// The move to leave out, while testing whether it is singular.
    pub excluded: Option<Move>,
    /// `None` in check.
    pub eval: Option<Assessment>,
    /// Whether the evaluation has risen since this side's last turn.
    pub improving: bool,
    pub was_pv: bool,
}

impl<O: Observer> Searcher<'_, O> {
    /// Answers `question`. `PV` nodes have an open window and keep their best line.
    #[inline(always)]
    pub fn search<S: Simd, const PV: bool>(
        &mut self,
        simd: S,
        position: &Position,
        question: Question,
    ) -> i32 {
        if question.depth <= 0 {
            return self.quiesce::<S, PV>(simd, position, question.alpha, question.beta);
        }
        simd.enter(
            #[inline(always)]
            move || self.visit::<S, PV>(simd, position, question),
        )
    }

    #[inline(always)]
    fn visit<S: Simd, const PV: bool>(
        &mut self,
        simd: S,
        position: &Position,
        mut question: Question,
    ) -> i32 {
        if let Some(value) = self.arrive::<S, PV>(simd, position) {
            return value;
        }
        self.observer.count(match question.cut_node {
            _ if PV => Event::PvNode,
            true => Event::CutNode,
            false => Event::AllNode,
        });
        let ply = self.path.ply();
        let is_root = PV && ply == 0;
        question.depth = question.depth.min(MAX_DEPTH as i32);
        // No line from here beats a mate that is already nearer the root.
        let (floor, ceiling) = (value::mated_in(ply), value::mate_in(ply + 1));
        if !is_root && (floor >= question.beta || ceiling <= question.alpha) {
            self.observer.count(Event::MateDistance);
            return if floor >= question.beta { floor } else { ceiling };
        }

        let excluded = self.path.here().excluded;
        if !PV
            && question.beta <= DRAW
            && self.selective
            && excluded.is_none()
            && self.path.can_repeat(position)
        {
            return DRAW;
        }

        let tt_entry = self.probe(position);
        if let Some(entry) = tt_entry
            && !PV
            && self.selective
            && excluded.is_none()
            && entry.depth >= question.depth
            && entry.bound.settles(entry.value, question.beta)
            // A shallow result that the parent does not expect is worth a second look.
            && (question.cut_node == (entry.value >= question.beta)
                || question.depth > tt_surprise_depth())
            && trusts_table(position)
        {
            self.observer.count(Event::TableCutoff);
            if let Some(mv) = entry.best_move
                && entry.value >= question.beta
                && !is_noisy(position, mv)
            {
                let bonus = history::bonus(question.depth) * history_tt_percent() / 100;
                let (recent_moves, step) = (self.path.recent_moves(), Step::of(position, mv));
                self.memory.histories.reward_continuation(recent_moves, step, bonus);
            }
            return entry.value;
        }

        if !is_root && let Some(value) = self.consult_tablebases(simd, position, question.depth) {
            return value;
        }

        let mut node = self.prepare::<S, PV>(simd, position, question, tt_entry);
        if self.selective && excluded.is_none() {
            node.question.depth += self.review_arrival(&node);
            if !PV && let Some(value) = self.prune_node(simd, &node) {
                self.keep_evaluation(&node);
                return value;
            }
            // With no move from the table, ordering is poor: a cheaper search will supply one.
            if node.tt_move.is_none() && (PV || question.cut_node) && question.depth >= iir_depth()
            {
                node.question.depth -= 1;
            }
        }
        let (value, best_move) = self.search_moves::<S, PV>(simd, &node);
        if self.watch.stopped {
            return DRAW;
        }
        if excluded.is_none() && !(is_root && self.root.is_restricted()) {
            self.remember(&node, value, best_move);
        }
        value
    }

    #[inline(always)]
    fn prepare<'p, S: Simd, const PV: bool>(
        &mut self,
        simd: S,
        position: &'p Position,
        question: Question,
        tt_entry: Option<Entry>,
    ) -> Node<'p> {
        let mut tt_move = legal_move_of(tt_entry, position);
        if PV && self.path.ply() == 0 && self.iteration > 1 {
            tt_move = Some(self.root.current().mv());
        }
        let eval =
            if position.is_check() { None } else { Some(self.assess(simd, position, tt_entry)) };
        let now = eval.map(|eval| eval.corrected);
        let before = self.path.back(2).eval.or(self.path.back(4).eval);
        self.path.here().eval = now;
        self.path.ahead(1).killer = None;
        self.path.ahead(2).cutoffs = 0;
        Node {
            position,
            question,
            tt_entry,
            tt_move,
            excluded: self.path.here().excluded,
            eval,
            improving: now > before,
            was_pv: PV || tt_entry.is_some_and(|entry| entry.was_pv),
        }
    }

    /// Learns from what the move that led here did to the evaluation. Returns the plies to add if
    /// that move was reduced and has turned out well, or to take off if it has turned out badly.
    #[inline(always)]
    fn review_arrival(&mut self, node: &Node<'_>) -> i32 {
        let (Some(now), Some(before)) = (node.eval, self.path.back(1).eval) else { return 0 };
        let (gain, frame) = (-now.corrected - before, self.path.here());
        if let Some(quiet) = frame.quiet_arrival {
            let bonus =
                (history_per_gain() * gain).clamp(-history_gain_limit(), history_gain_limit());
            self.memory.histories.reward_squares(quiet, bonus);
        }
        i32::from(frame.reduction >= hindsight_reduction() && gain > 0)
            - i32::from(frame.reduction > 0 && node.question.depth > 1 && gain < -hindsight_loss())
    }

    /// Saves the next visit to a pruned node its evaluation, as a bound by standing pat.
    #[inline(always)]
    fn keep_evaluation(&self, node: &Node<'_>) {
        if let (None, Some(Assessment { raw, corrected, .. })) = (node.tt_entry, node.eval) {
            let (best_move, bound, was_pv) = (None, Bound::Lower, false);
            let entry = Entry { best_move, value: corrected, eval: raw, depth: 0, bound, was_pv };
            self.store(node.position, entry);
        }
    }

    /// Tells the table and the histories what the search of a node found.
    #[inline(always)]
    fn remember(&mut self, node: &Node<'_>, value: i32, best_move: Option<Move>) {
        let Question { depth, alpha, beta, .. } = node.question;
        let bound = Bound::of(value, alpha, beta);
        let eval = node.eval.map_or(0, |eval| eval.raw);
        self.store(
            node.position,
            Entry { best_move, value, eval, depth, bound, was_pv: node.was_pv },
        );
        // A move that holds where it was expected to fail is a find.
        if let Some(quiet) = self.path.here().quiet_arrival
            && best_move.is_none()
            && node.question.cut_node
        {
            let bonus = history::bonus(depth) * history_surprise_percent() / 100;
            self.memory.histories.reward_quiet(quiet, bonus);
        }
        // What a capture wins is no fault of the evaluation.
        if let Some(Assessment { corrected, .. }) = node.eval
            && bound.settles(value, corrected)
            && !best_move.is_some_and(|mv| is_noisy(node.position, mv))
        {
            let recent_moves = self.path.recent_moves();
            self.memory.corrections.learn(node.position, recent_moves, value - corrected, depth);
        }
    }
}

/// The entry's move, unless it belongs to another position with a like key.
#[inline(always)]
pub fn legal_move_of(tt_entry: Option<Entry>, position: &Position) -> Option<Move> {
    let mv = tt_entry?.best_move?;
    position.is_legal(mv).then_some(mv)
}
