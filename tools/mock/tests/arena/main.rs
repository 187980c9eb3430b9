//! The arena's library against the mock engine.

mod checks;
mod jobs;
mod matches;
mod refereeing;
mod tuning;

use halfmove_arena::{Book, Limits, Opening, Player};
use halfmove_uci::Program;

fn player(name: &str, fault: &str) -> Player {
    let mut limits = Limits::default();
    limits.depth = Some(1);
    Player::new(Program::new(env!("CARGO_BIN_EXE_mock-engine")).arg(name).arg(fault), limits)
}

fn book(text: &str) -> Vec<Opening> {
    Book::new(usize::MAX).read(text.as_bytes(), |_, _| {}).unwrap()
}

/// Openings from which `first` takes these half points.
fn script(half_points: impl IntoIterator<Item = u32>) -> Vec<Opening> {
    book(&half_points.into_iter().map(halfmove_mock::line).collect::<String>())
}
