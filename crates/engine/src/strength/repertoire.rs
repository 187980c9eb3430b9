//! The openings that club players choose. A search of a few hundred nodes has no such taste.

use std::sync::LazyLock;

use halfmove_chess::{Game, Move, Position};

/// Each move of each line: the key of the position before it, and the line's weight.
static MOVES: LazyLock<Vec<(u64, Move, u32)>> = LazyLock::new(|| {
    let mut moves = Vec::new();
    for line in include_str!("repertoire.txt").lines().filter(|line| !line.starts_with('#')) {
        let mut words = line.split_whitespace();
        let weight = words.next().and_then(|word| word.parse().ok()).expect("a test reads it");
        words.fold(Position::start(), |position, san| {
            let mv = position.parse_san(san).expect("a test reads it");
            moves.push((position.key(), mv, weight));
            position.play(mv)
        });
    }
    moves
});

/// A known move in a game from the usual start. `roll` is above zero and at most one.
pub fn choose(game: &Game, roll: f64) -> Option<Move> {
    let key = Some(game.position().key()).filter(|_| *game.start() == Position::start())?;
    let known = || MOVES.iter().filter(|entry| entry.0 == key);
    let mut left = roll * f64::from(known().map(|entry| entry.2).sum::<u32>());
    known().find_map(|&(_, mv, weight)| {
        left -= f64::from(weight);
        (left <= 0.0).then_some(mv)
    })
}
