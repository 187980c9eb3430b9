//! Figures printed by fastchess 1.8.2 for matches that a scripted engine played to these counts.

use halfmove_arena::EloModel::{Logistic, Normalised};
use halfmove_arena::{Estimate, Hypothesis, Pairs, Sprt};

/// Where fastchess prints `inf`, `nan` or an interval of no width, there is no estimate.
fn text(estimate: Option<Estimate>) -> String {
    match estimate {
        Some(Estimate { value, error: Some(error), .. }) => format!("{value:.2} +/- {error:.2}"),
        Some(Estimate { value, error: None, .. }) => format!("{value:.2}"),
        None => "none".to_owned(),
    }
}

#[test]
fn elo_and_its_interval_match_fastchess() {
    for (counts, elo, normalised) in [
        ([3, 20, 41, 30, 6], "27.85 +/- 31.39", "43.03 +/- 48.15"),
        ([12, 70, 130, 55, 8], "-14.54 +/- 17.69", "-23.91 +/- 29.04"),
        ([0, 2, 9, 14, 5], "133.61 +/- 59.24", "221.39 +/- 87.91"),
        ([9, 11, 3, 0, 0], "-257.84 +/- 82.66", "-459.89 +/- 100.40"),
        ([0, 0, 1, 2, 12], "458.45", "742.53 +/- 124.33"),
        ([1, 0, 0, 1, 0], "-88.74", "-81.89 +/- 340.48"),
        ([0, 0, 10, 0, 0], "0.00", "none"),
        ([0, 0, 0, 0, 10], "none", "none"),
    ] {
        assert_eq!(text(Pairs(counts).elo()), elo);
        assert_eq!(text(Pairs(counts).normalised_elo()), normalised);
    }
    assert_eq!(Pairs::default().elo(), None);
}

#[test]
fn the_likelihood_ratio_matches_fastchess() {
    for (counts, elos, model, llr) in [
        ([3, 20, 41, 30, 6], [0.0, 5.0], Normalised, "0.33"),
        ([3, 20, 41, 30, 6], [0.0, 5.0], Logistic, "0.49"),
        ([12, 70, 130, 55, 8], [-3.0, 1.0], Normalised, "-0.42"),
        ([0, 2, 9, 14, 5], [0.0, 10.0], Normalised, "0.72"),
        ([0, 2, 9, 14, 5], [0.0, 10.0], Logistic, "0.85"),
        ([0, 0, 1, 2, 12], [0.0, 20.0], Normalised, "1.09"),
        ([0, 0, 10, 0, 0], [0.0, 5.0], Normalised, "-0.00"),
        ([0, 0, 0, 0, 10], [0.0, 5.0], Normalised, "0.20"),
        ([9, 11, 3, 0, 0], [-10.0, 10.0], Logistic, "-1.32"),
        ([1, 0, 0, 1, 0], [0.0, 5.0], Normalised, "-0.01"),
    ] {
        let sprt = Sprt::new(elos, model, 0.05, 0.05).unwrap();
        assert_eq!(format!("{:.2}", sprt.llr(Pairs(counts))), llr, "{counts:?} {model:?}");
    }
}

#[test]
fn swapping_the_engines_negates_the_ratio() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let counts = [(); 5].map(|()| if rng.bool() { 0 } else { rng.u32(..1000) });
        let mut swapped = counts;
        swapped.reverse();
        let (low, high) = (-200.0 * rng.f64(), 200.0 * rng.f64());
        for model in [Normalised, Logistic] {
            let llr = |elos, counts| Sprt::new(elos, model, 0.05, 0.05).unwrap().llr(Pairs(counts));
            let (ours, theirs) = (llr([low, high], counts), llr([-high, -low], swapped));
            assert!((ours + theirs).abs() < 1e-3, "{counts:?} {low} {high}: {ours} and {theirs}");
        }
    }
}

#[test]
fn a_test_has_walds_thresholds_and_refuses_nonsense() {
    let sprt = Sprt::new([0.0, 5.0], Normalised, 0.05, 0.1).unwrap();
    assert_eq!(format!("{:.2?}", sprt.thresholds()), "[-2.25, 2.89]");
    assert_eq!(sprt.verdict(Pairs::default()), None);
    assert_eq!(sprt.verdict(Pairs([60, 300, 410, 200, 30])), Some(Hypothesis::H0));
    for elos in [[5.0, 0.0], [0.0, 0.0], [0.0, 201.0], [f64::NAN, 1.0]] {
        assert!(Sprt::new(elos, Normalised, 0.05, 0.05).is_err());
    }
    assert!(Sprt::new([0.0, 5.0], Normalised, 0.0, 0.05).is_err());
    assert!(Sprt::new([0.0, 5.0], Normalised, 0.5, 0.5).is_err());
}
