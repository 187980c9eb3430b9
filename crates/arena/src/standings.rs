//! The score so far.

use std::collections::HashMap;

use crate::Pairs;
use crate::job::Entry;

/// The results of a match, for the first engine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standings {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// Games forfeited by the first engine, and by the second.
    pub forfeits: [u32; 2],
    /// The scores of the pairs whose games have both finished.
    pub pairs: Pairs,
    /// The half points so far of each round that has one game finished.
    half_played: HashMap<u32, usize>,
}

impl Standings {
    /// The number of finished games.
    pub fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The first engine's points.
    pub fn points(&self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    pub(crate) fn add(&mut self, round: u32, entry: &Entry) {
        let half_points = usize::from(entry.half_points);
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
        if let Some(engine) = entry.forfeit {
            self.forfeits[usize::from(engine)] += 1;
        }
        match self.half_played.remove(&round) {
            Some(earlier) => self.pairs.0[earlier + half_points] += 1,
            None => drop(self.half_played.insert(round, half_points)),
        }
    }

    /// Adds the finished games of `other`, seen from its second engine if `reversed`.
    pub(crate) fn absorb(&mut self, other: &Standings, reversed: bool) {
        let (mut decisive, mut forfeits, mut pairs) =
            ([other.wins, other.losses], other.forfeits, other.pairs.0);
        if reversed {
            decisive.reverse();
            forfeits.reverse();
            pairs.reverse();
        }
        self.wins += decisive[0];
        self.draws += other.draws;
        self.losses += decisive[1];
        let totals = self.forfeits.iter_mut().chain(&mut self.pairs.0);
        totals.zip(forfeits.into_iter().chain(pairs)).for_each(|(total, more)| *total += more);
    }
}
