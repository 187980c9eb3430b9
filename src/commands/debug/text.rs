//! The findings for people.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use halfmove_chess::{File, Piece, Rank, Square};
use halfmove_debug::{Fault, Report};

use crate::console::{self, amount, grouped};

pub const WIDTH: usize = 88;
const MAX_MOVES_SHOWN: usize = 8;

const HEADING: Style = Style::new().bold();
const WRONG: Style = AnsiColor::Red.on_default().bold();
const RIGHT: Style = AnsiColor::Green.on_default().bold();
const FAINT: Style = Style::new().dimmed();

pub fn print(report: &Report) -> io::Result<()> {
    let mut out = console::stdout().lock();
    for (list, label) in [(&report.faults, "Fault"), (&report.unreachable, "Unreachable position")]
    {
        for (number, fault) in (1..).zip(list) {
            let place =
                if list.len() > 1 { format!(" {number} of {}", list.len()) } else { String::new() };
            writeln!(out, "\n{HEADING}{label}{place}: {}{HEADING:#}\n", fault.rule)?;
            write_board(&mut out, fault)?;
            write_story(&mut out, fault)?;
        }
    }
    if report.faults.len() + report.unreachable.len() > 0 {
        writeln!(out)?;
    }
    match report.faults.len() {
        0 => writeln!(out, "{RIGHT}No faults found.{RIGHT:#}")?,
        1 => writeln!(out, "{WRONG}1 fault found.{WRONG:#}")?,
        count => writeln!(
            out,
            "{WRONG}{count} faults found.{WRONG:#} One bug can show in several ways, so fix the first and run again."
        )?,
    }
    if !report.unreachable.is_empty() {
        let count = amount(report.unreachable.len(), "finding");
        writeln!(
            out,
            "{count} where no game can reach, which matters only if you load such FENs."
        )?;
    }
    Ok(())
}

fn move_lists(fault: &Fault) -> [(&'static str, &Vec<String>); 4] {
    [
        ("Illegal", &fault.illegal),
        ("Missing", &fault.missing),
        ("Duplicate", &fault.duplicate),
        ("In doubt", &fault.in_doubt),
    ]
}

/// The board, with `*` on the empty squares that wrong moves go to and the facts beside it.
fn write_board(out: &mut impl Write, fault: &Fault) -> io::Result<()> {
    let wrong_moves = move_lists(fault).into_iter().flat_map(|(_, moves)| moves);
    let squares = |range: std::ops::Range<usize>| -> Vec<Square> {
        wrong_moves.clone().filter_map(|text| text.get(range.clone())?.parse().ok()).collect()
    };
    let (origins, targets) = (squares(0..2), squares(2..4));
    let mut facts = facts(fault).into_iter();
    for rank in Rank::ALL.into_iter().rev() {
        write!(out, "  {FAINT}{rank}{FAINT:#} ")?;
        for square in File::ALL.map(|file| Square::new(file, rank)) {
            let is_target = targets.contains(&square);
            let empty = if is_target { '*' } else { '.' };
            let style = if is_target || origins.contains(&square) { WRONG } else { Style::new() };
            let letter = fault.position.piece_at(square).map_or(empty, Piece::letter);
            write!(out, " {style}{letter}{style:#}")?;
        }
        match facts.next() {
            Some((label, text)) => writeln!(out, "    {FAINT}{label:<9}{FAINT:#} {text}")?,
            None => writeln!(out)?,
        }
    }
    writeln!(out, "     {FAINT}a b c d e f g h{FAINT:#}\n")
}

fn facts(fault: &Fault) -> Vec<(&'static str, String)> {
    let variant = if fault.chess960 { ", in Chess960" } else { "" };
    let mut facts =
        vec![("To move", format!("{}{variant}", fault.position.turn().pick("White", "Black")))];
    if !fault.moves.is_empty() {
        facts.push(("After", fault.moves.join(" ")));
    }
    for (label, moves) in move_lists(fault).into_iter().filter(|(_, moves)| !moves.is_empty()) {
        let shown = moves[..moves.len().min(MAX_MOVES_SHOWN)].join(" ");
        let more = moves.len().saturating_sub(MAX_MOVES_SHOWN);
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        facts.push((label, format!("{WRONG}{shown}{WRONG:#}{more}")));
    }
    if let Some(got) = fault.got {
        let counts = format!(
            "{} at depth {}, expected {}",
            grouped(got),
            fault.depth,
            grouped(fault.expected)
        );
        facts.push(("Count", counts));
    }
    facts
}

fn write_story(out: &mut impl Write, fault: &Fault) -> io::Result<()> {
    for line in console::wrapped(&fault.explanation, WIDTH) {
        writeln!(out, "  {line}")?;
    }
    writeln!(out, "\n  To see it again:")?;
    for line in &fault.recipe {
        writeln!(out, "    {line}")?;
    }
    if !fault.transcript.is_empty() {
        writeln!(out, "\n  The last lines (> sent, < received, ! standard error):")?;
        for line in fault.transcript.lines() {
            writeln!(out, "    {line}")?;
        }
    }
    let times = if fault.sightings > 1 {
        format!(", seen {} times", fault.sightings)
    } else {
        String::new()
    };
    writeln!(out, "\n  {FAINT}Shrunk from {}{times}.{FAINT:#}", fault.found_in)
}
