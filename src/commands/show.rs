//! `halfmove show`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use halfmove_chess::polyglot::{self, Book, Entry};
use halfmove_chess::{Bitboard, CastlingMode, Color, Game, Position};
use halfmove_play::Opening;
use serde_json::{Value, json};

use crate::args::{OpeningsArgs, PositionArgs, open_bytes};
use crate::console;
use crate::fields::opening_json;
use crate::status::Status;

/// Draw a position, with its state and legal moves
#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON document
    #[arg(long)]
    json: bool,

    /// Print the board as an SVG picture
    #[arg(long, conflicts_with_all = ["json", "book"])]
    svg: bool,

    /// With --svg, put Black at the bottom
    #[arg(long, requires = "svg")]
    flip: bool,

    /// List the moves that this Polyglot book gives
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,

    #[command(flatten)]
    openings: OpeningsArgs,

    #[command(flatten)]
    position: PositionArgs,
}

const MOVES_PER_LINE: usize = 10;

pub fn run(args: Args) -> Result<Status> {
    let (game, mode) = args.position.resolve()?;
    let position = game.position();
    let entries = args.book.map(|path| book_entries(&path, position)).transpose()?;
    let openings = args.openings.list()?;
    let opening = openings.of(&game);
    if args.svg {
        let mut picture = position.svg();
        picture.side = if args.flip { Color::Black } else { Color::White };
        if let Some(last) = game.moves().last().map(|mv| mv.to_uci(mode)) {
            picture.marked = Bitboard::square(last.from) | last.to;
        }
        writeln!(console::stdout(), "{picture}")?;
    } else if args.json {
        let mut document = to_json(&game, mode);
        document["opening"] = opening_json(opening);
        if let Some(entries) = entries {
            let describe = |&Entry { mv, weight, .. }| {
                let (uci, san) = (mv.to_uci(mode).to_string(), position.san(mv).to_string());
                json!({"uci": uci, "san": san, "weight": weight})
            };
            document["polyglot_key"] = format!("{:016x}", polyglot::key(position)).into();
            document["book"] = entries.iter().map(describe).collect();
        }
        console::print_json(&document)?;
    } else {
        print_text(&game, mode, opening)?;
        entries.map_or(Ok(()), |entries| print_entries(position, &entries))?;
    }
    Ok(Status::Success)
}

fn book_entries(path: &Path, position: &Position) -> Result<Vec<Entry>> {
    let (name, file) = open_bytes(path)?;
    Ok(Book::read(file).with_context(|| format!("cannot use the book {name}"))?.entries(position))
}

fn print_entries(position: &Position, entries: &[Entry]) -> Result<()> {
    let mut out = console::stdout();
    writeln!(out, "Book moves: {}", entries.len())?;
    let total: f64 = entries.iter().map(|entry| f64::from(entry.weight)).sum();
    for entry in entries {
        let share = 100.0 * f64::from(entry.weight) / total.max(1.0);
        writeln!(out, "  {:7} {share:5.1}%  weight {}", position.san(entry.mv), entry.weight)?;
    }
    Ok(())
}

/// Each legal move in UCI and SAN, ordered by the first.
fn legal_moves(position: &Position, mode: CastlingMode) -> Vec<(String, String)> {
    let name =
        |mv: halfmove_chess::Move| (mv.to_uci(mode).to_string(), position.san(mv).to_string());
    let mut moves: Vec<_> = position.legal_moves().into_iter().map(name).collect();
    moves.sort();
    moves
}

fn to_json(game: &Game, mode: CastlingMode) -> Value {
    let position = game.position();
    let legal =
        legal_moves(position, mode).into_iter().map(|(uci, san)| json!({"uci": uci, "san": san}));
    json!({
        "fen": position.fen().to_string(),
        "shredder_fen": position.fen().shredder().to_string(),
        "chess960": mode == CastlingMode::Chess960,
        "legal": legal.collect::<Vec<_>>(),
        "check": position.is_check(),
        "checkmate": position.is_checkmate(),
        "stalemate": position.is_stalemate(),
        "occurrences": game.occurrences(),
        "fifty": position.is_fifty_moves(),
        "seventyfive": position.is_seventy_five_moves(),
        "insufficient": position.is_insufficient_material(),
        "white_cannot_win": position.cannot_win(Color::White),
        "black_cannot_win": position.cannot_win(Color::Black),
        "key": format!("{:016x}", position.key()),
        "oddities": position.oddities().iter().map(ToString::to_string).collect::<Vec<_>>(),
    })
}

fn print_text(game: &Game, mode: CastlingMode, opening: Option<&Opening>) -> Result<()> {
    let position = game.position();
    let mut out = console::stdout();
    writeln!(out, "{}\n", position.diagram())?;
    writeln!(out, "FEN: {}", position.fen())?;
    if mode == CastlingMode::Chess960 {
        writeln!(out, "Shredder-FEN: {}", position.fen().shredder())?;
    }
    writeln!(out, "Key: {:016x}", position.key())?;
    writeln!(out, "State: {}", state(game))?;
    if let Some(opening) = opening {
        writeln!(out, "Opening: {opening}")?;
    }
    for oddity in position.oddities() {
        writeln!(out, "Unusual: {oddity}")?;
    }
    let mut moves: Vec<String> =
        legal_moves(position, mode).into_iter().map(|(_, san)| san).collect();
    moves.sort();
    writeln!(out, "Legal moves: {}", moves.len())?;
    for line in moves.chunks(MOVES_PER_LINE) {
        writeln!(
            out,
            "  {}",
            line.iter().map(|san| format!("{san:7} ")).collect::<String>().trim_end()
        )?;
    }
    Ok(())
}

fn state(game: &Game) -> String {
    let position = game.position();
    if let Some(outcome) = game.outcome() {
        return match outcome.winner() {
            Some(winner) => format!("{outcome}, {winner} wins"),
            None => format!("drawn by {outcome}"),
        };
    }
    let mut remarks = vec![format!("{} to move", position.turn())];
    remarks.extend(position.is_check().then(|| "in check".to_owned()));
    remarks.extend((game.occurrences() > 1).then(|| format!("seen {} times", game.occurrences())));
    remarks.extend(game.claimable_draw().map(|draw| format!("a draw may be claimed by {draw}")));
    let too_weak = Color::ALL.into_iter().filter(|&color| position.cannot_win(color));
    remarks.extend(too_weak.map(|color| format!("{color} has too little to mate")));
    remarks.join(", ")
}
