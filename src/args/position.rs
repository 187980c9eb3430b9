//! A position given on the command line.

use anyhow::{Context, Result};
use halfmove_chess::{CastlingMode, Game, fen};

use crate::console;

#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct CastlingArgs {
    /// Read and write castling as in Chess960
    #[arg(long, conflicts_with = "standard")]
    chess960: bool,

    /// Read and write castling as in standard chess
    #[arg(long)]
    standard: bool,
}

impl CastlingArgs {
    /// The mode that a flag fixed.
    pub fn mode(self) -> Option<CastlingMode> {
        let chess960 = self.chess960.then_some(CastlingMode::Chess960);
        chess960.or(self.standard.then_some(CastlingMode::Standard))
    }

    /// The messages for a position's warnings, with the flag that overrides a guess.
    pub fn explain(warnings: &[fen::Warning]) -> Vec<String> {
        let mut messages = fen::Warning::messages(warnings);
        // The guess comes before the repairs that follow from it.
        if let [fen::Warning::AssumedMode(mode), ..] = warnings {
            let other = if *mode == CastlingMode::Standard { "--chess960" } else { "--standard" };
            messages[0] += &format!("; pass {other} for the other reading");
        }
        messages
    }
}

/// The guesses between standard chess and Chess960 that a file has been warned of.
#[derive(Default)]
pub struct Guesses(Vec<fen::Warning>);

impl Guesses {
    /// A game's warnings, less a guess that an earlier game has made too.
    pub fn news(&mut self, warnings: &[fen::Warning]) -> Vec<fen::Warning> {
        let news = Vec::from_iter(warnings.iter().copied().filter(|it| !self.0.contains(it)));
        self.0.extend(news.iter().filter(|it| matches!(it, fen::Warning::AssumedMode(_))));
        news
    }
}

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// A FEN, "startpos" or "kiwipete" [default: startpos]
    #[arg(long)]
    pub fen: Option<String>,

    /// Moves to play from there, in UCI or SAN, such as "e2e4 e5 Nf3" or "1. e4 e5 2. Nf3!"
    #[arg(long)]
    pub moves: Option<String>,

    #[command(flatten)]
    pub castling: CastlingArgs,
}

impl PositionArgs {
    /// The game so far and how to write its castling. Repairs are reported as warnings.
    pub fn resolve(&self) -> Result<(Game, CastlingMode)> {
        let text = fen::expand_name(self.fen.as_deref().unwrap_or("startpos"));
        let reading = fen::read(text, self.castling.mode())?;
        CastlingArgs::explain(&reading.warnings).iter().for_each(console::warn);
        let mut game = Game::new(reading.position);
        if let Some(moves) = &self.moves {
            let played = game.play_line(moves);
            played.with_context(|| format!("move {} of --moves", game.moves().len() + 1))?;
        }
        Ok((game, reading.mode))
    }
}
