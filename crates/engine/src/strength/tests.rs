use halfmove_chess::{Color, Game, Move, Position};

use super::*;
use crate::{Control, Engine, Limits, Options, testing};

fn engine() -> Engine {
    Engine::new(Options { hash_mb: 1, ..Options::default() }).unwrap()
}

fn choose(engine: &mut Engine, game: &Game, level: u8, seed: u64) -> Move {
    let strength = Strength::from_level(level).unwrap();
    engine.choose(game, strength, seed, &Limits::default(), &Control::new()).best_move().unwrap()
}

fn play(levels: [u8; 2], seed: u64) -> Game {
    let (mut game, mut engines) = (Game::default(), [engine(), engine()]);
    while game.outcome_with_claims().is_none() {
        let side = game.position().turn().index();
        game.play(choose(&mut engines[side], &game, levels[side], seed)).unwrap();
    }
    game
}

/// What a level plays with each of forty seeds, in SAN.
fn choices(fen: &str, level: u8) -> Vec<String> {
    let (game, mut engine) = (Game::new(fen.parse().unwrap()), engine());
    let san = |seed| game.position().san(choose(&mut engine, &game, level, seed)).to_string();
    (0..40).map(san).collect()
}

#[test]
fn every_step_up_searches_more_and_forgives_less() {
    let range = Strength::WEAKEST.elo()..Strength::FULL.elo();
    let handicaps: Vec<_> = range.map(|elo| Strength::nearest(elo).handicap().unwrap()).collect();
    assert!(handicaps.is_sorted_by(|a, b| a.nodes <= b.nodes && a.slack > b.slack));
    assert!(Strength::FULL.handicap().is_none());
    assert_eq!([0, 11].map(Strength::from_level), [None; 2]);
    assert_eq!([0, 9999].map(Strength::from_elo), [None; 2]);
}

#[test]
fn full_strength_is_the_plain_search() {
    let (game, limits) = (Game::default(), Limits::depth(6));
    let chosen = engine().choose(&game, Strength::FULL, 1, &limits, &Control::new());
    let searched = engine().search(&game, &limits);
    assert_eq!((chosen.lines, chosen.nodes), (searched.lines, searched.nodes));
}

#[test]
fn a_seed_fixes_the_game() {
    assert_eq!(play([2, 2], 1), play([2, 2], 1));
    assert_ne!(play([2, 2], 1), play([2, 2], 2));
}

#[test]
fn a_beginner_takes_the_poisoned_pawn_and_an_expert_never_does() {
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3";
    let grabs = |level| choices(fen, level).iter().filter(|san| *san == "Nxe5").count();
    assert!((4..36).contains(&grabs(1)), "{}", grabs(1));
    assert_eq!(grabs(7), 0);
}

#[test]
fn a_beginner_sees_a_mate_in_one_and_a_free_queen() {
    assert_eq!(choices("6k1/5ppp/8/8/8/8/8/R3K3 w - -", 1), ["Ra8#"; 40]);
    assert_eq!(choices("4k3/pp6/8/3q4/8/2N5/PP6/4K3 w - -", 1), ["Nxd5"; 40]);
}

#[test]
fn three_levels_up_wins_nearly_always() {
    let winner = |seed| play([1, 4], seed).outcome_with_claims().unwrap().winner();
    assert!((0..10).filter(|&seed| winner(seed) == Some(Color::Black)).count() >= 8);
}

#[test]
fn weak_levels_answer_e4_as_people_do() {
    let (game, mut engine) = (testing::game(&Position::start().to_string(), "e2e4"), engine());
    for level in [1, 3, 5] {
        let san = |seed| game.position().san(choose(&mut engine, &game, level, seed)).to_string();
        let replies: Vec<_> = (0..200).map(san).collect();
        let count = |wanted: &str| replies.iter().filter(|san| *san == wanted).count();
        assert!(count("e5") > count("c5") && count("c5") > count("d5"), "{replies:?}");
        assert!((5..30).contains(&count("d5")) && count("e6") > 5, "{replies:?}");
    }
}

#[test]
fn a_beginner_leaves_the_book_first() {
    let game = testing::game(&Position::start().to_string(), "e2e4 e7e5 g1f3 b8c6");
    let mut engine = engine();
    let mut grabs = |level| {
        let san = |seed| game.position().san(choose(&mut engine, &game, level, seed)).to_string();
        (0..40).map(san).filter(|san| san == "Nxe5").count()
    };
    assert!(grabs(1) > 0 && grabs(2) == 0);
}

#[test]
fn level_three_mates_with_queen_or_rook() {
    for fen in
        ["8/8/8/4k3/8/8/8/KQ6 w - -", "8/8/8/4k3/8/8/8/KR6 w - -", "r6k/8/8/8/3K4/8/8/8 b - -"]
    {
        let (mut game, mut engines) = (Game::new(fen.parse().unwrap()), [engine(), engine()]);
        while game.outcome_with_claims().is_none() {
            let defends = game.moves().len() % 2;
            let mv = choose(&mut engines[defends], &game, [3, 8][defends], 1);
            game.play(mv).unwrap();
        }
        assert!(game.position().is_checkmate(), "{fen} ended as {}", game.position());
    }
}
