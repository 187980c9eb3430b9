//! `halfmove review`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use halfmove_chess::fen::Warning;
use halfmove_chess::pgn::{Fault, GameTree, PgnError, Reader};
use halfmove_chess::text::{Kind, excerpt};
use halfmove_chess::{Color, Game, Move};
use halfmove_engine::{Control, Limits};
use halfmove_play::{Judgement, Record, Review, ReviewedMove};
use serde_json::{Value, json};

use crate::args::{EncodingArgs, Guesses, Input, SearchArgs, score_json};
use crate::console;
use crate::output;
use crate::status::{self, Status};

/// One document must fit in memory.
const MAX_JSON_PLIES: usize = 200_000;

/// Annotate a game with its mistakes
///
/// The annotated PGN goes to standard output, and a summary to standard error. With no limit
/// each position gets 200,000 nodes.
#[derive(clap::Args)]
pub struct Args {
    /// A PGN file, or - for standard input [default: your latest finished game]
    file: Option<PathBuf>,

    /// Review only this game of the file, counting from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    game: Option<u64>,

    /// Print the summary alone, on standard output
    #[arg(long, conflicts_with = "json")]
    summary: bool,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: Args) -> Result<Status> {
    let path = args.file.clone().map_or_else(latest_finished_game, Ok)?;
    output::ensure_not_printed_to(&path)?;
    let mut documents = Vec::new();
    let input = args.encoding.open(&path)?.expect(Kind::Games)?;
    let status = review_all(&args, input, &mut documents);
    // The finished games are printed however the run has ended.
    if !documents.is_empty() {
        console::print_json(&Value::from_iter([("games", documents)]))?;
    }
    status
}

fn review_all(args: &Args, input: Input, documents: &mut Vec<Value>) -> Result<Status> {
    let (name, mut reader) = (input.name, Reader::new(input.reader));
    let (mut engine, control) = (args.search.engine()?, Control::from(status::interrupt_flag()?));
    let limits = args.search.limits().unwrap_or(Limits::nodes(Review::DEFAULT_NODES));
    let (mut reviewed, mut faulty, mut plies) = (0, 0, 0);
    let mut guesses = Guesses::default();
    for number in 1..=args.game.unwrap_or(u64::MAX) {
        let Some(tree) = reader.next() else { break };
        if control.is_stopped() {
            return Ok(Status::Interrupted);
        }
        let ends_reading = matches!(tree, Err(PgnError { fault: Fault::Io(_), .. }));
        if args.game.is_some_and(|wanted| number < wanted) && !ends_reading {
            continue;
        }
        for warning in Warning::messages(&guesses.news(reader.warnings())) {
            console::warn(format_args!("{name}: game {number}: {warning}"));
        }
        let (mut tree, game) = match tree.map_err(Into::into).and_then(|t| playable(t, number)) {
            Ok(both) => both,
            Err(error) => {
                console::error(format_args!("{name}: {error:#}"));
                faulty += 1;
                continue;
            }
        };
        plies += game.moves().len();
        ensure!(
            !args.json || plies <= MAX_JSON_PLIES,
            "stopped at game {number} of {name}: --json holds up to {MAX_JSON_PLIES} plies"
        );
        let bar = console::progress_bar(game.moves().len() as u64)
            .with_message(console::printable(&title(&tree)).into_owned());
        let progress = |done| bar.set_position(done as u64);
        let review = Review::run_with(&game, &mut *engine, &limits, &control, progress);
        bar.finish_and_clear();
        engine.take_remarks().iter().for_each(console::warn);
        let review = match review {
            Ok(Some(review)) => review,
            Ok(None) => return Ok(Status::Interrupted),
            Err(error) => {
                console::error(format_args!("{name}: game {number}: {error}"));
                faulty += 1;
                continue;
            }
        };
        reviewed += 1;
        review.annotate(&mut tree);
        let summary = format!("{}\n\n{review}\n", title(&tree));
        if args.json {
            documents.push(game_json(&tree, &review));
        } else if args.summary {
            writeln!(console::stdout(), "{summary}")?;
        } else {
            write!(console::data(), "{tree}")?;
            console::note(summary);
        }
    }
    let games = console::amount(faulty + reviewed, "game");
    ensure!(faulty == 0, "{faulty} of {games} in {name} could not be reviewed");
    let which = args.game.map(|number| format!(" {number}")).unwrap_or_default();
    ensure!(reviewed > 0, "{name} has no game{which}");
    Ok(Status::Success)
}

fn latest_finished_game() -> Result<PathBuf> {
    let history = super::play::read_history(&Record::for_user()?);
    let finished = history.entries.iter().filter(|entry| entry.game.ending().is_some());
    // A resumed game may have ended after one that began later.
    let paths = finished.filter_map(|entry| entry.slot.path());
    let latest = paths.max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok());
    Ok(latest.context("you have no finished game: name a PGN file")?.to_owned())
}

fn playable(tree: GameTree, number: u64) -> Result<(GameTree, Game)> {
    let game = tree.to_game().with_context(|| format!("game {number}"))?;
    ensure!(!game.moves().is_empty(), "game {number} has no moves");
    Ok((tree, game))
}

/// The players and result, with nothing that a terminal would obey.
fn title(tree: &GameTree) -> String {
    let [white, black] = ["White", "Black"].map(|side| {
        let name = tree.tags.get(side).filter(|&name| name != "?").unwrap_or(side);
        excerpt(name).replace(char::is_control, " ")
    });
    format!("{white} - {black}, {}", tree.tags.result_text())
}

fn game_json(tree: &GameTree, review: &Review) -> Value {
    let [white, black] = Color::ALL.map(|side| {
        let [inaccuracies, mistakes, blunders] = Judgement::ALL.map(|j| review.count(side, j));
        json!({
            "name": tree.tags.get(side.pick("White", "Black")),
            "inaccuracies": inaccuracies,
            "mistakes": mistakes,
            "blunders": blunders,
            "average_loss": review.average_loss(side),
        })
    });
    let move_json = |reviewed: &ReviewedMove| {
        let uci = |mv: &Move| mv.to_uci(tree.castling_mode()).to_string();
        json!({
            "fen": reviewed.position.to_string(),
            "uci": uci(&reviewed.played),
            "san": reviewed.position.san(reviewed.played).to_string(),
            "before": score_json(reviewed.before),
            "after": score_json(reviewed.after),
            "judgement": reviewed.judgement.map(|judgement| judgement.to_string()),
            "best_line": reviewed.best_line.iter().map(uci).collect::<Vec<_>>(),
        })
    };
    let moves: Vec<Value> = review.moves.iter().map(move_json).collect();
    json!({ "white": white, "black": black, "moves": moves, "pgn": tree.to_string() })
}
