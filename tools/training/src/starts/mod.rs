//! Where self-play games begin. Balanced openings alone would never show the network a rout, a
//! careless player's middlegame or most endings.

pub mod command;
mod endings;
mod openings;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
use fastrand::Rng;
use halfmove_chess::{Game, Position};
use halfmove_engine::Engine;

/// A start with no more men than this is an ending: no opening comes near it.
pub const ENDING_MEN: u32 = 10;
/// Far more starts in a row than chance makes unfit.
pub const MOST_TRIES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Random,
    Odds,
    HumanLike,
    Ending,
}

#[derive(clap::Args, Clone, Copy)]
pub struct Mix {
    /// Open other games with this many random plies, or one more
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u8).range(..=40))]
    pub random_plies: u8,

    /// The share of openings from a double Chess960 start
    #[arg(long, value_name = "PERCENT", default_value_t = 10, value_parser = percent())]
    pub chess960: u8,

    /// The share of games in which a side gives odds
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = percent())]
    pub odds: u8,

    /// The share of games opened by players who overlook moves
    #[arg(long, value_name = "PERCENT", default_value_t = 10, value_parser = percent())]
    pub human_like: u8,

    /// The share of games from won or drawn endings, which are played out
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = percent())]
    pub endings: u8,
}

fn percent() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(..=100)
}

pub fn is_ending(start: &Position) -> bool {
    start.occupied().count() <= ENDING_MEN
}

/// The same numbers whichever thread asks.
pub fn numbered_rng(seed: u64, number: u64) -> Rng {
    // Scrambled apart, so that no game of one seed is a neighbouring seed's.
    let scramble = |value| Rng::with_seed(value).u64(..);
    Rng::with_seed(scramble(scramble(seed) ^ number))
}

impl Mix {
    /// The share of all kinds but [`Kind::Random`].
    fn special_share(self) -> u16 {
        [self.odds, self.human_like, self.endings].map(u16::from).iter().sum()
    }

    pub fn check(self) -> Result<()> {
        ensure!(
            self.special_share() <= 100,
            "--odds, --human-like and --endings exceed 100 in all"
        );
        Ok(())
    }

    pub fn choose(self, rng: &mut Rng) -> Kind {
        self.kind_at(rng.u16(..100))
    }

    fn kind_at(self, percentile: u16) -> Kind {
        match percentile {
            at if at < self.odds.into() => Kind::Odds,
            at if at < u16::from(self.odds) + u16::from(self.human_like) => Kind::HumanLike,
            at if at < self.special_share() => Kind::Ending,
            _ => Kind::Random,
        }
    }

    /// `None` if the attempt came to nothing, or to a game that is over.
    pub fn start(self, kind: Kind, engine: &mut Engine, rng: &mut Rng) -> Option<Position> {
        let array = match rng.u8(..100) < self.chess960 {
            true => Position::double_chess960(rng.u32(..960), rng.u32(..960))?,
            false => Position::start(),
        };
        let position = match kind {
            Kind::Random => openings::random(array, self.random_plies + rng.u8(..2), rng),
            Kind::Odds => openings::odds(array, engine, rng),
            Kind::HumanLike => openings::human_like(array, engine, rng),
            Kind::Ending => endings::ending(rng),
        };
        position.filter(|&position| Game::new(position).outcome_with_claims().is_none())
    }
}
