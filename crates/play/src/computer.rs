//! The engine as an opponent and adviser.

use std::time::{Duration, Instant};

use halfmove_chess::Move;
use halfmove_engine::{Clock, Control, Engine, EngineError, Limits, Options, Score, Strength};

use crate::{LiveGame, PlayError, Player};

/// What full strength takes for a move when there is no clock.
const UNTIMED_MOVE: Duration = Duration::from_secs(1);
const ADVICE_NODES: u64 = 200_000;
/// Allows for saving and drawing the game between the search and the clock.
const MOVE_OVERHEAD: Duration = Duration::from_millis(100);
/// Before this move the engine plays on in a level position.
const EARLIEST_LEVEL_DRAW: u32 = 30;
/// Scores within this many centipawns of zero are level.
const LEVEL: i32 = 30;
/// The engine takes a draw at any time when this many centipawns behind.
const LOSING: i32 = 150;

/// What the engine does on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// It moves.
    Move(Move),
    /// It claims the draw that [`LiveGame::claimable_draw`] allows.
    ClaimDraw,
}

/// The best move, as full strength sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    pub mv: Move,
    /// Its score for the side to move.
    pub score: Score,
}

/// The searches that a game needs. Each blocks until it is done or its [`Control`] is stopped, and
/// changes no game, so a server can run it on a clone and drop a stale answer.
///
/// ```
/// use std::time::Instant;
/// use halfmove_chess::Color;
/// use halfmove_play::{Computer, Control, LiveGame, Settings, Strength};
///
/// let mut live = LiveGame::new(Settings::against(Strength::WEAKEST, Color::Black));
/// let reply = Computer::new(7)?.reply(&live, Instant::now(), &Control::new()).unwrap();
/// live.play_reply(reply, Instant::now())?;
/// assert!(!live.awaits_computer());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Computer {
    player: Engine,
    /// Apart from the player, whose table would otherwise remember a hint's deep search.
    adviser: Engine,
    seed: u64,
}

impl Computer {
    /// The same seed and moves give the same game at levels 1 to 9.
    pub fn new(seed: u64) -> Result<Computer, EngineError> {
        let engine = || Engine::new(Options::default());
        Ok(Computer { player: engine()?, adviser: engine()?, seed })
    }

    /// The engine's turn. `None` if it is not to move, or was stopped.
    pub fn reply(&mut self, live: &LiveGame, now: Instant, control: &Control) -> Option<Reply> {
        let side = live.position().turn();
        let (Player::Computer(strength), None) = (live.player(side), live.ending()) else {
            return None;
        };
        let limits = match live.remaining(side, now).zip(live.time_control()) {
            Some((remaining, time_control)) => {
                let mut clock = Clock::new(remaining, time_control.increment());
                clock.overhead = MOVE_OVERHEAD;
                Limits::clock(clock)
            }
            None if strength == Strength::FULL => Limits::movetime(UNTIMED_MOVE),
            None => Limits::default(),
        };
        let report = self.player.choose(live.game(), strength, self.seed, &limits, control);
        let claims = live.claimable_draw().is_some() && report.best().score.centipawns() <= LEVEL;
        let reply = if claims { Reply::ClaimDraw } else { Reply::Move(report.best_move()?) };
        (!control.is_stopped()).then_some(reply)
    }

    /// The best move for the side to move; `None` if there is none or the search was stopped.
    /// Call [`LiveGame::count_hint`] when it is shown.
    pub fn hint(&mut self, live: &LiveGame, control: &Control) -> Option<Hint> {
        let limits = Limits::nodes(ADVICE_NODES);
        let report = self.adviser.search_with(live.game(), &limits, control, |_| {});
        let hint = Hint { mv: report.best_move()?, score: report.best().score };
        (!control.is_stopped()).then_some(hint)
    }

    /// Whether the engine takes a draw that its opponent offers: when it is losing, or when the
    /// position is level after move 30.
    pub fn accepts_draw(&mut self, live: &LiveGame, control: &Control) -> bool {
        let Some(((human, _), hint)) = live.challenge().zip(self.hint(live, control)) else {
            return false;
        };
        let own = if live.position().turn() == human { -hint.score } else { hint.score };
        let is_late = live.position().fullmove_number() > EARLIEST_LEVEL_DRAW;
        own.centipawns() <= if is_late { LEVEL } else { -LOSING }
    }
}

impl LiveGame {
    /// Carries out the engine's turn.
    pub fn play_reply(&mut self, reply: Reply, now: Instant) -> Result<(), PlayError> {
        match reply {
            Reply::Move(mv) => self.play(mv, now),
            Reply::ClaimDraw => self.claim_draw(now).map(drop),
        }
    }
}
