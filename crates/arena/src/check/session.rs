//! One process of the engine under test, and the record of what was said.

use std::collections::VecDeque;
use std::fmt::Display;
use std::time::{Duration, Instant};

use halfmove_chess::{CastlingMode, Game, UciMove};
use halfmove_uci::{self as uci, Info, OptionSpec, ParseError, Process, Reply, SetPosition};

use super::Plan;
use super::transcript::{Transcript, shortened};
use crate::audit::is_of_best_line;

/// A search that any engine ends soon, whether it heeds the depth or the clock.
pub const BRIEF: &str = "go wtime 8000 btime 8000 depth 4";
const MAX_KEPT: usize = 4096;

/// Why a check ends early.
pub enum Stop {
    Breach(String),
    /// A breach that a busy machine might have caused.
    Late(String),
    Advice(String),
    Skip(String),
    /// No fault of the engine's.
    Unusable(uci::Error),
}

pub type Step<T = ()> = Result<T, Stop>;

pub fn breach<T>(explanation: impl Into<String>) -> Step<T> {
    Err(Stop::Breach(explanation.into()))
}

pub fn advice<T>(explanation: impl Into<String>) -> Step<T> {
    Err(Stop::Advice(explanation.into()))
}

pub fn skip<T>(reason: impl Into<String>) -> Step<T> {
    Err(Stop::Skip(reason.into()))
}

/// A `bestmove`.
pub struct Answer {
    pub best: Option<UciMove>,
    pub ponder: Option<UciMove>,
    /// The time since the last line was sent.
    pub delay: Duration,
}

pub struct Session {
    pub process: Process,
    pub patience: Duration,
    /// The lines before `uciok`.
    pub greeting: Vec<String>,
    pub options: Vec<OptionSpec>,
    /// The names of those that the user has set.
    pub fixed: Vec<String>,
    /// The position last sent.
    pub game: Game,
    /// The latest reports since `go`, as they came and as they are read.
    pub infos: VecDeque<(String, Info)>,
    pub transcript: Transcript,
    init: Vec<String>,
    last_sent: (Instant, String),
}

impl Session {
    pub fn spawn(plan: &Plan) -> Result<Session, uci::Error> {
        let (transcript, process) = (Transcript::new(), Process::spawn(&plan.program)?);
        let (greeting, options, fixed, game, infos) = Default::default();
        let patience = plan.patience.min(Duration::from_secs(1 << 24));
        let (init, last_sent) =
            (plan.program.init_lines().to_vec(), (Instant::now(), String::new()));
        Ok(Session {
            process,
            patience,
            greeting,
            options,
            fixed,
            game,
            infos,
            transcript,
            init,
            last_sent,
        })
    }

    /// A book would answer for the search, and more threads would need more cores.
    pub fn greet(&mut self, options: &[(String, Option<String>)]) -> Step {
        let usual = self.patience;
        self.patience *= 4;
        self.send("uci")?;
        loop {
            match self.hear(self.last_sent.0 + self.patience)? {
                None => return self.silence("uciok"),
                Some((_, Ok(Reply::UciOk))) => break,
                Some((line, reply)) if self.greeting.len() < MAX_KEPT => {
                    self.greeting.push(line.text);
                    self.options.extend(if let Ok(Reply::Option(it)) = reply {
                        Some(it)
                    } else {
                        None
                    });
                }
                Some(_) => {}
            }
        }
        std::mem::take(&mut self.init).into_iter().try_for_each(|line| self.send(line))?;
        self.set_if_declared("OwnBook", false)?;
        self.set_if_declared("Threads", 1)?;
        for (name, value) in options {
            let suits = |it: &OptionSpec| it.value(value.as_deref()).map(|_| it.name.clone());
            let name = OptionSpec::find(&self.options, name).and_then(suits);
            let name = name.map_err(|cause| Stop::Unusable(cause.into()))?;
            self.fixed.push(name.clone());
            self.send(uci::Command::SetOption { name, value: value.clone() })?;
        }
        self.synchronise()?;
        self.patience = usual;
        self.transcript.clear();
        Ok(())
    }

    /// Returns whether the engine has the option.
    pub fn set_if_declared(&mut self, name: &str, value: impl Display) -> Step<bool> {
        let Ok(option) = OptionSpec::find(&self.options, name) else { return Ok(false) };
        self.send(format!("setoption name {} value {value}", option.name)).map(|()| true)
    }

    pub fn send(&mut self, line: impl Display) -> Step {
        let line = line.to_string();
        if line.starts_with("go") {
            self.infos.clear();
        }
        self.last_sent = (Instant::now(), line.clone());
        self.transcript.record(self.last_sent.0, '>', &line, false);
        self.process.send(line).map_err(|error| self.blame(error))
    }

    pub fn new_game(&mut self) -> Step {
        self.send("ucinewgame")?;
        self.synchronise()
    }

    pub fn set(&mut self, game: Game) -> Step {
        self.game = game;
        self.send(SetPosition::new(&self.game, CastlingMode::Standard))
    }

    /// A new game, at a FEN or else the start, after some moves.
    pub fn load(&mut self, fen: Option<&str>, moves: &str) -> Step {
        self.new_game()?;
        self.set(game(fen, moves))
    }

    /// Waits for `readyok`, before which no move may come.
    pub fn synchronise(&mut self) -> Step {
        self.send("isready")?;
        loop {
            match self.hear(self.last_sent.0 + self.patience)? {
                None => return self.silence("readyok"),
                Some((_, Ok(Reply::ReadyOk))) => return Ok(()),
                Some((_, Ok(Reply::BestMove { .. }))) => {
                    return breach("The engine sent a bestmove that nothing had called for.");
                }
                Some(_) => {}
            }
        }
    }

    /// The move, if it comes within `wait` of the last line sent.
    pub fn answer_within(&mut self, wait: Duration) -> Step<Option<Answer>> {
        while let Some((line, reply)) = self.hear(self.last_sent.0 + wait)? {
            let delay = line.received.saturating_duration_since(self.last_sent.0);
            match reply {
                Ok(Reply::BestMove { best, ponder }) => {
                    return Ok(Some(Answer { best, ponder, delay }));
                }
                Err(error @ ParseError::Malformed { message: "bestmove", .. }) => {
                    return breach(format!("The engine's move cannot be read ({error})."));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// The move, which must come and be legal.
    pub fn answer(&mut self) -> Step<Answer> {
        let Some(answer) = self.answer_within(self.patience)? else {
            return self.silence("bestmove");
        };
        self.legal(answer)
    }

    pub fn legal(&self, answer: Answer) -> Step<Answer> {
        match answer.best {
            Some(mv) if mv.resolve(self.game.position()).is_ok() => Ok(answer),
            Some(mv) => breach(format!("The engine played {mv}, which is not legal.")),
            None => breach("The engine claimed to have no move, although it has."),
        }
    }

    pub fn search(&mut self, go: &str) -> Step<Answer> {
        self.send(go)?;
        self.answer()
    }

    /// The last report with a score for the best line.
    pub fn verdict(&self) -> Option<&(String, Info)> {
        self.infos.iter().rfind(|(_, it)| it.score.is_some() && is_of_best_line(it))
    }

    pub fn silence<T>(&self, expected: &str) -> Step<T> {
        let (seconds, sent) = (self.patience.as_secs_f64(), shortened(&self.last_sent.1, 60));
        Err(Stop::Late(format!("The engine sent no {expected} within {seconds} s of \"{sent}\".")))
    }

    /// None once the deadline has passed.
    pub fn hear(
        &mut self,
        deadline: Instant,
    ) -> Step<Option<(uci::Line, Result<Reply, ParseError>)>> {
        let line = match self.process.read_line(deadline) {
            Err(uci::Error::Timeout) => return Ok(None),
            line => line.map_err(|error| self.blame(error))?,
        };
        let reply = line.text.parse();
        let is_info = matches!(reply, Ok(Reply::Info(_)));
        self.transcript.record(line.received, '<', &line.text, is_info);
        if let Ok(Reply::Info(info)) = &reply {
            self.infos.drain(..self.infos.len().saturating_sub(MAX_KEPT));
            self.infos.push_back((line.text.clone(), info.clone()));
        }
        Ok(Some((line, reply)))
    }

    fn blame(&self, error: uci::Error) -> Stop {
        if matches!(error, uci::Error::Interrupted | uci::Error::LineBreak(_)) {
            return Stop::Unusable(error);
        }
        Stop::Breach(format!("After \"{}\", {error}.", shortened(&self.last_sent.1, 60)))
    }
}

/// For the checks' own positions.
pub fn game(fen: Option<&str>, moves: &str) -> Game {
    let moves = moves.split_whitespace().map(|mv| mv.parse().expect("it is a move")).collect();
    SetPosition { fen: fen.map(str::to_owned), moves }.resolve(None).expect("it is a game").0
}
