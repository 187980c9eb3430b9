//! Why a listed move is illegal.

use halfmove_chess::{
    Bitboard, CastlingMode, CastlingSide, File, PieceKind, Position, Rank, Square, UciMove, attacks,
};

use super::{Verdict, enemy_attackers, piece_on, pieces_on, side};
use crate::Rule;

pub(super) fn why_illegal(position: &Position, text: &str) -> Verdict {
    let us = position.turn();
    let from = text.get(..2).and_then(|name| name.parse::<Square>().ok());
    let piece = from.and_then(|from| position.piece_at(from)).filter(|piece| piece.color() == us);
    let is_pawn = piece.is_some_and(|piece| piece.kind() == PieceKind::Pawn);
    let plain_rule = if is_pawn { Rule::PawnMove } else { Rule::PieceMove };
    let Ok(mv) = text.parse::<UciMove>() else {
        return Verdict::new(plain_rule, "off the board", "it leads off the board");
    };
    if looks_like_castling(position, mv) {
        return why_no_castling(position, mv);
    }
    let Some(piece) = piece else {
        let reason = format!("{} has no piece on {}", side(us), mv.from);
        return Verdict::new(Rule::PieceMove, "no piece", reason);
    };
    if is_pawn && looks_like_en_passant(position, mv) {
        return why_no_en_passant(position, mv);
    }
    let bad_path = if is_pawn { bad_pawn_path(position, mv) } else { bad_path(position, mv) };
    let verdict = bad_path.or_else(|| exposure(position, mv));
    let promotes = is_pawn && mv.to.rank() == Rank::Eighth.relative_to(us);
    match verdict {
        Some(verdict) if promotes => Verdict { rule: Rule::Promotion, ..verdict },
        Some(verdict) => verdict,
        None if promotes => {
            let reason = "a pawn on the last rank must become a queen, rook, bishop or knight";
            Verdict::new(Rule::Promotion, "choice", reason)
        }
        None => {
            let reason = format!("a {} is not promoted on {}", piece.kind(), mv.to);
            Verdict::new(Rule::Promotion, "early", reason)
        }
    }
}

/// Illegal moves that a faulty generator is likely to allow.
pub(crate) fn near_misses(position: &Position, mode: CastlingMode) -> Vec<UciMove> {
    let us = position.turn();
    let mut moves = Vec::new();
    for from in position.by_color(us) {
        let Some(piece) = position.piece_at(from) else { continue };
        let mut targets = attacks::of(piece, from, position.occupied()) & !position.by_color(us);
        if piece.kind() == PieceKind::Pawn {
            let ahead = Bitboard::square(from).forward(us);
            targets |= ahead | ahead.forward(us);
        }
        if piece.kind() == PieceKind::King && from.rank() == Rank::First.relative_to(us) {
            if mode == CastlingMode::Chess960 {
                targets |= position.pieces(us, PieceKind::Rook) & Bitboard::rank(from.rank());
            } else if from.file() == File::E {
                targets |=
                    Bitboard::from_iter([-2, 2].into_iter().flat_map(|by| from.offset(by, 0)));
            }
        }
        for to in targets {
            let promotes = piece.kind() == PieceKind::Pawn && Bitboard::BACK_RANKS.contains(to);
            let choices = if promotes { &PieceKind::PROMOTIONS.map(Some)[..] } else { &[None] };
            moves.extend(choices.iter().map(|&promotion| UciMove { from, to, promotion }));
        }
    }
    moves.retain(|mv| mv.resolve(position).is_err());
    moves
}

fn distance(mv: UciMove) -> (usize, usize) {
    let files = mv.from.file().index().abs_diff(mv.to.file().index());
    (files, mv.from.rank().index().abs_diff(mv.to.rank().index()))
}

/// A generator with a stale right may castle although the king is elsewhere.
fn looks_like_castling(position: &Position, mv: UciMove) -> bool {
    let us = position.turn();
    let home = Rank::First.relative_to(us);
    let standard = mv.from.file() == File::E && matches!(mv.to.file(), File::C | File::G);
    let takes_rook = position.pieces(us, PieceKind::Rook).contains(mv.to);
    let fits = if mv.from == position.king(us) {
        standard || takes_rook || (2..7).contains(&distance(mv).0)
    } else {
        standard && position.piece_at(mv.from).is_none()
    };
    fits && mv.from.rank() == home && mv.to.rank() == home
}

fn why_no_castling(position: &Position, mv: UciMove) -> Verdict {
    let verdict = |clause, reason: String| Verdict::new(Rule::Castling, clause, reason);
    let (us, king, wing) = (position.turn(), mv.from, CastlingSide::of(mv.from, mv.to));
    let Some(rook) = position.castling_rook(us, wing) else {
        let name = if wing == CastlingSide::Kingside { "kingside" } else { "queenside" };
        let reason = format!(
            "{} has no right to castle {name}. The right ends for good when the king or that rook \
             moves, and when the rook is captured",
            side(us)
        );
        return verdict("right", reason);
    };
    let [king_to, rook_to] =
        [wing.king_file(), wing.rook_file()].map(|it| Square::new(it, king.rank()));
    let king_path = attacks::between(king, king_to) | king_to;
    let others = position.occupied() ^ king ^ rook;
    let blockers = others & (king_path | attacks::between(rook, rook_to) | rook_to);
    if blockers.any() {
        let rule = "every square that the king or the rook crosses or reaches must be empty";
        return verdict(
            "blocked",
            format!("{rule}, and {} is in the way", pieces_on(position, blockers)),
        );
    }
    if position.is_check() {
        let checkers = pieces_on(position, position.checkers());
        return verdict(
            "in check",
            format!("a king may not castle out of check, here from {checkers}"),
        );
    }
    for square in king_path {
        if let Some(attacker) = enemy_attackers(position, square, others).first() {
            let (clause, how) =
                if square == king_to { ("into", "onto") } else { ("across", "across") };
            let is_shielded = attacks::between(attacker, square).contains(rook);
            let when = if is_shielded { " once the castling rook has moved" } else { "" };
            let attacker = piece_on(position, attacker);
            let rule = format!("a king may not castle {how} an attacked square");
            return verdict(clause, format!("{rule}, and {attacker} attacks {square}{when}"));
        }
    }
    let reason = format!(
        "the right is for the rook on {rook}, and in Chess960 castling is written as the king \
         taking that rook: {king}{rook}"
    );
    verdict("rook", reason)
}

fn looks_like_en_passant(position: &Position, mv: UciMove) -> bool {
    let (us, (files, ranks)) = (position.turn(), distance(mv));
    let beside = Square::new(mv.to.file(), mv.from.rank());
    let passes_pawn = position.pieces(!us, PieceKind::Pawn).contains(beside);
    let onto_sixth = mv.to.rank() == Rank::Sixth.relative_to(us);
    let names_target = position.passed_square() == Some(mv.to);
    let is_diagonal = files > 0 && ranks == 1 && (onto_sixth || passes_pawn);
    position.piece_at(mv.to).is_none() && (is_diagonal || names_target && files > 0)
}

fn why_no_en_passant(position: &Position, mv: UciMove) -> Verdict {
    let verdict = |clause, reason: String| Verdict::new(Rule::EnPassant, clause, reason);
    if !attacks::pawn(position.turn(), mv.from).contains(mv.to) {
        return verdict("reach", "only a pawn right beside its victim captures en passant".into());
    }
    if position.passed_square() != Some(mv.to) {
        let rule = "en passant is allowed only straight after a pawn's double step";
        return verdict("stale", format!("{rule}, and no pawn has just passed over {}", mv.to));
    }
    let victim = Square::new(mv.to.file(), mv.from.rank());
    let (king, after) =
        (position.king(position.turn()), position.occupied() ^ mv.from ^ victim ^ mv.to);
    let attackers = enemy_attackers(position, king, after) & !Bitboard::square(victim);
    let names = pieces_on(position, attackers);
    if (attackers & position.checkers()).any() {
        verdict("check", format!("the capture does not end the check from {names}"))
    } else if position.pinned().contains(mv.from) {
        verdict("pinned", format!("the pawn on {} is pinned to its king by {names}", mv.from))
    } else {
        let cause = format!("en passant empties both {} and {victim}", mv.from);
        verdict("uncovers", format!("{cause}, which leaves the king open to {names}"))
    }
}

fn bad_path(position: &Position, mv: UciMove) -> Option<Verdict> {
    let verdict = |clause, reason| Some(Verdict::new(Rule::PieceMove, clause, reason));
    let piece = position.piece_at(mv.from)?;
    let blockers = attacks::between(mv.from, mv.to) & position.occupied();
    if !attacks::of(piece, mv.from, Bitboard::EMPTY).contains(mv.to) {
        let hint = if distance(mv).0 > 1 { "; it may have wrapped round the edge" } else { "" };
        verdict(
            "shape",
            format!("a {} cannot go from {} to {}{hint}", piece.kind(), mv.from, mv.to),
        )
    } else if blockers.any() {
        verdict(
            "jump",
            format!("a {} cannot jump over {}", piece.kind(), pieces_on(position, blockers)),
        )
    } else if position.by_color(piece.color()).contains(mv.to) {
        verdict("own piece", format!("{} belongs to the same side", piece_on(position, mv.to)))
    } else {
        None
    }
}

fn bad_pawn_path(position: &Position, mv: UciMove) -> Option<Verdict> {
    let verdict = |clause, reason: String| Some(Verdict::new(Rule::PawnMove, clause, reason));
    let us = position.turn();
    let one_step = Bitboard::square(mv.from).forward(us);
    let blockers = (one_step | mv.to) & position.occupied();
    if attacks::pawn(us, mv.from).contains(mv.to) {
        let reason =
            format!("a pawn moves diagonally only to capture, and {} holds no enemy", mv.to);
        verdict("diagonal", reason).filter(|_| !position.by_color(!us).contains(mv.to))
    } else if !(one_step | one_step.forward(us)).contains(mv.to) {
        let hint = if distance(mv).0 > 1 { "; it may have wrapped round the edge" } else { "" };
        verdict("shape", format!("a pawn cannot go from {} to {}{hint}", mv.from, mv.to))
    } else if distance(mv).1 == 2 && mv.from.rank() != Rank::Second.relative_to(us) {
        verdict("double step", "a pawn advances two squares only from its starting rank".into())
    } else if blockers.any() {
        let names = pieces_on(position, blockers);
        verdict(
            "blocked",
            format!("a pawn advances only over empty squares, and {names} is in the way"),
        )
    } else {
        None
    }
}

/// How a move that the piece can make leaves its own king attacked.
fn exposure(position: &Position, mv: UciMove) -> Option<Verdict> {
    let king = position.king(position.turn());
    let after = (position.occupied() ^ mv.from) | mv.to;
    let target = if mv.from == king { mv.to } else { king };
    let attackers = enemy_attackers(position, target, after) & !Bitboard::square(mv.to);
    let attacker = attackers.first()?;
    let pinners = attackers & !position.checkers();
    Some(if mv.from == king {
        let rule = if position.is_check() { Rule::CheckEvasion } else { Rule::KingSafety };
        let is_behind = attacks::between(attacker, mv.to).contains(king);
        let when = if is_behind { " once the king has left its line" } else { "" };
        let verb = if position.piece_at(mv.to).is_some() { "defends" } else { "attacks" };
        let attack = format!("{} {verb} {}{when}", piece_on(position, attacker), mv.to);
        Verdict::new(
            rule,
            "step",
            format!("a king may not move to an attacked square, and {attack}"),
        )
    } else if pinners.any() {
        let (piece, pinner) = (piece_on(position, mv.from), pieces_on(position, pinners));
        let reason =
            format!("{piece} is pinned to its king by {pinner}, and may not leave that line");
        Verdict::new(Rule::Pin, "leaves", reason)
    } else if position.checkers().several() {
        let checkers = pieces_on(position, position.checkers());
        let reason = format!("in double check, here from {checkers}, only the king may move");
        Verdict::new(Rule::CheckEvasion, "double", reason)
    } else {
        let checker = piece_on(position, attacker);
        let reason = format!("{checker} gives check, and the move neither captures nor blocks it");
        Verdict::new(Rule::CheckEvasion, "ignores", reason)
    })
}
