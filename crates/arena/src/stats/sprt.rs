//! The generalised sequential probability ratio test.
//!
//! A hypothesis fixes only the Elo, not the whole distribution of pair scores. So each one stands
//! for its distribution that best explains the results, and the ratio compares those two.

use std::array;

use super::{
    Distribution, NORMALISED_ELO_PER_DEVIATION, Pairs, SCORES, expectation, mean_and_deviation,
};

/// Beyond this a normalised bound cannot always be fitted, and no test needs one so wide.
const MAX_ELO: f64 = 200.0;

/// What stands for a count of zero, so that no score is thought impossible.
const UNSEEN: f64 = 1e-3;

/// The scale of a test's bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EloModel {
    /// Normalised Elo: the length of a test depends on its bounds alone.
    #[default]
    Normalised,
    /// Ordinary Elo.
    Logistic,
}

/// The verdict of a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The lower bound fits better: the first engine fails.
    H0,
    /// The upper bound fits better: the first engine passes.
    H1,
}

/// A test of whether the first engine leads by `elo1` rather than `elo0`.
///
/// ```
/// use halfmove_arena::{EloModel, Hypothesis, Pairs, Sprt};
///
/// let sprt = Sprt::new([0.0, 5.0], EloModel::Normalised, 0.05, 0.05)?;
/// assert_eq!(sprt.verdict(Pairs([3, 20, 41, 30, 6])), None);
/// assert_eq!(sprt.verdict(Pairs([30, 200, 410, 300, 60])), Some(Hypothesis::H1));
/// # Ok::<(), halfmove_arena::SprtError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elos: [f64; 2],
    model: EloModel,
    thresholds: [f64; 2],
}

/// Why a test makes no sense.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SprtError {
    /// The Elo bounds are out of order or out of range.
    #[error("the SPRT bounds {0},{1} must rise, and lie within ±{MAX_ELO}")]
    Bounds(f64, f64),
    /// The error rates are out of range.
    #[error("alpha {0} and beta {1} must be above 0, and add up to less than 1")]
    Rates(f64, f64),
}

impl Sprt {
    /// `alpha` is the risk of passing an engine at `elo0`, and `beta` of failing one at `elo1`.
    pub fn new(elos: [f64; 2], model: EloModel, alpha: f64, beta: f64) -> Result<Sprt, SprtError> {
        let [elo0, elo1] = elos;
        if !(-MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO) {
            return Err(SprtError::Bounds(elo0, elo1));
        }
        if !(alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0) {
            return Err(SprtError::Rates(alpha, beta));
        }
        let thresholds = [beta / (1.0 - alpha), (1.0 - beta) / alpha].map(f64::ln);
        Ok(Sprt { elos, model, thresholds })
    }

    /// For a job to know its test by.
    pub(crate) fn describe(&self) -> String {
        let Sprt { elos: [elo0, elo1], model, thresholds: [low, high] } = self;
        let model = if *model == EloModel::Logistic { "logistic" } else { "normalised" };
        format!("{elo0},{elo1} {model}, LLR {low:.4} to {high:.4}")
    }

    /// `elo0` and `elo1`.
    pub fn elos(&self) -> [f64; 2] {
        self.elos
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn thresholds(&self) -> [f64; 2] {
        self.thresholds
    }

    /// The hypothesis that the results accept, if they suffice.
    pub fn verdict(&self, pairs: Pairs) -> Option<Hypothesis> {
        match self.llr(pairs) {
            llr if llr <= self.thresholds[0] => Some(Hypothesis::H0),
            llr if llr >= self.thresholds[1] => Some(Hypothesis::H1),
            _ => None,
        }
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: Pairs) -> f64 {
        let counts = pairs.0.map(|count| f64::from(count).max(UNSEEN));
        let total: f64 = counts.iter().sum();
        let seen = counts.map(|count| count / total);
        let [h0, h1] = self.elos.map(|elo| match self.model {
            EloModel::Logistic => fit_mean(&seen, 1.0 / (1.0 + 10f64.powf(-elo / 400.0))),
            EloModel::Normalised => fit_lead(&seen, elo / NORMALISED_ELO_PER_DEVIATION),
        });
        total * expectation(&seen, array::from_fn(|index| (h1[index] / h0[index]).ln()))
    }
}

fn fit_mean(seen: &Distribution, mean: f64) -> Distribution {
    fit(seen, SCORES.map(|score| score - mean))
}

/// The best fit whose mean is `lead` standard deviations above a half.
///
/// That constraint is not linear in the chances, so it is linearised about the last fit, again
/// and again until the fit settles.
fn fit_lead(seen: &Distribution, lead: f64) -> Distribution {
    const MAX_ROUNDS: usize = 50;
    let mut chances = [0.2; 5];
    for _ in 0..MAX_ROUNDS {
        let (mean, deviation) = mean_and_deviation(&chances);
        let spread = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
        let last = chances;
        chances = fit(seen, SCORES.map(|score| score - 0.5 - lead * spread(score)));
        if chances.iter().zip(last).all(|(new, old)| (new - old).abs() < 1e-12) {
            break;
        }
    }
    chances
}

/// The likeliest distribution under which `excess` has an expectation of zero.
///
/// By Lagrange it is `seen / (1 + multiplier * excess)`. The expectation falls steadily over the
/// multipliers that keep every chance positive, so bisection finds its zero.
fn fit(seen: &Distribution, excess: [f64; 5]) -> Distribution {
    let tilted = |by: f64| array::from_fn(|index| seen[index] / (1.0 + by * excess[index]));
    let mut low = -1.0 / excess.into_iter().fold(f64::MIN, f64::max);
    let mut high = -1.0 / excess.into_iter().fold(f64::MAX, f64::min);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = low.midpoint(high);
        if expectation(&tilted(middle), excess) > 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    tilted(low.midpoint(high))
}
