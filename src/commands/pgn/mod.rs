//! `halfmove pgn`.

mod convert;
mod summary;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use halfmove_chess::pgn::{Fault, Reader};
use halfmove_chess::text::Kind;
use indicatif::ProgressBar;

use crate::args::{CastlingArgs, EncodingArgs, Guesses, Input};
use crate::console;
use crate::status::Status;
use summary::{FaultyGame, Summary};

/// Check and convert games
///
/// Every move is checked, in variations too. Each faulty game is named on standard error and left
/// out, the rest are still read, and the exit status is 1.
#[derive(clap::Args)]
pub struct Args {
    /// PGN files, plain or compressed; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Write the sound games in this format [default: only check them]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,

    /// With --to epd, write every position of the main line
    #[arg(long)]
    all_positions: bool,

    /// Print the outcome of the check as one JSON document
    #[arg(long, conflicts_with = "to")]
    json: bool,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    castling: CastlingArgs,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Format {
    /// Clean PGN in UTF-8, with comments and variations
    Pgn,
    /// Each game's final position
    Epd,
    /// A line for each game: tags, moves in UCI notation and the final FEN
    Json,
}

pub fn run(args: Args) -> Result<Status> {
    ensure!(!args.all_positions || args.to == Some(Format::Epd), "--all-positions needs --to epd");
    let mut out = BufWriter::with_capacity(1 << 16, console::data());
    let mut summary = Summary::default();
    for path in &args.files {
        read_file(path, &args, &mut out, &mut summary)?;
    }
    out.flush()?;
    ensure!(summary.games > 0, "no games were found");
    match args.to {
        None if args.json => console::print_json(&summary)?,
        None => writeln!(console::stdout(), "{summary}")?,
        Some(_) if summary.faulty > 0 => console::note(&summary),
        Some(_) => {}
    }
    Ok(if summary.faulty > 0 { Status::Difference } else { Status::Success })
}

fn read_file(path: &Path, args: &Args, out: &mut impl Write, summary: &mut Summary) -> Result<()> {
    let bar = progress_bar(path, args);
    let Input { name, reader } =
        args.encoding.open_with_bar(path, bar.clone())?.expect(Kind::Games)?;
    bar.set_message(console::printable(&name).into_owned());
    let mut reader = Reader::new(reader).with_castling_mode(args.castling.mode());
    let mut guesses = Guesses::default();
    loop {
        let plies = if args.to == Some(Format::Pgn) {
            let Some(tree) = reader.next() else { break };
            if let Ok(tree) = &tree {
                write!(out, "{tree}")?;
            }
            tree.map(|tree| tree.main_line().count())
        } else {
            let Some(line) = reader.next_main_line() else { break };
            match (&line, args.to) {
                (Ok(line), Some(Format::Epd)) => convert::epd(line, args.all_positions, out)?,
                (Ok(line), Some(Format::Json)) => convert::json(line, out)?,
                _ => {}
            }
            line.map(|line| line.moves.len())
        };
        for warning in CastlingArgs::explain(&guesses.news(reader.warnings())) {
            let place = format!("{name}:{}: game {}", reader.game_line(), reader.game_number());
            bar.suspend(|| console::warn(format!("{place}: {warning}")));
        }
        match plies {
            Ok(plies) => summary.add_sound(plies),
            Err(error) if matches!(error.fault, Fault::Io(_)) => {
                bail!("{name}:{}: {}", error.line, error.fault)
            }
            Err(error) => {
                let faulty = FaultyGame::new(&name, &error);
                bar.suspend(|| console::error(&faulty));
                summary.add_faulty(faulty);
            }
        }
    }
    if reader.game_number() == 0 {
        bar.suspend(|| console::warn(format_args!("{name} holds no games")));
    }
    Ok(())
}

/// A bar needs a file of known size, and must not be drawn among converted games.
fn progress_bar(path: &Path, args: &Args) -> ProgressBar {
    let shares_terminal = args.to.is_some() && io::stdout().is_terminal();
    match path.metadata() {
        Ok(file) if file.is_file() && !shares_terminal => console::progress_bar(file.len()),
        _ => ProgressBar::hidden(),
    }
}
