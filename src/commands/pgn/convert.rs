//! A game's main line as EPD or JSON.

use std::io::{self, Write};

use halfmove_chess::{Move, epd::Epd, pgn::MainLine};
use serde_json::{Map, Value, json};

use crate::console;

/// The result goes in `c9`, where tuning tools look for it.
pub fn epd(line: &MainLine, all_positions: bool, out: &mut impl Write) -> io::Result<()> {
    let mut write =
        |position| writeln!(out, "{}", Epd::new(position).with("c9", [line.tags.result_text()]));
    if all_positions { line.positions().try_for_each(write) } else { write(line.end) }
}

pub fn json(line: &MainLine, out: &mut impl Write) -> io::Result<()> {
    let tags: Map<String, Value> =
        line.tags.iter().map(|(name, value)| (name.to_owned(), value.into())).collect();
    let uci = |mv: Move| mv.to_uci(line.castling_mode).to_string();
    let moves: Vec<String> =
        line.moves.iter().map(|mv| mv.map_or_else(|| "0000".to_owned(), uci)).collect();
    let game = json!({ "tags": tags, "moves": moves, "fen": line.end.to_string() });
    writeln!(out, "{}", console::json_line(&game))
}
