//! A game in the format that was asked for.

use halfmove_chess::pgn::{Found, GameResult, MainLine};
use halfmove_chess::{Move, Position, epd::Epd};
use serde_json::{Map, Value, json};

use super::args::{Args, Format};
use crate::console;

const BOOK_PLIES: usize = 40;

pub enum Converted {
    Text(String),
    /// What a Polyglot book takes from it.
    Opening(Box<Position>, Vec<Move>, GameResult),
}

pub fn game(found: &Found, args: &Args) -> Converted {
    let line = found.main_line();
    Converted::Text(match args.format() {
        None => String::new(),
        Some(Format::Pgn) => found.to_pgn(),
        Some(Format::Epd) if args.ply.is_some() => format!("{}\n", Epd::new(line.end)),
        Some(Format::Epd) => epd(line, args.all_positions),
        Some(Format::Json) => json(line),
        Some(Format::Polyglot) => {
            let moves = line.moves.iter().map_while(|&mv| mv).take(args.ply.unwrap_or(BOOK_PLIES));
            return Converted::Opening(line.start.into(), moves.collect(), line.result());
        }
    })
}

/// The result goes in `c9`, where tuning tools look for it.
fn epd(line: &MainLine, all_positions: bool) -> String {
    let record =
        |position| format!("{}\n", Epd::new(position).with("c9", [line.tags.result_text()]));
    if all_positions { line.positions().map(record).collect() } else { record(line.end) }
}

fn json(line: &MainLine) -> String {
    let tags: Map<String, Value> =
        line.tags.iter().map(|(name, value)| (name.to_owned(), value.into())).collect();
    let uci = |mv: Move| mv.to_uci(line.castling_mode).to_string();
    let moves: Vec<String> =
        line.moves.iter().map(|mv| mv.map_or_else(|| "0000".to_owned(), uci)).collect();
    let game = json!({ "tags": tags, "moves": moves, "fen": line.end.to_string() });
    console::json_line(&game) + "\n"
}
