//! What can be typed besides a move.

/// What any list of commands begins with.
pub(super) const HELP_HEADING: &str = "Type a move (e4, Nf3, exd5, O-O, e8=Q, g1f3) or:";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Moves,
    Hint,
    Undo,
    Flip,
    Board,
    Draw,
    Resign,
    Fen,
    Pgn,
    Save,
    Help,
    Quit,
}

/// Each command's name, its other names, its argument and what it does.
const COMMANDS: [(Command, &str, &[&str], &str, &str); 12] = [
    (Command::Moves, "moves", &["legal"], "[SQUARE]", "list the legal moves"),
    (Command::Hint, "hint", &[], "", "suggest a move; the game is then not rated"),
    (Command::Undo, "undo", &["takeback", "back"], "", "take back your move; likewise not rated"),
    (Command::Flip, "flip", &[], "", "turn the board round"),
    (Command::Board, "board", &["show"], "", "draw the board again"),
    (Command::Draw, "draw", &["claim"], "", "claim a draw, or else offer or accept one"),
    (Command::Resign, "resign", &[], "", "give up"),
    (Command::Fen, "fen", &[], "", "print the position"),
    (Command::Pgn, "pgn", &["history"], "", "print the game"),
    (Command::Save, "save", &[], "FILE", "write the game to a new PGN file"),
    (Command::Help, "help", &["?"], "", "print this list"),
    (Command::Quit, "quit", &["exit", "q"], "", "leave; `halfmove play --resume` goes on"),
];

impl Command {
    /// The command that starts `line`, and the rest of the line.
    pub fn read(line: &str) -> Option<(Command, &str)> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = word.trim_start_matches(['/', ':']).to_lowercase();
        let row = COMMANDS.iter().find(|row| row.1 == word || row.2.contains(&word.as_str()))?;
        // `Q h5` is a move, not `quit`.
        (!row.3.is_empty() || rest.trim().is_empty()).then_some((row.0, rest.trim()))
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        COMMANDS.iter().map(|row| row.1)
    }

    pub fn help() -> String {
        let rows = COMMANDS.map(|(_, name, _, argument, purpose)| {
            format!("\n  {:<16}{purpose}", format!("{name} {argument}"))
        });
        format!("{HELP_HEADING}{}", rows.concat())
    }
}
