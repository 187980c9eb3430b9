//! Every feature that has been seen, and some scenes that show it.

use std::rc::Rc;

use crate::generate::coverage::feature::{Feature, FeatureMap};
use crate::generate::coverage::observe::{features, leaves};
use crate::generate::coverage::scene::Scene;

/// The most leaves that a scene of each depth may have.
const MAX_LEAVES: [u64; 6] = [0, 256, 2_500, 5_000, 12_000, 20_000];
const RECENT: usize = 6;

pub(super) struct Candidate {
    pub(super) scene: Scene,
    pub(super) leaves: u64,
    pub(super) features: Vec<Feature>,
}

pub(super) struct Entry {
    pub(super) sightings: u32,
    /// What has been spent on varying its examples.
    pub(super) work: u64,
    /// The first is the cheapest, and the others are the latest.
    pub(super) examples: Vec<Rc<Candidate>>,
}

#[derive(Default)]
pub(super) struct Pool {
    pub(super) entries: FeatureMap<Entry>,
    /// In the order of discovery, which is the same on every machine, unlike the map's.
    pub(super) known: Vec<Feature>,
    /// Positions visited so far: the measure of effort, since time differs between runs.
    pub(super) work: u64,
}

impl Pool {
    /// Finds the features of a scene that is not too large, and remembers them.
    pub(super) fn examine(&mut self, scene: Option<Scene>) -> Option<Rc<Candidate>> {
        self.work += 1;
        let scene = scene?;
        let limit = MAX_LEAVES[scene.depth as usize];
        let (mut inner, mut count) = (0, 1);
        for depth in 1..=scene.depth {
            inner += count;
            count =
                Some(leaves(&scene.position, depth)).filter(|count| (1..=limit).contains(count))?;
        }
        self.work += 3 + inner;
        let mut features = Vec::from_iter(features(&scene, false).features);
        features.sort_unstable();
        let candidate = Rc::new(Candidate { scene, leaves: count, features });
        for &feature in &candidate.features {
            let entry = self.entries.entry(feature).or_insert_with(|| {
                self.known.push(feature);
                Entry { sightings: 0, work: 0, examples: Vec::new() }
            });
            entry.record(&candidate);
        }
        Some(candidate)
    }
}

impl Entry {
    fn record(&mut self, candidate: &Rc<Candidate>) {
        self.sightings += 1;
        if self.examples.len() <= RECENT {
            self.examples.push(candidate.clone());
        } else if self.sightings < 1_000 {
            self.examples[1 + self.sightings as usize % RECENT] = candidate.clone();
        }
        if candidate.leaves < self.examples[0].leaves {
            self.examples[0] = candidate.clone();
        }
    }
}
