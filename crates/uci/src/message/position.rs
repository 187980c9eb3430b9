//! The `position` command.

use std::fmt;

use halfmove_chess::fen::{self, FenError};
use halfmove_chess::{CastlingMode, Game, MoveError, Position, UciMove};

use super::ParseError;
use super::words::Words;

/// A start position and the moves from it, not yet checked against the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SetPosition {
    /// The FEN, or none for `startpos`.
    pub fen: Option<String>,
    /// The moves played since.
    pub moves: Vec<UciMove>,
}

/// Why a `position` command names no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The FEN was refused.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// A move is not legal.
    #[error("move {number} of the list: {cause}")]
    #[non_exhaustive]
    Move {
        /// Its place in the list, from 1.
        number: usize,
        /// What is wrong with it.
        cause: MoveError,
    },
}

impl SetPosition {
    /// The command for `game`. Chess960 is written with Shredder-FEN and king-takes-rook.
    pub fn new(game: &Game, mode: CastlingMode) -> SetPosition {
        let start = game.start();
        let fen = match mode {
            CastlingMode::Chess960 => Some(start.fen().shredder().to_string()),
            CastlingMode::Standard => (*start != Position::start()).then(|| start.to_string()),
        };
        SetPosition { fen, moves: game.moves().iter().map(|mv| mv.to_uci(mode)).collect() }
    }

    /// The game, with any repairs that its FEN needed. `mode` is as for [`fen::read`].
    pub fn resolve(
        &self,
        mode: Option<CastlingMode>,
    ) -> Result<(Game, Vec<fen::Warning>), PositionError> {
        let (mut game, warnings) = match &self.fen {
            Some(text) => fen::read(text, mode).map(|r| (Game::new(r.position), r.warnings))?,
            None => (Game::default(), Vec::new()),
        };
        for (number, mv) in (1..).zip(&self.moves) {
            let played = mv.resolve(game.position()).and_then(|mv| game.play(mv));
            played.map_err(|cause| PositionError::Move { number, cause })?;
        }
        Ok((game, warnings))
    }

    pub(super) fn read(mut words: Words<'_>) -> Result<SetPosition, ParseError> {
        let fen = if words.eat("startpos") {
            None
        } else if words.eat("fen") {
            Some(words.until(&["moves"]).to_owned())
        } else {
            return Err(words.unexpected("position", "startpos or fen"));
        };
        if !words.eat("moves") && words.peek().is_some() {
            return Err(words.unexpected("position", "the word moves"));
        }
        let moves = words.moves();
        match words.peek() {
            Some(_) => Err(words.unexpected("position", "a move like e2e4 or a7a8q")),
            None => Ok(SetPosition { fen, moves }),
        }
    }
}

impl fmt::Display for SetPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fen {
            Some(fen) => write!(f, "position fen {fen}")?,
            None => f.write_str("position startpos")?,
        }
        if !self.moves.is_empty() {
            f.write_str(" moves")?;
        }
        self.moves.iter().try_for_each(|mv| write!(f, " {mv}"))
    }
}
