//! A review as plain data.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use halfmove_chess as chess;
use halfmove_engine::{Control, Limits};
use halfmove_play::{Review, ReviewedMove};
use pyo3::prelude::*;

use crate::arguments::{Argument, type_error, value_error};
use crate::{
    game::Game, interrupt::interruptibly, position::Position, search, tags, tree::GameTree,
};

#[derive(IntoPyObject)]
pub struct ReviewFields {
    moves: Vec<MoveFields>,
    tree: GameTree,
    summary: String,
    white_accuracy: Option<u32>,
    black_accuracy: Option<u32>,
}

#[derive(IntoPyObject)]
struct MoveFields {
    position: Position,
    #[pyo3(item("move"))]
    played: String,
    judgement: Option<String>,
    loss: u32,
    best_line: Vec<String>,
    refutation: Vec<String>,
    explanation: Option<String>,
    white_centipawns: Option<i32>,
    white_mate: Option<i64>,
}

pub fn limits(
    depth: Option<Argument>,
    nodes: Option<Argument>,
    seconds: Option<Argument>,
) -> PyResult<Limits> {
    let mut limits = search::limits(depth, nodes, seconds)?;
    if depth.or(nodes).or(seconds).is_none() {
        limits.nodes = Some(Review::DEFAULT_NODES);
    }
    Ok(limits)
}

/// Reviews a `Game`, or the main line of a `GameTree`, and annotates a copy. Ctrl-C sets `stop`,
/// which ends the waits for another engine.
pub fn run(
    py: Python<'_>,
    subject: Argument,
    stop: &AtomicBool,
    review: impl FnOnce(&chess::Game, &Control) -> PyResult<Option<Review>> + Send,
) -> PyResult<ReviewFields> {
    let mut tree = if let Ok(tree) = subject.cast::<GameTree>() {
        let own = tree.try_borrow()?;
        let mut copy = own.tree.clone();
        tags::update(&mut copy.tags, own.tags.bind(py))?;
        copy
    } else {
        let refusal = |_| type_error("a review needs a Game or a GameTree", subject);
        subject.cast::<Game>().map_err(refusal)?.try_borrow()?.to_tree(py)?
    };
    let (game, mode) = (tree.to_game().map_err(value_error)?, tree.castling_mode());
    let control = Control::new();
    let interrupt = || {
        control.stop();
        stop.store(true, Relaxed);
    };
    let review = interruptibly(py, interrupt, || review(&game, &control))??;
    let review = review.ok_or_else(|| value_error("the review was stopped"))?;
    review.annotate(&mut tree);
    let uci = |line: &[chess::Move]| line.iter().map(|mv| mv.to_uci(mode).to_string()).collect();
    let describe = |it: &ReviewedMove| {
        let (white_centipawns, white_mate) = search::split(it.after);
        MoveFields {
            position: Position { rules: it.position, mode },
            played: it.played.to_uci(mode).to_string(),
            judgement: it.judgement.map(|judgement| judgement.to_string()),
            loss: it.loss(),
            best_line: uci(&it.best_line),
            refutation: uci(&it.refutation),
            explanation: it.explanation(),
            white_centipawns,
            white_mate,
        }
    };
    let moves = review.moves.iter().map(describe).collect();
    let [white_accuracy, black_accuracy] = chess::Color::ALL.map(|side| review.accuracy(side));
    let (tree, summary) = (GameTree::wrap(py, tree)?, review.to_string());
    Ok(ReviewFields { moves, tree, summary, white_accuracy, black_accuracy })
}
