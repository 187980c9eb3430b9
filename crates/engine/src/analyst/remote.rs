//! Any UCI engine as an analyst.

use std::time::{Duration, Instant};

use halfmove_chess::Game;
use halfmove_uci::{self as protocol, Answer, Client, Command, Go, OptionKind, Process, Program};

use super::following::{Following, ending};
use super::{Analyst, AnalystError};
use crate::{Control, Limits, Report};

/// How often a search looks for a reason to stop the engine.
const POLL: Duration = Duration::from_millis(20);
/// How long past its `movetime` an engine is left to stop by itself.
const GRACE: Duration = Duration::from_millis(250);
const QUIT_PATIENCE: Duration = Duration::from_secs(1);

/// Another program, which is sent `stop` when it passes a limit. Its own book is turned off.
///
/// ```no_run
/// use halfmove_engine::{Analyst, Control, Limits, UciEngine};
///
/// let program = halfmove_uci::Program::new("stockfish");
/// let mut engine = UciEngine::start(program, std::time::Duration::from_secs(60))?;
/// let report = engine.analyse(&Default::default(), &Limits::depth(9), &Control::new(), &mut |_| ())?;
/// println!("{}", report.best().score);
/// # Ok::<(), halfmove_engine::AnalystError>(())
/// ```
#[derive(Debug)]
pub struct UciEngine {
    program: Program,
    patience: Duration,
    options: Vec<(String, Option<String>)>,
    /// None after a failure.
    client: Option<Client>,
    lines: usize,
    needs_new_game: bool,
    remarks: Vec<String>,
}

impl UciEngine {
    /// Starts the engine. `patience` is how long it may take to answer, and how long a search with
    /// no time limit may go without reporting more depth or nodes.
    pub fn start(program: Program, patience: Duration) -> Result<UciEngine, AnalystError> {
        let (options, client, remarks) = Default::default();
        let mut engine = UciEngine {
            program,
            patience,
            options,
            client,
            lines: 1,
            needs_new_game: true,
            remarks,
        };
        engine.with_client(|_, _| Ok(()))?;
        Ok(engine)
    }

    /// Sets an option that the engine declares, now and after any restart.
    pub fn set_option(&mut self, name: &str, value: Option<&str>) -> Result<(), AnalystError> {
        self.with_client(|engine, client| {
            client.set_option(name, value)?;
            engine.remarks.extend(client.synchronise(engine.patience)?);
            Ok(())
        })?;
        self.options.push((name.to_owned(), value.map(str::to_owned)));
        Ok(())
    }

    /// The greatest value of a spin option, if the engine declares it.
    pub fn most(&self, name: &str) -> Option<i64> {
        most(self.client.as_ref()?, name)
    }

    fn with_client<T>(
        &mut self,
        work: impl FnOnce(&mut UciEngine, &mut Client) -> Result<T, protocol::Error>,
    ) -> Result<T, AnalystError> {
        let (mut client, ready) = match self.client.take() {
            Some(client) => (client, Ok(())),
            None => {
                let mut client =
                    Client::new(Process::spawn(&self.program).map_err(AnalystError::new)?);
                let ready = self.prepare(&mut client);
                (client, ready)
            }
        };
        let result = ready.and_then(|()| work(self, &mut client)).map_err(|cause| {
            let is_ours = matches!(cause, protocol::Error::Option(_));
            let transcript = if is_ours { String::new() } else { client.process().transcript() };
            AnalystError { cause: cause.to_string(), transcript }
        });
        self.client = result.is_ok().then_some(client);
        result
    }

    fn prepare(&mut self, client: &mut Client) -> Result<(), protocol::Error> {
        (self.lines, self.needs_new_game) = (1, true);
        client.greet(self.patience)?;
        if client.option("OwnBook").is_some() {
            client.set_option("OwnBook", Some("false"))?;
        }
        self.options
            .iter()
            .try_for_each(|(name, value)| client.set_option(name, value.as_deref()))?;
        client.synchronise(self.patience).map(drop)
    }

    fn set_up(
        &mut self,
        client: &mut Client,
        game: &Game,
        lines: usize,
    ) -> Result<(), protocol::Error> {
        if lines != self.lines {
            match most(client, "MultiPV") {
                Some(most) => {
                    client.set_option("MultiPV", Some(&most.min(lines as i64).to_string()))?
                }
                None => {
                    self.remarks.push("it has no MultiPV option, and shows one line".to_owned())
                }
            }
            self.lines = lines;
        }
        client.set_mode(game.start().castling_mode())?;
        if std::mem::take(&mut self.needs_new_game) {
            client.new_game(self.patience)?;
        }
        client.set_position(game, game.start().castling_mode())?;
        client.synchronise(self.patience).map(drop)
    }

    fn follow(
        &mut self,
        client: &mut Client,
        search: &mut Following,
        (limits, control): (&Limits, &Control),
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Answer, protocol::Error> {
        let (started, mut stopped) = (search.started, None::<Instant>);
        loop {
            let end = client.await_move(started, started.elapsed() + POLL, |info| {
                if search.take(info) {
                    progress(&search.report);
                }
            });
            if !matches!(end, Err(protocol::Error::Timeout))
                || stopped.is_some_and(|at| at.elapsed() > self.patience)
            {
                return end;
            }
            let is_stalled = limits.movetime.is_none()
                && (limits.depth.is_some() || limits.nodes.is_some())
                && search.advanced.elapsed() > self.patience;
            let is_late =
                limits.movetime.is_some_and(|it| started.elapsed() > it.saturating_add(GRACE));
            if stopped.is_none()
                && (control.is_stopped() || is_stalled || is_late || search.is_past(limits))
            {
                let remark =
                    || format!("it was stopped after {:?} with no progress", self.patience);
                self.remarks.extend(is_stalled.then(remark));
                client.process().send(Command::Stop)?;
                stopped = Some(Instant::now());
            }
        }
    }
}

fn most(client: &Client, name: &str) -> Option<i64> {
    if let OptionKind::Spin { max, .. } = client.option(name)?.kind { Some(max) } else { None }
}

fn go(game: &Game, limits: &Limits) -> Go {
    let mut go = Go::default();
    (go.depth, go.nodes, go.movetime) = (limits.depth, limits.nodes, limits.movetime);
    if let Some(clock) = limits.clock {
        (go.wtime, go.btime) = (Some(clock.remaining), Some(clock.remaining));
        (go.winc, go.binc, go.movestogo) =
            (Some(clock.increment), Some(clock.increment), clock.moves_to_go);
    }
    go.infinite = !go.has_limit();
    go.searchmoves =
        limits.searchmoves.iter().map(|mv| mv.to_uci(game.start().castling_mode())).collect();
    go
}

impl Analyst for UciEngine {
    fn new_game(&mut self) {
        self.needs_new_game = true;
    }

    fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, AnalystError> {
        if !game.position().has_legal_moves() {
            return Ok(ending(game.position()));
        }
        let (search, answer, transcript) = self.with_client(|engine, client| {
            engine.set_up(client, game, limits.multipv.max(1))?;
            let mut search = Following::new(game, limits);
            client.process().send(go(game, limits))?;
            let answer = engine.follow(client, &mut search, (limits, control), progress)?;
            Ok((search, answer, client.process().transcript()))
        })?;
        let cause = match answer.best.map(|mv| (mv, mv.resolve(game.position()))) {
            Some((_, Ok(best))) => return Ok(search.finish(best, answer.elapsed)),
            Some((mv, Err(_))) => format!("the engine played the illegal move {mv}"),
            None => "the engine claimed to have no legal move".to_owned(),
        };
        self.client = None;
        Err(AnalystError { cause, transcript })
    }

    fn take_remarks(&mut self) -> Vec<String> {
        self.remarks.drain(..).map(|remark| format!("{}: {remark}", self.program)).collect()
    }

    fn is_halfmove(&self) -> bool {
        let name = self.client.as_ref().and_then(Client::name);
        name.is_some_and(|name| name.starts_with("halfmove "))
    }
}

impl Drop for UciEngine {
    fn drop(&mut self) {
        if let Some(client) = self.client.take() {
            client.quit(QUIT_PATIENCE);
        }
    }
}
