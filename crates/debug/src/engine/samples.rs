//! Questions whose answers are known, and finding those answers in what an engine prints.

use std::collections::HashSet;

use halfmove_chess::Position;

use super::layout::{Layout, Reading};
use super::tokens::{Token, holds_count, tokens};
use crate::symptom::Truth;
use crate::{Error, Notation, Question};

/// The engine is presumably faulty, so there are several, and few rules apply in any of them. Their
/// trees are narrow, in case it counts deeper than it is told, and hold illegal tries, so that a
/// count of the moves generated cannot pass for one of leaves. White and Black move in turn.
pub(super) const SAMPLES: [&str; 5] = [
    "8/8/6k1/6p1/1P2K3/8/8/8 w - - 0 1",
    "7k/8/5n2/8/8/2N5/6K1/8 b - - 0 1",
    "7k/6r1/8/8/8/8/1R6/K7 w - - 0 1",
    "k7/p7/8/2b5/8/8/7P/7K b - - 0 1",
    // With no illegal try, for an engine that lets them all through.
    "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1",
];
pub(super) const SAMPLE_DEPTH: u32 = 3;
/// No fixed depth is looked for past this many leaves.
const MOST_LEAVES: u128 = 10_000_000;

pub(super) fn about(fen: &str, depth: u32) -> Question {
    Question::new(fen.parse().expect("the samples are valid"), depth, Notation::Standard)
}

/// An answer that has been found in an engine's output.
#[derive(Debug)]
pub(super) struct Recognition {
    pub layout: Layout,
    /// The depth of the count, which need not be the one asked for.
    pub depth: u32,
    /// The count is that of the start position, not of the one that was sent.
    pub is_of_start: bool,
}

fn truth_of(position: Position, depth: u32) -> Result<Vec<(String, u128)>, Error> {
    let question = Question::new(position, depth, Notation::Standard);
    let divide = Truth::of(&question)?.divide.into_iter();
    Ok(divide.map(|(mv, count)| (question.text(mv), count)).collect())
}

/// Looks for the right count at the depth asked for, and with `any_depth` at the others too.
pub(super) fn recognise(
    lines: &[String],
    question: &Question,
    any_depth: bool,
) -> Result<Option<Recognition>, Error> {
    for (position, is_of_start) in [(question.start, false), (Position::start(), true)] {
        let (mut found, mut depth) = (None, question.depth - u32::from(any_depth));
        loop {
            let truth = truth_of(position, depth)?;
            let total: u128 = truth.iter().map(|(_, count)| count).sum();
            let layout = Layout::learn(lines, depth, &truth);
            // A small number may be anything, so it must be the one asked for, or be itemised.
            let is_telling = depth == question.depth || total > 1000 || layout.lists_moves();
            if is_telling && (layout.lists_moves() || layout.has_total()) {
                found = Some(Recognition { layout, depth, is_of_start });
            }
            let may_be_deeper = lines.iter().any(|line| holds_count(line, 5 * total));
            if !any_depth || !may_be_deeper || total > MOST_LEAVES {
                break;
            }
            depth += 1;
        }
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

/// A layout that lists the position's moves with counts, though not the right ones.
pub(super) fn guess(lines: &[String], question: &Question) -> Result<Option<Layout>, Error> {
    let layout = Layout::guess(lines, question.depth, &truth_of(question.start, question.depth)?);
    let mut reading = Reading::default();
    lines.iter().for_each(|line| layout.read(line, question.depth, &mut reading));
    // A search names moves too, but the same ones again and again.
    let distinct: HashSet<&String> = reading.moves.iter().map(|(text, _)| text).collect();
    let is_list = layout.lists_moves() && 4 * distinct.len() > 3 * reading.moves.len();
    Ok(is_list.then_some(layout))
}

/// Whether the output has a number of about the size of the right count.
pub(super) fn is_near(lines: &[String], question: &Question) -> Result<bool, Error> {
    let total = halfmove_perft::count(&question.start, question.depth)?;
    let is_near =
        |token| matches!(token, Token::Number(it) if (total / 3..total * 3).contains(&it));
    Ok(lines.iter().any(|line| tokens(line).into_iter().any(is_near)))
}
