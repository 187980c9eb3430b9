//! Self-play games as they are stored. docs/training.md gives the layout.
//!
//! A file is nothing but records, each with its own mark, version and checksum. So files can be
//! joined end to end, and a record cut short by a kill spoils no other.

mod read;
#[cfg(test)]
mod tests;

use halfmove_chess::{CastlingMode, Color, Move, Position, fen};

pub use read::{for_each_game, read, try_for_each_game};

pub const MARK: &[u8; 3] = b"HMG";
pub const VERSION: u8 = 1;
/// The mark, the version, the body's length in two bytes and the checksum in four.
pub const HEADER_LEN: usize = 10;

/// A longer game would not fit the length field.
pub const MAX_PLIES: usize = 16_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    /// The position after the opening.
    pub start: Position,
    /// Each move, with the search's score for White in the position before it.
    pub plies: Vec<(Move, i16)>,
    pub winner: Option<Color>,
}

impl Record {
    /// White's points.
    pub fn result(&self) -> f32 {
        self.winner.map_or(0.5, |winner| winner.pick(1.0, 0.0))
    }

    /// Each position, with the move played in it and its score for White.
    pub fn replay(&self) -> impl Iterator<Item = (Position, Move, i16)> {
        self.plies.iter().scan(self.start, |position, &(mv, score)| {
            let next = position.play_unchecked(mv);
            Some((std::mem::replace(position, next), mv, score))
        })
    }

    pub fn encode(&self) -> Vec<u8> {
        assert!(self.plies.len() <= MAX_PLIES);
        let fen = self.start.fen().shredder().to_string();
        let mut body = vec![(self.result() * 2.0) as u8, fen.len() as u8];
        body.extend(fen.bytes());
        for (mv, score) in &self.plies {
            body.extend(mv.to_bits().to_le_bytes());
            body.extend(score.to_le_bytes());
        }
        let (length, checksum) = (body.len() as u16, checksum(VERSION, &body));
        [MARK.as_slice(), &[VERSION], &length.to_le_bytes(), &checksum.to_le_bytes(), &body]
            .concat()
    }

    /// `None` unless the body holds a legal game.
    fn decode(body: &[u8]) -> Option<Record> {
        let (&[half_points, fen_len], rest) = body.split_first_chunk()?;
        let (fen, rest) = rest.split_at_checked(fen_len.into())?;
        let (plies, []) = rest.as_chunks::<4>() else { return None };
        let winner =
            *[Some(Color::Black), None, Some(Color::White)].get(usize::from(half_points))?;
        let start =
            fen::read(str::from_utf8(fen).ok()?, Some(CastlingMode::Chess960)).ok()?.position;
        let mut position = start;
        let plies = plies.iter().map(|&[a, b, c, d]| {
            let mv = Move::from_bits(u16::from_le_bytes([a, b]))?;
            position = position.try_play(mv).ok()?;
            Some((mv, i16::from_le_bytes([c, d])))
        });
        Some(Record { start, plies: plies.collect::<Option<_>>()?, winner })
    }
}

/// It covers the version, so that damage there is not taken for a newer format.
fn checksum(version: u8, body: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&[version]);
    hasher.update(body);
    hasher.finalize()
}
