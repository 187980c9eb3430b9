//! Whether what an engine reports is so: its principal variations (PVs) and its mates.

use halfmove_chess::{Color, Game, Position, UciMove};
use halfmove_uci::{Bound, Info, Score};
use serde::{Deserialize, Serialize};

/// Claims of mates up to this long are tried against every defence.
const PROVABLE_MOVES: u32 = 2;

/// A report that was wrong, though it costs no game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The side that the engine played.
    pub side: Color,
    /// The kind of fault.
    pub kind: WarningKind,
    /// What follows the engine's name in a sentence.
    pub explanation: String,
    /// The `position` command of the search.
    pub position: String,
    /// The report, as it was understood.
    pub report: String,
}

/// The kinds of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum WarningKind {
    /// A PV holds an illegal move.
    IllegalPv,
    /// A PV goes on past a mate, a threefold repetition or the fifty-move rule.
    OverlongPv,
    /// A mate of one or two moves is not on the board.
    FalseMate,
    /// The engine announced a mate, and the rules then ended the game without its winning.
    LostMate,
}

impl WarningKind {
    /// As in `illegal PV`.
    pub fn noun(self) -> &'static str {
        match self {
            WarningKind::IllegalPv => "illegal PV",
            WarningKind::OverlongPv => "overlong PV",
            WarningKind::FalseMate => "false mate",
            WarningKind::LostMate => "lost mate",
        }
    }
}

/// The first fault of a PV. `game` is left as it was.
pub(crate) fn pv_fault(game: &mut Game, pv: &[UciMove]) -> Option<(WarningKind, String)> {
    let start = game.moves().len();
    let fault = (1..).zip(pv).find_map(|(number, mv)| {
        let draw = game.claimable_draw().filter(|_| number > 1);
        let overlong = |ending| {
            let text = format!("gave a PV that goes on past {ending}, with {mv} as ply {number}");
            (WarningKind::OverlongPv, text)
        };
        match mv.resolve(game.position()).and_then(|mv| game.play(mv)) {
            Ok(()) => draw.map(overlong),
            Err(_) => Some(match game.position().outcome() {
                Some(ending) if !game.position().has_legal_moves() => overlong(ending),
                _ => {
                    let text = format!("gave a PV whose ply {number}, {mv}, is illegal");
                    (WarningKind::IllegalPv, text)
                }
            }),
        }
    });
    while game.moves().len() > start {
        game.undo();
    }
    fault
}

/// Whether it is about the first line of MultiPV, or the only one.
pub(crate) fn is_of_best_line(info: &Info) -> bool {
    info.multipv.is_none_or(|line| line <= 1)
}

/// The moves of a mate that the report vouches for. A bound may only rule one out.
pub(crate) fn claimed_mate(info: &Info) -> Option<i32> {
    match (info.score?, info.bound) {
        (Score::Mate(moves @ 1..), Bound::Exact | Bound::Lower)
        | (Score::Mate(moves @ ..=-1), Bound::Exact | Bound::Upper) => Some(moves),
        _ => None,
    }
}

/// Why the mate that a report claims is not there, if it is short enough to tell.
pub(crate) fn false_mate(position: &Position, info: &Info) -> Option<String> {
    let claim = claimed_mate(info).filter(|moves| moves.unsigned_abs() <= PROVABLE_MOVES)?;
    let moves = claim.unsigned_abs();
    if claim > 0 {
        (!can_mate(position, moves))
            .then(|| format!("claimed a mate in {moves}, and there is none"))
    } else {
        let defence = defence(position, moves)?;
        Some(format!("claimed to be mated in {moves}, but {defence} holds out longer"))
    }
}

fn can_mate(position: &Position, moves: u32) -> bool {
    position.legal_moves().into_iter().any(|mv| {
        let next = position.play_unchecked(mv);
        if next.has_legal_moves() {
            moves > 1 && defence(&next, moves - 1).is_none()
        } else {
            next.is_check()
        }
    })
}

fn defence(position: &Position, moves: u32) -> Option<UciMove> {
    let mut all = position.legal_moves().into_iter();
    let found = all.find(|&mv| !can_mate(&position.play_unchecked(mv), moves));
    found.map(|mv| mv.to_uci(position.castling_mode()))
}

#[cfg(test)]
mod tests {
    use halfmove_uci::Reply;

    use super::*;

    fn info(text: &str) -> Info {
        let Ok(Reply::Info(info)) = format!("info {text}").parse() else { panic!("{text}") };
        info
    }

    #[test]
    fn a_pv_may_reach_an_ending_but_not_pass_it() {
        let mut game = Game::default();
        let twice = "g1f3 g8f6 f3g1 f6g8 ".repeat(2);
        for (pv, kind) in [
            ("f2f3 e7e5 g2g4 d8h4", None),
            ("f2f3 e7e5 g2g4 d8h4 a2a3", Some(WarningKind::OverlongPv)),
            (&twice, None),
            (&format!("{twice} e2e4"), Some(WarningKind::OverlongPv)),
            ("e2e4 e2e4", Some(WarningKind::IllegalPv)),
        ] {
            assert_eq!(pv_fault(&mut game, &info(&format!("pv {pv}")).pv).map(|it| it.0), kind);
            assert_eq!(game, Game::default());
        }
    }

    #[test]
    fn only_a_mate_that_is_refuted_is_false() {
        let (mates_in_two, mated_in_one) =
            ("7k/8/8/8/8/8/R7/1R2K3 w - -", "7k/R7/8/8/8/8/8/1R2K3 b - -");
        for (fen, score, is_false) in [
            (mates_in_two, "mate 2", false),
            (mates_in_two, "mate 1", true),
            (mates_in_two, "mate 1 upperbound", false),
            (mates_in_two, "mate -2", true),
            (mated_in_one, "mate -1", false),
            (mated_in_one, "mate 2", true),
            (mated_in_one, "mate 9", false),
        ] {
            let found = false_mate(&fen.parse().unwrap(), &info(&format!("score {score}")));
            assert_eq!(found.is_some(), is_false, "{fen} {score}");
        }
    }
}
