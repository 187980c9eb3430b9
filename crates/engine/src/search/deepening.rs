//! Iterative deepening with aspiration windows, and the choice to begin no further iteration.

use halfmove_accel::{Kernel, Simd};

use super::node::Question;
use super::observer::Observer;
use super::searcher::Searcher;
use crate::time::Doubt;
use crate::tunables::*;
use crate::value::{self, INFINITE};
use crate::{Line, MAX_DEPTH, Report, Score};

/// A forced move is searched this deep, for a score and a move to ponder on.
const FORCED_MOVE_DEPTH: i32 = 4;

impl<O: Observer> Searcher<'_, O> {
    /// Deepens until a limit is reached, reporting each iteration.
    pub fn lead(mut self, mut progress: Option<&mut dyn FnMut(&Report)>) -> Vec<Line> {
        let last_depth = self.shared.job.limits.last_depth();
        let (mut stable_iterations, mut last_complete) = (0, None);
        for depth in 1..=last_depth as i32 {
            let (last_move, last_value) = (self.root.best().mv(), self.root.best().value);
            if !self.iterate(depth) {
                // Lines from two depths cannot be ranked against each other.
                return last_complete.unwrap_or_else(|| self.lines());
            }
            let is_solved = self.find_missed_mate();
            if self.root.wanted > 1 {
                last_complete = Some(self.lines());
            }
            if let Some(progress) = &mut progress {
                progress(&self.shared.report(self.lines()));
            }
            let best = self.root.best();
            stable_iterations = if best.mv() == last_move { stable_iterations + 1 } else { 0 };
            let doubt = Doubt {
                best_move_effort: best.nodes as f64 / self.watch.nodes.max(1) as f64,
                stable_iterations,
                score_drop: last_value - best.value,
            };
            if self.has_searched_enough(doubt) || is_solved {
                break;
            }
        }
        self.lines()
    }

    /// Deepens until the leading thread has finished.
    pub fn help(mut self) -> Vec<Line> {
        let mut depth = 1;
        while depth <= MAX_DEPTH as i32 && self.iterate(depth) {
            depth += 1;
        }
        self.lines()
    }

    fn has_searched_enough(&mut self, doubt: Doubt) -> bool {
        let nodes = self.publish_nodes();
        let (job, best) = (&self.shared.job, self.root.best().value);
        if job.limits.soft_nodes.is_some_and(|limit| nodes >= limit)
            || job.limits.mate.is_some_and(|moves| Score::from_value(best) >= Score::Mate(moves))
        {
            return true;
        }
        let Some(budget) = self.shared.budget else { return false };
        let mate_is_sure =
            value::plies_to_mate(best).is_some_and(|plies| self.iteration > 2 * plies as i32 + 8);
        // Time spent pondering counts: it went into this very position.
        self.watch.move_is_due = self.root.is_forced() && self.iteration >= FORCED_MOVE_DEPTH
            || mate_is_sure
            || self.shared.start.elapsed() >= budget.soft(doubt);
        self.watch.move_is_due && !job.control.is_pondering()
    }

    /// Finds each wanted line at this depth. Returns whether it got to the end.
    fn iterate(&mut self, depth: i32) -> bool {
        self.iteration = depth;
        self.check_limits();
        for index in 0..self.root.wanted {
            self.root.begin_line(index);
            self.deepest_ply = 0;
            self.aspire();
            if self.watch.stopped {
                break;
            }
            self.root.end_line();
        }
        self.publish_nodes();
        !self.watch.stopped
    }

    /// Searches in a narrow window round the last value, and widens it until the value is inside.
    fn aspire(&mut self) {
        let guess = self.root.current().guess();
        let narrow = self.selective && self.iteration >= aspiration_depth();
        let mut margin = if narrow {
            aspiration_window() + guess.abs() / aspiration_score_divisor()
        } else {
            2 * INFINITE
        };
        let mut question = Question::between(guess - margin, guess + margin, self.iteration);
        loop {
            question.alpha = question.alpha.max(-INFINITE);
            question.beta = question.beta.min(INFINITE);
            self.root.begin_pass();
            let value = self.shared.job.cpu.run(RootSearch { searcher: self, question });
            self.root.end_pass();
            if self.watch.stopped {
                return;
            }
            margin = (margin * aspiration_growth_percent() / 100).min(2 * INFINITE);
            if value <= question.alpha {
                self.note_fail_low(value);
                let beta = (question.alpha + question.beta + 1).div_euclid(2);
                question = Question::between(value - margin, beta, self.iteration);
            } else if value >= question.beta {
                // A move that is better than hoped needs less proof, unless it claims a mate.
                let least_depth = if value::is_win(value) {
                    self.iteration
                } else {
                    self.iteration - aspiration_fail_high_plies()
                };
                question.depth = (question.depth - 1).max(least_depth).max(1);
                question.beta = value + margin;
            } else {
                return;
            }
        }
    }
}

struct RootSearch<'s, 'a, O> {
    searcher: &'s mut Searcher<'a, O>,
    question: Question,
}

impl<O: Observer> Kernel for RootSearch<'_, '_, O> {
    type Output = i32;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> i32 {
        let position = self.searcher.shared.job.game.position();
        self.searcher.search::<S, true>(simd, position, self.question)
    }
}
