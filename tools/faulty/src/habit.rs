//! The habits of real engines that make them hard to talk to. None of them is a fault.

macro_rules! habits {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Habit {
            $($(#[$doc])* $variant,)*
        }

        pub const HABITS: &[(&str, Habit)] = &[$(($name, Habit::$variant),)*];
    };
}

habits! {
    /// It refuses positions until it has had `ucinewgame`.
    NeedsNewGame = "needs-new-game",
    /// It does not count until it has been sent `unlock`.
    NeedsInit = "needs-init",
    Stderr = "stderr",
    /// Counts wait for the next `readyok`.
    FlushesLate = "flushes-late",
    /// Everything waits for the exit.
    NeverFlushes = "never-flushes",
    /// It drops what it is sent until a while after a count.
    DropsWhenBusy = "drops-when-busy",
    /// Perft takes a FEN, and without one counts the start position.
    FenInPerft = "fen-in-perft",
    /// Perft always counts to depth 3.
    FixedDepth = "fixed-depth",
    /// Perft counts a ply more than it is told.
    CountsDeeper = "counts-deeper",
    /// Its total includes those of all earlier counts.
    Accumulates = "accumulates",
    ExitsOnUnknown = "exits-on-unknown",
    ExitsAfterPerft = "exits-after-perft",
    /// Perft is gone once it has had `uci`, and positions come by `load fen` and `move`.
    ConsolePerft = "console-perft",
    /// It reads `moves` after `startpos` only.
    StartposMoves = "startpos-moves",
    /// It lists promotions without their letters, and castling in words.
    SpellsOddly = "spells-oddly",
    /// It has no perft, only what the following habits give it.
    NoPerft = "no-perft",
    /// It answers `go` with a move.
    Searches = "searches",
    MultiPv = "multipv",
    SearchMoves = "searchmoves",
    CurrMove = "currmove",
    /// Its search leaves out underpromotions.
    QueensOnly = "queens-only",
    /// It names pseudo-legal moves in `currmove`.
    PseudoLegal = "pseudo-legal",
    /// In xboard it has no `ping`, and resigns with a bare king.
    Resigns = "resigns",
    /// It never ends a search where there is a castling right.
    Dawdles = "dawdles",
    /// In xboard it has `edit` and no `setboard`.
    Edits = "edits",
}
