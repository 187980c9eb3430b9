//! Breaking off a search when a hard limit is reached.

use std::sync::atomic::Ordering::Relaxed;

use super::observer::Observer;
use super::searcher::Searcher;

/// Reading the clock at every node would cost more than it saves.
const NODES_BETWEEN_CHECKS: u64 = 512;
/// The first iteration may use this many nodes whatever the limits, to get a sensible move.
const GRACE_NODES: u64 = 8192;

/// One thread's count of nodes, and whether it has stopped.
#[derive(Default)]
pub struct Watch {
    pub nodes: u64,
    /// How many of them the shared count includes.
    published: u64,
    next_check: u64,
    /// The count at which the current quiescence search has had its share.
    pub quiescence_end: u64,
    /// Once this is set, the values that nodes return mean nothing.
    pub stopped: bool,
    /// The soft limit passed while pondering, so the move is due as soon as the clock runs.
    pub move_is_due: bool,
}

impl<O: Observer> Searcher<'_, O> {
    #[inline(always)]
    pub fn must_stop(&mut self) -> bool {
        if self.watch.nodes >= self.watch.next_check {
            self.check_limits();
        }
        self.watch.stopped
    }

    /// Adds this thread's new nodes to the shared count, and returns that.
    pub fn publish_nodes(&mut self) -> u64 {
        let fresh = self.watch.nodes - self.watch.published;
        self.watch.published = self.watch.nodes;
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    pub fn check_limits(&mut self) {
        let total = self.publish_nodes();
        let job = &self.shared.job;
        let nodes_left = job.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.watch.next_check = self.watch.nodes + nodes_left.clamp(1, NODES_BETWEEN_CHECKS);
        let in_grace = self.iteration <= 1 && self.watch.nodes < GRACE_NODES;
        let at_limit = nodes_left == 0 || job.control.is_stopped() || self.is_out_of_time();
        self.watch.stopped |= self.shared.finished.load(Relaxed) || at_limit && !in_grace;
    }

    fn is_out_of_time(&self) -> bool {
        let job = &self.shared.job;
        let Some(clock_start) = job.control.clock_start(self.shared.start) else { return false };
        let hard = self.shared.budget.map(|budget| budget.hard);
        let limit = job.limits.movetime.into_iter().chain(hard).min();
        self.watch.move_is_due || limit.is_some_and(|limit| clock_start.elapsed() >= limit)
    }
}
