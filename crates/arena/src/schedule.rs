//! Sharing a match's games among several boards.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, SystemTime};

use halfmove_chess::{CastlingMode, Color};
use halfmove_uci::{self as uci, Client};

use crate::record::first_engine_side;
use crate::referee::Referee;
use crate::{Ending, EngineError, GameRecord, Opening, Player, Rules, Sprt, Standings};

/// How long an engine gets to save its state when the match is over.
const QUIT_PATIENCE: Duration = Duration::from_secs(1);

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

/// Why a match cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// An engine cannot be started or set up.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The system would not start a thread for one more game at once.
    #[error("cannot start a thread for so many games at once: {0}")]
    Thread(std::io::Error),
}

/// A match whose engines have started and accepted their settings.
#[derive(Debug)]
pub struct StartedMatch {
    plan: Match,
    names: [String; 2],
    remarks: [Vec<String>; 2],
    /// The engines for the first board.
    engines: Engines,
    stop: Arc<AtomicBool>,
}

/// One board's first and second engine, each started when it is needed.
type Engines = [Option<Client>; 2];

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

    /// Starts both engines. Setting `stop` ends the match at once and abandons unfinished games;
    /// the match sets it too when it ends early.
    pub fn start(mut self, stop: &Arc<AtomicBool>) -> Result<StartedMatch, MatchError> {
        for player in &mut self.players {
            player.program = player.program.clone().interrupted_by(Arc::clone(stop));
        }
        if self.openings.is_empty() {
            self.openings.push(Opening::default());
        }
        if self.openings.iter().any(Opening::is_chess960) {
            self.mode = CastlingMode::Chess960;
        }
        let (first, second) = (self.launch(0)?, self.launch(1)?);
        let (engines, remarks) = ([first.0, second.0], [first.1, second.1]);
        let mut names = [0, 1].map(|seat| self.players[seat].display_name(&engines[seat]));
        if names[0] == names[1] {
            names = [1, 2].map(|seat| format!("{} #{seat}", names[0]));
        }
        Ok(StartedMatch {
            plan: self,
            names,
            remarks,
            engines: engines.map(Some),
            stop: Arc::clone(stop),
        })
    }

    fn launch(&self, seat: usize) -> Result<(Client, Vec<String>), EngineError> {
        self.players[seat].launch(self.mode, self.rules.ready_timeout)
    }
}

impl StartedMatch {
    /// The names of the first and second engine, which always differ.
    pub fn names(&self) -> &[String; 2] {
        &self.names
    }

    /// What each engine said as it took its options. UCI has no other way to refuse one.
    pub fn remarks(&self) -> &[Vec<String>; 2] {
        &self.remarks
    }

    /// Plays the games, and passes each to `on_game` as it ends, with the standings after it.
    ///
    /// An error from `on_game` ends the match, as does an engine that cannot be restarted.
    pub fn play<E: From<MatchError>>(
        mut self,
        mut on_game: impl FnMut(&GameRecord, &Standings) -> Result<(), E>,
    ) -> Result<Standings, E> {
        let mut first_board = std::mem::take(&mut self.engines);
        let (plan, names, stop) = (&self.plan, &self.names, &*self.stop);
        let next_game = &AtomicU64::new(1);
        std::thread::scope(|scope| {
            let (sender, records) = mpsc::channel();
            for _ in 0..plan.concurrency.max(1).min(plan.games) {
                let mut board = Board { plan, names, engines: std::mem::take(&mut first_board) };
                let sender = sender.clone();
                let work = move || {
                    while let Ok(number) = u32::try_from(next_game.fetch_add(1, Relaxed))
                        && number <= plan.games
                        && !stop.load(Relaxed)
                        && let Some(record) = board.play(number).transpose()
                        && sender.send(record).is_ok()
                    {}
                    board.engines.into_iter().flatten().for_each(|e| e.quit(QUIT_PATIENCE));
                };
                if let Err(cause) = std::thread::Builder::new().spawn_scoped(scope, work) {
                    stop.store(true, Relaxed);
                    return Err(MatchError::Thread(cause).into());
                }
            }
            drop(sender);
            let mut standings = Standings::default();
            for record in records {
                let reported =
                    record.map_err(|error| MatchError::Engine(error).into()).and_then(|record| {
                        standings.add(&record);
                        on_game(&record, &standings)
                    });
                let verdict = plan.sprt.and_then(|sprt| sprt.verdict(standings.pairs));
                if reported.is_err() || verdict.is_some() {
                    stop.store(true, Relaxed);
                    return reported.map(|()| standings);
                }
            }
            Ok(standings)
        })
    }
}

/// Where one game at a time is played.
struct Board<'a> {
    plan: &'a Match,
    names: &'a [String; 2],
    engines: Engines,
}

impl Board<'_> {
    /// Plays the game of that number, unless the match is interrupted.
    fn play(&mut self, number: u32) -> Result<Option<GameRecord>, EngineError> {
        let plan = self.plan;
        for seat in 0..2 {
            if self.engines[seat].is_none() {
                match plan.launch(seat) {
                    Err(EngineError { cause: uci::Error::Interrupted, .. }) => return Ok(None),
                    launched => self.engines[seat] = Some(launched?.0),
                }
            }
        }
        let seats = Color::ALL.map(|side| usize::from(side != first_engine_side(number)));
        let engines = self.engines.get_disjoint_mut(seats).expect("the seats differ");
        let engines = engines.map(|engine| engine.as_mut().expect("both were just started"));
        let limits = seats.map(|seat| plan.players[seat].limits);
        let opening = &plan.openings[(number as usize - 1) / 2 % plan.openings.len()];

        let started = SystemTime::now();
        let mut referee = Referee::new(&plan.rules, engines, limits, opening.game(), plan.mode);
        let Some(ending) = referee.finish() else { return Ok(None) };
        let Referee { game, thoughts, .. } = referee;
        if let Ending::Forfeit { side, .. } = ending {
            self.engines[seats[side.index()]] = None;
        }
        let names = seats.map(|seat| self.names[seat].clone());
        Ok(Some(GameRecord {
            number,
            names,
            game,
            ending,
            mode: plan.mode,
            limits,
            thoughts,
            started,
        }))
    }
}
