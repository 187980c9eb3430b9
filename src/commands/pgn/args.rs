//! The arguments of `halfmove pgn`.

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, ensure};
use halfmove_accel::affordable_threads;
use halfmove_chess::fen;
use halfmove_chess::pgn::{Selection, TagTest};

use crate::args::{CastlingArgs, EncodingArgs, MAX_THREADS};
use crate::console;

/// Check, select and convert games, or make an opening book of them
///
/// Every move is checked, in variations too. Each faulty game is named on standard error and left
/// out, the rest are still read, and the exit status is 1.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  halfmove pgn lichess.pgn.zst --where 'WhiteElo>=2200' --where 'Event~Rapid' > strong.pgn
  halfmove pgn games.pgn --ply 8 > openings.epd
  halfmove pgn games.pgn --to polyglot > book.bin")]
pub struct Args {
    /// PGN files, plain or compressed; - is standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,

    /// Write the sound games in this format [default: epd with --ply, pgn when selecting, or else
    /// only check them]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,

    /// With --to epd, write every position of the main line
    #[arg(long, conflicts_with = "ply")]
    pub all_positions: bool,

    /// Print the outcome of the check as one JSON document
    #[arg(long, conflicts_with = "to")]
    pub json: bool,

    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,

    #[command(flatten)]
    pub encoding: EncodingArgs,

    #[command(flatten)]
    castling: CastlingArgs,

    /// Keep games that pass: Tag=text, Tag!=text, Tag~text (contains), or <, <=, >, >= on numbers
    /// and dates. Repeat it for more tests
    #[arg(long = "where", value_name = "TEST", help_heading = "Selection")]
    tests: Vec<TagTest>,

    /// Keep games whose main line reaches this position, whatever the move counters
    #[arg(long, value_name = "FEN", help_heading = "Selection")]
    reaching: Vec<String>,

    /// Keep only the first of games with the same players and moves
    #[arg(long, help_heading = "Selection")]
    unique: bool,

    /// Write each distinct position after N plies once. With --to polyglot, how many plies of each
    /// game to take [default there: 40]
    #[arg(long, value_name = "N", help_heading = "Opening books")]
    pub ply: Option<usize>,

    /// With --to polyglot, leave out moves that fewer games have [default: 1]
    #[arg(long, value_name = "N", help_heading = "Opening books")]
    pub min_games: Option<u32>,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Clean PGN in UTF-8, with comments and variations
    Pgn,
    /// Each game's final position
    Epd,
    /// A line for each game: tags, moves in UCI notation and the final FEN
    Json,
    /// One binary opening book, weighted by the games' results
    Polyglot,
}

impl Args {
    /// Whether sound games may be left out.
    pub fn selects(&self) -> bool {
        let has_test = !self.tests.is_empty() || !self.reaching.is_empty() || self.unique;
        has_test || self.distinct_ply().is_some()
    }

    pub fn format(&self) -> Option<Format> {
        let implied = if self.ply.is_some() { Format::Epd } else { Format::Pgn };
        self.to.or((self.selects() && !self.json).then_some(implied))
    }

    fn distinct_ply(&self) -> Option<usize> {
        self.ply.filter(|_| self.to != Some(Format::Polyglot))
    }

    pub fn check(&self) -> Result<()> {
        let is_book = self.to == Some(Format::Polyglot);
        ensure!(
            !self.all_positions || self.to == Some(Format::Epd),
            "--all-positions needs --to epd"
        );
        ensure!(self.min_games.is_none() || is_book, "--min-games needs --to polyglot");
        ensure!(
            !is_book || !io::stdout().is_terminal(),
            "a Polyglot book is not text: send it to a file, with > book.bin"
        );
        Ok(())
    }

    pub fn selection(&self) -> Result<Selection> {
        let mut selection = Selection::default();
        selection.tests.clone_from(&self.tests);
        (selection.unique, selection.ply) = (self.unique, self.distinct_ply());
        selection.mode = self.castling.mode();
        for text in &self.reaching {
            let reading =
                fen::read(fen::expand_name(text), selection.mode).context("--reaching")?;
            CastlingArgs::explain(&reading.warnings).iter().for_each(console::warn);
            selection.reaching.push(reading.position);
        }
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        selection.threads =
            affordable_threads(self.threads.map_or_else(cores, usize::from) + 1) - 1;
        Ok(selection)
    }
}
