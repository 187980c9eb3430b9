//! Positions as the trainer holds them, and which ones it keeps.

use arrayvec::ArrayVec;
use halfmove_chess::{Bitboard, Color, Piece, PieceKind, Position, Setup, Square};
use halfmove_network::{
    BALANCE_TERMS, MOST_SCALE_FEATURES, MOST_THREATS, Perspective, Shape, output_bucket,
    scale_features, threats,
};

use super::target::{Hindsight, fade};
use crate::record::Record;

const GAMES_PER_HELD_OUT: u64 = 50;
pub const LARGEST_SCORE: i16 = 2500;
const MOST_MEN: usize = 32;

/// A position in 32 bytes, turned so that White is to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    occupied: Bitboard,
    /// Four bits for each man from a1 up: its kind, plus eight if it is Black's.
    men: [u8; MOST_MEN / 2],
    kings: [Square; 2],
    halfmove_clock: u8,
    /// The mover's expected points.
    pub target: f32,
}

/// What the network sees of a sample.
pub struct Inputs {
    /// In the mover's perspective and in the opponent's.
    features: [[u16; MOST_MEN]; 2],
    men: usize,
    pub threats: ArrayVec<u16, MOST_THREATS>,
    /// The threat features again, and the scale layer's own.
    pub scale: ArrayVec<u16, MOST_SCALE_FEATURES>,
    /// What is left of the value in the target.
    pub fade: f32,
    pub output_bucket: usize,
    pub balance: [f32; BALANCE_TERMS],
}

impl Inputs {
    #[inline(always)]
    pub fn active(&self, side: usize) -> &[u16] {
        &self.features[side][..self.men]
    }
}

impl Sample {
    /// `None` if there are more men than a game can have.
    pub fn new(position: &Position, target: f32) -> Option<Sample> {
        let us = position.turn();
        let occupied: Bitboard =
            position.occupied().into_iter().map(|square| square.relative_to(us)).collect();
        let mut men = [0; MOST_MEN / 2];
        for (number, square) in occupied.into_iter().enumerate() {
            let piece = position.piece_at(square.relative_to(us))?;
            let code = piece.kind().index() as u8 | u8::from(piece.color() != us) << 3;
            *men.get_mut(number / 2)? |= code << (4 * (number % 2));
        }
        let kings = [us, !us].map(|color| position.king(color).relative_to(us));
        let halfmove_clock = position.halfmove_clock().min(100) as u8;
        Some(Sample { occupied, men, kings, halfmove_clock, target })
    }

    pub const BYTES: usize = 31;

    /// For a scratch file, which only this run reads.
    pub fn to_bytes(self) -> [u8; Sample::BYTES] {
        let mut bytes = [0; _];
        bytes[..8].copy_from_slice(&self.occupied.0.to_ne_bytes());
        bytes[8..24].copy_from_slice(&self.men);
        bytes[24..26].copy_from_slice(&self.kings.map(|king| king.index() as u8));
        bytes[26] = self.halfmove_clock;
        bytes[27..].copy_from_slice(&self.target.to_ne_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8; Sample::BYTES]) -> Option<Sample> {
        Some(Sample {
            occupied: Bitboard(u64::from_ne_bytes(*bytes.first_chunk()?)),
            men: *bytes[8..].first_chunk()?,
            kings: [Square::from_index(bytes[24].into())?, Square::from_index(bytes[25].into())?],
            halfmove_clock: bytes[26],
            target: f32::from_ne_bytes(*bytes.last_chunk()?),
        })
    }

    #[inline(always)]
    pub fn inputs(&self, shape: &Shape) -> Inputs {
        let buckets = shape.king_buckets();
        let ours = Perspective::new(buckets, Color::White, self.kings[0]);
        let theirs = Perspective::new(buckets, Color::Black, self.kings[1]);
        let men = self.occupied.count();
        let mut inputs = Inputs {
            features: [[0; MOST_MEN]; 2],
            men: men as usize,
            threats: ArrayVec::new(),
            scale: ArrayVec::new(),
            fade: 1.0,
            output_bucket: output_bucket(men),
            balance: [1.0; BALANCE_TERMS],
        };
        let (mut codes, mut surplus) = (u128::from_le_bytes(self.men), [0; 6]);
        let mut setup = Setup::empty();
        for (number, square) in self.occupied.into_iter().enumerate() {
            let (kind, side) = (codes as usize & 7, codes as usize >> 3 & 1);
            let piece = Piece::new(Color::ALL[side], PieceKind::ALL[kind]);
            inputs.features[0][number] = ours.feature(piece, square) as u16;
            inputs.features[1][number] = theirs.feature(piece, square) as u16;
            setup.set(square, Some(piece));
            surplus[kind] += 1 - 2 * side as i32;
            codes >>= 4;
        }
        for (term, &count) in inputs.balance.iter_mut().zip(&surplus[..PieceKind::King.index()]) {
            *term = count as f32;
        }
        if shape.has_threats() {
            let position = setup.validate().expect("the sample was made from a position");
            threats(&position, |feature| inputs.threats.push(feature as u16));
            if shape.has_scale() {
                inputs.scale.extend(inputs.threats.iter().copied());
                scale_features(&position, |feature| inputs.scale.push(feature as u16));
                inputs.fade = fade(self.halfmove_clock);
            }
        }
        inputs
    }
}

/// Whole games are held out, since the positions of one game are much alike. The opening decides,
/// so that a game stays held out from one generation to the next.
pub fn is_held_out(record: &Record) -> bool {
    record.start.key().is_multiple_of(GAMES_PER_HELD_OUT)
}

/// A static evaluation cannot be asked to see tactics.
pub fn quiet_samples(record: &Record, hindsight: Hindsight) -> impl Iterator<Item = Sample> {
    record.replay().zip(hindsight.targets(record)).filter_map(|((position, mv, score), white)| {
        let noisy =
            position.is_check() || position.captured_by(mv).is_some() || mv.promotion().is_some();
        if noisy || score.saturating_abs() > LARGEST_SCORE {
            return None;
        }
        Sample::new(&position, position.turn().pick(white, 1.0 - white))
    })
}
