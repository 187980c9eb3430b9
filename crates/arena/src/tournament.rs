//! Round robins and gauntlets.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use halfmove_chess::Color;

use crate::board::Fixture;
use crate::job::Entry;
use crate::pool::{Pool, Schedule};
use crate::{Conditions, CrossTable, GameRecord, Job, MatchError, Player, Sprt};

const MAX_PLAYERS: usize = 64;

/// The plan of a tournament. In each round every pairing plays the same opening with both colours.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tournament {
    /// From 2 to 64 engines.
    pub players: Vec<Player>,
    /// The most games for each pairing.
    pub games: u32,
    /// Whether the first engine meets each of the others, and they do not meet.
    pub gauntlet: bool,
    /// With two engines, a test that ends the match when it has a verdict.
    pub sprt: Option<Sprt>,
    /// Openings and rules.
    pub conditions: Conditions,
}

/// A tournament whose engines have started and accepted their settings.
#[derive(Debug)]
pub struct StartedTournament {
    pool: Pool,
    rounds: Rounds,
}

#[derive(Debug)]
struct Rounds {
    games: u32,
    sprt: Option<Sprt>,
    table: CrossTable,
}

impl Tournament {
    /// A round robin under the default conditions.
    pub fn new(players: Vec<Player>, games: u32) -> Tournament {
        Tournament {
            players,
            games,
            gauntlet: false,
            sprt: None,
            conditions: Conditions::default(),
        }
    }

    /// Tries each engine. Setting `stop` ends the tournament at once and abandons unfinished games.
    pub fn start(self, stop: &Arc<AtomicBool>) -> Result<StartedTournament, MatchError> {
        let Tournament { players, games, gauntlet, sprt, conditions } = self;
        let (count, refuse) = (players.len(), |cause| Err(MatchError::Plan(cause)));
        if !(2..=MAX_PLAYERS).contains(&count) {
            return refuse(format!("expected 2 to {MAX_PLAYERS} engines, not {count}"));
        }
        if sprt.is_some() && count > 2 {
            return refuse(format!("an SPRT compares two engines, not {count}"));
        }
        let table = CrossTable::new(count, gauntlet);
        if games.checked_mul(table.pairings().len() as u32).is_none() {
            return refuse(format!("{games} games for each pairing are too many"));
        }
        let pool = Pool::start(players, conditions, stop)?;
        Ok(StartedTournament { pool, rounds: Rounds { games, sprt, table } })
    }
}

impl StartedTournament {
    /// The engines' names, which always differ.
    pub fn names(&self) -> &[String] {
        &self.pool.field.names
    }

    /// What each engine said as it took its options. UCI has no other way to refuse one.
    pub fn remarks(&self) -> &[Vec<String>] {
        &self.pool.remarks
    }

    /// The results before [`play`](StartedTournament::play): those of a resumed job.
    pub fn table(&self) -> &CrossTable {
        &self.rounds.table
    }

    /// Counts the games that `job` holds, and keeps each later one there before it is reported.
    /// A job that was begun with other engines, openings or rules is refused.
    pub fn resume(&mut self, job: Job) -> Result<&Job, MatchError> {
        let Rounds { games, sprt, table } = &mut self.rounds;
        table.clear();
        let sprt = sprt.map_or("none".to_owned(), |sprt| sprt.describe());
        let pairings = table.pairings().len().to_string();
        let plan = [("games", games.to_string()), ("pairings", pairings), ("sprt", sprt)];
        let plan = plan.map(|(name, value)| (name.to_owned(), value)).into();
        Ok(self.pool.resume(job, "match", plan, &mut self.rounds)?)
    }

    /// Plays the games, and passes each to `on_game` as it ends, with the results after it.
    ///
    /// An error from `on_game` ends the tournament, as does an engine that cannot be restarted.
    pub fn play<E: From<MatchError>>(
        mut self,
        mut on_game: impl FnMut(&GameRecord, &CrossTable) -> Result<(), E>,
    ) -> Result<CrossTable, E> {
        self.pool.play(&mut self.rounds, |record, rounds| on_game(record, &rounds.table))?;
        Ok(self.rounds.table)
    }
}

impl Rounds {
    /// A game's round from 1, its pairing, and the first engine's colour.
    fn locate(&self, number: u32) -> (u32, usize, Color) {
        let pairings = self.table.pairings().len() as u32;
        let (round, place) = ((number - 1) / (2 * pairings), (number - 1) % (2 * pairings));
        // An odd number of games leaves one for each pairing in the last round.
        let (pairing, game) =
            if round < self.games / 2 { (place / 2, place % 2) } else { (place, 0) };
        (round + 1, pairing as usize, Color::ALL[game as usize])
    }
}

impl Schedule for Rounds {
    fn length(&self) -> u32 {
        self.games * self.table.pairings().len() as u32
    }

    fn fixture(&self, number: u32) -> Fixture {
        let (round, pairing, first_side) = self.locate(number);
        let players = self.table.pairings()[pairing].0;
        Fixture { number, round, players, first_side, options: Default::default() }
    }

    fn take(&mut self, entry: &Entry) {
        let (round, pairing, _) = self.locate(entry.number);
        self.table.add(pairing, round, entry);
    }

    fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict(self.table.pairings()[0].1.pairs).is_some())
    }
}
