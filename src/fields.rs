//! Values that several commands write alike in JSON.

use halfmove_engine::Score;
use halfmove_play::Opening;
use serde_json::{Value, json};

pub fn score_json(score: Score) -> Value {
    match score {
        Score::Centipawns(centipawns) => json!({"cp": centipawns}),
        Score::Mate(moves) => json!({"mate": moves}),
        Score::Mated(moves) => json!({"mate": -i64::from(moves)}),
    }
}

pub fn opening_json(opening: Option<&Opening>) -> Value {
    opening.map(|it| json!({ "eco": it.eco, "name": it.name })).unwrap_or_default()
}
