//! The legal moves as text.

use halfmove_chess::text::excerpt;
use halfmove_chess::{PieceKind, Position, Square};

/// In SAN, for completion.
pub(super) fn names(position: &Position) -> impl Iterator<Item = String> {
    position.legal_moves().into_iter().map(|mv| position.san(mv).to_string())
}

/// A line for each kind of piece that can move; given a square's name, only for the piece there.
pub(super) fn legal_moves(position: &Position, square: &str) -> String {
    let only = match square.to_ascii_lowercase().parse::<Square>() {
        Ok(square) => Some(square),
        Err(_) if square.is_empty() => None,
        Err(_) => return format!("{:?} is not a square: try `moves g1`", excerpt(square)),
    };
    let mut moves = position.legal_moves().to_vec();
    moves.retain(|mv| only.is_none_or(|from| from == mv.from()));
    if moves.is_empty() {
        return format!("you have no legal move from {square}");
    }
    let line = |kind: PieceKind| {
        let of_kind = moves.iter().filter(|mv| position.by_kind(kind).contains(mv.from()));
        let mut names: Vec<_> = of_kind.map(|&mv| position.san(mv).to_string()).collect();
        names.sort();
        (!names.is_empty()).then(|| format!("{kind:>8}  {}\n", names.join(" ")))
    };
    PieceKind::ALL.into_iter().filter_map(line).collect()
}
