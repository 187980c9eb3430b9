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
mod transpositions;
mod whole;

use halfmove_chess::{Bitboard, Position};

use super::feature::Notes;
use super::scene::Scene;
use making::Made;
use node::{Node, Step};
use transpositions::Transpositions;

pub(super) fn features(scene: &Scene, in_words: bool) -> Notes {
    let mut walk = Walk {
        scene,
        path: Vec::new(),
        table: Transpositions::default(),
        notes: Notes::new(in_words),
    };
    walk.visit(&scene.position);
    walk.notes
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

struct Walk<'a> {
    scene: &'a Scene,
    path: Vec<Step>,
    table: Transpositions,
    notes: Notes,
}

impl Walk<'_> {
    /// Notes the features here and below, and returns the leaves.
    fn visit(&mut self, position: &Position) -> u64 {
        let (scene, left) = (self.scene, self.scene.depth - self.path.len() as u32);
        let moves = position.legal_moves();
        let (mut counted, mut total) = ([Bitboard::EMPTY; 64], 0);
        for &mv in &moves {
            let below = if left > 1 { self.play(Step::new(position, mv), left - 1) } else { 1 };
            if below > 0 {
                counted[mv.from().index()] |= mv.to();
            }
            total += below;
        }

        let node =
            Node { scene, position, path: &self.path, left, moves: &moves, counted: &counted };
        let notes = &mut self.notes;
        notes.mover = position.turn();
        if scene.is_chess960() {
            chess960::observe(&node, notes);
        } else {
            movement::observe(&node, notes);
            checks::observe(&node, notes);
            pins::observe(&node, notes);
            en_passant::observe(&node, notes);
            castling::observe(&node, notes);
            rights::observe(&node, notes);
            whole::observe(&node, notes);
            self.table.observe(&node, total, notes);
        }
        total
    }

    fn play(&mut self, step: Step, left: u32) -> u64 {
        let after = step.before.play_unchecked(step.mv);
        self.path.push(step);
        let below = self.visit(&after);
        self.path.pop();
        self.notes.mover = step.before.turn();
        Made { scene: self.scene, path: &self.path, step, after, left, below }
            .observe(&mut self.notes);
        below
    }
}
