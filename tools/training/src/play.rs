//! One game of the engine against itself.

use fastrand::Rng;
use halfmove_chess::{Color, Game};
use halfmove_engine::training::search_value;
use halfmove_engine::{Engine, Limits};

use crate::record::{MAX_PLIES, Record};
use crate::starts::{Kind, Mix, is_ending};

/// A random opening that is already decided teaches little.
pub const OPENING_SCORE_LIMIT: i32 = 400;
/// Keeps one hard position from stalling a run.
const HARD_NODES_PER_SOFT: u64 = 20;

pub const WIN_SCORE: i32 = 1200;
pub const WIN_PLIES: usize = 4;
pub const DRAW_SCORE: i32 = 8;
pub const DRAW_PLIES: usize = 12;
pub const DRAW_EARLIEST_PLY: usize = 80;

#[derive(clap::Args, Clone, Copy)]
pub struct Rules {
    /// Begin no further iteration after this many nodes
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    pub soft_nodes: u64,

    #[command(flatten)]
    pub mix: Mix,
}

/// Plays a game that depends only on the seed, the rules and the engine's version and network.
/// Gives `None` if the seed's start is unfit.
pub fn play_game(engine: &mut Engine, rules: Rules, kind: Kind, seed: u64) -> Option<Record> {
    let mut limits = Limits::nodes(rules.soft_nodes * HARD_NODES_PER_SOFT);
    limits.soft_nodes = Some(rules.soft_nodes);
    let mut game = Game::new(rules.mix.start(kind, engine, &mut Rng::with_seed(seed))?);
    let mut plies = Vec::new();
    engine.new_game();
    let winner = loop {
        let report = engine.search(&game, &limits);
        let score = search_value(report.best().score) * game.position().turn().pick(1, -1);
        if plies.is_empty() && kind == Kind::Random && score.abs() > OPENING_SCORE_LIMIT {
            return None;
        }
        let mv = report.best_move()?;
        plies.push((mv, score as i16));
        game.play(mv).expect("the engine's moves are legal");
        if let Some(outcome) = game.outcome_with_claims() {
            break outcome.winner();
        }
        if let Some(winner) =
            adjudicate(plies.iter().map(|ply| ply.1.into()), !is_ending(game.start()))
        {
            break winner;
        }
    };
    Some(Record { start: *game.start(), plies, winner })
}

/// The winner, or `Some(None)` for a draw, if White's scores so far decide the game.
fn adjudicate(
    scores: impl DoubleEndedIterator<Item = i32> + ExactSizeIterator + Clone,
    may_resign: bool,
) -> Option<Option<Color>> {
    let lasted = |plies, test: &dyn Fn(i32) -> bool| {
        scores.len() >= plies && scores.clone().rev().take(plies).all(test)
    };
    if may_resign && lasted(WIN_PLIES, &|score| score >= WIN_SCORE) {
        Some(Some(Color::White))
    } else if may_resign && lasted(WIN_PLIES, &|score| score <= -WIN_SCORE) {
        Some(Some(Color::Black))
    } else {
        let dead = scores.len() >= DRAW_EARLIEST_PLY
            && lasted(DRAW_PLIES, &|score| score.abs() <= DRAW_SCORE);
        (dead || scores.len() >= MAX_PLIES).then_some(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lasting_scores_decide_a_game() {
        let verdict = |scores: &[i32]| adjudicate(scores.iter().copied(), true);
        assert_eq!(verdict(&[0, 1300, 1300, 1300]), None);
        assert_eq!(verdict(&[1300; 4]), Some(Some(Color::White)));
        assert_eq!(verdict(&[-1300; 4]), Some(Some(Color::Black)));
        assert_eq!(adjudicate([1300; 4].into_iter(), false), None);
        assert_eq!(verdict(&[0; 79]), None);
        assert_eq!(verdict(&[0; 80]), Some(None));
    }
}
