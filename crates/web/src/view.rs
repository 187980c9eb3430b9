//! A game tree as the page draws it. The page knows no rules, so each position brings its moves.

use std::collections::HashMap;

use halfmove_chess::pgn::{Eval, GameTree, Node, NodeId};
use halfmove_chess::{CastlingMode, Color, Position};
use halfmove_engine::Score;
use halfmove_play::{Judgement, Listed, Opening, Openings, Rating, Review, expected_points};
use serde_json::{Value, json};

use crate::notes;

/// The PGN, its tags, its nodes, and the totals of any review in it.
/// The first node is the root, and the others are found through
/// their parents' `children`, which are indices.
pub fn tree(tree: &GameTree, openings: &Openings) -> Value {
    let review = Review::read(tree);
    let moves = review.iter().flat_map(|review| &review.moves);
    let reviewed: HashMap<_, _> = tree.main_line().zip(moves).collect();
    let mut order = vec![NodeId::ROOT];
    let mut nodes = Vec::new();
    while let Some(&id) = order.get(nodes.len()) {
        let first_child = order.len();
        order.extend(tree[id].children());
        let mut view = node(tree, &tree[id]);
        view["children"] = (first_child..order.len()).collect();
        view["opening"] = openings.at(tree[id].position()).map(Opening::to_string).into();
        // So that the list colours just the moves that the table counts.
        let marked = || tree[id].glyphs.iter().find_map(|&glyph| Judgement::from_glyph(glyph));
        let judgement = reviewed.get(&id).map_or_else(marked, |mv| mv.judgement);
        view["judgement"] = judgement.map(|it| it.to_string()).unwrap_or_default().into();
        nodes.push(view);
    }
    json!({
        "pgn": tree.to_string(),
        "tags": tree.tags.iter().collect::<Vec<_>>(),
        "nodes": nodes,
        "summary": review.map(|review| Color::ALL.map(|side| summary(&review, side))),
    })
}

fn summary(review: &Review, side: Color) -> Value {
    json!({
        "accuracy": review.accuracy(side),
        "counts": Judgement::ALL.map(|judgement| review.count(side, judgement)),
        "averageLoss": review.average_loss(side),
    })
}

fn node(tree: &GameTree, node: &Node) -> Value {
    let position = node.position();
    let mut view = json!({
        "fen": position.to_string(),
        "check": position.is_check().then(|| position.king(position.turn()).to_string()),
        "legal": legal_moves(position),
        "notesBefore": notes::paragraphs(&node.comments_before).join("\n\n"),
        "notes": notes::paragraphs(&node.comments).join("\n\n"),
        "shapes": notes::shapes(node),
        "nags": node.glyphs.iter().map(|glyph| glyph.0).collect::<Vec<_>>(),
        "glyphs": node.glyphs.iter().filter_map(|glyph| glyph.symbol()).collect::<Vec<_>>(),
        "score": recorded_score(node).map(score),
    });
    if let Some(parent) = node.parent() {
        let before = tree[parent].position();
        view["number"] = move_number(before).into();
        view["san"] = node.mv().map_or("--".to_owned(), |mv| before.san(mv).to_string()).into();
        view["uci"] = node.mv().map(|mv| mv.to_uci(tree.castling_mode()).to_string()).into();
    }
    view
}

/// Castling is listed both ways, so that the king can be dropped on its square or on its rook.
fn legal_moves(position: &Position) -> Vec<String> {
    let modes = [CastlingMode::Standard, CastlingMode::Chess960];
    let texts = position.legal_moves().into_iter().flat_map(|mv| modes.map(|mode| mv.to_uci(mode)));
    let mut texts: Vec<_> = texts.map(|mv| mv.to_string()).collect();
    // In Chess960 the king's square may also be that of a plain move.
    texts.sort();
    texts.dedup();
    texts
}

/// A row of a list of games, added to the fields in `view`.
pub fn row(row: &Listed, mut view: Value) -> Value {
    view["date"] = row.date.as_str().into();
    view["event"] = row.event.as_str().into();
    view["players"] = row.players.to_vec().into();
    view["opening"] = row.opening.as_deref().into();
    view["result"] = row.result.as_str().into();
    view["ownResult"] = row.own_result().into();
    view["ownSide"] = row.own_side.map(|side| side.to_string()).into();
    view["accuracy"] = row.accuracy.to_vec().into();
    view["plies"] = row.plies.into();
    view["fault"] = row.fault.as_deref().into();
    view
}

pub fn rating(rating: Rating) -> Value {
    json!({ "elo": rating.elo, "low": rating.low, "high": rating.high, "games": rating.games })
}

pub fn move_number(position: &Position) -> String {
    format!("{}{}", position.fullmove_number(), position.turn().pick(".", "…"))
}

/// White's score, as text and as a number for bars and graphs.
pub fn score(white: Score) -> Value {
    let text = if matches!(white, Score::Mate(0) | Score::Mated(0)) {
        "#".to_owned()
    } else {
        white.to_string()
    };
    json!({ "text": text, "centipawns": white.centipawns(), "share": expected_points(white) })
}

pub fn for_white(score: Score, turn: Color) -> Score {
    turn.pick(score, -score)
}

/// The score in a node's `[%eval]` command, or that of a position with no moves.
fn recorded_score(node: &Node) -> Option<Score> {
    let position = node.position();
    if !position.has_legal_moves() {
        let own = if position.is_check() { Score::Mated(0) } else { Score::Centipawns(0) };
        return Some(for_white(own, position.turn()));
    }
    Some(match node.eval()? {
        Eval::Centipawns(centipawns) => Score::Centipawns(centipawns),
        Eval::Mate(moves @ 1..) => Score::Mate(moves.unsigned_abs()),
        Eval::Mate(moves) => Score::Mated(moves.unsigned_abs()),
    })
}
