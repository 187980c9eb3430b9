//! Naming the rule that a wrong move breaks, from the position and the move alone.
//!
//! The position has been shrunk by then, so every piece in it has a part in the fault.

mod evidence;
mod illegal;
mod legal;
mod story;

use halfmove_chess::{Bitboard, Color, Move, Position, Square};

use crate::Rule;
use crate::symptom::{Flaw, WrongMove};
pub(crate) use evidence::{Evidence, Kind, Origin, Trials, kind_of};
pub(crate) use illegal::near_misses;
pub(crate) use story::describe;

/// What a move has to do with the rules.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub rule: Rule,
    /// Tells the ways of breaking one rule apart, so that repeats can be grouped.
    pub clause: &'static str,
    /// A sentence without its capital and full stop.
    pub reason: String,
}

impl Verdict {
    fn new(rule: Rule, clause: &'static str, reason: impl Into<String>) -> Verdict {
        Verdict { rule, clause, reason: reason.into() }
    }
}

pub(crate) fn judge(position: &Position, wrong: &WrongMove) -> Verdict {
    match position.parse_uci(&wrong.text) {
        Ok(mv) if wrong.flaw == Flaw::Duplicate => {
            let reason = "it is legal, but must be generated only once";
            Verdict::new(legal::why_legal(position, mv).rule, "duplicate", reason)
        }
        Ok(mv) => legal::why_legal(position, mv),
        Err(_) => illegal::why_illegal(position, &wrong.text),
    }
}

/// The rule of a move that does more than carry one piece to one square.
fn special_rule(mv: Move) -> Option<Rule> {
    let castling = mv.is_castling().then_some(Rule::Castling);
    let en_passant = mv.is_en_passant().then_some(Rule::EnPassant);
    castling.or(en_passant).or(mv.promotion().map(|_| Rule::Promotion))
}

fn side(color: Color) -> &'static str {
    color.pick("White", "Black")
}

/// "the rook on f8"
fn piece_on(position: &Position, square: Square) -> String {
    match position.piece_at(square) {
        Some(piece) => format!("the {} on {square}", piece.kind()),
        None => square.to_string(),
    }
}

/// "the rook on f8 and the knight on g3"
fn pieces_on(position: &Position, squares: Bitboard) -> String {
    squares.into_iter().map(|square| piece_on(position, square)).collect::<Vec<_>>().join(" and ")
}

/// The waiting side's pieces that would attack `square` if only `occupied` blocked them.
fn enemy_attackers(position: &Position, square: Square, occupied: Bitboard) -> Bitboard {
    position.attackers(square, occupied) & position.by_color(!position.turn())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_wrong_move_gets_its_rule_and_reason() {
        use Rule::*;
        for (fen, text, rule, words) in [
            ("4kr2/8/8/8/8/8/8/4K2R w K -", "e1g1", Castling, "the rook on f8 attacks f1"),
            ("4k3/8/8/8/8/8/8/4K2R w - -", "e1g1", Castling, "no right to castle kingside"),
            ("4k3/8/8/8/8/8/8/RN2K3 w Q -", "e1c1", Castling, "the knight on b1"),
            ("1r2k3/8/8/8/8/8/8/R3K3 w Q -", "e1c1", Castling, "b1"),
            ("4k3/8/8/8/8/8/8/rR1K4 w B -", "d1b1", Castling, "the rook on a1 attacks c1"),
            ("8/8/8/r2Pp2K/8/8/4k3/8 w - e6", "d5e6", EnPassant, "the rook on a5"),
            ("8/8/8/3Pp2K/8/8/4k3/8 w - -", "d5e6", EnPassant, "straight after"),
            ("8/8/8/3Pp3/3K4/8/4k3/8 w - e6", "d5e6", EnPassant, "gives check"),
            ("8/P7/8/7K/8/8/4k3/8 w - -", "a7a8", Promotion, "must become"),
            ("4r2k/8/8/8/8/8/4N3/4K3 w - -", "e2c3", Pin, "pinned"),
            ("4r2k/8/8/8/8/8/4R3/4K3 w - -", "e2e5", Pin, "along"),
            ("4r2k/8/8/8/8/8/4K3/8 w - -", "e2e1", CheckEvasion, "once the king has left"),
            ("4r2k/8/8/8/8/8/P3K3/8 w - -", "a2a3", CheckEvasion, "the rook on e8"),
            ("3r3k/8/8/8/8/8/4K3/8 w - -", "e2d2", KingSafety, "the rook on d8 attacks d2"),
            ("7k/8/8/8/8/n7/P7/7K w - -", "a2a4", PawnMove, "the knight on a3"),
            ("7k/8/8/7N/8/8/8/7K w - -", "h5b7", PieceMove, "edge"),
            ("7k/8/8/7N/8/8/8/7K w - -", "h5i7", PieceMove, "off the board"),
        ] {
            let wrong = WrongMove { flaw: Flaw::Missing, text: text.to_owned() };
            let verdict = judge(&fen.parse().unwrap(), &wrong);
            assert!(verdict.rule == rule && verdict.reason.contains(words), "{fen}: {verdict:?}");
        }
    }
}
