//! Which questions are asked about a case.

use fastrand::Rng;
use halfmove_chess::{Move, PieceKind, Position};

use crate::{Error, Question};

/// How deep a case with no depth of its own may go.
pub(super) const OPEN_DEPTH: u32 = 12;

/// The cases are gone through several times, the cheap rounds first, so that a slow generator has
/// seen all of them a little when the time is up.
#[derive(Clone, Copy, Debug)]
pub(super) enum Round {
    /// An essential case at its full depth, in each spelling of its castling rights.
    Essential,
    /// The deepest count with at most this many leaves, and at least depth 1.
    Count(u128),
    /// Move lists further down the tree, by moves and by FEN. These show faults that cancel in a
    /// count, and those in reading moves and FENs. Each seed gives other lines.
    Walk(u64),
}

pub(super) const ROUNDS: [Round; 10] = [
    Round::Essential,
    Round::Count(0),
    Round::Count(2_000),
    Round::Walk(0),
    Round::Count(50_000),
    Round::Count(1_000_000),
    Round::Count(20_000_000),
    Round::Count(400_000_000),
    Round::Count(8_000_000_000),
    Round::Count(u128::MAX),
];

/// The greatest depth up to `deepest` whose count is likely to stay within `limit`.
pub(super) fn depth_within(position: &Position, deepest: u32, limit: u128) -> Result<u32, Error> {
    if limit == u128::MAX {
        return Ok(deepest);
    }
    let (mut before, mut depth) = (1, 1);
    while depth < deepest {
        let nodes = halfmove_perft::count(position, depth)?;
        if nodes.saturating_mul(nodes.div_ceil(before)) > limit {
            break;
        }
        (before, depth) = (nodes.max(1), depth + 1);
    }
    Ok(depth)
}

/// Whether making the move takes more than carrying a piece to an empty square.
pub(super) fn is_eventful(position: &Position, mv: Move) -> bool {
    let after = position.play_unchecked(mv);
    mv.is_en_passant()
        || mv.promotion().is_some()
        || after.castling_rooks() != position.castling_rooks()
        || after.en_passant().is_some()
        || after.checkers().several()
}

/// About `count` questions below `root`, none of them reaching past `deepest`: first after each
/// move, the eventful ones first, and then after random lines that favour such moves.
pub(super) fn walk(root: &Question, deepest: u32, count: usize, seed: u64) -> Vec<Question> {
    let position = root.position();
    let mut rng = Rng::with_seed(position.key() ^ seed);
    let mut first_moves = position.legal_moves().to_vec();
    if deepest < 2 || first_moves.is_empty() {
        return Vec::new();
    }
    rng.shuffle(&mut first_moves);
    if seed == 0 {
        first_moves.sort_by_key(|&mv| (!mv.is_castling(), !is_eventful(&position, mv)));
    }
    let shallow = root.at_depth(deepest.min(3));
    let mut questions: Vec<Question> =
        first_moves.into_iter().take(count / 2).map(|mv| shallow.below(mv)).collect();
    for _ in 0..if deepest > 2 { count / 4 } else { 0 } {
        let plies = rng.u32(2..deepest);
        let line = random_line(root, plies, &mut rng);
        questions.extend([line.by_fen(), line]);
    }
    questions
}

/// A question at depth 1 after up to `plies` random moves.
pub(super) fn random_line(root: &Question, plies: u32, rng: &mut Rng) -> Question {
    let (mut line, mut position) = (root.at_depth(1), root.position());
    for _ in 0..plies {
        let mut moves = position.legal_moves();
        let is_pawn_move = |mv: Move| position.by_kind(PieceKind::Pawn).contains(mv.from());
        match rng.u8(..4) {
            0 | 1 if moves.iter().any(|&mv| is_eventful(&position, mv)) => {
                moves.retain(|mv| is_eventful(&position, *mv));
            }
            2 if moves.iter().any(|&mv| is_pawn_move(mv)) => moves.retain(|mv| is_pawn_move(*mv)),
            _ => {}
        }
        let Some(&mv) = rng.choice(&moves) else { break };
        line.moves.push(mv);
        position = position.play(mv);
    }
    line
}
