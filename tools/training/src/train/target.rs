//! What the network should have said of each position, in the light of how the game went on.
//!
//! A shallow search's score knows little that the network does not, and the result is mostly luck.
//! The scores of the next few plies lie between the two.

use halfmove_engine::training::fifty_move_fade;

use super::model::expectation;
use crate::record::Record;
use crate::starts::is_ending;

/// A game from an ending is played out, and its result shows what no shallow search sees, such as a
/// fortress. So the result has at least this share.
pub const ENDING_RESULT_SHARE: u8 = 50;

#[derive(clap::Args, Clone, Copy)]
pub struct Hindsight {
    /// The share of each score that is replaced by the next ply's, which is made in the same way
    #[arg(long, value_name = "PERCENT", default_value_t = 80, value_parser = clap::value_parser!(u8).range(..=100))]
    pub later_share: u8,

    /// The game result's share of the target; those scores have the rest
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=100))]
    pub result_share: u8,
}

impl Hindsight {
    /// White's expected points before each move.
    pub fn targets(self, record: &Record) -> Vec<f32> {
        let mix = |own: f32, other: f32, share: u8| own + (other - own) * f32::from(share) / 100.0;
        let mut targets = vec![0.0; record.plies.len()];
        let least = if is_ending(&record.start) { ENDING_RESULT_SHARE } else { 0 };
        let mut later = record.result();
        for (target, &(_, score)) in targets.iter_mut().zip(&record.plies).rev() {
            later = mix(expectation(score.into()), later, self.later_share);
            *target = mix(later, record.result(), self.result_share.max(least));
        }
        targets
    }
}

/// What the halfmove clock leaves of a value in the scores. The search fades it, and near the end sees
/// the draw. A scale layer that were not told would learn that too, and so count it twice.
pub fn fade(halfmove_clock: u8) -> f32 {
    let clock = f32::from(halfmove_clock);
    (1.0 - clock / fifty_move_fade() as f32).min((100.0 - clock) / 30.0)
}

#[cfg(test)]
mod tests {
    use halfmove_chess::{Color, Position};

    use super::*;

    #[test]
    fn a_surprise_counts_the_less_the_later_it_comes() {
        let start = Position::start();
        let plies = vec![(start.legal_moves()[0], 0); 3];
        let record = Record { start, plies, winner: Some(Color::White) };
        let targets =
            |later_share, result_share| Hindsight { later_share, result_share }.targets(&record);
        assert_eq!(targets(0, 0), [0.5; 3]);
        assert_eq!(targets(50, 0), [0.5625, 0.625, 0.75]);
        assert_eq!(targets(0, 50), [0.75; 3]);
        assert_eq!(targets(100, 0), [1.0; 3]);
    }

    #[test]
    fn the_result_of_an_ending_outweighs_its_scores_by_half() {
        let start: Position = "7k/8/7P/6K1/8/3B4/8/8 w - - 0 1".parse().unwrap();
        let record = Record { start, plies: vec![(start.legal_moves()[0], 30_000)], winner: None };
        assert_eq!(Hindsight { later_share: 0, result_share: 0 }.targets(&record), [0.75]);
    }
}
