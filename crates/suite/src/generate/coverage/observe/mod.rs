//! The features that a count shows: those of every position at which the tree asks for moves.

mod castling;
mod checks;
mod chess960;
mod en_passant;
mod making;
mod movement;
mod node;
mod pins;
mod rights;
mod whole;

use halfmove_chess::{Bitboard, Position};

use super::feature::Notes;
use super::scene::Scene;
use node::{Node, Step};

pub(super) fn features(scene: &Scene, in_words: bool) -> Notes {
    let mut notes = Notes::new(in_words);
    visit(scene, &scene.position, &mut Vec::new(), &mut notes);
    notes
}

/// Too small to be worth setting up the fast counter.
pub(super) fn leaves(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_legal_moves().into(),
        _ => {
            let moves = position.legal_moves();
            moves.iter().map(|&mv| leaves(&position.play_unchecked(mv), depth - 1)).sum()
        }
    }
}

fn visit(scene: &Scene, position: &Position, path: &mut Vec<Step>, notes: &mut Notes) -> u64 {
    let left = scene.depth - path.len() as u32;
    let moves = position.legal_moves();
    let (mut counted, mut total) = ([Bitboard::EMPTY; 64], 0);
    for &mv in &moves {
        let mut below = 1;
        if left > 1 {
            let (step, after) = (Step::new(position, mv), position.play_unchecked(mv));
            path.push(step);
            below = visit(scene, &after, path, notes);
            path.pop();
            notes.mover = position.turn();
            making::Made { scene, step, after, left: left - 1, below, is_first: path.is_empty() }
                .observe(notes);
        }
        if below > 0 {
            counted[mv.from().index()] |= mv.to();
        }
        total += below;
    }

    let node = Node { scene, position, path, left, moves: &moves, counted: &counted };
    notes.mover = position.turn();
    if scene.is_chess960() {
        chess960::observe(&node, notes);
    } else {
        for observe in [
            movement::observe,
            checks::observe,
            pins::observe,
            en_passant::observe,
            castling::observe,
            rights::observe,
            whole::observe,
        ] {
            observe(&node, notes);
        }
    }
    total
}
