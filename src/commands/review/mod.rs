//! `halfmove review`.

mod file;
mod json;
mod reviewer;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use halfmove_engine::Control;
use halfmove_play::Review;
use serde_json::Value;

pub use file::GameFile;
pub use reviewer::{Reviewer, title};

use crate::args::{EncodingArgs, OpeningsArgs, SearchArgs};
use crate::console;
use crate::own_games::OwnGame;
use crate::status::{self, Status};

/// One document must fit in memory.
const MAX_JSON_PLIES: usize = 200_000;

/// Annotate a game with its mistakes
///
/// The annotated PGN goes to standard output, and a summary to standard error. With no limit
/// each position gets 600,000 nodes. The scores and marks of an earlier review are all renewed.
#[derive(clap::Args)]
pub struct Args {
    /// A PGN file, - for standard input, or a number of `halfmove games` [default: your latest
    /// finished game]
    file: Option<PathBuf>,

    /// Review only this game of the file, counting from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    game: Option<u64>,

    /// Keep the scores and marks of a game that has them, and search only the other games
    #[arg(long)]
    keep: bool,

    /// Print the summary alone, on standard output
    #[arg(long, conflicts_with = "json")]
    summary: bool,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    openings: OpeningsArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: Args) -> Result<Status> {
    let own = OwnGame::named(args.file.as_deref())?;
    let path = own.as_ref().map_or(args.file.as_deref(), |own| own.entry.slot.path());
    let file = GameFile::open(path.context("that game has no file")?, args.encoding, args.game)?;
    let mut documents = Vec::new();
    let status = review_all(&args, file, own, &mut documents);
    // The finished games are printed however the run has ended.
    if !documents.is_empty() {
        console::print_json(&Value::from_iter([("games", documents)]))?;
    }
    status
}

fn review_all(
    args: &Args,
    mut file: GameFile,
    own: Option<OwnGame>,
    documents: &mut Vec<Value>,
) -> Result<Status> {
    let (openings, mut reviewer) = (args.openings.list()?, Reviewer::new(&args.search)?);
    reviewer.control = Control::from(status::interrupt_flag()?);
    let mut plies = 0;
    while let Some((mut tree, game)) = file.next_game(|| reviewer.control.is_stopped()) {
        let number = file.number;
        plies += game.moves().len();
        ensure!(
            !args.json || plies <= MAX_JSON_PLIES,
            "stopped at game {number} of {}: --json holds up to {MAX_JSON_PLIES} plies",
            file.name
        );
        if let Some(own) = own.as_ref().filter(|_| args.keep) {
            tree = own.tree();
        }
        let review = match args.keep.then(|| Review::read(&tree)).flatten() {
            Some(kept) => kept,
            None => match reviewer.run(&tree, &game) {
                Ok(Some(review)) => {
                    review.annotate(&mut tree);
                    own.iter().for_each(|own| own.keep(&review));
                    review
                }
                Ok(None) => break,
                Err(error) => {
                    file.fail(format_args!("game {number}: {error}"));
                    continue;
                }
            },
        };
        let opening = openings.of(&game);
        let is_unnamed = ["ECO", "Opening"].iter().all(|tag| tree.tags.get(tag).is_none());
        if let Some(opening) = opening.filter(|_| is_unnamed) {
            tree.tags.set("ECO", &opening.eco);
            tree.tags.set("Opening", &opening.name);
        }
        let subtitle = opening.map(|opening| format!("{opening}\n")).unwrap_or_default();
        let summary = format!("{}\n{subtitle}\n{review}\n", title(&tree));
        if args.json {
            documents.push(json::game(&tree, &review, opening));
        } else if args.summary {
            writeln!(console::stdout(), "{summary}")?;
        } else {
            write!(console::data(), "{tree}")?;
            console::note(summary);
        }
    }
    if reviewer.control.is_stopped() {
        return Ok(Status::Interrupted);
    }
    file.finish().map(|()| Status::Success)
}
