//! `halfmove games`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use halfmove_chess::text::{Encoding, Kind};
use halfmove_engine::Control;
use halfmove_play::{Collection, Listed, Openings, Query, Rating, Record, Review};
use serde_json::{Value, json};

use super::review::Reviewer;
use crate::args::{EncodingArgs, OpeningsArgs, SearchArgs};
use crate::own_games::{OwnGame, read_history};
use crate::status::{self, Status};
use crate::{console, output};

const CHART_ROWS: usize = 10;
const ELO_PER_MARK: i32 = 75;
const MAX_NAME_COLUMNS: usize = 24;

/// List your games, with your rating over time
///
/// `review`, `learn` and `play --resume` take the number of one of your games in place of a file.
#[derive(clap::Args)]
pub struct Args {
    /// List this PGN file instead, or - for standard input
    file: Option<PathBuf>,

    /// Only games with all these words in their date, players, event, opening or result
    #[arg(long, value_name = "WORDS")]
    search: Option<String>,

    /// First review your finished games that have no accuracy yet
    #[arg(long, conflicts_with = "file")]
    review: bool,

    /// Print one JSON document
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    openings: OpeningsArgs,

    #[command(flatten)]
    effort: SearchArgs,
}

pub fn run(args: Args) -> Result<Status> {
    let openings = args.openings.list()?;
    if let Some(path) = &args.file {
        return print(&args, read_file(path, args.encoding, &openings)?.rows(), &[]);
    }
    let record = Record::for_user()?;
    if args.review && review_the_rest(&record, &args.effort)? == Status::Interrupted {
        return Ok(Status::Interrupted);
    }
    let history = read_history(&record);
    print(&args, &record.list(&history, &openings), &history.ratings())
}

fn read_file(path: &Path, encoding: EncodingArgs, openings: &Openings) -> Result<Collection> {
    output::ensure_not_printed_to(path)?;
    let input = encoding.open(path)?.expect(Kind::Games)?;
    let decoded = "utf-8".parse::<Encoding>().ok();
    Collection::read(input.reader, decoded, openings).context(input.name)
}

fn review_the_rest(record: &Record, effort: &SearchArgs) -> Result<Status> {
    let mut reviewer = Reviewer::new(effort)?;
    reviewer.control = Control::from(status::interrupt_flag()?);
    for own in OwnGame::all(record) {
        let tree = own.tree();
        if Review::read(&tree).is_none() {
            match reviewer.run(&tree, own.entry.game.game())? {
                Some(review) => own.keep(&review),
                None => return Ok(Status::Interrupted),
            }
        }
    }
    Ok(Status::Success)
}

fn print(args: &Args, rows: &[Listed], ratings: &[(String, Rating)]) -> Result<Status> {
    let query = Query::new(args.search.as_deref().unwrap_or_default());
    let found: Vec<_> = (1..).zip(rows).filter(|(_, row)| row.matches(&query)).collect();
    let mut out = console::stdout();
    if args.json {
        let games: Vec<_> = found.iter().map(|&(number, row)| row_json(number, row)).collect();
        let rating = |(date, Rating { elo, low, high, .. }): &(String, Rating)| json!({"date": date, "elo": elo, "low": low, "high": high});
        let ratings: Vec<_> = ratings.iter().map(rating).collect();
        console::print_json(&json!({ "games": games, "ratings": ratings }))?;
    } else if rows.is_empty() {
        writeln!(out, "You have no games yet: start one with `halfmove play`.")?;
    } else if found.is_empty() {
        writeln!(out, "None of the {} fits.", console::amount(rows.len(), "game"))?;
    } else {
        print_table(&mut out, &found, args.file.is_none())?;
        print_chart(&mut out, if args.search.is_none() { ratings } else { &[] })?;
        if args.file.is_none() {
            console::note("\nGive a number to `halfmove review`, `learn` or `play --resume`.");
        }
    }
    Ok(Status::Success)
}

fn row_json(number: usize, row: &Listed) -> Value {
    let side = |index: usize| json!({"name": row.players[index], "accuracy": row.accuracy[index]});
    json!({
        "number": number,
        "date": row.date,
        "white": side(0),
        "black": side(1),
        "own_side": row.own_side.map(|side| side.to_string()),
        "opening": row.opening,
        "result": row.result,
        "plies": row.plies,
        "fault": row.fault,
    })
}

fn print_table(out: &mut dyn Write, rows: &[(usize, &Listed)], is_own: bool) -> Result<()> {
    let (left, right) = if is_own { ("Side", "Opponent") } else { ("White", "Black") };
    let mut table =
        vec![["#", "Date", left, right, "Result", "Accuracy", "Opening"].map(String::from)];
    table.extend(rows.iter().map(|&(number, row)| cells(number, row, is_own)));
    let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max();
    let [number, date, left, right, result] = [0, 1, 2, 3, 4].map(|it| width(it).unwrap_or(0));
    for [a, b, c, d, e, accuracy, opening] in &table {
        let start = format!("{a:>number$}  {b:date$}  {c:left$}  {d:right$}  {e:result$}");
        writeln!(out, "{}", format!("{start}  {accuracy:>9}  {opening}").trim_end())?;
    }
    Ok(())
}

fn cells(number: usize, row: &Listed, is_own: bool) -> [String; 7] {
    let [left, right] = match row.own_side.zip(row.opponent()) {
        Some((side, opponent)) => {
            [side.pick("White", "Black"), opponent.trim_start_matches("halfmove ")]
        }
        None if is_own => ["Both", "-"],
        None => [row.players[0].as_str(), &row.players[1]],
    }
    .map(|name| name.chars().take(MAX_NAME_COLUMNS).collect::<String>());
    let unfinished = (is_own && row.result == "*").then_some("unfinished");
    let accuracy = match (row.own_side, row.accuracy) {
        (Some(side), both) => both[side.index()].map(|own| format!("{own}%")),
        (None, [white, black]) => white.zip(black).map(|(a, b)| format!("{a}% {b}%")),
    };
    [
        number.to_string(),
        row.date.clone(),
        left,
        right,
        row.own_result().or(unfinished).unwrap_or(&row.result).to_owned(),
        accuracy.unwrap_or_else(|| "-".to_owned()),
        row.fault.clone().or_else(|| row.opening.clone()).unwrap_or_default(),
    ]
    .map(|cell| console::printable(&cell).into_owned())
}

fn print_chart(out: &mut dyn Write, ratings: &[(String, Rating)]) -> Result<()> {
    if !ratings.is_empty() {
        writeln!(out, "\nYour rating over time, on an engine scale, with its 95% interval:")?;
    }
    let rows = ratings.len().min(CHART_ROWS);
    for row in 1..=rows {
        let (date, Rating { elo, low, high, .. }) = &ratings[row * ratings.len() / rows - 1];
        let bar = "#".repeat(usize::try_from(elo / ELO_PER_MARK).unwrap_or(0));
        writeln!(out, "{date}  {elo:>4}  ({low:>4} to {high:>4})  {bar}")?;
    }
    Ok(())
}
