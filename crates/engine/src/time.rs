//! Sharing a clock among moves.

use std::time::Duration;

use crate::Clock;
use crate::tunables::*;

/// The time for one move.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// No iteration begins after about this long.
    soft: Duration,
    /// The search is broken off after this long.
    pub hard: Duration,
}

/// The signs that more time might change the move.
#[derive(Clone, Copy, Debug)]
pub struct Doubt {
    /// The share of the nodes that went to the best move. A small one means strong rivals.
    pub best_move_effort: f64,
    /// For how many iterations the best move has stood.
    pub stable_iterations: u32,
    /// How far the score fell in the last iteration.
    pub score_drop: i32,
}

fn fraction(percent: i32) -> f64 {
    f64::from(percent) / 100.0
}

impl Budget {
    pub fn new(clock: &Clock) -> Budget {
        const LONGEST: Duration = Duration::from_secs(1 << 30);
        let usable = clock.remaining.saturating_sub(clock.overhead).min(LONGEST).as_secs_f64();
        // The reserve is spent very slowly, so that a busy machine's stall does not lose the game.
        let reserve = f64::from(time_reserve_ms()) / 1000.0;
        let spare = (usable - reserve).max(usable / 8.0);
        let horizon = time_horizon_moves() as u32;
        let moves =
            clock.moves_to_go.filter(|&moves| moves > 0).map_or(horizon, |m| m.min(horizon));
        let increment = clock.increment.saturating_sub(clock.overhead / 4).as_secs_f64()
            * fraction(time_increment_percent())
            * (usable / (2.0 * reserve)).min(1.0);
        let share = spare / f64::from(moves) + increment;
        let hard = (share * fraction(time_hard_percent()))
            .min(usable * fraction(time_clock_share_percent()));
        Budget {
            soft: Duration::from_secs_f64(share.min(hard)),
            hard: Duration::from_secs_f64(hard),
        }
    }

    /// The time after which no iteration begins.
    pub fn soft(&self, doubt: Doubt) -> Duration {
        let effort = fraction(time_effort_base_percent())
            - fraction(time_effort_slope_percent()) * doubt.best_move_effort;
        let stability = fraction(time_unstable_percent())
            - fraction(time_stability_step_percent())
                * f64::from(doubt.stable_iterations.min(time_stable_iterations() as u32));
        let drop = 1.0 + f64::from(doubt.score_drop) / f64::from(time_doubling_drop());
        let drop =
            drop.clamp(fraction(time_least_drop_percent()), fraction(time_most_drop_percent()));
        self.soft.mul_f64(effort * stability * drop).min(self.hard)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GRAVE_DOUBT: Doubt =
        Doubt { best_move_effort: 0.0, stable_iterations: 0, score_drop: 900 };

    #[test]
    fn no_budget_empties_the_clock() {
        let times = [0, 1, 11, 300, 60_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in times.iter().flat_map(|&a| times.map(|b| (a, b))) {
            for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                let clock = Clock { moves_to_go, ..Clock::new(remaining, increment) };
                let budget = Budget::new(&clock);
                assert!(budget.soft(GRAVE_DOUBT) <= budget.hard);
                assert!(budget.hard <= remaining.saturating_sub(clock.overhead), "{clock:?}");
            }
        }
    }

    #[test]
    fn a_long_bullet_game_keeps_a_reserve_even_if_every_move_runs_to_its_limit() {
        let mut clock = Clock::new(Duration::from_secs(1), Duration::from_millis(10));
        for _ in 0..500 {
            clock.remaining -= Budget::new(&clock).hard + Duration::from_millis(1);
            assert!(clock.remaining > Duration::from_millis(100), "{clock:?}");
            clock.remaining += clock.increment;
        }
    }
}
