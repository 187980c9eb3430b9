//! What the results say about strength.
//!
//! The two games of a pair share an opening, so they are not independent: the sample is the pair,
//! which has five possible scores. The conventions are those of Fishtest and fastchess.

mod pairs;
mod ratings;
mod sprt;

pub use pairs::{Estimate, Pairs};
pub(crate) use ratings::{Ratings, ratings};
pub use sprt::{EloModel, Hypothesis, Sprt, SprtError};

/// The chance of each of a pair's scores.
type Distribution = [f64; 5];

/// A pair's possible scores, as shares of its two points.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The normalised Elo of a player whose pairs score one standard deviation above a half.
const NORMALISED_ELO_PER_DEVIATION: f64 =
    800.0 / std::f64::consts::LN_10 / std::f64::consts::SQRT_2;

fn expectation(chances: &Distribution, values: [f64; 5]) -> f64 {
    chances.iter().zip(values).map(|(chance, value)| chance * value).sum()
}

fn mean_and_deviation(chances: &Distribution) -> (f64, f64) {
    let mean = expectation(chances, SCORES);
    (mean, expectation(chances, SCORES.map(|score| (score - mean).powi(2))).sqrt())
}
