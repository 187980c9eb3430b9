//! What a check of PGN files found.

use std::fmt;

use halfmove_chess::{pgn::PgnError, text::excerpt};
use serde::Serialize;

use crate::console::grouped;

/// Standard error names every faulty game; the JSON list stops here, so that memory stays flat.
const MAX_LISTED_FAULTS: usize = 10_000;

#[derive(Default, Serialize)]
pub struct Summary {
    pub games: u64,
    pub faulty: u64,
    /// The sound games that were selected.
    kept: u64,
    /// In their main lines.
    plies: u64,
    faults: Vec<FaultyGame>,
    #[serde(skip)]
    is_selection: bool,
}

impl Summary {
    pub fn new(is_selection: bool) -> Summary {
        Summary { is_selection, ..Summary::default() }
    }

    pub fn add_kept(&mut self, plies: usize) {
        self.kept += 1;
        self.games += 1;
        self.plies += plies as u64;
    }

    pub fn add_faulty(&mut self, game: FaultyGame) {
        self.games += 1;
        self.faulty += 1;
        if self.faults.len() < MAX_LISTED_FAULTS {
            self.faults.push(game);
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count: u64, one, many| {
            format!("{} {}", grouped(count), if count == 1 { one } else { many })
        };
        write!(
            f,
            "{}: {} {} with {}, {} faulty",
            counted(self.games, "game", "games"),
            grouped(self.kept),
            if self.is_selection { "kept" } else { "sound" },
            counted(self.plies, "ply", "plies"),
            grouped(self.faulty),
        )
    }
}

#[derive(Serialize)]
pub struct FaultyGame {
    file: String,
    line: u64,
    game: u64,
    white: Option<String>,
    black: Option<String>,
    message: String,
}

impl FaultyGame {
    pub fn new(file: &str, error: &PgnError) -> FaultyGame {
        let player = |side| error.tags.get(side).map(excerpt);
        FaultyGame {
            file: file.to_owned(),
            line: error.line,
            game: error.game,
            white: player("White"),
            black: player("Black"),
            message: error.fault.to_string(),
        }
    }
}

impl fmt::Display for FaultyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: game {}", self.file, self.line, self.game)?;
        if let (Some(white), Some(black)) = (&self.white, &self.black) {
            // A name must not be able to send the terminal a command.
            f.write_str(&format!(" ({white} - {black})").replace(char::is_control, " "))?;
        }
        write!(f, ": {}", self.message)
    }
}
