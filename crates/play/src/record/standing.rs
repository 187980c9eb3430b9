//! The score at each level, the rating, and the level to try next.

use std::collections::BTreeMap;
use std::fmt;

use halfmove_engine::Strength;

use super::Rating;
use crate::LiveGame;
use crate::saved::date_and_time;

/// Where a player with no games starts.
const FIRST_LEVEL: u8 = 3;
/// The most ratings that a chart needs; each takes some milliseconds.
const CHART_POINTS: usize = 100;

/// The player's finished games against one strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Rated games won.
    pub wins: u32,
    /// Rated games drawn.
    pub draws: u32,
    /// Rated games lost.
    pub losses: u32,
    /// Games with a hint, a takeback or a set-up position.
    pub unrated: u32,
}

/// What the record says about the player. It displays as a table with a verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The results against each strength that was played, weakest first.
    pub tallies: BTreeMap<Strength, Tally>,
    /// The estimate, after one rated game or more.
    pub rating: Option<Rating>,
    /// The level nearest to the rating, which should give the closest game.
    pub suggestion: Strength,
}

impl Standing {
    pub(super) fn of<'a>(games: impl Iterator<Item = &'a LiveGame>) -> Standing {
        let mut tallies = BTreeMap::<Strength, Tally>::new();
        let mut results = Vec::new();
        for game in games {
            let Some(((human, strength), ending)) = game.challenge().zip(game.ending()) else {
                continue;
            };
            let tally = tallies.entry(strength).or_default();
            *match ending.winner() {
                _ if !game.is_rated() => &mut tally.unrated,
                None => &mut tally.draws,
                Some(winner) if winner == human => &mut tally.wins,
                Some(_) => &mut tally.losses,
            } += 1;
            results.extend(rated_result(game));
        }
        let first = first_level();
        let rating = Rating::estimate(&results, first);
        let nearest = rating.and_then(|rating| {
            Strength::levels().min_by_key(|level| rating.elo.abs_diff(level.elo().into()))
        });
        Standing { tallies, rating, suggestion: nearest.unwrap_or(first) }
    }
}

pub(super) fn ratings<'a>(games: impl Iterator<Item = &'a LiveGame>) -> Vec<(String, Rating)> {
    let (dates, results): (Vec<_>, Vec<_>) =
        games.filter_map(|game| Some((game.date, rated_result(game)?))).unzip();
    let points = results.len().min(CHART_POINTS);
    let ratings = (1..=points).filter_map(|point| {
        let played = point * results.len() / points;
        let rating = Rating::estimate(&results[..played], first_level())?;
        Some((date_and_time(dates[played - 1]).0, rating))
    });
    ratings.collect()
}

/// The opponent's rating, and the person's points.
fn rated_result(game: &LiveGame) -> Option<(f64, f64)> {
    let ((human, strength), ending) = game.challenge().zip(game.ending())?;
    let points = ending.winner().map_or(0.5, |winner| f64::from(winner == human));
    game.is_rated().then_some((f64::from(strength.elo()), points))
}

fn first_level() -> Strength {
    Strength::from_level(FIRST_LEVEL).expect("it is a level")
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.tallies.is_empty() {
            writeln!(f, "Opponent    Elo   Won  Drawn   Lost  Score  Unrated")?;
        }
        for (strength, &Tally { wins, draws, losses, unrated }) in &self.tallies {
            let score = (100 * wins + 50 * draws).checked_div(wins + draws + losses);
            let score = score.map_or("-".to_owned(), |percent| format!("{percent}%"));
            let elo = strength.elo();
            writeln!(
                f,
                "{strength:<10}{elo:>5}{wins:>6}{draws:>7}{losses:>7}{score:>7}{unrated:>9}"
            )?;
        }
        match self.rating {
            Some(Rating { elo, low, high, games }) => {
                let noun = if games == 1 { "game" } else { "games" };
                write!(
                    f,
                    "Rating: about {elo} (95% interval {low} to {high}, from {games} {noun})"
                )?;
                writeln!(f, ", on an engine scale.")?;
            }
            None => writeln!(f, "No rating yet: finish a game without hints or takebacks.")?,
        }
        write!(f, "Suggested next: {}.", self.suggestion)
    }
}
