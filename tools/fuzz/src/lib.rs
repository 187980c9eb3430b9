//! What must hold for any input to halfmove's readers and move generators. See docs/fuzzing.md.

mod arena;
mod checkpoint;
mod collection;
mod engine_output;
mod epd;
mod fen;
mod job;
mod movegen;
mod network;
mod openings;
mod pgn;
mod polyglot;
mod review;
mod san;
mod saved_game;
mod self_play;
mod suite;
mod support;
mod syzygy;
mod text;
mod uci;

/// One reader, or the move generators, under test.
#[derive(Debug)]
pub struct Target {
    /// Its name on the command line.
    pub name: &'static str,
    /// Panics if a property fails. Gives `None` if the input was properly refused.
    pub check: fn(&[u8]) -> Option<()>,
    /// Inputs that are accepted, for mutation to start from.
    pub seeds: &'static [&'static [u8]],
}

/// Every target.
pub const TARGETS: &[Target] = &[
    text::TARGET,
    fen::TARGET,
    epd::TARGET,
    san::TARGET,
    pgn::TARGET,
    polyglot::TARGET,
    suite::EPD,
    suite::GAMES_CORE,
    suite::ID_EPD_PERFT,
    suite::FEN_DEPTH_COUNT,
    suite::COMMAS,
    suite::FORUM,
    suite::JSON,
    uci::COMMAND,
    uci::REPLY,
    engine_output::TARGET,
    job::TARGET,
    arena::JOB,
    arena::SPSA_INPUT,
    network::TARGET,
    self_play::TARGET,
    checkpoint::TARGET,
    saved_game::TARGET,
    collection::TARGET,
    review::TARGET,
    openings::TARGET,
    syzygy::TARGET,
    movegen::TARGET,
];
