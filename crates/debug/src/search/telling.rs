//! The move lists that show the most, for a generator that cannot count.
//!
//! Each list costs a search, or a question for each move, so a tree is too dear to ask about whole.
//! Only the lists that hold a new kind of move are asked for, and their boards are thinned out,
//! since a crowded one can keep a quiescence search busy for seconds.

use std::collections::HashSet;

use fastrand::Rng;
use halfmove_chess::{CastlingMode, PieceKind, Position, UciMove, attacks};

use super::rounds::is_eventful;
use crate::naming::{Verdict, judge, near_misses};
use crate::symptom::{Flaw, WrongMove};
use crate::{Question, Rule};

/// How many lines of one length are weighed.
const MOST_LINES: usize = 40;
/// How many lists are asked for at a time.
const LISTS: usize = 7;
/// A thinned board keeps this many men, so that the plain moves are tested along the way.
const MEN: u32 = 10;

/// Lists in the tree of `root`, to `depth`. Each seed gives others.
pub(super) fn telling_lines(root: &Question, depth: u32, seed: u64) -> Vec<Question> {
    let mut rng = Rng::with_seed(root.start.key() ^ seed);
    let mut seen = HashSet::new();
    let mut lines = vec![(Rule::Castling, root.at_depth(1), None)];
    let mut layer = vec![root.at_depth(1)];
    for ply in 0..depth {
        let mut next = Vec::new();
        for line in layer {
            let position = line.position();
            let mut rare = rare_moves(&position, line.notation.mode());
            rng.shuffle(&mut rare);
            for (mv, verdict) in rare {
                let piece = position.piece_at(mv.from).map(|piece| piece.letter());
                if seen.insert((verdict.rule, verdict.clause, piece)) {
                    lines.push((verdict.rule, line.clone(), Some(mv)));
                }
            }
            if ply + 1 < depth {
                let below = |mv| (!is_eventful(&position, mv), line.at_depth(2).below(mv));
                next.extend(position.legal_moves().into_iter().map(below));
            }
        }
        rng.shuffle(&mut next);
        next.sort_by_key(|(is_plain, _)| *is_plain);
        next.truncate(MOST_LINES);
        // What a move leaves behind matters as much as what can be played next.
        let eventful = next.iter().filter(|(is_plain, _)| !is_plain).take(2);
        lines.extend(eventful.map(|(_, line)| (Rule::Promotion, line.clone(), None)));
        layer = next.into_iter().map(|(_, line)| line).collect();
    }
    // The rarest rules first; later seeds give the others their turn.
    rng.shuffle(&mut lines);
    if seed == 0 {
        lines.sort_by_key(|(rule, ..)| *rule);
    }
    let chosen = lines.into_iter().take(LISTS);
    chosen.map(|(_, line, target)| thinned(&line, target, &mut rng)).collect()
}

pub(super) fn verdict_on(position: &Position, mv: UciMove) -> Verdict {
    judge(position, &WrongMove { flaw: Flaw::Missing, text: mv.to_string() })
}

/// The question with fewer men, in which `target` is still legal or illegal for the same reason.
pub(super) fn thinned(question: &Question, target: Option<UciMove>, rng: &mut Rng) -> Question {
    let reason = |question: &Question| {
        let position = question.position();
        target.map(|mv| {
            (
                mv.resolve(&position).is_ok(),
                verdict_on(&position, mv).clause,
                position.piece_at(mv.to),
                position.checkers(),
            )
        })
    };
    let (mut best, wanted) = (question.clone(), reason(question));
    let start = &question.start;
    let mut men: Vec<_> =
        (start.occupied() & !start.by_kind(PieceKind::King)).into_iter().collect();
    rng.shuffle(&mut men);
    for square in men {
        if best.start.occupied().count() > MEN
            && let Some(less) = best.without_pieces(square.into())
            && less.moves == best.moves
            && reason(&less) == wanted
        {
            best = less;
        }
    }
    best
}

/// The moves, legal or nearly so, to which more applies than how their piece moves.
pub(super) fn rare_moves(position: &Position, mode: CastlingMode) -> Vec<(UciMove, Verdict)> {
    let king = position.king(position.turn());
    let is_bound = |from| position.is_check() || position.pinned().contains(from);
    let legal = position.legal_moves().into_iter();
    let legal = legal.filter(|mv| {
        is_bound(mv.from()) || mv.is_castling() || mv.is_en_passant() || mv.promotion().is_some()
    });
    let illegal = near_misses(position, mode).into_iter().filter(|mv| {
        let is_capture = attacks::pawn(position.turn(), mv.from).contains(mv.to);
        is_bound(mv.from)
            || mv.from == king
            || is_capture && position.passed_square() == Some(mv.to)
    });
    let moves = legal.map(|mv| mv.to_uci(mode)).chain(illegal);
    let judged = moves.map(|mv| (mv, verdict_on(position, mv)));
    judged.filter(|(_, verdict)| verdict.rule <= Rule::KingSafety).collect()
}
