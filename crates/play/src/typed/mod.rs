//! Moves as people type them, and why a wrong one is wrong.

mod spelling;
#[cfg(test)]
mod tests;
mod why;

use halfmove_chess::text::{code_points, excerpt};
use halfmove_chess::{CastlingSide, File, Move, PieceKind, Position, Rank};

use spelling::{Step, Wish};

/// Why typed text is no legal move, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WrongMove {
    /// The text does not look like a move.
    #[error("{0:?} is not a move{names}: write one like e4, Nf3, O-O or g1f3", names = code_points(.0))]
    Unreadable(String),
    /// The rules forbid the move, for this reason.
    #[error("{text} is illegal: {reason}")]
    #[non_exhaustive]
    Illegal {
        /// The move as it was typed.
        text: String,
        /// As in `the knight on e4 is pinned to your king by the rook on e8`.
        reason: String,
    },
    /// Several legal moves fit.
    #[error("{text} is ambiguous: it could be {}", candidates.join(" or "))]
    #[non_exhaustive]
    Ambiguous {
        /// The move as it was typed.
        text: String,
        /// Each move that fits, in SAN.
        candidates: Vec<String>,
    },
}

/// Reads a move in SAN or UCI notation, in any case and with or without punctuation.
///
/// ```
/// use halfmove_chess::Position;
/// use halfmove_play::read_move;
///
/// let start = Position::start();
/// assert_eq!(read_move(&start, "knight to f3")?, read_move(&start, "g1-f3")?);
/// let wrong = read_move(&start, "Bc4").unwrap_err();
/// assert_eq!(wrong.to_string(), "Bc4 is illegal: the bishop on f1 is blocked by the pawn on e2");
/// # Ok::<(), halfmove_play::WrongMove>(())
/// ```
pub fn read_move(position: &Position, text: &str) -> Result<Move, WrongMove> {
    let readings = spelling::readings(text);
    let foreign = spelling::foreign_reading(text).map_or_else(Vec::new, |wish| wish.fits(position));
    let text = excerpt(text.trim());
    let mut refusals = Vec::new();
    for wish in readings.into_iter().map(|wish| wish.in_position(position)) {
        let mut fitting = wish.fits(position);
        // `Cxd4` must not move a pawn where a French player means the knight.
        if !fitting.is_empty() {
            fitting.extend(&foreign);
        }
        match fitting[..] {
            [] => refusals.push(why::refusal(position, wish)),
            [mv] => return Ok(mv),
            ref several => {
                let mut candidates: Vec<_> =
                    several.iter().map(|&mv| position.san(mv).to_string()).collect();
                candidates.sort();
                return Err(WrongMove::Ambiguous { text, candidates });
            }
        }
        // A pinned pawn's `bxc3` must not turn into the bishop's move.
        if refusals.last().is_some_and(why::Refusal::is_king_safety) {
            break;
        }
    }
    match refusals.into_iter().rev().max_by_key(|refusal| refusal.nearness) {
        Some(refusal) => Err(WrongMove::Illegal { text, reason: refusal.reason }),
        None => Err(WrongMove::Unreadable(text)),
    }
}

impl Wish {
    /// Turns a king's move to its rook, or further than a step to where castling puts it, into castling.
    fn in_position(self, position: &Position) -> Wish {
        let Wish::Step(step) = self else { return self };
        let (us, king) = (position.turn(), position.king(position.turn()));
        let names_king = step.piece.map_or(step.from() == Some(king), |k| k == PieceKind::King);
        let Some(to) = step.to().filter(|_| names_king && step.leaves(king)) else { return self };
        let home = Rank::ALL[0].relative_to(us);
        let onto_rook = position.castling_rooks().contains(to);
        let side = CastlingSide::of(king, to);
        let could_castle = king.file() == File::E || position.castling_rook(us, side).is_some();
        let leaps = could_castle && to.file() == side.king_file() && king.distance(to) > 1;
        if king.rank() == home && to.rank() == home && (onto_rook || leaps) {
            Wish::Castle(Some(side))
        } else {
            self
        }
    }

    fn fits(self, position: &Position) -> Vec<Move> {
        let fits = |mv: &Move| match self {
            Wish::Castle(None) => mv.is_castling(),
            Wish::Castle(side) => mv.castling_side() == side,
            Wish::Step(step) => step.fits(position, *mv),
        };
        position.legal_moves().iter().copied().filter(fits).collect()
    }
}

impl Step {
    fn fits(self, position: &Position, mv: Move) -> bool {
        !mv.is_castling()
            && self.movers(position).contains(mv.from())
            && mv.to().file() == self.to_file
            && self.to_rank.is_none_or(|rank| mv.to().rank() == rank)
            && self.promotion.is_none_or(|kind| mv.promotion() == Some(kind))
    }
}
