//! Scores as users see them.

use std::{cmp::Ordering, fmt, ops::Neg};

use crate::value;

/// The search's value at which half of the games are won, and how gradually that changes. Both are
/// fitted to the network's games by `halfmove-training chances`.
const WDL_MIDPOINT: i32 = 140;
const WDL_SPREAD: i32 = 70;

/// How good a position is for one side. Better scores compare greater; `-score` is the opponent's.
///
/// ```
/// use halfmove_engine::Score;
///
/// assert!(Score::Mate(2) > Score::Mate(5) && Score::Mate(5) > Score::Centipawns(900));
/// assert_eq!((-Score::Mate(3)).to_string(), "#-3");
/// assert_eq!(Score::Centipawns(35).to_string(), "+0.35");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An advantage, where 100 is about a pawn and an even chance of winning. A tablebase win is
    /// near 20,000.
    Centipawns(i32),
    /// The side mates in this many moves.
    Mate(u32),
    /// The side is mated in this many moves; zero if it already is.
    Mated(u32),
}

/// The chances of one side, in thousandths that add up to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wdl {
    /// The chance of a win.
    pub win: u32,
    /// The chance of a draw.
    pub draw: u32,
    /// The chance of a loss.
    pub loss: u32,
}

impl Score {
    pub(crate) fn from_value(value: i32) -> Score {
        match value::plies_to_mate(value) {
            Some(plies) if value > 0 => Score::Mate(plies.div_ceil(2)),
            Some(plies) => Score::Mated(plies / 2),
            None if value::is_decisive(value) => Score::Centipawns(value),
            None => Score::Centipawns(rescale(value, 100, WDL_MIDPOINT)),
        }
    }

    /// The score on one scale, on which a mate is worth about 30,000, and more the nearer it is.
    pub fn centipawns(self) -> i32 {
        let mate = |moves: u32| value::MATE - moves.min(1000) as i32;
        match self {
            Score::Centipawns(centipawns) => centipawns,
            Score::Mate(moves) => mate(moves),
            Score::Mated(moves) => -mate(moves),
        }
    }

    /// The chances that the engine's games against itself give to this score.
    pub fn wdl(self) -> Wdl {
        let chance = |advantage: f64| {
            let odds_against =
                ((f64::from(WDL_MIDPOINT) - advantage) / f64::from(WDL_SPREAD)).exp();
            (1000.0 / (1.0 + odds_against)).round() as u32
        };
        let advantage = f64::from(self.centipawns()) * f64::from(WDL_MIDPOINT) / 100.0;
        let (win, loss) = (chance(advantage), chance(-advantage));
        Wdl { win, draw: 1000 - win - loss, loss }
    }
}

/// A score on the search's own scale, which the network learns, give or take the rounding.
pub fn search_value(score: Score) -> i32 {
    match score.centipawns() {
        proven if value::is_decisive(proven) => proven,
        centipawns => rescale(centipawns, WDL_MIDPOINT, 100),
    }
}

/// `value * numerator / denominator`, rounded alike for both sides.
fn rescale(value: i32, numerator: i32, denominator: i32) -> i32 {
    (value * numerator + value.signum() * denominator / 2) / denominator
}

impl Wdl {
    /// The expected points, from 0 to 1.
    pub fn expectation(self) -> f64 {
        (f64::from(self.win) + f64::from(self.draw) / 2.0) / 1000.0
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        match self {
            Score::Centipawns(centipawns) => Score::Centipawns(centipawns.saturating_neg()),
            Score::Mate(moves) => Score::Mated(moves),
            Score::Mated(moves) => Score::Mate(moves),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        let rank = |score: &Score| match *score {
            Score::Mated(moves) => (0, i64::from(moves)),
            Score::Centipawns(centipawns) => (1, i64::from(centipawns)),
            Score::Mate(moves) => (2, -i64::from(moves)),
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Writes pawns, as in `+0.35`, or moves to mate, as in `#3` and `#-3`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Score::Centipawns(0) => "0.00".to_owned(),
            Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
            Score::Mate(moves) => format!("#{moves}"),
            Score::Mated(moves) => format!("#-{moves}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mate_distances_count_whole_moves() {
        assert_eq!(Score::from_value(value::mate_in(1)), Score::Mate(1));
        assert_eq!(Score::from_value(value::mate_in(5)), Score::Mate(3));
        assert_eq!(Score::from_value(value::mated_in(0)), Score::Mated(0));
        assert_eq!(Score::from_value(value::mated_in(4)), Score::Mated(2));
    }

    #[test]
    fn a_pawn_is_an_even_chance_of_winning() {
        assert_eq!(Score::from_value(WDL_MIDPOINT), Score::Centipawns(100));
        assert_eq!(Score::Centipawns(100).wdl().win, 500);
        assert_eq!(search_value(Score::Centipawns(-100)), -WDL_MIDPOINT);
        assert!(!value::is_decisive(Score::from_value(value::MAX_EVAL).centipawns()));
    }

    #[test]
    fn chances_mirror_and_grow_with_the_score() {
        let mut last = Score::Mated(1).wdl();
        assert_eq!(last, Wdl { win: 0, draw: 0, loss: 1000 });
        for score in (-3000..3000).map(Score::Centipawns) {
            let wdl = score.wdl();
            assert!(wdl.win >= last.win && wdl.win == (-score).wdl().loss);
            last = wdl;
        }
    }
}
