//! Playing below full strength.

mod handicap;
mod repertoire;
#[cfg(test)]
mod tests;

use std::fmt;

use handicap::Handicap;

/// Each level's rating, nodes and slack. Saved games hold the ratings, so when
/// tools/calibrate_levels.py finds that a level has drifted, move its nodes and slack instead.
///
/// The last level has no handicap: its row is the budget that it was measured at, and the far end
/// for ratings above level 9.
const LEVELS: [(u16, Handicap); 10] = [
    (840, Handicap { nodes: 45, slack: 650.0 }),
    (1100, Handicap { nodes: 75, slack: 330.0 }),
    (1340, Handicap { nodes: 130, slack: 160.0 }),
    (1630, Handicap { nodes: 270, slack: 76.0 }),
    (1910, Handicap { nodes: 560, slack: 42.0 }),
    (2190, Handicap { nodes: 1_200, slack: 22.0 }),
    (2460, Handicap { nodes: 2_500, slack: 13.0 }),
    (2690, Handicap { nodes: 5_200, slack: 8.0 }),
    (2860, Handicap { nodes: 12_000, slack: 4.0 }),
    (3130, Handicap { nodes: 30_000, slack: 1.0 }),
];

/// How well the engine plays: one of ten levels, or a rating between two of them.
///
/// The ratings come from games between engines, and are not those of any pool of people.
///
/// ```
/// use halfmove_engine::Strength;
///
/// let three = Strength::from_level(3).unwrap();
/// assert_eq!(Strength::from_elo(three.elo()), Some(three));
/// assert_eq!(three.to_string(), "level 3");
/// assert!(Strength::WEAKEST < three && three < Strength::FULL);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strength {
    elo: u16,
}

impl Strength {
    /// Level 1.
    pub const WEAKEST: Strength = Strength { elo: LEVELS[0].0 };
    /// Level 10, which has no handicap.
    pub const FULL: Strength = Strength { elo: LEVELS[LEVELS.len() - 1].0 };

    /// The ten levels, weakest first.
    pub fn levels() -> impl Iterator<Item = Strength> {
        LEVELS.iter().map(|&(elo, _)| Strength { elo })
    }

    /// A level from 1 to 10.
    pub fn from_level(level: u8) -> Option<Strength> {
        Strength::levels().nth(usize::from(level).checked_sub(1)?)
    }

    /// A rating from [`Strength::WEAKEST`]'s to [`Strength::FULL`]'s.
    pub fn from_elo(elo: u16) -> Option<Strength> {
        Some(Strength::nearest(elo)).filter(|strength| strength.elo == elo)
    }

    /// This rating, or the end of the range that it lies beyond.
    pub fn nearest(elo: u16) -> Strength {
        Strength { elo }.clamp(Strength::WEAKEST, Strength::FULL)
    }

    /// The rating.
    pub fn elo(self) -> u16 {
        self.elo
    }

    /// The level with exactly this rating.
    pub fn level(self) -> Option<u8> {
        (1..).zip(Strength::levels()).find(|&(_, level)| level == self).map(|(number, _)| number)
    }

    /// `None` at full strength.
    fn handicap(self) -> Option<Handicap> {
        let above = LEVELS.iter().position(|&(elo, _)| elo > self.elo)?;
        let ((low, weaker), (high, stronger)) = (LEVELS[above - 1], LEVELS[above]);
        Some(weaker.towards(stronger, f64::from(self.elo - low) / f64::from(high - low)))
    }
}

/// As in `level 3` or `1234 Elo`.
impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.level() {
            Some(level) => format!("level {level}"),
            None => format!("{} Elo", self.elo),
        })
    }
}
