//! A game in progress: players, clock, takebacks and endings.

use std::time::{Duration, Instant, SystemTime};

use halfmove_chess::{CastlingMode, Color, Game, Move, MoveError, Outcome, Position};
use halfmove_engine::Strength;

use crate::clock::Clock;
use crate::notes::Original;
use crate::{Ending, Player, Settings, TimeControl, WrongMove, read_move};

/// Why a game refused a request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The game has ended, perhaps by a flag that fell just now.
    #[error("the game is over: {0}")]
    Over(Ending),
    /// Typed text is no legal move.
    #[error(transparent)]
    Wrong(#[from] WrongMove),
    /// The move belongs to another position.
    #[error(transparent)]
    Illegal(#[from] MoveError),
    /// No person has moved yet.
    #[error("there is no move of yours to take back")]
    NothingToUndo,
    /// Neither claim holds.
    #[error(
        "no draw can be claimed: the position has occurred {occurrences} of 3 times, and \
         {quiet_moves} of 50 moves have passed with no capture or pawn move"
    )]
    #[non_exhaustive]
    NoClaim {
        /// How often the position has occurred.
        occurrences: usize,
        /// Full moves since a capture or pawn move.
        quiet_moves: u32,
    },
}

/// Help that a person had, which keeps a game out of the rating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Help {
    pub hints: u32,
    pub takebacks: u32,
    /// Moves that came with the settings.
    pub given_plies: u32,
}

/// A game being played. It never searches, waits or reads the time, so it can sit behind a lock
/// while a [`Computer`](crate::Computer) thinks about a clone of it.
///
/// The clock starts with the first move, or with [`LiveGame::start_clock`].
///
/// ```
/// use std::time::Instant;
/// use halfmove_play::{LiveGame, Settings};
///
/// let mut live = LiveGame::new(Settings::default());
/// for text in ["f3", "e5", "g4", "qh4"] {
///     live.play_text(text, Instant::now())?;
/// }
/// assert_eq!(live.ending().unwrap().to_string(), "Black wins by checkmate");
/// # Ok::<(), halfmove_play::PlayError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LiveGame {
    pub(crate) game: Game,
    pub(crate) mode: CastlingMode,
    pub(crate) players: [Player; 2],
    pub(crate) clock: Option<Clock>,
    /// For each move, the time its player had left after it.
    pub(crate) move_clocks: Vec<Option<Duration>>,
    pub(crate) ending: Option<Ending>,
    pub(crate) help: Help,
    pub(crate) date: SystemTime,
    /// The PGN that a saved game came from.
    pub(crate) original: Option<Original>,
}

impl LiveGame {
    /// A game that waits for its next move.
    pub fn new(settings: Settings) -> LiveGame {
        let Settings { players, opening: game, mode, time_control, date } = settings;
        LiveGame {
            mode,
            players,
            date,
            original: None,
            clock: time_control.map(|control| Clock::stopped(control, [control.base(); 2])),
            move_clocks: vec![None; game.moves().len()],
            ending: game.outcome().map(Ending::Rules),
            help: Help { given_plies: game.moves().len() as u32, ..Help::default() },
            game,
        }
    }

    /// The moves and positions so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// How castling is written.
    pub fn mode(&self) -> CastlingMode {
        self.mode
    }

    /// Who has the `side` pieces.
    pub fn player(&self, side: Color) -> Player {
        self.players[side.index()]
    }

    /// `Player`, or the engine with its strength, as in `halfmove level 3`.
    pub fn name(&self, side: Color) -> String {
        match self.player(side) {
            Player::Human => "Player".to_owned(),
            Player::Computer(strength) => format!("halfmove {strength}"),
        }
    }

    /// In a game of a person against the engine, the person's side and the engine's strength.
    pub fn challenge(&self) -> Option<(Color, Strength)> {
        match self.players {
            [Player::Human, Player::Computer(strength)] => Some((Color::White, strength)),
            [Player::Computer(strength), Player::Human] => Some((Color::Black, strength)),
            _ => None,
        }
    }

    /// Whether the game goes on and the engine is to move.
    pub fn awaits_computer(&self) -> bool {
        self.ending.is_none() && self.player(self.position().turn()) != Player::Human
    }

    /// How the game ended. A fallen flag shows only after [`LiveGame::check_flag`].
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The clock's setting.
    pub fn time_control(&self) -> Option<TimeControl> {
        self.clock.as_ref().map(|clock| clock.control)
    }

    /// The time that `side` has left, if there is a clock.
    pub fn remaining(&self, side: Color, now: Instant) -> Option<Duration> {
        self.clock.as_ref().map(|clock| clock.remaining(side, now))
    }

    /// Whether the time of the side to move is running.
    pub fn is_clock_running(&self) -> bool {
        self.clock.as_ref().is_some_and(Clock::is_running)
    }

    /// Runs the time of the side to move, as when a saved game is resumed.
    pub fn start_clock(&mut self, now: Instant) {
        if let (Some(clock), None) = (&mut self.clock, self.ending) {
            clock.start(self.game.position().turn(), now);
        }
    }

    /// Ends the game if the side to move has no time left, and returns any ending.
    pub fn check_flag(&mut self, now: Instant) -> Option<Ending> {
        let side = self.position().turn();
        if self.ending.is_none() && self.remaining(side, now) == Some(Duration::ZERO) {
            let is_drawn = self.position().cannot_win(!side);
            self.end(if is_drawn { Ending::OutOfTimeDraw } else { Ending::OutOfTime(side) }, now);
        }
        self.ending
    }

    /// Plays a move for the side to move, whoever that is.
    pub fn play(&mut self, mv: Move, now: Instant) -> Result<(), PlayError> {
        self.ensure_going(now)?;
        let mover = self.position().turn();
        self.game.play(mv)?;
        self.move_clocks.push(self.clock.as_mut().map(|clock| clock.press(mover, now)));
        if let Some(outcome) = self.game.outcome() {
            self.end(Ending::Rules(outcome), now);
        }
        Ok(())
    }

    /// Plays a move as [`read_move`] reads it.
    pub fn play_text(&mut self, text: &str, now: Instant) -> Result<Move, PlayError> {
        self.ensure_going(now)?;
        let mv = read_move(self.position(), text)?;
        self.play(mv, now).map(|()| mv)
    }

    /// Takes back a person's last move and any reply to it, with the time they took. This reopens a
    /// finished game. Returns how many moves went.
    pub fn undo(&mut self, now: Instant) -> Result<usize, PlayError> {
        let played = self.game.moves().len();
        let kept = self.last_human_ply().ok_or(PlayError::NothingToUndo)?;
        for _ in kept..played {
            self.game.undo();
        }
        self.move_clocks.truncate(kept);
        self.original = self.original.as_ref().map(|original| original.up_to(kept));
        self.clock = self.time_control().map(|control| self.clock_after_last_moves(control));
        self.ending = None;
        self.help.takebacks = self.help.takebacks.saturating_add(1);
        if kept > 0 {
            self.start_clock(now);
        }
        Ok(played - kept)
    }

    /// Gives the game up for `side`. That is a draw if the opponent could never mate.
    pub fn resign(&mut self, side: Color, now: Instant) -> Result<Ending, PlayError> {
        self.ensure_going(now)?;
        let is_drawn = self.position().cannot_win(!side);
        Ok(self
            .end(if is_drawn { Ending::ResignedDraw(side) } else { Ending::Resigned(side) }, now))
    }

    /// The draw that the side to move may claim, in this position or by a move that brings it about.
    pub fn claimable_draw(&self) -> Option<Outcome> {
        self.claim().map(|(outcome, _)| outcome)
    }

    /// Claims a draw by threefold repetition or the fifty-move rule. If the claim rests on a move,
    /// that move is played.
    pub fn claim_draw(&mut self, now: Instant) -> Result<Ending, PlayError> {
        self.ensure_going(now)?;
        let (outcome, mv) = self.claim().ok_or_else(|| PlayError::NoClaim {
            occurrences: self.game.occurrences(),
            quiet_moves: self.position().halfmove_clock() / 2,
        })?;
        mv.map_or(Ok(()), |mv| self.play(mv, now))?;
        Ok(self.end(Ending::Rules(outcome), now))
    }

    /// Ends the game in a draw that both sides want.
    pub fn agree_draw(&mut self, now: Instant) -> Result<Ending, PlayError> {
        self.ensure_going(now)?;
        Ok(self.end(Ending::Agreed, now))
    }

    /// Notes that a person was shown the engine's opinion.
    pub fn count_hint(&mut self) {
        self.help.hints = self.help.hints.saturating_add(1);
    }

    /// Whether the result counts towards the rating: a person against the engine, from a standard
    /// or Chess960 start, with no hint or takeback.
    pub fn is_rated(&self) -> bool {
        let start = self.game.start();
        self.challenge().is_some()
            && self.help == Help::default()
            && (*start == Position::start()
                || start.chess960_number().and_then(Position::chess960) == Some(*start))
    }

    /// Whether the game was given up, or lost on time, before any person had moved. The record
    /// does not keep such a game.
    #[doc(hidden)]
    pub fn is_aborted(&self) -> bool {
        self.ending.is_some_and(|ending| !matches!(ending, Ending::Rules(_)))
            && self.help.takebacks == 0
            && !self.has_human_move()
    }

    /// Whether a person has made a move that still stands.
    #[doc(hidden)]
    pub fn has_human_move(&self) -> bool {
        let is_given = |ply| ply < self.help.given_plies as usize && self.help.takebacks == 0;
        self.last_human_ply().is_some_and(|ply| !is_given(ply))
    }

    fn claim(&self) -> Option<(Outcome, Option<Move>)> {
        self.game.claimable_draw().map(|outcome| (outcome, None)).or_else(|| {
            let mut game = self.game.clone();
            self.position().legal_moves().into_iter().find_map(|mv| {
                game.play(mv).ok()?;
                let outcome = game.claimable_draw();
                game.undo();
                Some((outcome?, Some(mv)))
            })
        })
    }

    fn last_human_ply(&self) -> Option<usize> {
        let before_moves = &self.game.positions()[..self.game.moves().len()];
        before_moves.iter().rposition(|position| self.player(position.turn()) == Player::Human)
    }

    /// A stopped clock that shows what each side had after its latest move.
    fn clock_after_last_moves(&self, control: TimeControl) -> Clock {
        let mut remaining = [control.base(); 2];
        for (position, &left) in self.game.positions().iter().zip(&self.move_clocks) {
            let time = &mut remaining[position.turn().index()];
            *time = left.unwrap_or(*time);
        }
        Clock::stopped(control, remaining)
    }

    fn ensure_going(&mut self, now: Instant) -> Result<(), PlayError> {
        self.check_flag(now).map_or(Ok(()), |ending| Err(PlayError::Over(ending)))
    }

    fn end(&mut self, ending: Ending, now: Instant) -> Ending {
        if let Some(clock) = &mut self.clock {
            clock.stop(now);
        }
        *self.ending.insert(ending)
    }
}
