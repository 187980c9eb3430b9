//! The results of a tournament.

use std::collections::BTreeMap;

use crate::job::Entry;
use crate::stats::{Ratings, ratings};
use crate::{Estimate, Standings, WarningKind};

/// The results of every pairing. Engines are known by their places in the plan, from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CrossTable {
    pairings: Vec<([usize; 2], Standings)>,
    warnings: Vec<BTreeMap<WarningKind, u32>>,
}

/// One engine's line in the final order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rank {
    /// Its place in the plan.
    pub engine: usize,
    /// Its results against all the others.
    pub results: Standings,
    /// Its Elo above the mean of the rated engines. There is none if the results do not bound it,
    /// as when it has every point or none.
    pub elo: Option<Estimate>,
}

impl CrossTable {
    pub(crate) fn new(engines: usize, gauntlet: bool) -> CrossTable {
        let firsts = 0..if gauntlet { 1 } else { engines };
        let pairings =
            firsts.flat_map(|first| (first + 1..engines).map(move |second| [first, second]));
        CrossTable {
            pairings: pairings.map(|engines| (engines, Standings::default())).collect(),
            warnings: vec![BTreeMap::new(); engines],
        }
    }

    pub(crate) fn clear(&mut self) {
        self.pairings.iter_mut().for_each(|(_, results)| *results = Standings::default());
        self.warnings.iter_mut().for_each(BTreeMap::clear);
    }

    pub(crate) fn add(&mut self, pairing: usize, round: u32, entry: &Entry) {
        let (engines, results) = &mut self.pairings[pairing];
        results.add(round, entry);
        for (&engine, kinds) in engines.iter().zip(&entry.warnings) {
            kinds.iter().for_each(|&kind| *self.warnings[engine].entry(kind).or_default() += 1);
        }
    }

    /// The two engines of each pairing, and the first one's results.
    pub fn pairings(&self) -> &[([usize; 2], Standings)] {
        &self.pairings
    }

    /// The number of finished games.
    pub fn games(&self) -> u32 {
        self.pairings.iter().map(|(_, results)| results.games()).sum()
    }

    /// An engine's results against one opponent.
    pub fn against(&self, engine: usize, opponent: usize) -> Standings {
        self.total(engine, |other| other == opponent)
    }

    /// An engine's results against all the others.
    pub fn against_all(&self, engine: usize) -> Standings {
        self.total(engine, |_| true)
    }

    fn total(&self, engine: usize, is_opponent: impl Fn(usize) -> bool) -> Standings {
        let mut total = Standings::default();
        for &([first, second], ref results) in &self.pairings {
            if first == engine && is_opponent(second) || second == engine && is_opponent(first) {
                total.absorb(results, second == engine);
            }
        }
        total
    }

    /// In how many games an engine earned each kind of warning.
    pub fn warnings(&self, engine: usize) -> impl Iterator<Item = (WarningKind, u32)> {
        self.warnings.get(engine).into_iter().flatten().map(|(&kind, &games)| (kind, games))
    }

    /// The engines, best first, with the ratings that fit all the finished pairs best.
    pub fn ranking(&self) -> Vec<Rank> {
        let pairs: Vec<_> =
            self.pairings.iter().map(|(engines, it)| (*engines, it.pairs)).collect();
        let Ratings { elos, reach } = ratings(self.warnings.len(), &pairs);
        let rank = |(engine, elo)| Rank { engine, results: self.against_all(engine), elo };
        let mut ranking: Vec<Rank> = elos.into_iter().enumerate().map(rank).collect();
        let merit = |rank: &Rank| {
            let share = rank.results.points() / f64::from(rank.results.games().max(1));
            (reach[rank.engine], rank.elo.map(|elo| (elo.value * 1e6).round() as i64), share)
        };
        ranking.sort_by(|one, other| {
            merit(other).partial_cmp(&merit(one)).expect("shares are numbers")
        });
        ranking
    }
}
