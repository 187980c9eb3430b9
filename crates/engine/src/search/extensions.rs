//! Singular extensions: a move that is much better than all others deserves a deeper look.

use std::ops::ControlFlow::{self, Break, Continue};

use halfmove_accel::Simd;

use super::node::{Node, Question, lead};
use super::observer::{Event, Observer};
use super::searcher::Searcher;
use super::tactics::is_noisy;
use crate::Bound;
use crate::tunables::*;
use crate::value::is_decisive;

impl<O: Observer> Searcher<'_, O> {
    /// Whether extending here cannot keep the iteration from ending.
    #[inline(always)]
    pub fn may_extend(&self) -> bool {
        self.selective && (self.path.ply() as i32) < 2 * self.iteration
    }

    /// Searches the node without the table's move. Continues with the plies to add to that move,
    /// which may be negative, or breaks with the node's value.
    #[inline(always)]
    pub fn test_singularity<S: Simd, const PV: bool>(
        &mut self,
        simd: S,
        node: &Node<'_>,
    ) -> ControlFlow<i32, i32> {
        let Question { depth, beta, cut_node, .. } = node.question;
        let Some(tt_entry) = node.tt_entry else { return Continue(0) };
        if depth < singular_depth()
            || node.tt_move.is_none()
            || node.excluded.is_some()
            || tt_entry.depth < depth - singular_tt_slack()
            || tt_entry.bound == Bound::Upper
            || is_decisive(tt_entry.value)
            || self.path.ply() == 0
            || !self.may_extend()
        {
            return Continue(0);
        }
        let bar = tt_entry.value - singular_margin_sixteenths() * depth / 16;
        self.path.here().excluded = node.tt_move;
        let question = Question::reaches(bar, (depth - 1) / 2, cut_node);
        let rival = self.search::<S, false>(simd, node.position, question);
        self.path.here().excluded = None;

        if rival < bar {
            self.observer.count(Event::SingularExtension);
            let is_quiet = node.tt_move.is_some_and(|mv| !is_noisy(node.position, mv));
            let margin = if PV { pv_double_extension_margin() } else { double_extension_margin() };
            let by_far = rival
                < bar - margin - lead(bar.abs()) * double_extension_lead_percent() / 100
                && self.path.here().double_extensions < double_extension_limit();
            let by_very_far = !PV && by_far && rival < bar - triple_extension_margin() && is_quiet;
            Continue(1 + i32::from(by_far) + i32::from(by_very_far))
        } else if !PV && rival >= beta && !is_decisive(rival) {
            // A second move reaches beta too, so one of them will hold.
            self.observer.count(Event::MultiCut);
            Break(rival)
        } else if tt_entry.value >= beta {
            Continue(-negative_extension())
        } else {
            Continue(-i32::from(cut_node))
        }
    }
}
