//! The method. In each pair of games every value is moved a step up or down at random, and plays
//! against the values moved the other way; then all are drawn towards the winner.

use std::collections::HashMap;

use halfmove_chess::Color;

use super::parameter::Axis;
use crate::board::Fixture;
use crate::job::Entry;
use crate::pool::Schedule;

/// The usual exponents at which the gain and the step shrink, which OpenBench has too.
const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
/// The share of the run by which the gain's decay is held back.
const STABILITY: f64 = 0.1;
/// The course is sampled about this often.
const SAMPLES: u32 = 1000;

/// A rate at which a value that makes no difference wanders about one step, however long the run.
pub(super) fn rate(pairs: u32) -> f64 {
    0.5 / f64::from(pairs).sqrt()
}

/// The values of a tuning, and how they have moved.
#[derive(Clone, Debug)]
pub struct Course {
    pub(super) axes: Vec<Axis>,
    /// The pairs planned.
    pub(super) pairs: u32,
    seed: u64,
    values: Vec<f64>,
    games: u32,
    forfeits: u32,
    pairs_done: u32,
    /// The first engine's lead in each pair that has one game finished.
    half_played: HashMap<u32, f64>,
    /// The values after some numbers of games.
    samples: Vec<(u32, Vec<f64>)>,
}

impl Course {
    pub(super) fn new(axes: Vec<Axis>, pairs: u32, seed: u64) -> Course {
        let values: Vec<f64> = axes.iter().map(|axis| axis.start).collect();
        let (samples, half_played) = (vec![(0, values.clone())], HashMap::new());
        Course {
            axes,
            pairs,
            seed,
            values,
            games: 0,
            forfeits: 0,
            pairs_done: 0,
            half_played,
            samples,
        }
    }

    /// The number of finished games.
    pub fn games(&self) -> u32 {
        self.games
    }

    /// How many of them were forfeited.
    pub fn forfeits(&self) -> u32 {
        self.forfeits
    }

    /// Each option's name, its first value and its present one, rounded if it is a whole number.
    pub fn values(&self) -> impl Iterator<Item = (&str, f64, f64)> {
        self.axes.iter().zip(&self.values).map(|(axis, &value)| {
            // Adding zero takes the sign off -0.
            (
                axis.name.as_str(),
                axis.start,
                if axis.is_whole { value.round() + 0.0 } else { value },
            )
        })
    }

    /// The samples, and the present values.
    pub(super) fn rows(&self) -> impl Iterator<Item = (u32, &[f64])> {
        let now = 2 * self.pairs_done;
        let earlier = self.samples.iter().filter(move |(games, _)| *games < now);
        earlier.map(|(games, values)| (*games, values.as_slice())).chain([(now, &self.values[..])])
    }

    /// For each value in a pair, its signed step and a number from 0 to 1 by which it is rounded.
    /// They depend on nothing but the seed, so the results alone tell the whole course.
    fn draws(&self, pair: u32) -> impl Iterator<Item = (f64, f64)> + use<'_> {
        let mut rng =
            fastrand::Rng::with_seed(self.seed ^ fastrand::Rng::with_seed(pair.into()).u64(..));
        let widening = (f64::from(self.pairs) / f64::from(pair)).powf(GAMMA);
        self.axes.iter().map(move |axis| {
            let sign = if rng.u64(..) >> 63 == 0 { 1.0 } else { -1.0 };
            (sign * axis.step * widening, f64::from(rng.u32(..)) / 2_f64.powi(32))
        })
    }
}

impl Schedule for Course {
    fn length(&self) -> u32 {
        2 * self.pairs
    }

    fn fixture(&self, number: u32) -> Fixture {
        let round = number.div_ceil(2);
        let options = [1.0, -1.0].map(|way| {
            let each = self.axes.iter().zip(&self.values).zip(self.draws(round));
            let option = |((axis, value), (step, dither)): ((&Axis, &f64), (f64, f64))| {
                let moved = value + way * step;
                // Rounding at random lets a fraction of a whole number count.
                let moved = if axis.is_whole { (moved + dither).floor() } else { moved };
                (axis.name.clone(), (moved.clamp(axis.min, axis.max) + 0.0).to_string())
            };
            each.map(option).collect()
        });
        let first_side = if number % 2 == 1 { Color::White } else { Color::Black };
        Fixture { number, round, players: [0, 1], first_side, options }
    }

    fn take(&mut self, entry: &Entry) {
        let (pair, lead) = (entry.number.div_ceil(2), f64::from(entry.half_points) - 1.0);
        self.games += 1;
        self.forfeits += u32::from(entry.forfeit.is_some());
        let Some(earlier) = self.half_played.remove(&pair) else {
            self.half_played.insert(pair, lead);
            return;
        };
        let (pairs, delay) = (f64::from(self.pairs), STABILITY * f64::from(self.pairs));
        let eagerness = ((delay + pairs) / (delay + f64::from(pair))).powf(ALPHA);
        let steps: Vec<_> = self.draws(pair).collect();
        for ((value, axis), (step, _)) in self.values.iter_mut().zip(&self.axes).zip(steps) {
            let gain = axis.rate * axis.step * eagerness;
            *value =
                (*value + gain * (earlier + lead) * (axis.step / step)).clamp(axis.min, axis.max);
        }
        self.pairs_done += 1;
        if self.pairs_done.is_multiple_of(self.pairs.div_ceil(SAMPLES)) {
            self.samples.push((2 * self.pairs_done, self.values.clone()));
        }
    }
}
