//! Playing this pair of engines with these options, whatever the schedule.

use std::time::{Duration, SystemTime};

use halfmove_chess::{CastlingMode, Color};
use halfmove_uci::{self as uci, Client};

use crate::referee::{Played, Referee};
use crate::{EngineError, GameRecord, Opening, Oracle, Player, Rules};

/// How long an engine gets to save its state when it is no longer needed.
const QUIT_PATIENCE: Duration = Duration::from_secs(1);

/// What all the games of a run share. The default is one game at a time from the start position,
/// with no adjudication.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conditions {
    /// One for each round, reused in order if too few. With none, the start position.
    pub openings: Vec<Opening>,
    /// Whether the games are Chess960 even if no opening needs it.
    pub mode: CastlingMode,
    /// How many games are played at once.
    pub concurrency: u32,
    /// Adjudication by score, timeouts and pondering.
    pub rules: Rules,
    /// Adjudication by tablebases.
    pub oracle: Option<Oracle>,
}

impl Default for Conditions {
    fn default() -> Conditions {
        let (openings, rules, oracle) = Default::default();
        Conditions { openings, mode: CastlingMode::Standard, concurrency: 1, rules, oracle }
    }
}

/// A game to be played. Its arrays hold the first engine's entry, then the second's.
pub(crate) struct Fixture {
    pub number: u32,
    /// From 1. It chooses the opening.
    pub round: u32,
    /// Indices of two different players.
    pub players: [usize; 2],
    pub first_side: Color,
    /// UCI options for this game, on top of the players' own. They stay set after it.
    pub options: [Vec<(String, String)>; 2],
}

/// What a run's boards share.
#[derive(Debug)]
pub(crate) struct Field {
    pub players: Vec<Player>,
    pub names: Vec<String>,
    pub conditions: Conditions,
}

/// Where one game at a time is played. It keeps the engines of its last game running.
#[derive(Debug, Default)]
pub(crate) struct Board {
    /// Each with the index of its player.
    pub engines: Vec<(usize, Client)>,
}

impl Board {
    /// Plays the game, unless the run is interrupted.
    pub fn play(
        &mut self,
        field: &Field,
        fixture: &Fixture,
    ) -> Result<Option<GameRecord>, EngineError> {
        self.dismiss(|player| !fixture.players.contains(&player));
        let order = fixture.first_side.pick([0, 1], [1, 0]);
        let mut ready = |at: usize| self.ready(field, fixture.players[at], &fixture.options[at]);
        let mut engines = match ready(order[0]).and_then(|white| Ok([white, ready(order[1])?])) {
            Err(EngineError { cause: uci::Error::Interrupted, .. }) => return Ok(None),
            engines => engines?,
        };
        let (players, conditions) = (order.map(|at| fixture.players[at]), &field.conditions);
        let limits = players.map(|player| field.players[player].limits);
        let opening =
            &conditions.openings[(fixture.round as usize - 1) % conditions.openings.len()];

        let started = SystemTime::now();
        let referee = Referee::new(conditions, engines.each_mut(), limits, opening.game());
        let Some(Played { game, ending, thoughts, warnings, are_fit }) = referee.finish() else {
            return Ok(None);
        };
        let seated = players.into_iter().zip(engines).zip(are_fit);
        self.engines.extend(seated.filter_map(|(engine, is_fit)| is_fit.then_some(engine)));
        Ok(Some(GameRecord {
            number: fixture.number,
            names: players.map(|player| field.names[player].clone()),
            game,
            ending,
            warnings,
            round: fixture.round,
            first_side: fixture.first_side,
            id: None,
            mode: conditions.mode,
            limits,
            thoughts,
            started,
        }))
    }

    /// Takes the player's engine off the board, or starts one, and sets the options.
    fn ready(
        &mut self,
        field: &Field,
        index: usize,
        options: &[(String, String)],
    ) -> Result<Client, EngineError> {
        let player = &field.players[index];
        let mut engine = match self.engines.iter().position(|(held, _)| *held == index) {
            Some(at) => self.engines.swap_remove(at).1,
            None => player.launch(&field.conditions)?.0,
        };
        let set = options.iter().try_for_each(|(name, value)| engine.set_option(name, Some(value)));
        set.map(|()| engine)
            .map_err(|cause| EngineError::new(&player.program, cause, String::new()))
    }

    /// Asks the engines of some players to quit.
    pub fn dismiss(&mut self, is_meant: impl Fn(usize) -> bool) {
        let leaving = self.engines.extract_if(.., |(player, _)| is_meant(*player));
        leaving.for_each(|(_, engine)| engine.quit(QUIT_PATIENCE));
    }
}
