//! The material that changes hands along a line.

use halfmove_chess::PieceKind::{self, Bishop, Knight, Pawn, Queen};
use halfmove_chess::{Move, Position};

/// What the side that begins a line loses and takes, with even trades left out. The most valuable
/// piece comes first.
#[derive(Debug, Default)]
pub(super) struct Trade {
    pub lost: Vec<PieceKind>,
    pub taken: Vec<PieceKind>,
    /// What promotions add to the opponent's material, less what they add to one's own.
    pub promoted: i32,
}

impl Trade {
    pub fn along(start: &Position, line: &[Move]) -> Trade {
        let (mut trade, mut position) = (Trade::default(), *start);
        let mut moves = line.to_vec();
        moves.extend(pending_recapture(start, line));
        for mv in moves {
            let Ok(next) = position.try_play(mv) else { break };
            let is_own = position.turn() == start.turn();
            let heap = if is_own { &mut trade.taken } else { &mut trade.lost };
            heap.extend(position.captured_by(mv));
            let growth = mv.promotion().map_or(0, |kind| value(kind) - value(Pawn));
            trade.promoted += if is_own { -growth } else { growth };
            position = next;
        }
        // A knight for a bishop is even too, but like for like is paired first.
        trade.cancel(|a, b| a == b);
        trade.cancel(|a, b| value(a) == value(b));
        for heap in [&mut trade.lost, &mut trade.taken] {
            heap.sort_by_key(|kind| std::cmp::Reverse(kind.index()));
        }
        trade
    }

    /// In pawns; negative for a gain.
    pub fn loss(&self) -> i32 {
        let total = |heap: &[PieceKind]| heap.iter().copied().map(value).sum::<i32>();
        total(&self.lost) - total(&self.taken) + self.promoted
    }

    /// Drops the latest of the lost pieces that are matched, since the first is what hung.
    fn cancel(&mut self, is_even: fn(PieceKind, PieceKind) -> bool) {
        self.taken.retain(|&taken| {
            let even = self.lost.iter().rposition(|&lost| is_even(lost, taken));
            even.map(|place| self.lost.remove(place)).is_none()
        });
    }
}

/// The obvious answer to a line that breaks off with a capture.
fn pending_recapture(start: &Position, line: &[Move]) -> Option<Move> {
    let (&last, earlier) = line.split_last()?;
    let before = earlier.iter().try_fold(*start, |position, &mv| position.try_play(mv).ok())?;
    let (victim, attacker) = (before.captured_by(last)?, before.piece_at(last.from())?.kind());
    let mut answers = before.try_play(last).ok()?.legal_moves().into_iter();
    answers.find(|mv| mv.to() == last.to()).filter(|_| value(victim) >= value(attacker))
}

pub(super) fn value(kind: PieceKind) -> i32 {
    [1, 3, 3, 5, 9, 0][kind.index()]
}

/// As in `a rook for a knight and a pawn`.
pub(super) fn in_words(given: &[PieceKind], received: &[PieceKind]) -> String {
    match (given, received) {
        (_, []) => list(given),
        ([PieceKind::Rook], [Knight | Bishop]) => "the exchange".to_owned(),
        _ => format!("{} for {}", list(given), list(received)),
    }
}

fn list(pieces: &[PieceKind]) -> String {
    let name = |alike: &[PieceKind]| match (alike[0], alike.len()) {
        (Queen, 1) => "the queen".to_owned(),
        (kind, 1) => format!("a {kind}"),
        (kind, 2) => format!("two {kind}s"),
        (kind, 3) => format!("three {kind}s"),
        (kind, count) => format!("{count} {kind}s"),
    };
    let mut names: Vec<_> = pieces.chunk_by(PartialEq::eq).map(name).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}
