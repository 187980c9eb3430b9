//! The flags of `match`, and the plan that they make.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use halfmove_arena::{Book, DrawRule, EloModel, Match, Opening, ResignRule, Sprt};
use halfmove_chess::CastlingMode;

use super::players::PlayerArgs;
use crate::args::{CastlingArgs, EncodingArgs, Input};
use crate::console;

const DEFAULT_GAMES: u32 = 100;
const MAX_GAMES: u32 = 1_000_000;

/// Play two UCI engines against each other
#[derive(clap::Args)]
#[command(after_help = "Examples:
  halfmove match --engine ./new --engine ./old --book openings.epd --sprt 0,5 --concurrency 4
  halfmove match --engine stockfish --engine halfmove --first nodes=1000 --games 20 --pgn out.pgn")]
pub struct Args {
    /// Games to play, in pairs with the colours swapped [default: 100, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_GAMES.into()))]
    games: Option<u32>,

    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1024))]
    concurrency: u32,

    /// Append each game to this file as it ends
    #[arg(long, value_name = "FILE")]
    pub pgn: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    players: PlayerArgs,

    #[command(flatten)]
    openings: OpeningArgs,

    #[command(flatten)]
    sprt: SprtArgs,

    #[command(flatten)]
    referee: RefereeArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Openings")]
struct OpeningArgs {
    /// Openings as EPD, FEN, PGN or Polyglot [default: the start position, or Chess960's by lot]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,

    /// Take only the first N plies of each opening
    #[arg(long, value_name = "N", requires = "book")]
    book_plies: Option<usize>,

    /// Draw the openings by lot, the same ones for the same seed
    #[arg(long, value_name = "SEED")]
    shuffle: Option<Option<u64>>,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    castling: CastlingArgs,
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

#[derive(clap::Args)]
#[command(next_help_heading = "Referee")]
struct RefereeArgs {
    /// Award a win once both engines see a lead of CP centipawns for MOVES moves
    #[arg(long, value_name = "CP,MOVES", value_parser = numbers::<NonZeroU32, 2>)]
    resign: Option<[NonZeroU32; 2]>,

    /// Call a draw, from move FROM, once both see no lead over CP for MOVES moves
    #[arg(long, value_name = "CP,MOVES,FROM", value_parser = numbers::<u32, 3>)]
    draw: Option<[u32; 3]>,

    /// Call a draw once each engine has made N moves
    #[arg(long, value_name = "N")]
    max_moves: Option<NonZeroU32>,

    /// How far a clock may be overdrawn [default: 25]
    #[arg(long, value_name = "MS")]
    margin: Option<u32>,

    /// How long to wait when no clock runs [default: 20 to get ready, 60 for a move]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<NonZeroU32>,
}

fn numbers<T: std::str::FromStr, const N: usize>(text: &str) -> Result<[T; N], String> {
    let numbers: Option<Vec<T>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| format!("expected {N} numbers with commas between"))
}

impl Args {
    pub fn plan(&self) -> Result<Match> {
        let sprt = self.sprt.resolve()?;
        let games = self.games.unwrap_or(if sprt.is_some() { MAX_GAMES } else { DEFAULT_GAMES });
        let mut plan = Match::new(self.players.resolve()?, games);
        plan.openings = self.openings.resolve(games.div_ceil(2) as usize)?;
        plan.mode = self.openings.castling.mode().unwrap_or(plan.mode);
        (plan.sprt, plan.concurrency) = (sprt, self.concurrency);
        self.referee.apply(&mut plan);
        Ok(plan)
    }

    /// The number of games, unless a test is left to decide it.
    pub fn fixed_length(&self) -> Option<u32> {
        self.games.or(self.sprt.sprt.is_none().then_some(DEFAULT_GAMES))
    }
}

impl OpeningArgs {
    fn resolve(&self, pairs: usize) -> Result<Vec<Opening>> {
        let mode = self.castling.mode();
        let Some(path) = &self.book else {
            if mode == Some(CastlingMode::Chess960) {
                return Ok(Opening::chess960(self.seed()));
            }
            ensure!(self.shuffle.is_none(), "--shuffle needs --book or --chess960");
            return Ok(Vec::new());
        };
        let Input { name, reader } = self.encoding.open_book(path)?;
        let mut book = Book::new(pairs);
        (book.max_plies, book.mode) = (self.book_plies, mode);
        book.shuffle = self.shuffle.map(|_| self.seed());
        let mut warnings = BTreeMap::<_, Vec<_>>::new();
        let openings =
            book.read(reader, |line, warning| warnings.entry(line).or_default().push(*warning));
        for (line, warnings) in warnings {
            for message in CastlingArgs::explain(&warnings) {
                console::warn(format_args!("{name}, line {line}: {message}"));
            }
        }
        openings.with_context(|| format!("cannot use the book {name}"))
    }

    fn seed(&self) -> u64 {
        self.shuffle.flatten().unwrap_or_else(|| {
            let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
            let seed = now.subsec_micros().into();
            console::note(format_args!("Openings drawn by lot: repeat with --shuffle {seed}"));
            seed
        })
    }
}

impl SprtArgs {
    fn resolve(&self) -> Result<Option<Sprt>> {
        let model = if self.logistic { EloModel::Logistic } else { EloModel::Normalised };
        Ok(self.sprt.map(|elos| Sprt::new(elos, model, self.alpha, self.beta)).transpose()?)
    }
}

impl RefereeArgs {
    fn apply(&self, Match { rules, .. }: &mut Match) {
        rules.adjudication.resign =
            self.resign.map(|[score, moves]| ResignRule::new(score.get(), moves.get()));
        rules.adjudication.draw =
            self.draw.map(|[score, moves, from_move]| DrawRule::new(score, moves, from_move));
        rules.adjudication.max_moves = self.max_moves.map(NonZeroU32::get);
        if let Some(margin) = self.margin {
            rules.margin = Duration::from_millis(margin.into());
        }
        if let Some(seconds) = self.timeout {
            rules.ready_timeout = Duration::from_secs(seconds.get().into());
            rules.move_timeout = rules.ready_timeout;
        }
    }
}
