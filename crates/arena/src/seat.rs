//! One engine's part in a game: its searches, on its own time and on the opponent's.

use std::time::{Duration, Instant};

use halfmove_chess::{CastlingMode, Color, Game};
use halfmove_uci::{self as uci, Answer, Client, Command, Go, Info, Score, SetPosition};

use crate::audit::{self, Warning, WarningKind};

/// What an engine reported about one of its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Thought {
    pub score: Option<Score>,
    pub depth: Option<u32>,
    pub time: Duration,
}

pub(crate) struct Seat<'a> {
    pub engine: &'a mut Client,
    pub notes: Notes,
    pub is_pondering: bool,
    /// How a search on the opponent's time ended before it was told to.
    early_end: Option<Result<Answer, uci::Error>>,
}

/// What is kept of an engine's reports.
pub(crate) struct Notes {
    side: Color,
    mode: CastlingMode,
    /// The game as it was given for the latest search.
    pub game: Game,
    /// That search's last score for its best line.
    latest: Info,
    /// The warning to give if it does not win.
    promise: Option<Warning>,
    warnings: Vec<Warning>,
}

impl<'a> Seat<'a> {
    pub fn new(engine: &'a mut Client, side: Color, mode: CastlingMode) -> Seat<'a> {
        let (game, latest, promise, warnings) = Default::default();
        let notes = Notes { side, mode, game, latest, promise, warnings };
        Seat { engine, notes, is_pondering: false, early_end: None }
    }

    /// Starts a search, and returns when its time began.
    pub fn begin(&mut self, game: Game, go: &Go, ready: Duration) -> Result<Instant, uci::Error> {
        self.engine.set_position(&game, self.notes.mode)?;
        (self.notes.game, self.notes.latest) = (game, Info::default());
        // Waiting for `readyok` keeps the reading of a long game off the engine's clock, and
        // discards anything that it printed out of turn.
        self.engine.synchronise(ready)?;
        let start = Instant::now();
        self.engine.process().send(go)?;
        self.is_pondering = go.ponder;
        Ok(start)
    }

    /// Sends `ponderhit` or `stop`, and returns when.
    pub fn end_pondering(&mut self, command: Command) -> Result<Instant, uci::Error> {
        let start = Instant::now();
        self.is_pondering = false;
        self.engine.process().send(command).map(|()| start)
    }

    /// Ends any search on the opponent's time, whose move is of no use.
    pub fn abandon(&mut self, patience: Duration) -> Result<(), uci::Error> {
        if self.is_pondering {
            let start = self.end_pondering(Command::Stop)?;
            match self.await_move(start, patience) {
                Ok(_) | Err(uci::Error::Unreadable(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn await_move(&mut self, start: Instant, patience: Duration) -> Result<Answer, uci::Error> {
        let Seat { engine, notes, early_end, .. } = self;
        early_end.take().unwrap_or_else(|| engine.await_move(start, patience, |it| notes.take(it)))
    }

    /// Reads what a pondering engine has said, since a full pipe would halt it.
    pub fn catch_up(&mut self) {
        let end = self.await_move(Instant::now(), Duration::ZERO);
        self.early_end = Some(end).filter(|end| !matches!(end, Err(uci::Error::Timeout)));
    }
}

impl Notes {
    fn take(&mut self, info: Info) {
        if let Some((kind, explanation)) = audit::pv_fault(&mut self.game, &info.pv) {
            self.warn(kind, explanation, &info);
        }
        if info.score.is_some() && audit::is_of_best_line(&info) {
            let depth = info.depth.or(self.latest.depth);
            self.latest = info;
            self.latest.depth = depth;
        }
    }

    /// Closes a search whose move is played.
    pub fn conclude(&mut self, time: Duration) -> Thought {
        let info = std::mem::take(&mut self.latest);
        if let Some(explanation) = audit::false_mate(self.game.position(), &info) {
            self.warn(WarningKind::FalseMate, explanation, &info);
        } else if let (Some(moves @ 1..), None) = (audit::claimed_mate(&info), &self.promise) {
            let number = self.game.position().fullmove_number();
            let text = format!("announced a mate in {moves} at move {number}, and did not win");
            self.promise = Some(self.warning(WarningKind::LostMate, text, &info));
        }
        Thought { score: info.score, depth: info.depth, time }
    }

    /// The warnings of the whole game.
    pub fn finish(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }

    /// Takes the winner of a game that was played out.
    pub fn settle(&mut self, winner: Option<Color>) {
        self.warnings.extend(self.promise.take().filter(|_| winner != Some(self.side)));
    }

    fn warn(&mut self, kind: WarningKind, explanation: String, info: &Info) {
        if self.warnings.iter().all(|earlier| earlier.kind != kind) {
            self.warnings.push(self.warning(kind, explanation, info));
        }
    }

    fn warning(&self, kind: WarningKind, explanation: String, info: &Info) -> Warning {
        let position = SetPosition::new(&self.game, self.mode).to_string();
        Warning { side: self.side, kind, explanation, position, report: info.to_string() }
    }
}
