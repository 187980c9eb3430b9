//! A reviewed game in JSON.

use halfmove_chess::pgn::GameTree;
use halfmove_chess::{Color, Move};
use halfmove_play::{Judgement, Opening, Review, ReviewedMove};
use serde_json::{Value, json};

use crate::fields::{opening_json, score_json};

pub fn game(tree: &GameTree, review: &Review, opening: Option<&Opening>) -> Value {
    let [white, black] = Color::ALL.map(|side| {
        let [inaccuracies, mistakes, blunders] = Judgement::ALL.map(|j| review.count(side, j));
        json!({
            "name": tree.tags.get(side.pick("White", "Black")),
            "inaccuracies": inaccuracies,
            "mistakes": mistakes,
            "blunders": blunders,
            "average_loss": review.average_loss(side),
            "accuracy": review.accuracy(side),
        })
    });
    let move_json = |reviewed: &ReviewedMove| {
        let uci = |mv: &Move| mv.to_uci(tree.castling_mode()).to_string();
        json!({
            "fen": reviewed.position.to_string(),
            "uci": uci(&reviewed.played),
            "san": reviewed.position.san(reviewed.played).to_string(),
            "before": score_json(reviewed.before),
            "after": score_json(reviewed.after),
            "judgement": reviewed.judgement.map(|judgement| judgement.to_string()),
            "best_line": reviewed.best_line.iter().map(uci).collect::<Vec<_>>(),
            "refutation": reviewed.refutation.iter().map(uci).collect::<Vec<_>>(),
            "explanation": reviewed.explanation(),
        })
    };
    let moves: Vec<Value> = review.moves.iter().map(move_json).collect();
    json!({
        "white": white,
        "black": black,
        "opening": opening_json(opening),
        "moves": moves,
        "pgn": tree.to_string(),
    })
}
