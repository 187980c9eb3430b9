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

    /// A FEN warning, with the flag that overrides it if it was a guess.
    pub fn explain(warning: &fen::Warning) -> String {
        match warning {
            fen::Warning::AssumedMode(mode) => {
                let other =
                    if *mode == CastlingMode::Standard { "--chess960" } else { "--standard" };
                format!("{warning}; pass {other} for the other reading")
            }
            _ => warning.to_string(),
        }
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
        for warning in &reading.warnings {
            console::warn(CastlingArgs::explain(warning));
        }
        let mut game = Game::new(reading.position);
        if let Some(moves) = &self.moves {
            let played = game.play_line(moves);
            played.with_context(|| format!("move {} of --moves", game.moves().len() + 1))?;
        }
        Ok((game, reading.mode))
    }
}
