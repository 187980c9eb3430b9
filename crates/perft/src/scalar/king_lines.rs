//! The moves that may give check, or make or break a pin on their king.
//!
//! Why no other move does: a check or pin is one of our pieces with nothing, or just one piece of
//! theirs, between it and the king.
//!
//! - If that is the piece that moved, it landed where the king would see it through at most one of
//!   their pieces: `hard_for` its kind. Its own old square cannot have hidden that line, for then it
//!   slid along the line, and the same pieces stood between it and the king before, less any that it
//!   captured. Promotions are the exception, and the caller recounts those in line with the king.
//! - If it is another slider, its line changed. A line is cleared to a check or pin only by lifting
//!   the one piece of ours on it (`hard_from`), since a capture leaves our piece standing there. A pin
//!   ends only if the pinner leaves (`hard_from`) or something lands on the line (`hard_to`).

use halfmove_chess::{Bitboard, attacks};

use crate::board::Board;
use crate::geometry::{DOWN, when};

pub struct KingLines {
    /// Their pinned pieces.
    pub pinned: Bitboard,
    /// The squares between the king and each of our sliders in line with it.
    pub lines: Bitboard,
    pub hard_from: Bitboard,
    pub hard_to: Bitboard,
    /// Further hard targets, by the kind of piece that arrives.
    pub hard_for: [Bitboard; 6],
}

impl KingLines {
    #[inline(always)]
    pub fn new(board: &Board) -> KingLines {
        let (ours, theirs, occupied) = (board.ours(), board.theirs(), board.occupied());
        let king = board.their_king();
        let [mut lines, mut hard_from, mut hard_to] = [Bitboard::EMPTY; 3];
        for slider in board.sliders_aligned_with(king) & ours {
            let line = attacks::between(king, slider);
            lines |= line;
            let (our_blockers, their_blockers) = (line & ours, line & theirs);
            let thin = !our_blockers.several() & !their_blockers.several();
            let pins = thin & our_blockers.is_empty();
            hard_from |= when(thin, our_blockers) | when(pins, slider.into());
            hard_to |= when(pins, line);
        }
        let shield = attacks::queen(king, occupied) & theirs;
        let diagonal = attacks::bishop(king, occupied ^ shield);
        let straight = attacks::rook(king, occupied ^ shield);
        let hard_for = [
            attacks::pawn(DOWN, king),
            attacks::knight(king),
            diagonal,
            straight,
            diagonal | straight,
            Bitboard::EMPTY,
        ];
        KingLines { pinned: hard_to & theirs, lines, hard_from, hard_to, hard_for }
    }
}
