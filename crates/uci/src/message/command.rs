//! What a GUI sends to an engine.

use std::{fmt, str::FromStr};

use halfmove_chess::text::excerpt;

use super::words::Words;
use super::{Go, ParseError, SetPosition};

/// A message to an engine.
///
/// ```
/// use halfmove_uci::Command;
///
/// let Command::Go(go) = "go wtime 100  btime -4000".parse()? else { unreachable!() };
/// assert_eq!(go.to_string(), "go wtime 100 btime 0");
///
/// let error = "go depth deep".parse::<Command>().unwrap_err();
/// assert_eq!(error.to_string(), r#"go: expected a number after depth, found "deep""#);
/// # Ok::<(), halfmove_uci::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// `uci`: asks for the engine's name and options.
    Uci,
    /// `debug on` or `debug off`.
    Debug(bool),
    /// `isready`: asks for `readyok`.
    IsReady,
    /// `setoption name NAME [value VALUE]`.
    SetOption {
        /// The option's name, with single spaces between its words.
        name: String,
        /// The rest of the line as it was sent; none for a button.
        value: Option<String>,
    },
    /// `register`, with the rest of its line.
    Register(String),
    /// `ucinewgame`: the next position is from another game.
    NewGame,
    /// `position`.
    Position(SetPosition),
    /// `go`.
    Go(Go),
    /// `stop`: ends the search.
    Stop,
    /// `ponderhit`: the expected move was played, and the clock is now running.
    PonderHit,
    /// `quit`.
    Quit,
}

impl FromStr for Command {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Command, ParseError> {
        let mut words = Words::new(line);
        let first = words.next().ok_or(ParseError::Blank)?;
        Ok(match first.to_ascii_lowercase().as_str() {
            "uci" => Command::Uci,
            "debug" if words.eat("off") => Command::Debug(false),
            "debug" if words.eat("on") || words.peek().is_none() => Command::Debug(true),
            "debug" => return Err(words.unexpected("debug", "on or off")),
            "isready" => Command::IsReady,
            "setoption" => set_option(words)?,
            "register" => Command::Register(words.rest().to_owned()),
            "ucinewgame" => Command::NewGame,
            "position" => Command::Position(SetPosition::read(words)?),
            "go" => Command::Go(Go::read(words)?),
            "stop" => Command::Stop,
            "ponderhit" => Command::PonderHit,
            "quit" => Command::Quit,
            _ => return Err(ParseError::Unknown(excerpt(first))),
        })
    }
}

fn set_option(mut words: Words<'_>) -> Result<Command, ParseError> {
    if !words.eat("name") {
        return Err(words.unexpected("setoption", "name NAME value VALUE"));
    }
    let name = Words::new(words.until(&["value"])).collect::<Vec<_>>().join(" ");
    if name.is_empty() {
        return Err(words.unexpected("setoption", "an option's name"));
    }
    let value = words.eat("value").then(|| words.rest().to_owned());
    Ok(Command::SetOption { name, value })
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Command::Uci => f.write_str("uci"),
            Command::Debug(on) => f.write_str(if *on { "debug on" } else { "debug off" }),
            Command::IsReady => f.write_str("isready"),
            Command::SetOption { name, value: None } => write!(f, "setoption name {name}"),
            Command::SetOption { name, value: Some(value) } => {
                write!(f, "setoption name {name} value {value}")
            }
            Command::Register(rest) => write!(f, "register {rest}"),
            Command::NewGame => f.write_str("ucinewgame"),
            Command::Position(position) => position.fmt(f),
            Command::Go(go) => go.fmt(f),
            Command::Stop => f.write_str("stop"),
            Command::PonderHit => f.write_str("ponderhit"),
            Command::Quit => f.write_str("quit"),
        }
    }
}
