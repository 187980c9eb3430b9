//! A conversation with a UCI engine.

use std::time::{Duration, Instant};

use halfmove_chess::{CastlingMode, Game, UciMove};

use crate::{
    Command, Error, Go, Info, OptionSpec, OptionValue, ParseError, Process, Program, Reply,
    SetPosition,
};

/// More options than this are a fault in the engine, and are not kept.
const MAX_OPTIONS: usize = 4096;
const MAX_REMARKS: usize = 20;
/// `Duration::MAX` means no limit, but would overflow an `Instant`.
const TEN_YEARS: Duration = Duration::from_secs(10 * 365 * 24 * 3600);

/// A running UCI engine. Lines that are not messages, such as banners, are skipped.
///
/// After [`Error::Timeout`] the engine may still be searching, so start a new one.
#[derive(Debug)]
pub struct Client {
    process: Process,
    name: Option<String>,
    options: Vec<OptionSpec>,
    mode: CastlingMode,
    has_put_off_registering: bool,
}

/// The end of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The engine's move, which may not be legal; none if it claims to have no move.
    pub best: Option<UciMove>,
    /// The reply that it expects.
    pub ponder: Option<UciMove>,
    /// The time from `go` to `bestmove`.
    pub elapsed: Duration,
}

impl Client {
    /// Starts the engine and waits for `uciok`.
    pub fn start(program: &Program, patience: Duration) -> Result<Client, Error> {
        let mut client = Client::new(Process::spawn(program)?);
        client.greet(patience)?;
        Ok(client)
    }

    /// A client that has yet to [`greet`](Client::greet). Unlike [`start`](Client::start), this
    /// leaves the transcript in reach if the greeting fails.
    pub fn new(process: Process) -> Client {
        Client {
            process,
            name: None,
            options: Vec::new(),
            mode: CastlingMode::Standard,
            has_put_off_registering: false,
        }
    }

    /// Sends `uci`, and collects the engine's name and options until `uciok`.
    pub fn greet(&mut self, patience: Duration) -> Result<(), Error> {
        self.process.send(Command::Uci)?;
        let deadline = deadline(patience);
        self.options.clear();
        loop {
            match self.process.read_line(deadline)?.text.parse() {
                Ok(Reply::UciOk) => return self.process.send_init(),
                Ok(Reply::Name(name)) if !name.is_empty() => self.name = Some(name),
                Ok(Reply::Option(option)) if self.options.len() < MAX_OPTIONS => {
                    self.options.push(option);
                }
                _ => {}
            }
        }
    }

    /// What the engine calls itself.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The options that the engine declares, in its order.
    pub fn options(&self) -> &[OptionSpec] {
        &self.options
    }

    /// The option of that name, in any case, if the engine declares it.
    pub fn option(&self, name: &str) -> Option<&OptionSpec> {
        OptionSpec::find(&self.options, name).ok()
    }

    /// Sets an option. A name or value that the engine did not declare is an error.
    pub fn set_option(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        let option = OptionSpec::find(&self.options, name)?;
        let value = match option.value(value)? {
            OptionValue::Check(on) => Some(on.to_string()),
            OptionValue::Spin(number) => Some(number.to_string()),
            OptionValue::Text(text) => Some(text),
            OptionValue::Button => None,
        };
        self.process.send(Command::SetOption { name: option.name.clone(), value })
    }

    /// Waits until the engine has dealt with everything sent so far. Returns its first twenty
    /// `info string` texts, which is where engines refuse a setting.
    pub fn synchronise(&mut self, patience: Duration) -> Result<Vec<String>, Error> {
        self.process.send(Command::IsReady)?;
        let (deadline, mut remarks) = (deadline(patience), Vec::new());
        loop {
            match self.process.read_line(deadline)?.text.parse() {
                Ok(Reply::ReadyOk) => return Ok(remarks),
                Ok(Reply::Info(info)) if remarks.len() < MAX_REMARKS => remarks.extend(info.string),
                Ok(Reply::CopyProtectionError) => return Err(Error::CopyProtected),
                Ok(Reply::RegistrationError) if !self.has_put_off_registering => {
                    self.has_put_off_registering = true;
                    self.process.send(Command::Register("later".to_owned()))?;
                    remarks.push("it is not registered, and may play weakly".to_owned());
                }
                _ => {}
            }
        }
    }

    /// Announces a new game and waits until the engine is ready for it.
    pub fn new_game(&mut self, patience: Duration) -> Result<(), Error> {
        self.process.send(Command::NewGame)?;
        self.synchronise(patience).map(drop)
    }

    /// Sets `UCI_Chess960`, if `mode` is a change.
    pub fn set_mode(&mut self, mode: CastlingMode) -> Result<(), Error> {
        if mode != self.mode {
            self.set_option("UCI_Chess960", Some(&(mode == CastlingMode::Chess960).to_string()))?;
            self.mode = mode;
        }
        Ok(())
    }

    /// Sends a game's start and moves, after [`set_mode`](Client::set_mode).
    pub fn set_position(&mut self, game: &Game, mode: CastlingMode) -> Result<(), Error> {
        self.set_mode(mode)?;
        self.process.send(SetPosition::new(game, mode))
    }

    /// Searches the position, passing each report to `on_info`, and waits for the move.
    pub fn search(
        &mut self,
        go: &Go,
        patience: Duration,
        on_info: impl FnMut(Info),
    ) -> Result<Answer, Error> {
        let start = Instant::now();
        self.process.send(go)?;
        self.await_move(start, patience, on_info)
    }

    /// Follows a search that is under way, until its move or until `patience` after `start`. After
    /// [`Error::Timeout`] it may be called again, and misses nothing.
    pub fn await_move(
        &mut self,
        start: Instant,
        patience: Duration,
        mut on_info: impl FnMut(Info),
    ) -> Result<Answer, Error> {
        let deadline = start + patience.min(TEN_YEARS);
        loop {
            let line = self.process.read_line(deadline)?;
            match line.text.parse() {
                Ok(Reply::Info(info)) => on_info(info),
                Ok(Reply::BestMove { best, ponder }) => {
                    let elapsed = line.received.saturating_duration_since(start);
                    return Ok(Answer { best, ponder, elapsed });
                }
                Err(error @ ParseError::Malformed { message: "bestmove", .. }) => {
                    return Err(error.into());
                }
                _ => {}
            }
        }
    }

    /// Asks the engine to quit, and kills it if it has not within `patience`.
    pub fn quit(mut self, patience: Duration) {
        if self.process.send(Command::Quit).is_ok() {
            self.process.close_input();
            self.process.wait(patience);
        }
    }

    /// The process beneath, for its transcript or for commands outside the protocol.
    pub fn process(&mut self) -> &mut Process {
        &mut self.process
    }
}

fn deadline(patience: Duration) -> Instant {
    Instant::now() + patience.min(TEN_YEARS)
}
