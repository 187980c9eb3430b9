//! What a count found, and the ways to print it.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use halfmove_chess::{CastlingMode, Move, Position};
use halfmove_perft::Stats;
use serde_json::{Map, Value, json};

use crate::console;

pub struct Counts {
    pub nodes: u128,
    /// By move, in UCI.
    pub divide: Option<BTreeMap<String, u128>>,
    pub stats: Option<Stats>,
}

pub fn in_uci(counts: Vec<(Move, u128)>, mode: CastlingMode) -> BTreeMap<String, u128> {
    counts.into_iter().map(|(mv, count)| (mv.to_uci(mode).to_string(), count)).collect()
}

/// Each statistic's JSON field, label and value.
fn columns(stats: &Stats) -> [(&'static str, &'static str, u128); 8] {
    [
        ("captures", "Captures", stats.captures),
        ("en_passants", "En passant", stats.en_passants),
        ("castles", "Castles", stats.castles),
        ("promotions", "Promotions", stats.promotions),
        ("checks", "Checks", stats.checks),
        ("discovered_checks", "Discovered checks", stats.discovered_checks),
        ("double_checks", "Double checks", stats.double_checks),
        ("checkmates", "Checkmates", stats.checkmates),
    ]
}

pub fn print_text(counts: &Counts) -> Result<()> {
    let mut out = console::stdout();
    if let Some(divide) = &counts.divide {
        for (mv, count) in divide {
            writeln!(out, "{mv}: {count}")?;
        }
        writeln!(out)?;
    }
    if let Some(stats) = &counts.stats {
        for (_, label, count) in columns(stats) {
            writeln!(out, "{label}: {count}")?;
        }
        writeln!(out)?;
    }
    Ok(writeln!(out, "Nodes searched: {}", counts.nodes)?)
}

pub fn print_for_perftree(counts: &Counts) -> Result<()> {
    let mut out = console::stdout();
    for (mv, count) in counts.divide.iter().flatten() {
        writeln!(out, "{mv} {count}")?;
    }
    Ok(writeln!(out, "\n{}", counts.nodes)?)
}

/// Counts are strings because they outgrow the doubles that most JSON readers use.
pub fn to_json(position: &Position, mode: CastlingMode, depth: u32, counts: &Counts) -> Value {
    let mut document = json!({
        "fen": position.fen().to_string(),
        "chess960": mode == CastlingMode::Chess960,
        "depth": depth,
        "nodes": counts.nodes.to_string(),
    });
    if let Some(divide) = &counts.divide {
        let entries = divide.iter().map(|(mv, count)| (mv.clone(), count.to_string().into()));
        document["divide"] = entries.collect::<Map<_, _>>().into();
    }
    if let Some(stats) = &counts.stats {
        let entries =
            columns(stats).map(|(field, _, count)| (field.to_owned(), count.to_string().into()));
        document["stats"] = Map::from_iter(entries).into();
    }
    document
}
