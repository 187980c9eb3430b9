//! A match: the tournament of two.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use halfmove_chess::CastlingMode;

use crate::{
    Conditions, GameRecord, MatchError, Opening, Player, Rules, Sprt, Standings, StartedTournament,
    Tournament,
};

/// The plan of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Match {
    /// The engine being measured, then its opponent.
    pub players: [Player; 2],
    /// The most games to play.
    pub games: u32,
    /// One for each pair of games, reused in order if too few. With none, the start position.
    pub openings: Vec<Opening>,
    /// Whether the games are Chess960 even if no opening needs it.
    pub mode: CastlingMode,
    /// How many games are played at once.
    pub concurrency: u32,
    /// A test that ends the match when it has a verdict.
    pub sprt: Option<Sprt>,
    /// Adjudication and timeouts.
    pub rules: Rules,
}

/// A match whose engines have started and accepted their settings.
#[derive(Debug)]
pub struct StartedMatch(StartedTournament);

impl Match {
    /// A match from the start position, one game at a time, with no adjudication.
    pub fn new(players: [Player; 2], games: u32) -> Match {
        Match {
            players,
            games,
            openings: Vec::new(),
            mode: CastlingMode::Standard,
            concurrency: 1,
            sprt: None,
            rules: Rules::default(),
        }
    }

    /// Starts both engines. Setting `stop` ends the match at once and abandons unfinished games.
    pub fn start(self, stop: &Arc<AtomicBool>) -> Result<StartedMatch, MatchError> {
        let Match { players, games, openings, mode, concurrency, sprt, rules } = self;
        let conditions = Conditions { openings, mode, concurrency, rules, oracle: None };
        let plan = Tournament { players: players.into(), games, gauntlet: false, sprt, conditions };
        plan.start(stop).map(StartedMatch)
    }
}

impl StartedMatch {
    /// The names of the first and second engine, which always differ.
    pub fn names(&self) -> &[String; 2] {
        self.0.names().first_chunk().expect("there are two engines")
    }

    /// What each engine said as it took its options. UCI has no other way to refuse one.
    pub fn remarks(&self) -> &[Vec<String>; 2] {
        self.0.remarks().first_chunk().expect("there are two engines")
    }

    /// Plays the games, and passes each to `on_game` as it ends, with the standings after it.
    ///
    /// An error from `on_game` ends the match, as does an engine that cannot be restarted.
    pub fn play<E: From<MatchError>>(
        self,
        mut on_game: impl FnMut(&GameRecord, &Standings) -> Result<(), E>,
    ) -> Result<Standings, E> {
        let table = self.0.play(|record, table| on_game(record, &table.against_all(0)))?;
        Ok(table.against_all(0))
    }
}
