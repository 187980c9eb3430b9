//! Finding features with random scenes, and choosing few scenes that show them all.

mod pool;
mod sketch;
mod strokes;

use std::cmp::Reverse;
use std::rc::Rc;

use halfmove_chess::{Color, Position};
use halfmove_perft::{Perft, PerftError};

use super::feature::{Feature, FeatureMap, FeatureSet};
use super::scene::{Scene, promoted_pieces};
use crate::random::Random;
use pool::{Candidate, Pool};

/// A slow engine counts about this many leaves in the time that it takes to start.
const QUESTION_COST: u64 = 1_500;
/// A small price keeps idle pieces off the board, and promoted ones most of all.
const PIECE_COST: u64 = 15;
const PROMOTED_WEIGHT: u64 = 10;
/// Positions to visit in each stage of looking for features.
const STAGE: u64 = 1_000_000;
const SLICES: u64 = 20;
/// Positions to visit in improving a scene, to be multiplied by the square of its depth.
const IMPROVEMENT: u64 = 4_000;
/// In choosing a feature to look around, one sighting counts against it as much as this work.
const SIGHTING_WORK: u64 = 30;

/// A scene, and the feature for which it is in the suite.
pub(super) struct Choice {
    pub(super) scene: Scene,
    pub(super) purpose: Feature,
}

/// Scenes that show every feature that was ever seen, those that show the most for their cost first.
pub(super) fn cover(
    is_chess960: bool,
    random: &mut Random,
    perft: &Perft,
) -> Result<Vec<Choice>, PerftError> {
    let mut search =
        Search { pool: Pool::default(), covered: FeatureSet::default(), random, perft };
    search.explore(is_chess960)?;
    let mut chosen = Vec::new();
    while let Some(target) = search.hardest() {
        search.heed_stop()?;
        let best = search.improve(target);
        search.covered.extend(&best.features);
        chosen.push(best);
    }
    Ok(search.arrange(without_idle(chosen)))
}

fn cost(candidate: &Candidate) -> u64 {
    let position = &candidate.scene.position;
    let pieces = u64::from(position.occupied().count());
    let promoted: u32 = Color::ALL.map(|color| promoted_pieces(position, color)).iter().sum();
    let has_counters = (position.halfmove_clock(), position.fullmove_number()) != (0, 1);
    let oddness = pieces + PROMOTED_WEIGHT * u64::from(promoted) + u64::from(has_counters);
    QUESTION_COST + PIECE_COST * oddness + candidate.leaves
}

struct Search<'a> {
    pool: Pool,
    covered: FeatureSet,
    random: &'a mut Random,
    perft: &'a Perft,
}

impl Search<'_> {
    /// Rare features lie near other rare ones, so most scenes are variations on their examples.
    fn explore(&mut self, is_chess960: bool) -> Result<(), PerftError> {
        for depth in 1..=3 {
            self.spend(1, |it| it.pool.examine(sketch::fresh(is_chess960, depth, it.random)))?;
        }
        if !is_chess960 {
            self.spend(2, |it| it.pool.examine(sketch::deep(it.random)))?;
        }
        self.spend(if is_chess960 { 2 } else { 5 }, Search::vary_rare_example)
    }

    fn spend<T>(
        &mut self,
        stages: u64,
        attempt: impl Fn(&mut Self) -> T,
    ) -> Result<(), PerftError> {
        for _ in 0..stages * SLICES {
            self.heed_stop()?;
            let end = self.pool.work + STAGE / SLICES;
            while self.pool.work < end {
                attempt(self);
            }
        }
        Ok(())
    }

    /// The caller stops the work through the counter, which then fails any count.
    fn heed_stop(&self) -> Result<(), PerftError> {
        self.perft.count(&Position::start(), 3).map(drop)
    }

    /// The work is charged to the feature, so that those with deep trees do not take it all.
    fn vary_rare_example(&mut self) -> Option<()> {
        let drawn = (0..40).filter_map(|_| self.random.pick(&self.pool.known));
        let feature = drawn.min_by_key(|feature| {
            let entry = &self.pool.entries[feature];
            u64::from(entry.sightings) * SIGHTING_WORK + entry.work
        })?;
        let examples = &self.pool.entries[&feature].examples;
        let index = self.random.below(2) * self.random.below(examples.len() as u32);
        let before = self.pool.work;
        self.pool.examine(sketch::varied(&examples[index as usize].scene, self.random));
        self.pool.entries.get_mut(&feature)?.work += self.pool.work - before;
        Some(())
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
        let effort = IMPROVEMENT * u64::from(best.scene.depth.pow(2)).max(4);
        let (mut best_score, end) = (score(&best), self.pool.work + effort);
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
