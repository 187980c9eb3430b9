//! The engine's thread: its state, and the tasks that it performs in order.

use std::sync::Arc;

use halfmove_chess::{CastlingMode, Game, fen};
use halfmove_uci::{Reply, SetPosition};

use super::go::Request;
use super::options::Settings;
use super::output::Output;
use crate::{Engine, EngineError, Options};

pub enum Task {
    Identify,
    Say(String),
    SetOption {
        name: String,
        value: Option<String>,
    },
    NewGame,
    Position(SetPosition),
    /// A `position` command that could not be read, and why.
    BadPosition(String),
    Go(Arc<Request>),
    /// A `go` command that could not be read, and why.
    BadGo(String),
    Draw,
    Evaluate,
    /// A whole `genfens` command.
    GenerateOpenings(String),
}

pub struct Session<'a, 'o> {
    pub engine: Engine,
    pub settings: Settings,
    /// `None` after a refused `position`, so that the one before is not mistaken for it.
    pub game: Option<Game>,
    pub output: &'a Output<'o>,
}

pub const NO_POSITION: &str = "there is no position, since the last one was refused";

impl<'a, 'o> Session<'a, 'o> {
    pub fn new(options: Options, output: &'a Output<'o>) -> Result<Self, EngineError> {
        let settings = Settings::new(&options);
        Ok(Session { engine: Engine::new(options)?, settings, game: Some(Game::default()), output })
    }

    pub fn perform(&mut self, task: Task) {
        match task {
            Task::Identify => self.identify(),
            Task::Say(message) => self.output.send(message),
            Task::SetOption { name, value } => {
                if let Err(error) = self.set_option(&name, value.as_deref()) {
                    self.output.remark(error);
                }
            }
            Task::NewGame => self.engine.new_game(),
            Task::Position(position) => self.set_position(&position),
            Task::BadPosition(cause) => self.refuse_position(&cause),
            Task::Go(request) => {
                let answer = self.go(&request);
                // From here on the reader must take the search for finished.
                drop(request);
                self.output.send(answer);
            }
            Task::BadGo(cause) => self.output.send(self.refuse_go(&cause)),
            Task::Draw => self.describe(|session, game| session.drawing(game)),
            Task::Evaluate => self.describe(|session, game| session.evaluation(game)),
            Task::GenerateOpenings(line) => self.generate_openings(&line),
        }
    }

    fn identify(&self) {
        self.output.send(Reply::Name(concat!("halfmove ", env!("CARGO_PKG_VERSION")).to_owned()));
        self.output.send(Reply::Author("the halfmove project".to_owned()));
        self.settings.declared.iter().for_each(|option| self.output.send(option));
        self.output.send(Reply::UciOk);
    }

    fn set_position(&mut self, position: &SetPosition) {
        match position.resolve(Some(self.settings.castling)) {
            Ok((game, warnings)) => {
                fen::Warning::messages(&warnings).iter().for_each(|it| self.output.remark(it));
                if !warnings.is_empty() && self.needs_chess960(position, &game) {
                    self.output.remark("if this is Chess960, set UCI_Chess960 to true");
                }
                self.game = Some(game);
            }
            Err(error) => self.refuse_position(&error.to_string()),
        }
    }

    /// Whether the option would have kept a castling right that was dropped.
    fn needs_chess960(&self, position: &SetPosition, game: &Game) -> bool {
        let reading = position.fen.as_deref().and_then(|text| fen::read(text, None).ok());
        self.settings.castling == CastlingMode::Standard
            && reading.is_some_and(|reading| reading.position != *game.start())
    }

    fn refuse_position(&mut self, cause: &str) {
        self.game = None;
        self.output.remark(format_args!("position refused: {cause}"));
    }

    /// Even a refused `go` gets a `bestmove`, or the GUI would wait for ever.
    pub fn refuse_go(&self, cause: &str) -> String {
        self.output.remark(cause);
        Reply::BestMove { best: None, ponder: None }.to_string()
    }

    fn describe(&self, description: impl Fn(&Self, &Game) -> String) {
        match &self.game {
            Some(game) => self.output.send(description(self, game)),
            None => self.output.remark(NO_POSITION),
        }
    }

    fn drawing(&self, game: &Game) -> String {
        let position = game.position();
        let fen = match self.settings.castling {
            CastlingMode::Standard => position.fen(),
            CastlingMode::Chess960 => position.fen().shredder(),
        };
        let checkers: String =
            position.checkers().into_iter().map(|square| format!(" {square}")).collect();
        let (diagram, key) = (position.diagram(), position.key());
        let mut text = format!("{diagram}\n\nFen: {fen}\nKey: {key:016X}\nCheckers:{checkers}");
        if let Some(tables) = &self.engine.tablebases {
            text.extend(
                tables
                    .verdict(position)
                    .map(|verdict| format!("\nTablebases WDL: {}", verdict.name())),
            );
            text.extend(
                tables.distance(position).map(|plies| format!("\nTablebases DTZ: {plies}")),
            );
        }
        text
    }

    fn evaluation(&self, game: &Game) -> String {
        let score = self.engine.evaluate(game.position());
        format!("Evaluation: {} (for White)", game.position().turn().pick(score, -score))
    }
}
