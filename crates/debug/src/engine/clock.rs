//! When probing gives up.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// How long probing may go on with nothing to show for it.
const PROBE_TIME: Duration = Duration::from_millis(8700);
/// What is kept of that for the methods that need no perft.
pub(super) const CALIBRATION_TIME: Duration = Duration::from_millis(2500);
/// A program is given the time to start this often, however slowly it does.
const STARTS: u32 = 5;
/// How long an exchange that is under way may outlast the limit.
const LAST_WORD: Duration = Duration::from_millis(400);

#[derive(Debug)]
pub(super) struct Clock {
    start: Instant,
    ceiling: Cell<Instant>,
    /// The part of the time that the present stage must leave to the next.
    reserve: Cell<Duration>,
}

impl Clock {
    pub fn new(extra_time: Duration) -> Clock {
        let start = Instant::now();
        let ceiling = Cell::new(start + PROBE_TIME + extra_time);
        Clock { start, ceiling, reserve: Cell::new(CALIBRATION_TIME) }
    }

    pub fn ceiling(&self) -> Instant {
        self.ceiling.get()
    }

    pub fn is_up(&self) -> bool {
        Instant::now() + self.reserve.get() > self.ceiling()
    }

    /// `deadline`, or the limit if that comes first.
    pub fn cap(&self, deadline: Instant) -> Instant {
        deadline.min(self.ceiling() + LAST_WORD)
    }

    pub fn note_startup(&self, startup: Duration) {
        self.ceiling.set(self.ceiling().max(self.start + STARTS * startup));
    }

    /// The program has shown a count, so it is worth `time` more than is left.
    pub fn renew(&self, time: Duration) {
        self.ceiling.set(self.ceiling().max(Instant::now() + self.reserve.get()) + time);
    }

    pub fn begin_calibration(&self) {
        self.reserve.take();
    }
}
