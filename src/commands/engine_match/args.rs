//! The flags of `match`, and the plan that they make.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;
use halfmove_arena::{EloModel, Job, Sprt, Tournament};

use super::conditions::{ConditionArgs, numbers};
use super::players::PlayerArgs;

const DEFAULT_GAMES: u32 = 100;
pub const MAX_GAMES: u32 = 1_000_000;

/// Play a match or a tournament between UCI engines
#[derive(clap::Args)]
#[command(after_help = "Examples:
  halfmove match --engine ./new --engine ./old --book openings.epd --sprt 0,5 --concurrency 4
  halfmove match --engine stockfish --engine halfmove --first nodes=1000 --games 20 --pgn out.pgn
  halfmove match --engine ./a --engine ./b --engine ./c --book openings.epd --job league")]
pub struct Args {
    /// Games for each pairing, with the colours swapped [default: 100, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_GAMES.into()))]
    games: Option<u32>,

    /// The first engine meets each of the others, and they do not meet [default: a round robin]
    #[arg(long)]
    gauntlet: bool,

    /// Keep each game in this folder, so that the same command goes on after an interruption
    #[arg(long, value_name = "DIR")]
    pub job: Option<PathBuf>,

    /// Append each game to this file as it ends
    #[arg(long, value_name = "FILE")]
    pub pgn: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    players: PlayerArgs,

    #[command(flatten)]
    conditions: ConditionArgs,

    #[command(flatten)]
    sprt: SprtArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Sequential test")]
struct SprtArgs {
    /// Stop once it is clear whether the first engine leads by E0 or by E1 Elo
    #[arg(long, value_name = "E0,E1", allow_hyphen_values = true, value_parser = numbers::<f64, 2>)]
    sprt: Option<[f64; 2]>,

    /// Read E0 and E1 as ordinary Elo rather than normalised Elo
    #[arg(long, requires = "sprt")]
    logistic: bool,

    /// The risk of passing an engine that leads by E0
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    alpha: f64,

    /// The risk of failing an engine that leads by E1
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    beta: f64,
}

impl Args {
    pub fn plan(&self, job: Option<&Job>) -> Result<Tournament> {
        let sprt = self.sprt.resolve()?;
        let games = self.fixed_length().unwrap_or(MAX_GAMES);
        let mut plan = Tournament::new(self.players.resolve()?, games);
        let count = plan.players.len();
        ensure!(sprt.is_none() || count == 2, "--sprt compares two engines, not {count}");
        let pairings = if self.gauntlet { count - 1 } else { count * (count - 1) / 2 };
        let total = games.saturating_mul(pairings as u32);
        ensure!(
            total <= MAX_GAMES,
            "{pairings} pairings of {games} games are over the limit of {MAX_GAMES} games"
        );
        plan.conditions = self.conditions.resolve(&plan.players, total, games.div_ceil(2), job)?;
        (plan.sprt, plan.gauntlet) = (sprt, self.gauntlet);
        Ok(plan)
    }

    /// The games for each pairing, unless a test is left to decide it.
    pub fn fixed_length(&self) -> Option<u32> {
        self.games.or(self.sprt.sprt.is_none().then_some(DEFAULT_GAMES))
    }
}

impl SprtArgs {
    fn resolve(&self) -> Result<Option<Sprt>> {
        let model = if self.logistic { EloModel::Logistic } else { EloModel::Normalised };
        Ok(self.sprt.map(|elos| Sprt::new(elos, model, self.alpha, self.beta)).transpose()?)
    }
}
