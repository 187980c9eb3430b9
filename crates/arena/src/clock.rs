//! What limits an engine's thinking.

use std::num::NonZeroU32;
use std::time::Duration;
use std::{fmt, str::FromStr};

use halfmove_chess::text::excerpt;

const MAX_SECONDS: f64 = 1e6;

/// A clock setting, written `[MOVES/]TIME[+INCREMENT]` in seconds; `TIME` may be `MIN:SEC`.
///
/// ```
/// let control: halfmove_arena::TimeControl = "40/1:30+0.5".parse()?;
/// assert_eq!(control.to_string(), "40/90+0.5");
/// # Ok::<(), halfmove_arena::TimeControlError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeControl {
    /// The number of moves after which `time` is added again.
    pub moves: Option<NonZeroU32>,
    /// The time at the start.
    pub time: Duration,
    /// The time added after each move.
    pub increment: Duration,
}

impl TimeControl {
    /// One period for the whole game.
    pub const fn new(time: Duration, increment: Duration) -> TimeControl {
        TimeControl { moves: None, time, increment }
    }
}

/// Text that is not a [`TimeControl`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a time control: expected seconds, as in 60, 5+0.05, 2:30+1 or 40/60")]
pub struct TimeControlError(String);

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<TimeControl, TimeControlError> {
        let seconds = |text: &str| {
            let seconds = text.parse().ok().filter(|n| (0.0..=MAX_SECONDS).contains(n))?;
            Some(Duration::from_millis((seconds * 1e3_f64).round() as u64))
        };
        let parse = || {
            let (moves, rest) = match text.split_once('/') {
                Some((moves, rest)) => (Some(moves.parse().ok()?), rest),
                None => (None, text),
            };
            let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            let (minutes, time) = time.split_once(':').unwrap_or(("0", time));
            let (time, increment) = (seconds(minutes)? * 60 + seconds(time)?, seconds(increment)?);
            (!(time + increment).is_zero()).then_some(TimeControl { moves, time, increment })
        };
        parse().ok_or_else(|| TimeControlError(excerpt(text)))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `as_secs_f64` adds two floats, and would write 1.14 as 1.1400000000000001.
        let seconds = |time: Duration| time.as_millis() as f64 / 1e3;
        self.moves.map_or(Ok(()), |moves| write!(f, "{moves}/"))?;
        write!(f, "{}", seconds(self.time))?;
        if self.increment.is_zero() { Ok(()) } else { write!(f, "+{}", seconds(self.increment)) }
    }
}

/// The limits on each of an engine's searches. Set at least one; the first one reached applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// A clock for the whole game.
    pub clock: Option<TimeControl>,
    /// The time for each move.
    pub movetime: Option<Duration>,
    /// The nodes for each move.
    pub nodes: Option<u64>,
    /// The plies for each move.
    pub depth: Option<u32>,
}

/// As in `5+0.05` or `1000 nodes, depth 8`.
impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.clock.map(|clock| clock.to_string()),
            self.movetime.map(|time| format!("{} ms a move", time.as_millis())),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
            self.depth.map(|depth| format!("depth {depth}")),
        ];
        f.pad(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// One player's running clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    control: TimeControl,
    pub left: Duration,
    moves_made: u32,
}

impl Clock {
    /// The first move has its increment too, so that `0+1` can be played.
    pub fn new(control: TimeControl) -> Clock {
        Clock { control, left: control.time.saturating_add(control.increment), moves_made: 0 }
    }

    pub fn increment(&self) -> Duration {
        self.control.increment
    }

    pub fn moves_to_go(&self) -> Option<u32> {
        self.control.moves.map(|moves| moves.get() - self.moves_made % moves)
    }

    pub fn charge(&mut self, thought: Duration) {
        let refill = if self.moves_to_go() == Some(1) { self.control.time } else { Duration::ZERO };
        let gain = self.control.increment.saturating_add(refill);
        self.left = self.left.saturating_sub(thought).saturating_add(gain);
        self.moves_made += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_or_refused() {
        for text in ["60", "5+0.05", "0+1.14", "40/900+30"] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
        }
        for text in ["", "0", "0+0", "-1", "5+", "0/60", "5|3", "inf", "nan", "1e99", "1:2:3"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_clock_gains_its_increment_and_is_refilled() {
        let mut clock = Clock::new("2/10+1".parse().unwrap());
        let mut after = |seconds| {
            clock.charge(Duration::from_secs(seconds));
            (clock.left.as_secs(), clock.moves_to_go())
        };
        assert_eq!([4, 7, 99].map(&mut after), [(8, Some(1)), (12, Some(2)), (1, Some(1))]);
    }
}
