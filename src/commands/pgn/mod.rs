//! `halfmove pgn`.

mod args;
mod convert;
mod summary;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use halfmove_chess::pgn::{Fault, Found, Selection};
use halfmove_chess::{polyglot::BookBuilder, text::Kind};
use indicatif::ProgressBar;

use crate::args::{CastlingArgs, Guesses, Input};
use crate::console;
use crate::status::Status;
pub use args::Args;
use args::Format;
use convert::Converted;
use summary::{FaultyGame, Summary};

pub fn run(args: Args) -> Result<Status> {
    args.check()?;
    let mut selection = args.selection()?;
    let mut out = BufWriter::with_capacity(1 << 16, console::data());
    let (mut summary, mut book) = (Summary::new(args.selects()), BookBuilder::default());
    for path in &args.files {
        read_file(path, &args, &mut selection, &mut summary, |game| match game {
            Converted::Text(text) => out.write_all(text.as_bytes()),
            Converted::Opening(start, moves, result) => {
                book.add_game(&start, &moves, result);
                Ok(())
            }
        })?;
    }
    out.flush()?;
    ensure!(summary.games > 0, "no games were found");
    match args.format() {
        None if args.json => console::print_json(&summary)?,
        None => writeln!(console::stdout(), "{summary}")?,
        Some(_) if summary.faulty > 0 || args.selects() => console::note(&summary),
        Some(_) => {}
    }
    if args.format() == Some(Format::Polyglot) {
        let book = book.finish(args.min_games.unwrap_or(1)).context("nothing was written")?;
        out.write_all(&book.to_bytes())?;
        out.flush()?;
        console::note(format_args!("The book has {book}"));
    }
    Ok(if summary.faulty > 0 { Status::Difference } else { Status::Success })
}

fn read_file(
    path: &Path,
    args: &Args,
    selection: &mut Selection,
    summary: &mut Summary,
    mut keep: impl FnMut(Converted) -> io::Result<()>,
) -> Result<()> {
    let bar = progress_bar(path, args);
    let Input { name, reader } =
        args.encoding.open_with_bar(path, bar.clone())?.expect(Kind::Games)?;
    bar.set_message(console::printable(&name).into_owned());
    let (mut guesses, games_before) = (Guesses::default(), summary.games);
    let convert = |found: &Found| (found.main_line().moves.len(), convert::game(found, args));
    selection.run(reader, convert, |visit| {
        for warning in CastlingArgs::explain(&guesses.news(&visit.warnings)) {
            let place = format!("{name}:{}: game {}", visit.line, visit.number);
            bar.suspend(|| console::warn(format!("{place}: {warning}")));
        }
        match visit.game {
            Ok(None) => summary.games += 1,
            Ok(Some((plies, game))) => {
                summary.add_kept(plies);
                keep(game)?;
            }
            Err(error) if matches!(error.fault, Fault::Io(_)) => {
                bail!("{name}:{}: {}", error.line, error.fault)
            }
            Err(error) => {
                let faulty = FaultyGame::new(&name, &error);
                bar.suspend(|| console::error(&faulty));
                summary.add_faulty(faulty);
            }
        }
        Ok(())
    })?;
    if summary.games == games_before {
        bar.suspend(|| console::warn(format_args!("{name} holds no games")));
    }
    Ok(())
}

/// A bar needs a file of known size, and must not be drawn among converted games.
fn progress_bar(path: &Path, args: &Args) -> ProgressBar {
    let shares_terminal = args.format().is_some() && io::stdout().is_terminal();
    match path.metadata() {
        Ok(file) if file.is_file() && !shares_terminal => console::progress_bar(file.len()),
        _ => ProgressBar::hidden(),
    }
}
