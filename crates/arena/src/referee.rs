//! Playing one game.

use std::time::{Duration, Instant};

use halfmove_chess::{Color, Game, UciMove};
use halfmove_uci::{self as uci, Answer, Client, Command, Go};

use crate::adjudication::Adjudicator;
use crate::clock::Clock;
use crate::seat::{Seat, Thought};
use crate::{Adjudication, Conditions, Ending, Fault, Limits, Warning};

/// How often a pondering engine's output is read.
const PONDER_POLL: Duration = Duration::from_millis(50);

/// What the referee allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// When to end a game early.
    pub adjudication: Adjudication,
    /// How far a clock may be overdrawn, to allow for pipes and scheduling. 25 ms by default.
    pub margin: Duration,
    /// How long to wait for `uciok` and `readyok`. 20 s by default.
    pub ready_timeout: Duration,
    /// How long to wait for a move with no clock, beyond any `movetime`. 60 s by default.
    pub move_timeout: Duration,
    /// Whether engines that declare `Ponder` think on the opponent's time. Off by default.
    pub ponder: bool,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            adjudication: Adjudication::default(),
            margin: Duration::from_millis(25),
            ready_timeout: Duration::from_secs(20),
            move_timeout: Duration::from_secs(60),
            ponder: false,
        }
    }
}

/// Why a game stopped short of its end.
enum Halt {
    Forfeit(Color, Fault),
    Interrupted,
}

impl Halt {
    /// `late` is the fault if the error is a timeout.
    fn blame(side: Color, error: uci::Error, late: Fault) -> Halt {
        match error {
            uci::Error::Interrupted => Halt::Interrupted,
            uci::Error::Timeout => Halt::Forfeit(side, late),
            uci::Error::Exited(_) => Halt::Forfeit(side, Fault::Crash(error.to_string())),
            _ => Halt::Forfeit(side, Fault::Protocol(error.to_string())),
        }
    }
}

/// A game that has ended.
pub(crate) struct Played {
    pub game: Game,
    pub ending: Ending,
    pub thoughts: Vec<Thought>,
    pub warnings: Vec<Warning>,
    /// Whether White's engine and Black's can play on without a restart.
    pub are_fit: [bool; 2],
}

/// A game in progress. Its arrays hold White's entry, then Black's.
pub(crate) struct Referee<'a> {
    conditions: &'a Conditions,
    rules: &'a Rules,
    seats: [Seat<'a>; 2],
    limits: [Limits; 2],
    clocks: [Option<Clock>; 2],
    game: Game,
    thoughts: Vec<Thought>,
}

impl<'a> Referee<'a> {
    pub fn new(
        conditions: &'a Conditions,
        [white, black]: [&'a mut Client; 2],
        limits: [Limits; 2],
        game: Game,
    ) -> Referee<'a> {
        let (rules, mode) = (&conditions.rules, conditions.mode);
        let seats = [Seat::new(white, Color::White, mode), Seat::new(black, Color::Black, mode)];
        let clocks = limits.map(|limits| limits.clock.map(Clock::new));
        Referee { conditions, rules, seats, limits, clocks, game, thoughts: Vec::new() }
    }

    /// Plays to the end, unless the match is interrupted.
    pub fn finish(mut self) -> Option<Played> {
        let (ending, culprit) = match self.play() {
            Ok(ending) => (ending, None),
            Err(Halt::Interrupted) => return None,
            Err(Halt::Forfeit(side, fault)) => {
                let drawn =
                    matches!(fault, Fault::Time(_)) && self.game.position().cannot_win(!side);
                let transcript = self.seats[side.index()].engine.process().transcript();
                (Ending::Forfeit { side, fault, drawn, transcript }, Some(side))
            }
        };
        let mut warnings = Vec::new();
        let are_fit = Color::ALL.map(|side| {
            let seat = &mut self.seats[side.index()];
            if let Ending::Rules(outcome) = ending {
                seat.notes.settle(outcome.winner());
            }
            warnings.extend(seat.notes.finish());
            culprit != Some(side) && seat.abandon(self.rules.ready_timeout).is_ok()
        });
        Some(Played { game: self.game, ending, thoughts: self.thoughts, warnings, are_fit })
    }

    fn play(&mut self) -> Result<Ending, Halt> {
        for side in Color::ALL {
            let ready = self.seats[side.index()].engine.new_game(self.rules.ready_timeout);
            self.or_hang(side, ready)?;
        }
        let mut adjudicator = Adjudicator::new(self.rules.adjudication);
        let (mut verdict, mut expected) = (None, None);
        loop {
            if let Some(ending) = self.game.outcome_with_claims().map(Ending::Rules).or(verdict) {
                return Ok(ending);
            }
            if let Some(reply) = expected.filter(|_| self.rules.ponder) {
                self.ponder(reply)?;
            }
            let (thought, reply) = self.play_move()?;
            self.thoughts.push(thought);
            let (position, oracle) = (self.game.position(), self.conditions.oracle.as_ref());
            verdict = oracle.and_then(|oracle| oracle.judge(position));
            verdict = verdict.or_else(|| adjudicator.judge(position, thought.score));
            expected = reply;
        }
    }

    /// Lets the side that has just moved think on the reply that it expects.
    fn ponder(&mut self, reply: UciMove) -> Result<(), Halt> {
        let (side, mut game) = (!self.game.position().turn(), self.game.clone());
        let mut go = self.go(side);
        go.ponder = true;
        let seat = &mut self.seats[side.index()];
        if seat.engine.option("Ponder").is_some()
            && reply.resolve(game.position()).and_then(|mv| game.play(mv)).is_ok()
            && game.outcome_with_claims().is_none()
        {
            let begun = seat.begin(game, &go, self.rules.ready_timeout);
            self.or_hang(side, begun)?;
        }
        Ok(())
    }

    /// Also returns the reply that the engine expects.
    fn play_move(&mut self) -> Result<(Thought, Option<UciMove>), Halt> {
        let side = self.game.position().turn();
        let go = self.go(side);
        let (patience, late) = match go.time(side) {
            Some(left) => (left.saturating_add(self.rules.margin), Fault::Time(left)),
            None => {
                let wait = go.movetime.unwrap_or_default().saturating_add(self.rules.move_timeout);
                (wait, Fault::Hang(wait))
            }
        };
        let (seat, ready) = (&mut self.seats[side.index()], self.rules.ready_timeout);
        let start = if seat.is_pondering && seat.notes.game.moves() == self.game.moves() {
            seat.end_pondering(Command::PonderHit)
        } else {
            seat.abandon(ready).and_then(|()| seat.begin(self.game.clone(), &go, ready))
        };
        let start = self.or_hang(side, start)?;
        let answer =
            self.await_move(side, start, patience).map_err(|it| Halt::blame(side, it, late))?;
        let legal = answer.best.and_then(|mv| mv.resolve(self.game.position()).ok());
        if legal.is_none_or(|mv| self.game.play(mv).is_err()) {
            return Err(Halt::Forfeit(side, Fault::IllegalMove(answer.best)));
        }
        if let Some(clock) = &mut self.clocks[side.index()] {
            clock.charge(answer.elapsed);
        }
        Ok((self.seats[side.index()].notes.conclude(answer.elapsed), answer.ponder))
    }

    fn await_move(
        &mut self,
        side: Color,
        start: Instant,
        patience: Duration,
    ) -> Result<Answer, uci::Error> {
        while self.seats[(!side).index()].is_pondering
            && let slice = start.elapsed() + PONDER_POLL
            && slice < patience
        {
            match self.seats[side.index()].await_move(start, slice) {
                Err(uci::Error::Timeout) => self.seats[(!side).index()].catch_up(),
                end => return end,
            }
        }
        self.seats[side.index()].await_move(start, patience)
    }

    fn or_hang<T>(&self, side: Color, result: Result<T, uci::Error>) -> Result<T, Halt> {
        result.map_err(|error| Halt::blame(side, error, Fault::Hang(self.rules.ready_timeout)))
    }

    fn go(&self, side: Color) -> Go {
        let limits = self.limits[side.index()];
        let mut go = Go::default();
        (go.movetime, go.nodes, go.depth) = (limits.movetime, limits.nodes, limits.depth);
        if let Some(own) = self.clocks[side.index()] {
            // Some engines need both clocks, so an opponent with none is shown with the mover's.
            let clocks = self.clocks.map(|clock| clock.unwrap_or(own));
            [go.wtime, go.btime] = clocks.map(|clock| Some(clock.left));
            [go.winc, go.binc] =
                clocks.map(|clock| Some(clock.increment()).filter(|i| !i.is_zero()));
            go.movestogo = own.moves_to_go();
        }
        go
    }
}
