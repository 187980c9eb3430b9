//! Elo and its interval.

use super::{NORMALISED_ELO_PER_DEVIATION, mean_and_deviation};

/// The half-width of a normal distribution's central 95%, in standard deviations.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// How many pairs gave the first engine 0, 0.5, 1, 1.5 and 2 points.
///
/// ```
/// let elo = halfmove_arena::Pairs([3, 20, 41, 30, 6]).elo().unwrap();
/// assert_eq!(format!("{:.1} ± {:.1}", elo.value, elo.error.unwrap()), "27.9 ± 31.4");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u32; 5]);

/// A measured difference in strength.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The most likely difference.
    pub value: f64,
    /// Half the width of the 95% interval; none if the results are too lopsided to bound it, or
    /// every pair has the same score and so the spread is unknown.
    pub error: Option<f64>,
}

impl Pairs {
    /// The number of pairs.
    pub fn total(self) -> u64 {
        self.0.into_iter().map(u64::from).sum()
    }

    /// The difference in Elo; none if there are no pairs, or one engine has every point.
    pub fn elo(self) -> Option<Estimate> {
        self.estimate(|score, _| 400.0 * (score / (1.0 - score)).log10())
    }

    /// The difference in normalised Elo, which does not shrink as draws get commoner; none if
    /// every pair has the same score.
    pub fn normalised_elo(self) -> Option<Estimate> {
        self.estimate(|score, deviation| (score - 0.5) / deviation * NORMALISED_ELO_PER_DEVIATION)
    }

    /// Carries the mean score and the ends of its interval over to another scale.
    fn estimate(self, scale: impl Fn(f64, f64) -> f64) -> Option<Estimate> {
        let total = self.total() as f64;
        let (mean, deviation) = mean_and_deviation(&self.0.map(|count| f64::from(count) / total));
        let reach = Z_95 * deviation / total.sqrt();
        let value = scale(mean, deviation);
        let error = (scale(mean + reach, deviation) - scale(mean - reach, deviation)) / 2.0;
        let error = Some(error).filter(|error| error.is_finite() && deviation > 0.0);
        value.is_finite().then_some(Estimate { value, error })
    }
}
