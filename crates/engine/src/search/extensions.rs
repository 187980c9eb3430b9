//! Singular extensions: a move that is much better than all others deserves a deeper look.

use std::ops::ControlFlow::{self, Break, Continue};

use halfmove_accel::Simd;

use super::node::{Node, Question};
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
        let Question { depth, beta, expects_cutoff, .. } = node.question;
        let Some(known) = node.known else { return Continue(0) };
        if depth < SINGULAR_DEPTH
            || node.table_move.is_none()
            || node.excluded.is_some()
            || known.depth < depth - SINGULAR_TABLE_SLACK
            || known.bound == Bound::Upper
            || is_decisive(known.value)
            || self.path.ply() == 0
            || !self.may_extend()
        {
            return Continue(0);
        }
        let bar = known.value - SINGULAR_MARGIN_SIXTEENTHS * depth / 16;
        self.path.here().excluded = node.table_move;
        let question = Question::reaches(bar, (depth - 1) / 2, expects_cutoff);
        let rival = self.search::<S, false>(simd, node.position, question);
        self.path.here().excluded = None;

        if rival < bar {
            self.observer.count(Event::SingularExtension);
            let is_quiet = node.table_move.is_some_and(|mv| !is_noisy(node.position, mv));
            let by_far = !PV
                && rival < bar - DOUBLE_EXTENSION_MARGIN
                && self.path.here().double_extensions < DOUBLE_EXTENSION_LIMIT;
            let by_very_far = by_far && rival < bar - TRIPLE_EXTENSION_MARGIN && is_quiet;
            Continue(1 + i32::from(by_far) + i32::from(by_very_far))
        } else if !PV && rival >= beta && !is_decisive(rival) {
            // A second move reaches beta too, so one of them will hold.
            self.observer.count(Event::MultiCut);
            Break(rival)
        } else if known.value >= beta {
            Continue(-2)
        } else {
            Continue(-i32::from(expects_cutoff))
        }
    }
}
