//! Other engines' perft output: a layout is learnt from the input, and then used on it.

// The public way in needs a process for each input, which is thousands of times slower.
#[allow(dead_code)]
#[path = "../../../crates/debug/src/engine/layout.rs"]
mod layout;
#[allow(dead_code)]
#[path = "../../../crates/debug/src/engine/tokens.rs"]
mod tokens;

use crate::Target;
use layout::{Layout, Reading};

pub const TARGET: Target = Target {
    name: "engine-output",
    check,
    seeds: &[
        b"info string hi\na2a3: 380\ne7e8Q: 1,600\n\nNodes searched: 1980",
        "| Pa2-a3 | 0.1 ms | 380 |\n| \x1b[1me7 → e8=q | 1 s | 1600 |\nO-O 0\n1.980 in 2µs"
            .as_bytes(),
        b"380 a2a3\n1600 e7e8q\ninfo depth 2 nodes 40\ninfo depth 3 nodes 1980",
    ],
};

const DEPTH: u32 = 3;

fn check(input: &[u8]) -> Option<()> {
    let lines: Vec<String> = String::from_utf8_lossy(input).lines().map(str::to_owned).collect();
    let truth = [("a2a3".to_owned(), 380), ("e7e8q".to_owned(), 1600)];
    let [learnt, guessed] = [Layout::learn, Layout::guess].map(|fit| fit(&lines, DEPTH, &truth));
    assert!(guessed.lists_moves() || !learnt.lists_moves());
    let [reading, _] = [&learnt, &guessed].map(|layout| read_own_sample(layout, &lines));
    assert_eq!(reading.moves.iter().any(|listed| truth.contains(listed)), learnt.lists_moves());
    (learnt.lists_moves() || learnt.has_total()).then_some(())
}

fn read_own_sample(layout: &Layout, lines: &[String]) -> Reading {
    let mut reading = Reading::default();
    lines.iter().for_each(|line| layout.read(line, DEPTH, &mut reading));
    assert_eq!(reading.total.is_some(), layout.has_total());
    if layout.ends_with_total && layout.lists_moves() {
        let sum = reading.moves.iter().fold(0, |sum, (_, count)| count.saturating_add(sum));
        assert_eq!(reading.total, Some(sum));
    }
    reading
}
