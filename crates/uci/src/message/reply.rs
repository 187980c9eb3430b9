//! What an engine sends to a GUI.

use std::{fmt, str::FromStr};

use halfmove_chess::UciMove;
use halfmove_chess::text::excerpt;

use super::words::Words;
use super::{Info, OptionSpec, ParseError};

/// What engines write when they have no move.
const NO_MOVE: [&str; 5] = ["0000", "(none)", "none", "null", "a1a1"];

/// A message from an engine.
///
/// ```
/// use halfmove_uci::{Reply, Score};
///
/// let Reply::Info(info) = "info depth 9 score mate -2 pv e2e4".parse()? else { unreachable!() };
/// assert_eq!((info.depth, info.score), (Some(9), Some(Score::Mate(-2))));
/// # Ok::<(), halfmove_uci::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// `id name`.
    Name(String),
    /// `id author`.
    Author(String),
    /// `option`.
    Option(OptionSpec),
    /// `uciok`: the options are complete.
    UciOk,
    /// `readyok`.
    ReadyOk,
    /// `copyprotection error`: the engine must not be used.
    CopyProtectionError,
    /// `registration error`: the engine waits for `register`.
    RegistrationError,
    /// `info`.
    Info(Info),
    /// `bestmove`: the search is over.
    BestMove {
        /// The move; none, written `0000`, if there is no legal move.
        best: Option<UciMove>,
        /// The reply that the engine expects.
        ponder: Option<UciMove>,
    },
}

impl FromStr for Reply {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Reply, ParseError> {
        let mut words = Words::new(line);
        let first = words.next().ok_or(ParseError::Blank)?;
        Ok(match first.to_ascii_lowercase().as_str() {
            "id" if words.eat("name") => Reply::Name(words.rest().to_owned()),
            "id" if words.eat("author") => Reply::Author(words.rest().to_owned()),
            "id" => return Err(words.unexpected("id", "name or author")),
            "option" => Reply::Option(OptionSpec::read(words)?),
            "uciok" => Reply::UciOk,
            "readyok" => Reply::ReadyOk,
            "copyprotection" if words.eat("error") => Reply::CopyProtectionError,
            "registration" if words.eat("error") => Reply::RegistrationError,
            "info" => Reply::Info(Info::read(words)),
            "bestmove" if NO_MOVE.iter().any(|word| words.eat(word)) => {
                Reply::BestMove { best: None, ponder: None }
            }
            "bestmove" => {
                let best = words.read(|word| word.parse().ok());
                let best = best.ok_or_else(|| words.unexpected("bestmove", "a move like e2e4"))?;
                let ponder = if words.eat("ponder") { words.moves().pop() } else { None };
                Reply::BestMove { best: Some(best), ponder }
            }
            _ => return Err(ParseError::Unknown(excerpt(first))),
        })
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::Name(name) => write!(f, "id name {name}"),
            Reply::Author(author) => write!(f, "id author {author}"),
            Reply::Option(option) => option.fmt(f),
            Reply::UciOk => f.write_str("uciok"),
            Reply::ReadyOk => f.write_str("readyok"),
            Reply::CopyProtectionError => f.write_str("copyprotection error"),
            Reply::RegistrationError => f.write_str("registration error"),
            Reply::Info(info) => info.fmt(f),
            Reply::BestMove { best: None, .. } => f.write_str("bestmove 0000"),
            Reply::BestMove { best: Some(best), ponder } => {
                write!(f, "bestmove {best}")?;
                ponder.map_or(Ok(()), |ponder| write!(f, " ponder {ponder}"))
            }
        }
    }
}
