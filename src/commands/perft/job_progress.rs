//! A job's progress and time left: a bar on a terminal, and now and then a line in a log.

use std::time::{Duration, Instant};

use halfmove_perft::job::Progress;
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use crate::console::{self, amount};

const LOG_EVERY: Duration = Duration::from_secs(60);

pub struct Meter {
    verb: &'static str,
    bar: ProgressBar,
    started: Instant,
    logged: Instant,
    /// The units that were done at the first report, which say nothing of this run's pace.
    done_before: Option<usize>,
}

impl Meter {
    pub fn new(verb: &'static str) -> Meter {
        let style = ProgressStyle::with_template("{bar:20} {percent:>3}%  {elapsed}  {wide_msg}")
            .expect("the template is valid");
        let bar = ProgressBar::new(1).with_style(style).with_finish(ProgressFinish::AndClear);
        let now = Instant::now();
        Meter { verb, bar: console::ticking(bar), started: now, logged: now, done_before: None }
    }

    pub fn show(&mut self, progress: Progress) {
        let done_now = progress.done - *self.done_before.get_or_insert(progress.done);
        let left = time_left(self.started.elapsed(), done_now, progress.units - progress.done);
        let left = left.map(|left| format!(", {} left", HumanDuration(left))).unwrap_or_default();
        let message = format!("{} {}{left}", units_of(progress), self.verb);
        if self.bar.is_hidden() && self.logged.elapsed() >= LOG_EVERY {
            self.logged = Instant::now();
            console::note(&message);
        }
        self.bar.set_length(progress.units as u64);
        self.bar.set_position(progress.done as u64);
        self.bar.set_message(message);
    }
}

/// By the mean pace of the whole run: the bar's own estimate remembers only a few seconds.
fn time_left(elapsed: Duration, done: usize, left: usize) -> Option<Duration> {
    Duration::try_from_secs_f64(elapsed.as_secs_f64() * left as f64 / done as f64).ok()
}

pub fn units_of(progress: Progress) -> String {
    format!("{} of {}", console::grouped(progress.done as u64), amount(progress.units, "unit"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_left_follows_the_pace_once_there_is_one() {
        assert_eq!(time_left(LOG_EVERY, 10, 30), Some(LOG_EVERY * 3));
        assert_eq!(time_left(LOG_EVERY, 0, 30), None);
        assert_eq!(time_left(LOG_EVERY, 0, 0), None);
    }
}
