//! Ratings for more than two engines: the Bradley-Terry model, fitted by maximum likelihood.
//!
//! The intervals come from the spread of the pairs' scores about the model (the sandwich
//! estimator), so that draws and unbalanced openings narrow them as they do in a match.

use std::f64::consts::LN_10;

use super::pairs::Z_95;
use super::{Estimate, Pairs, SCORES};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
const MAX_STEPS: usize = 200;

type Matrix = Vec<Vec<f64>>;

pub(crate) struct Ratings {
    /// They have a mean of zero.
    pub elos: Vec<Option<Estimate>>,
    /// From how many engines each has taken points, itself or through others.
    pub reach: Vec<usize>,
}

/// Finite ratings exist only within a group whose members all reach each other, so the largest
/// such group is rated.
pub(crate) fn ratings(engines: usize, pairings: &[([usize; 2], Pairs)]) -> Ratings {
    let all = || 0..engines;
    let mut reaches: Vec<Vec<bool>> =
        all().map(|one| all().map(|it| it == one).collect()).collect();
    for &([first, second], Pairs(counts)) in pairings {
        reaches[first][second] |= counts[1..] != [0; 4];
        reaches[second][first] |= counts[..4] != [0; 4];
    }
    for through in all() {
        let onward = reaches[through].clone();
        for row in reaches.iter_mut().filter(|row| row[through]) {
            row.iter_mut().zip(&onward).for_each(|(cell, more)| *cell |= more);
        }
    }
    let group_of = |one: usize| all().filter(|&it| reaches[one][it] && reaches[it][one]).collect();
    let group: Vec<usize> = all().rev().map(group_of).max_by_key(Vec::len).unwrap_or_default();
    let place = |engine| group.iter().position(|&member| member == engine);
    let within =
        pairings.iter().filter_map(|&([a, b], pairs)| Some(([place(a)?, place(b)?], pairs)));
    let fitted = fit(group.len(), &within.collect::<Vec<_>>());
    Ratings {
        elos: all().map(|it| place(it).filter(|_| group.len() > 1).map(|at| fitted[at])).collect(),
        reach: reaches.iter().map(|row| row.iter().filter(|&&cell| cell).count()).collect(),
    }
}

/// Newton's method.
fn fit(engines: usize, pairings: &[([usize; 2], Pairs)]) -> Vec<Estimate> {
    let (mut logits, mut variances) = (vec![0.0; engines], vec![0.0; engines]);
    for _ in 0..MAX_STEPS {
        // The ones hold the mean at zero, which the results leave free.
        let mut curvature = vec![vec![1.0; engines]; engines];
        let (mut slope, mut spreads) = (vec![0.0; engines], Vec::new());
        for &([a, b], pairs) in pairings {
            let expected = 1.0 / (1.0 + f64::exp(logits[b] - logits[a]));
            let moment = |power| -> f64 {
                let terms = pairs.0.into_iter().zip(SCORES);
                terms.map(|(count, score)| f64::from(count) * (score - expected).powi(power)).sum()
            };
            let weight = moment(0) * expected * (1.0 - expected);
            for (one, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                slope[one] += sign * moment(1);
                curvature[one][one] += weight;
                curvature[one][other] -= weight;
            }
            spreads.push((a, b, moment(2)));
        }
        let inverse = invert(curvature);
        let variance = |row: &Vec<f64>| {
            spreads.iter().map(|&(a, b, spread)| spread * (row[a] - row[b]).powi(2)).sum()
        };
        variances = inverse.iter().map(variance).collect();
        let along = |row: &Vec<f64>| row.iter().zip(&slope).map(|(a, b)| a * b).sum();
        let step: Vec<f64> = inverse.iter().map(along).collect();
        let longest = step.iter().fold(0.0, |longest, it| it.abs().max(longest));
        logits.iter_mut().zip(step).for_each(|(logit, step)| *logit += step / longest.max(1.0));
        if longest < 1e-10 {
            break;
        }
    }
    let estimate = |(logit, variance): (f64, f64)| Estimate {
        value: logit * ELO_PER_LOGIT,
        error: (variance > 1e-15).then(|| Z_95 * variance.sqrt() * ELO_PER_LOGIT),
    };
    logits.into_iter().zip(variances).map(estimate).collect()
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
fn invert(mut matrix: Matrix) -> Matrix {
    for at in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[at]);
        let pivot = std::mem::replace(&mut pivot_row[at], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, by)| *cell -= factor * by);
        }
        matrix[at] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_engines_share_the_elo_of_their_match() {
        let pairs = Pairs([30, 200, 410, 300, 60]);
        let (rated, direct) =
            (ratings(2, &[([0, 1], pairs)]).elos[0].unwrap(), pairs.elo().unwrap());
        assert!((2.0 * rated.value - direct.value).abs() < 1e-6);
        assert!((2.0 * rated.error.unwrap() - direct.error.unwrap()).abs() < 0.01);
    }

    #[test]
    fn an_engine_with_every_point_is_first_and_unrated() {
        let (all, some) = (Pairs([5, 0, 0, 0, 0]), Pairs([0, 1, 2, 2, 0]));
        let found = ratings(3, &[([0, 1], some), ([0, 2], all), ([1, 2], all)]);
        assert_eq!(found.elos.iter().map(Option::is_some).collect::<Vec<_>>(), [true, true, false]);
        assert_eq!(found.reach, [2, 2, 3]);
    }

    #[test]
    fn the_intervals_hold_the_truth_nineteen_times_in_twenty() {
        let (truth, mut rng) = ([150.0, 20.0, -50.0, -120.0], fastrand::Rng::with_seed(1));
        let mut hits = 0;
        for _ in 0..500 {
            let pairings = [[0, 1], [0, 2], [0, 3], [1, 2], [2, 3]].map(|[a, b]| {
                let chance = 1.0 / (1.0 + f64::exp((truth[b] - truth[a]) / ELO_PER_LOGIT));
                let mut pairs = Pairs::default();
                (0..60).for_each(|_| pairs.0[(0..4).filter(|_| rng.f64() < chance).count()] += 1);
                ([a, b], pairs)
            });
            let elos = ratings(4, &pairings).elos.into_iter().flatten().zip(truth);
            hits +=
                elos.filter(|(elo, truth)| (elo.value - truth).abs() < elo.error.unwrap()).count();
        }
        assert!((1860..=1940).contains(&hits), "{hits} of 2000");
    }
}
