//! Positions and games through the public API. The generator itself is tested in `oracle.rs`.

mod endings;
mod fen_reading;
mod geometry;
mod keys;
mod mangled;
mod oddities;
mod polyglot;
mod serde_text;
mod setups;
mod starts;
mod views;

use halfmove_chess::{Game, Position};

#[track_caller]
fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

#[track_caller]
fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

fn perft(position: &Position, depth: u32) -> u64 {
    let Some(rest) = depth.checked_sub(1) else { return 1 };
    position.legal_moves().iter().map(|&mv| perft(&position.play(mv), rest)).sum()
}

/// Games from standard and double Chess960 starts, each to its end with draws claimed.
fn random_games(seed: u64, count: usize) -> impl Iterator<Item = Game> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(move |index| {
        let [white, black] = [0; 2].map(|_| if index % 2 == 0 { 518 } else { random.u32(..960) });
        let mut game = Game::new(Position::double_chess960(white, black).unwrap());
        while game.outcome_with_claims().is_none() {
            game.play(random.choice(game.position().legal_moves()).unwrap()).unwrap();
        }
        game
    })
}
