//! The sixteen bytes in which a book stores a move.

use crate::{Move, PieceKind, Rank, Square, UciMove};

pub(super) const RECORD_BYTES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Record {
    pub key: u64,
    /// Bits 0-5 hold the target, 6-11 the origin and 12-14 a promotion, from 1 for a knight.
    pub mv: u16,
    pub weight: u16,
    pub learn: u32,
}

impl Record {
    pub fn from_bytes(bytes: &[u8; RECORD_BYTES]) -> Record {
        let all = u128::from_be_bytes(*bytes);
        let (key, mv, weight) = ((all >> 64) as u64, (all >> 48) as u16, (all >> 32) as u16);
        Record { key, mv, weight, learn: all as u32 }
    }

    pub fn to_bytes(self) -> [u8; RECORD_BYTES] {
        let [mv, weight] = [self.mv, self.weight].map(u128::from);
        (u128::from(self.key) << 64 | mv << 48 | weight << 32 | u128::from(self.learn))
            .to_be_bytes()
    }

    /// `None` for bits that are no move in any position.
    pub fn uci(self) -> Option<UciMove> {
        let [from, to] = [self.mv >> 6, self.mv].map(|bits| Square::from_low_bits(bits.into()));
        let promotion = match (self.mv >> 12, from.rank(), to.rank()) {
            (0, ..) => None,
            (kind @ 1..=4, from, to) if is_last_step(from, to) => {
                Some(PieceKind::ALL[kind as usize])
            }
            _ => return None,
        };
        Some(UciMove { from, to, promotion })
    }
}

fn is_last_step(from: Rank, to: Rank) -> bool {
    matches!((from.index(), to.index()), (6, 7) | (1, 0))
}

/// Books castle king-takes-rook, as a [`Move`] does.
pub(super) fn move_bits(mv: Move) -> u16 {
    let promotion = mv.promotion().map_or(0, PieceKind::index);
    (promotion << 12 | mv.from().index() << 6 | mv.to().index()) as u16
}
