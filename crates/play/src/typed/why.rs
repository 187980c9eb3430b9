//! The rule that a move breaks, in a player's words.

use halfmove_chess::{Bitboard, CastlingSide, PieceKind, Position, Rank, Square, attacks};

use super::spelling::{Step, Wish};

pub(super) struct Refusal {
    /// When several pieces could be meant, the one nearest to a legal move is explained.
    pub nearness: Nearness,
    pub reason: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Nearness {
    NoSuchPiece,
    OutOfReach,
    Obstructed,
    KingSafety,
}

impl Refusal {
    pub fn is_king_safety(&self) -> bool {
        self.nearness == Nearness::KingSafety
    }
}

impl Nearness {
    fn because(self, reason: impl Into<String>) -> Refusal {
        Refusal { nearness: self, reason: reason.into() }
    }
}

/// Why no legal move fits `wish`.
pub(super) fn refusal(position: &Position, wish: Wish) -> Refusal {
    match wish {
        Wish::Step(step) => step_refusal(position, step),
        Wish::Castle(side) => {
            let has_right = |&side: &_| position.castling_rook(position.turn(), side).is_some();
            let side = side.or_else(|| CastlingSide::ALL.into_iter().find(has_right));
            Nearness::Obstructed.because(castling_reason(position, side))
        }
    }
}

fn step_refusal(position: &Position, step: Step) -> Refusal {
    let movers = step.movers(position);
    let Some(to) = step.to() else {
        let reason = format!("that pawn has no legal capture on the {}-file", step.to_file);
        return if movers.any() {
            Nearness::OutOfReach.because(reason)
        } else {
            absent(position, step)
        };
    };
    let refusals = movers.into_iter().map(|from| piece_refusal(position, from, to));
    match (refusals.max_by_key(|refusal| refusal.nearness), step.piece) {
        (None, _) => absent(position, step),
        (Some(best), Some(kind)) if best.nearness == Nearness::OutOfReach && movers.several() => {
            best.nearness.because(format!("none of your {kind}s can reach {to}"))
        }
        (Some(best), _) => best,
    }
}

fn absent(position: &Position, step: Step) -> Refusal {
    let kind = step.piece.map_or("piece".to_owned(), |kind| kind.to_string());
    let theirs = position.by_color(!position.turn());
    Nearness::NoSuchPiece.because(match (step.from(), step.from_file, step.from_rank) {
        (Some(from), ..) if theirs.contains(from) => {
            format!("{} is {}'s", named(position, from), !position.turn())
        }
        (Some(from), ..) => format!("you have no {kind} on {from}"),
        (_, Some(file), _) => format!("you have no {kind} on the {file}-file"),
        (_, _, Some(rank)) => format!("you have no {kind} on rank {rank}"),
        _ => format!("you have no {kind}"),
    })
}

fn piece_refusal(position: &Position, from: Square, to: Square) -> Refusal {
    let piece = position.piece_at(from).expect("a mover stands on its square");
    let mover = named(position, from);
    let is_pawn = piece.kind() == PieceKind::Pawn;
    let advances = is_pawn && pawn_advances(position, from).contains(to);
    if !advances && !attacks::of(piece, from, Bitboard::EMPTY).contains(to) {
        let rule = how_it_moves(piece.kind());
        return Nearness::OutOfReach.because(format!("{mover} cannot reach {to}: {rule}"));
    }
    let mut path = attacks::between(from, to);
    if advances {
        path |= to;
    }
    let obstacle = if let Some(blocker) = nearest(from, path & position.occupied()) {
        format!("{mover} is blocked by {}", named(position, blocker))
    } else if position.by_color(piece.color()).contains(to) {
        format!("{} is your own", named(position, to))
    } else if is_pawn && !advances && victim(position, from, to).is_none() {
        format!("{mover} has nothing to capture on {to}{}", en_passant_remark(position, from, to))
    } else {
        return Nearness::KingSafety.because(king_safety_reason(position, from, to));
    };
    Nearness::Obstructed.because(obstacle)
}

/// The squares straight ahead of a pawn that it could reach on an empty board.
fn pawn_advances(position: &Position, from: Square) -> Bitboard {
    let us = position.turn();
    let one = Bitboard::square(from).forward(us);
    if from.rank() == Rank::ALL[1].relative_to(us) { one | one.forward(us) } else { one }
}

/// The square of the piece that the move would take.
fn victim(position: &Position, from: Square, to: Square) -> Option<Square> {
    if position.passed_square() == Some(to) && position.by_kind(PieceKind::Pawn).contains(from) {
        return Some(Square::new(to.file(), from.rank()));
    }
    position.occupied().contains(to).then_some(to)
}

fn en_passant_remark(position: &Position, from: Square, to: Square) -> &'static str {
    let us = position.turn();
    let beside = Square::new(to.file(), from.rank());
    if from.rank() == Rank::ALL[4].relative_to(us)
        && position.pieces(!us, PieceKind::Pawn).contains(beside)
    {
        " (en passant must follow the double step at once)"
    } else {
        ""
    }
}

fn king_safety_reason(position: &Position, from: Square, to: Square) -> String {
    let us = position.turn();
    let taken = victim(position, from, to).map_or(Bitboard::EMPTY, Bitboard::square);
    let occupied = (position.occupied() ^ from ^ taken) | to;
    let moves_king = from == position.king(us);
    let king = if moves_king { to } else { position.king(us) };
    let attackers = position.attackers(king, occupied) & position.by_color(!us) & !taken;
    let standing_check = (attackers & position.checkers()).first();
    match (attackers.first(), standing_check) {
        // The squares make a legal move, so the promotion is what does not fit.
        (None, _) => {
            "only a pawn on the last rank promotes, to a queen, rook, bishop or knight".to_owned()
        }
        (Some(attacker), _) if moves_king => {
            format!("your king would be attacked on {to} by {}", named(position, attacker))
        }
        (_, Some(checker)) => {
            format!("your king would still be in check from {}", named(position, checker))
        }
        (Some(pinner), None) => {
            format!(
                "{} is pinned to your king by {}",
                named(position, from),
                named(position, pinner)
            )
        }
    }
}

fn castling_reason(position: &Position, side: Option<CastlingSide>) -> String {
    let (us, king) = (position.turn(), position.king(position.turn()));
    let Some((side, rook)) = side.and_then(|side| Some((side, position.castling_rook(us, side)?)))
    else {
        return "you cannot castle once the king or that rook has left its square".to_owned();
    };
    let king_to = Square::new(side.king_file(), king.rank());
    let rook_to = Square::new(side.rook_file(), king.rank());
    let king_path = attacks::between(king, king_to) | king_to;
    let others = position.occupied() ^ king ^ rook;
    let paths = king_path | attacks::between(rook, rook_to) | rook_to;
    if let Some(blocker) = nearest(king, paths & others) {
        return format!("{} is in the way", named(position, blocker));
    }
    let attack = king_path.into_iter().find_map(|square| {
        Some((square, (position.attackers(square, others) & position.by_color(!us)).first()?))
    });
    match attack.filter(|_| !position.is_check()) {
        Some((square, attacker)) => {
            let verb = if square == king_to { "land on" } else { "cross" };
            format!("your king would {verb} {square}, which {} attacks", named(position, attacker))
        }
        None => "you cannot castle out of check".to_owned(),
    }
}

fn how_it_moves(kind: PieceKind) -> &'static str {
    match kind {
        PieceKind::Pawn => "a pawn goes one square forward, or two on its first move",
        PieceKind::Knight => "a knight goes two squares one way and one across",
        PieceKind::Bishop => "a bishop goes along diagonals",
        PieceKind::Rook => "a rook goes along ranks and files",
        PieceKind::Queen => "a queen goes along ranks, files and diagonals",
        PieceKind::King => "a king goes one square",
    }
}

/// Of squares on one line through `from`, the closest to it.
fn nearest(from: Square, squares: Bitboard) -> Option<Square> {
    squares.into_iter().min_by_key(|square| square.index().abs_diff(from.index()))
}

/// As in `the knight on e4`.
fn named(position: &Position, square: Square) -> String {
    let piece = position.piece_at(square).expect("only occupied squares are named");
    format!("the {} on {square}", piece.kind())
}
