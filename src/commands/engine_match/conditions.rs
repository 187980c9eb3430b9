//! What `match` and `tune` share: the openings, the referee's rules and the games at once.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use halfmove_accel::affordable_threads;
use halfmove_arena::{Book, Conditions, DrawRule, Job, Opening, Oracle, Player, ResignRule};
use halfmove_chess::CastlingMode;
use halfmove_engine::Tablebases;

use crate::args::{CastlingArgs, EncodingArgs, Input};
use crate::console;

/// The openings before the first are held in memory too.
const MAX_BOOK_START: i64 = 5_000_000;

#[derive(clap::Args)]
pub struct ConditionArgs {
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = None::<&str>,
          value_parser = value_parser!(u32).range(1..=1024))]
    concurrency: u32,

    #[command(flatten)]
    openings: OpeningArgs,

    #[command(flatten)]
    referee: RefereeArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Openings")]
struct OpeningArgs {
    /// Openings as EPD, FEN, PGN or Polyglot [default: the start position, or Chess960's at random]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,

    /// Take only the first N plies of each opening
    #[arg(long, value_name = "N", requires = "book")]
    book_plies: Option<usize>,

    /// Begin with the book's Nth opening
    #[arg(long, value_name = "N", requires = "book", conflicts_with = "shuffle",
          value_parser = value_parser!(u32).range(1..=MAX_BOOK_START))]
    book_start: Option<u32>,

    /// Draw the openings at random, the same ones for the same seed
    #[arg(long, value_name = "SEED")]
    shuffle: Option<Option<u64>>,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    castling: CastlingArgs,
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

    /// End a game once the Syzygy tables in these folders know its result
    #[arg(long, value_name = "FOLDERS")]
    syzygy: Option<OsString>,

    /// Let the engines think on the opponent's time
    #[arg(long)]
    ponder: bool,

    /// How far a clock may be overdrawn [default: 25]
    #[arg(long, value_name = "MS")]
    margin: Option<u32>,

    /// How long to wait when no clock runs [default: 20 to get ready, 60 for a move]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<NonZeroU32>,
}

pub fn numbers<T: std::str::FromStr, const N: usize>(text: &str) -> Result<[T; N], String> {
    let numbers: Option<Vec<T>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| format!("expected {N} numbers with commas between"))
}

impl ConditionArgs {
    /// For `games` in all, which have `rounds` openings.
    pub fn resolve(
        &self,
        players: &[Player],
        games: u32,
        rounds: u32,
        job: Option<&Job>,
    ) -> Result<Conditions> {
        let mut conditions = Conditions::default();
        conditions.concurrency = self.concurrency.min(games);
        check_room(conditions.concurrency as usize)?;
        conditions.openings = self.openings.resolve(rounds as usize, job)?;
        conditions.mode = self.openings.castling.mode().unwrap_or(conditions.mode);
        self.referee.apply(&mut conditions)?;
        warn_of_overload(players, &conditions);
        Ok(conditions)
    }

    pub fn encoding(&self) -> EncodingArgs {
        self.openings.encoding
    }
}

/// Under a limit on memory, threads that only just start would leave none to allocate.
fn check_room(games: usize) -> Result<()> {
    // A referee, and a thread for each pipe of each engine.
    const THREADS_PER_GAME: usize = 7;
    let room = (affordable_threads(games * THREADS_PER_GAME) / THREADS_PER_GAME).max(1);
    ensure!(games <= room, "the limit on memory allows a --concurrency of {room}, not {games}");
    Ok(())
}

fn warn_of_overload(players: &[Player], conditions: &Conditions) {
    let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
    let mut limits = players.iter().map(|player| player.limits);
    let is_timed = limits.any(|limits| limits.clock.is_some() || limits.movetime.is_some());
    let searches = conditions.concurrency as usize * (1 + usize::from(conditions.rules.ponder));
    if is_timed && searches > cores {
        console::warn(format_args!(
            "more searches at once than the {cores} cores will distort the clocks"
        ));
    }
}

impl OpeningArgs {
    fn resolve(&self, pairs: usize, job: Option<&Job>) -> Result<Vec<Opening>> {
        let mode = self.castling.mode();
        let Some(path) = &self.book else {
            if mode == Some(CastlingMode::Chess960) {
                return Ok(Opening::chess960(self.seed(job)));
            }
            ensure!(self.shuffle.is_none(), "--shuffle needs --book or --chess960");
            return Ok(Vec::new());
        };
        let Input { name, reader } = self.encoding.open_book(path)?;
        let skipped = self.book_start.map_or(0, |start| start as usize - 1);
        let mut book = Book::new(skipped + pairs);
        (book.max_plies, book.mode) = (self.book_plies, mode);
        book.shuffle = self.shuffle.map(|_| self.seed(job));
        let mut warnings = BTreeMap::<_, Vec<_>>::new();
        let openings =
            book.read(reader, |line, warning| warnings.entry(line).or_default().push(*warning));
        for (line, warnings) in warnings {
            for message in CastlingArgs::explain(&warnings) {
                console::warn(format_args!("{name}, line {line}: {message}"));
            }
        }
        let mut openings = openings.with_context(|| format!("cannot use the book {name}"))?;
        let held = console::amount(openings.len(), "opening");
        ensure!(
            skipped < openings.len(),
            "--book-start is past the end of {name}, which has {held}"
        );
        // After the book's last opening comes its first.
        openings.rotate_left(skipped);
        openings.truncate(pairs);
        Ok(openings)
    }

    fn seed(&self, job: Option<&Job>) -> u64 {
        self.shuffle.flatten().or(job.map(Job::seed)).unwrap_or_else(|| {
            let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
            let seed = now.subsec_micros().into();
            console::note(format_args!("Openings drawn at random: repeat with --shuffle {seed}"));
            seed
        })
    }
}

impl RefereeArgs {
    fn apply(&self, Conditions { rules, oracle, .. }: &mut Conditions) -> Result<()> {
        if let Some(tables) = self.syzygy.as_ref().map(Tablebases::open).transpose()? {
            tables.skipped().iter().for_each(console::warn);
            *oracle =
                Some(Oracle::new(tables.to_string(), move |position| tables.winner(position)));
        }
        rules.ponder = self.ponder;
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
        Ok(())
    }
}
