//! Finding features with random scenes, and choosing few scenes that show them all.

mod pool;
mod sketch;

use std::cmp::Reverse;
use std::rc::Rc;

use super::feature::{Feature, FeatureMap, FeatureSet};
use super::scene::Scene;
use crate::random::Random;
use pool::{Candidate, Pool};

/// A slow engine counts about this many leaves in the time that it takes to start.
const QUESTION_COST: u64 = 1_500;
/// A small price keeps idle pieces off the board.
const PIECE_COST: u64 = 10;
/// Positions to visit in looking for features, and in improving each scene that is chosen.
const EXPLORATION: u64 = 3_000_000;
const IMPROVEMENT: u64 = 25_000;

/// A scene, and the feature for which it is in the suite.
pub(super) struct Choice {
    pub(super) scene: Scene,
    pub(super) purpose: Feature,
}

/// Scenes that show every feature that was ever seen, those that show the most for their cost first.
pub(super) fn cover(is_chess960: bool, random: &mut Random) -> Vec<Choice> {
    let mut search = Search { pool: Pool::default(), covered: FeatureSet::default(), random };
    search.explore(is_chess960);
    let mut chosen = Vec::new();
    while let Some(target) = search.hardest() {
        let best = search.improve(target);
        search.covered.extend(&best.features);
        chosen.push(best);
    }
    search.arrange(without_idle(chosen))
}

fn cost(candidate: &Candidate) -> u64 {
    let pieces = u64::from(candidate.scene.position.occupied().count());
    QUESTION_COST + PIECE_COST * pieces + candidate.leaves
}

struct Search<'a> {
    pool: Pool,
    covered: FeatureSet,
    random: &'a mut Random,
}

impl Search<'_> {
    /// Rare features lie near other rare ones, so most scenes are variations on their examples.
    fn explore(&mut self, is_chess960: bool) {
        while self.pool.work < EXPLORATION {
            let is_early = self.pool.work < EXPLORATION / 10;
            let drawn = (0..40).filter_map(|_| self.random.pick(&self.pool.known));
            let entries = drawn.map(|feature| &self.pool.entries[&feature]);
            let rare = entries.min_by_key(|entry| entry.sightings);
            let scene = match rare.filter(|_| !is_early && self.random.below(4) > 0) {
                Some(entry) => {
                    let index =
                        self.random.below(2) * self.random.below(entry.examples.len() as u32);
                    sketch::varied(&entry.examples[index as usize].scene, self.random)
                }
                None => sketch::fresh(is_chess960, self.random),
            };
            self.pool.examine(scene);
        }
    }

    /// Deep trees come first, since they show many of the shallow features on the way.
    fn hardest(&self) -> Option<Feature> {
        let lacking = self.pool.known.iter().filter(|feature| !self.covered.contains(feature));
        lacking.copied().min_by_key(|feature| {
            let entry = &self.pool.entries[feature];
            (Reverse(entry.examples[0].scene.depth.max(2)), entry.sightings)
        })
    }

    /// Climbs from the best example of `target` to a scene that also shows much else that is lacking.
    fn improve(&mut self, target: Feature) -> Rc<Candidate> {
        let lacking = self.pool.known.iter().filter(|feature| !self.covered.contains(feature));
        let worth =
            |feature| 100_000 / u64::from(self.pool.entries[feature].sightings + 30).isqrt();
        let worths: FeatureMap<u64> = lacking.map(|feature| (*feature, worth(feature))).collect();
        let score = |candidate: &Candidate| {
            let gain: u64 = candidate.features.iter().filter_map(|it| worths.get(it)).sum();
            gain * 1_000 / cost(candidate)
        };
        let examples = self.pool.entries[&target].examples.iter();
        let mut best = examples.max_by_key(|it| score(it)).expect("it was seen").clone();
        let (mut best_score, end) = (score(&best), self.pool.work + IMPROVEMENT);
        while self.pool.work < end {
            let Some(other) = self.pool.examine(sketch::varied(&best.scene, self.random)) else {
                continue;
            };
            if other.features.binary_search(&target).is_ok() && score(&other) >= best_score {
                (best_score, best) = (score(&other), other);
            }
        }
        best
    }

    /// Orders the scenes by features gained for their cost, and finds what each is needed for.
    fn arrange(&self, mut rest: Vec<Rc<Candidate>>) -> Vec<Choice> {
        let shown = tally(&rest);
        let (mut seen, mut choices) = (FeatureSet::default(), Vec::new());
        let gain = |candidate: &Candidate, seen: &FeatureSet| {
            candidate.features.iter().filter(|feature| !seen.contains(feature)).count() as u64
        };
        while let Some(index) =
            (0..rest.len()).max_by_key(|&it| gain(&rest[it], &seen) * 1_000_000 / cost(&rest[it]))
        {
            let candidate = rest.remove(index);
            seen.extend(&candidate.features);
            let its_own = candidate.features.iter().filter(|feature| shown[feature] == 1);
            let purpose = its_own.min_by_key(|feature| self.pool.entries[feature].sightings);
            choices
                .push(Choice { scene: candidate.scene, purpose: *purpose.expect("none is idle") });
        }
        choices
    }
}

/// How many of the scenes show each feature.
fn tally(chosen: &[Rc<Candidate>]) -> FeatureMap<u32> {
    let mut shown = FeatureMap::default();
    for feature in chosen.iter().flat_map(|candidate| &candidate.features) {
        *shown.entry(*feature).or_default() += 1;
    }
    shown
}

/// Drops the scenes whose features the others all show, the dearest first.
fn without_idle(mut chosen: Vec<Rc<Candidate>>) -> Vec<Rc<Candidate>> {
    let mut shown = tally(&chosen);
    chosen.sort_by_key(|candidate| Reverse(cost(candidate)));
    chosen.retain(|candidate| {
        let is_needed = candidate.features.iter().any(|feature| shown[feature] == 1);
        for feature in candidate.features.iter().filter(|_| !is_needed) {
            shown.entry(*feature).and_modify(|count| *count -= 1);
        }
        is_needed
    });
    chosen
}
