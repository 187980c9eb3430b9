//! Positions in which one move decides, for an engine that shows only the move that it plays.
//!
//! Pieces are added and taken away at random, for as long as the move stays legal or illegal for
//! the same reason and the alternatives grow no more numerous. A legal move ends as the only one,
//! and an illegal one as the only way out of mate or stalemate. Castling is never the only move, so
//! there it is the opponent's replies that are taken away, until castling alone would mate.

use fastrand::Rng;
use halfmove_chess::{
    Bitboard, CastlingSide, Color, Piece, PieceKind, Position, Setup, Square, UciMove,
};

use super::telling::{rare_moves, thinned, verdict_on};
use crate::naming::Verdict;
use crate::{Question, Rule};

/// How many of a position's moves are made to decide at a time, and in how many edits each.
const TARGETS: usize = 3;
const EDITS: usize = 3000;
/// Up to this many men, an edit need not bring the goal nearer.
const IDLE_MEN: u32 = 10;
const KINDS: [PieceKind; 6] = [
    PieceKind::Pawn,
    PieceKind::Pawn,
    PieceKind::Knight,
    PieceKind::Bishop,
    PieceKind::Rook,
    PieceKind::Queen,
];

/// Relatives of `root`: some in which one of its moves decides, and a plain one. Each seed gives others.
pub(super) fn deciding_questions(root: &Question, seed: u64) -> Vec<Question> {
    let root = root.by_fen().at_depth(1);
    let mut rng = Rng::with_seed(root.start.key() ^ seed);
    let mut targets = rare_moves(&root.start, root.notation.mode());
    rng.shuffle(&mut targets);
    targets.sort_by_key(|(_, verdict)| (verdict.rule, verdict.clause));
    targets.dedup_by_key(|(_, verdict)| (verdict.rule, verdict.clause));
    if seed > 0 {
        // The plain moves get their turn later.
        let plain = rng.choice(root.start.legal_moves()).map(|mv| mv.to_uci(root.notation.mode()));
        targets.extend(plain.map(|mv| (mv, verdict_on(&root.start, mv))));
        rng.shuffle(&mut targets);
    }
    let found = targets.into_iter().take(TARGETS).filter_map(|(mv, verdict)| {
        climb(&thinned(&root, Some(mv), &mut rng), mv, &verdict, &mut rng)
    });
    let mut found: Vec<Question> = found.collect();
    found.push(thinned(&root, None, &mut rng));
    found
}

fn climb(root: &Question, mv: UciMove, verdict: &Verdict, rng: &mut Rng) -> Option<Question> {
    let is_castling = verdict.rule == Rule::Castling;
    let is_legal = mv.resolve(&root.start).is_ok();
    let distance = |position: &Position| {
        if is_castling { distance_to_mate(position, mv) } else { Some(alternatives(position, mv)) }
    };
    let (mut best, mut least) = (root.clone(), distance(&root.start)?);
    for _ in 0..EDITS {
        if least == 0 {
            return Some(best);
        }
        let Some(next) = best.edited(|setup| edit(setup, mv, rng)) else { continue };
        let Some(left) = distance(&next.start).filter(|&left| left <= least) else { continue };
        // Material that changes nothing would only slow the engine's search.
        let is_idle = left == least
            && next.start.occupied().count() > IDLE_MEN.max(best.start.occupied().count());
        if !is_idle && mv.resolve(&next.start).is_ok() == is_legal {
            let now = verdict_on(&next.start, mv);
            if verdict.rule >= Rule::KingSafety && is_legal
                || (now.rule, now.clause) == (verdict.rule, verdict.clause)
            {
                (best, least) = (next, left);
            }
        }
    }
    None
}

/// Moves a king, or puts a piece on a square or clears it.
fn edit(setup: &mut Setup, mv: UciMove, rng: &mut Rng) {
    let mut pick = |squares: Bitboard| rng.choice(squares.into_iter().collect::<Vec<_>>());
    let holds = |test: &dyn Fn(Piece) -> bool| {
        Bitboard::from_iter(Square::all().filter(|&it| setup.piece_at(it).is_some_and(test)))
    };
    let (occupied, kings) = (holds(&|_| true), holds(&|piece| piece.kind() == PieceKind::King));
    let free = !(Bitboard::square(mv.from) | mv.to);
    let (empty, king, other) =
        (pick(!occupied & free), pick(kings & free), pick(occupied & !kings & free));
    match (rng.u8(..8), empty, king, other) {
        (0 | 1, Some(to), Some(from), _) => {
            setup.set(to, setup.piece_at(from));
            setup.set(from, None);
        }
        (2 | 3, _, _, Some(square)) => setup.set(square, None),
        (_, Some(square), ..) => {
            let color = if rng.bool() { Color::White } else { Color::Black };
            setup.set(square, Some(Piece::new(color, KINDS[rng.usize(..KINDS.len())])));
        }
        _ => {}
    }
}

/// The legal moves that go another way than `mv`.
fn alternatives(position: &Position, mv: UciMove) -> usize {
    position
        .legal_moves()
        .into_iter()
        .filter(|other| (other.from(), other.to()) != (mv.from, mv.to))
        .count()
}

/// How far castling, legal or not, is from being the only mate.
fn distance_to_mate(position: &Position, mv: UciMove) -> Option<usize> {
    const NO_CHECK: usize = 100;
    let (us, side) = (position.turn(), CastlingSide::of(mv.from, mv.to));
    let home = |file| Square::new(file, mv.from.rank());
    let rooks = position.pieces(us, PieceKind::Rook) & Bitboard::rank(mv.from.rank());
    let rook = if side == CastlingSide::Kingside { rooks.last() } else { rooks.first() };
    let rook = rook.filter(|&rook| CastlingSide::of(mv.from, rook) == side)?;
    let mut after = Setup {
        turn: !us,
        en_passant: None,
        castling_rooks: Bitboard::EMPTY,
        ..position.to_setup()
    };
    [mv.from, rook].into_iter().for_each(|square| after.set(square, None));
    after.set(home(side.king_file()), Some(Piece::new(us, PieceKind::King)));
    after.set(home(side.rook_file()), Some(Piece::new(us, PieceKind::Rook)));
    let after = after.validate().ok()?;
    let replies = if after.is_check() { after.count_legal_moves() as usize } else { NO_CHECK };
    let is_other_mate =
        |other: &halfmove_chess::Move| !other.is_castling() && position.play(*other).is_checkmate();
    Some(
        replies
            + if replies == 0 {
                position.legal_moves().into_iter().filter(is_other_mate).count()
            } else {
                1
            },
    )
}
