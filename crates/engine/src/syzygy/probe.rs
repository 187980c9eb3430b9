//! Answers from the tables. To compress well they store anything at all for a position whose best
//! move is a capture, and know no en passant, so each probe searches those moves itself.

use std::ops::Neg;

use halfmove_chess::{Color, Move, PieceKind, Position};

use super::lazy::LazyTable;
use super::material::Material;
use super::table::Kind;
use super::{TablebaseError, Tablebases};

/// The result of best play for the side to move, from a halfmove clock of zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Loss,
    /// A loss but for the fifty-move rule.
    BlessedLoss,
    Draw,
    /// A win but for the fifty-move rule.
    CursedWin,
    Win,
}

impl Verdict {
    pub const ALL: [Verdict; 5] =
        [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win];

    pub fn name(self) -> &'static str {
        ["loss", "blessed loss", "draw", "cursed win", "win"][self as usize]
    }

    /// The distance of a position in which the best move zeroes the clock.
    pub fn nearest_distance(self) -> i32 {
        [-1, -101, 0, 101, 1][self as usize]
    }
}

impl Neg for Verdict {
    type Output = Verdict;

    fn neg(self) -> Verdict {
        Verdict::ALL[Verdict::Win as usize - self as usize]
    }
}

fn is_capture(position: &Position, mv: Move) -> bool {
    position.captured_by(mv).is_some()
}

fn is_zeroing(position: &Position, mv: Move) -> bool {
    is_capture(position, mv) || position.by_kind(PieceKind::Pawn).contains(mv.from())
}

impl Tablebases {
    /// The result of best play for the side to move, from a halfmove clock of zero: 2 for a win, 0
    /// for a draw, -2 for a loss, and 1 or -1 where the fifty-move rule makes it a draw.
    ///
    /// `None` if a table that it needs is missing, or if castling is still allowed. Damage to a
    /// table is an error once, and after that the table counts as missing.
    pub fn probe_wdl(&self, position: &Position) -> Result<Option<i32>, TablebaseError> {
        self.or_fault(self.verdict(position).map(|it| it as i32 - Verdict::Draw as i32))
    }

    /// The distance to zeroing (DTZ): the plies to a capture, a pawn's move or mate with best play.
    /// It has the sign of [`Tablebases::probe_wdl`], fails as that does, and may be one too few.
    pub fn probe_dtz(&self, position: &Position) -> Result<Option<i32>, TablebaseError> {
        self.or_fault(self.distance(position))
    }

    fn or_fault(&self, answer: Option<i32>) -> Result<Option<i32>, TablebaseError> {
        let fault = || self.tables.values().find_map(LazyTable::take_fault);
        answer.map_or_else(|| fault().map_or(Ok(None), Err), |answer| Ok(Some(answer)))
    }

    fn table(&self, position: &Position, kind: Kind) -> Option<&LazyTable> {
        self.tables.get(&(Material::of(position).normalised(), kind))
    }

    /// The winner with best play under the fifty-move rule, or `Some(None)` for a draw. `None` if
    /// the tables lack the position, or if it is won but the halfmove clock has begun to run.
    pub fn winner(&self, position: &Position) -> Option<Option<Color>> {
        let winner = match self.verdict(position)? {
            Verdict::Win => position.turn(),
            Verdict::Loss => !position.turn(),
            _ => return Some(None),
        };
        (position.halfmove_clock() == 0).then_some(Some(winner))
    }

    /// `None` if a table that it needs is missing or damaged.
    pub(crate) fn verdict(&self, position: &Position) -> Option<Verdict> {
        Some(self.resolve(position, is_capture)?.0)
    }

    /// The verdict, and whether one of the `searched` moves is best.
    fn resolve(
        &self,
        position: &Position,
        searched: fn(&Position, Move) -> bool,
    ) -> Option<(Verdict, bool)> {
        if position.occupied().count() == 2 {
            return Some((Verdict::Draw, false));
        }
        let table = self.table(position, Kind::Wdl).filter(|_| self.may_cover(position))?;
        let (mut best, mut has_others) = (None, false);
        for mv in position.legal_moves() {
            if !searched(position, mv) {
                has_others = true;
                continue;
            }
            best = best.max(Some(-self.verdict(&position.play_unchecked(mv))?));
            if best == Some(Verdict::Win) {
                return Some((Verdict::Win, true));
            }
        }
        if let (Some(best), false) = (best, has_others) {
            return Some((best, true));
        }
        let stored = table.read(|table| table.verdict(position))?;
        Some(match best {
            Some(best) if best >= stored => (best, best > Verdict::Draw),
            _ => (stored, false),
        })
    }

    /// The plies to a zeroing move or mate with best play: positive if the side to move wins, zero
    /// for a draw, and beyond 100 if the fifty-move rule saves the loser. It may be one too few.
    pub(crate) fn distance(&self, position: &Position) -> Option<i32> {
        self.stored_distance(position)?.or_else(|| {
            let sign = self.verdict(position)?.nearest_distance().signum();
            let stored = |next: &Position| self.stored_distance(next).flatten();
            let moves = position.legal_moves().into_iter();
            let distances: Option<Vec<i32>> =
                moves.map(|mv| self.distance_by(position, mv, stored)).collect();
            // The winner hurries and the loser lingers: both want the lowest number.
            Some(
                distances?
                    .into_iter()
                    .filter(|distance| distance.signum() == sign)
                    .min()
                    .unwrap_or(-1),
            )
        })
    }

    /// `Some(None)` if the table has only the other side to move.
    fn stored_distance(&self, position: &Position) -> Option<Option<i32>> {
        let (verdict, zeroes) = self.resolve(position, is_zeroing)?;
        let nearest = verdict.nearest_distance();
        if zeroes || verdict == Verdict::Draw {
            return Some(Some(nearest));
        }
        let plies =
            self.table(position, Kind::Dtz)?.read(|table| table.plies(position, verdict))?;
        Some(plies.map(|plies| nearest + nearest.signum() * plies))
    }

    /// The distance of `position` if `mv` is played, given a way to find that of the next one.
    pub(super) fn distance_by(
        &self,
        position: &Position,
        mv: Move,
        distance: impl Fn(&Position) -> Option<i32>,
    ) -> Option<i32> {
        let next = position.play_unchecked(mv);
        if next.is_checkmate() {
            Some(1)
        } else if is_zeroing(position, mv) {
            Some((-self.verdict(&next)?).nearest_distance())
        } else {
            distance(&next).map(|theirs| -theirs - theirs.signum())
        }
    }
}
