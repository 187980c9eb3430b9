//! A UCI engine that hangs, crashes and lies on request.
//!
//! Its name says how it plays. `first`, `second` and `tuned` follow a script from [`line()`]'s
//! positions, where either side can mate at once and otherwise repeats moves. Under any other name
//! it plays legal chess, and sees mates in two.

mod play;
mod search;
mod server;

pub use play::{OPTIMUM, line};
pub use server::serve;

/// Each fault, with the check that must find it.
pub const FAULTS: &[(&str, &str)] = &[
    ("mute", "handshake"),
    ("crash", "search"),
    ("hang", "search"),
    ("flood", "search"),
    ("endless-line", "search"),
    ("illegal", "search"),
    ("no-move", "search"),
    ("garbled", "search"),
    ("two-moves", "search"),
    ("nameless", "identity"),
    ("authorless", "identity"),
    ("bad-default", "option-declarations"),
    ("no-threads", "common-options"),
    ("dies-at-bound", "option-bounds"),
    ("dies-of-nonsense", "unknown-input"),
    ("needs-newgame", "no-ucinewgame"),
    ("plays-on", "second-go"),
    ("no-en-passant", "special-moves"),
    ("takes-rook", "castling-notation"),
    ("short-history", "long-move-list"),
    ("short-buffer", "huge-move-list"),
    ("claims-draws", "claimable-draw"),
    ("silent-when-over", "finished-game"),
    ("too-deep", "depth"),
    ("too-many-nodes", "nodes"),
    ("slow-movetime", "movetime"),
    ("tardy", "movetime"),
    ("whites-clock", "clock"),
    ("needs-both-clocks", "own-clock-alone"),
    ("spends-increment", "large-increment"),
    ("zero-is-endless", "zero-clock"),
    ("unsigned-clock", "negative-clock"),
    ("no-searchmoves", "searchmoves"),
    ("keeps-table", "repeatability"),
    ("unstoppable", "stop"),
    ("unstoppable", "stop-at-once"),
    ("answers-stop", "idle-stop"),
    ("busy", "isready-in-search"),
    ("finite", "go-infinite"),
    ("hasty-ponder", "ponder"),
    ("no-ponderhit", "ponder"),
    ("silent-when-over", "ponder-when-over"),
    ("deadlock", "ucinewgame-in-search"),
    ("immortal", "quit"),
    ("immortal", "quit-in-search"),
    ("immortal", "end-of-input"),
    ("fractions", "info-format"),
    ("no-score", "score"),
    ("whites-score", "score-side"),
    ("illegal-pv", "legal-pv"),
    ("overlong-pv", "pv-length"),
    ("other-pv", "pv-start"),
    ("illegal-ponder", "ponder-move"),
    ("false-mate", "mate-score"),
    ("mate-in-plies", "mate-score"),
    ("one-line", "multipv"),
];
