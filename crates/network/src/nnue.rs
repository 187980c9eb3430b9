//! A network's weights, and the plain forward pass that every faster one must agree with.

use std::{fmt, iter};

use halfmove_accel::Block;
use halfmove_chess::Position;

use crate::{
    ACTIVATION_ONE, BALANCE_TERMS, Fault, Layer, OUTPUT_BUCKETS, Perspective, Shape, balance,
    dequantise, output_bucket,
};

/// Weights within the limits of their layers.
#[derive(Clone, PartialEq, Eq)]
pub struct Nnue {
    shape: Shape,
    rows: Vec<Block>,
    balance: [[i16; BALANCE_TERMS]; OUTPUT_BUCKETS],
}

impl Nnue {
    /// Takes the weights in the order of [`Shape::places`].
    ///
    /// # Panics
    /// Unless there are [`Shape::weight_count`] of them.
    pub fn from_weights(shape: Shape, weights: &[i16]) -> Result<Nnue, Fault> {
        assert_eq!(weights.len(), shape.weight_count());
        let (rows, balance) = weights.split_at(shape.balance_row(0) * shape.width());
        let (hidden, output) = rows.split_at(shape.output_row(0) * shape.width());
        for (weights, limit) in [(hidden, Layer::Hidden.limit()), (output, Layer::Output.limit())] {
            if let Some(&weight) = weights.iter().find(|weight| !(-limit..=limit).contains(weight))
            {
                return Err(Fault::Weight { weight, limit });
            }
        }
        Ok(Nnue {
            shape,
            rows: rows.as_chunks().0.iter().copied().map(Block).collect(),
            balance: balance.as_chunks().0.try_into().expect("the count was checked"),
        })
    }

    /// The reverse of [`Nnue::from_weights`].
    pub fn weights(&self) -> impl Iterator<Item = i16> {
        self.rows.iter().flat_map(|block| block.0).chain(self.balance.into_iter().flatten())
    }

    #[inline(always)]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// A row of the hidden or the output layer.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Block] {
        &self.rows[row * self.shape.blocks()..][..self.shape.blocks()]
    }

    /// What the count of material adds to the mover's value, past the hidden layer.
    #[inline(always)]
    pub fn bypass(&self, position: &Position, output_bucket: usize) -> i32 {
        let mut value = 0;
        for (term, weight) in iter::zip(balance(position), self.balance[output_bucket]) {
            value += term * i32::from(weight);
        }
        value
    }

    /// The value for the mover, neuron by neuron in wide integers.
    pub fn forward(&self, position: &Position) -> i32 {
        let weights = |row| self.row(row).iter().flat_map(|block| block.0).map(i64::from);
        let (bucket, mut total) = (output_bucket(position.occupied().count()), 0);
        for (side, color) in [position.turn(), !position.turn()].into_iter().enumerate() {
            let perspective =
                Perspective::new(self.shape.king_buckets(), color, position.king(color));
            let mut sums: Vec<i64> = weights(self.shape.bias_row()).collect();
            for square in position.occupied() {
                let piece = position.piece_at(square).expect("the square is occupied");
                let row = weights(perspective.feature(piece, square));
                iter::zip(&mut sums, row).for_each(|(sum, weight)| *sum += weight);
            }
            for (sum, weight) in iter::zip(sums, weights(self.shape.output_row(bucket) + side)) {
                total += sum.clamp(0, ACTIVATION_ONE.into()).pow(2) * weight;
            }
        }
        dequantise(total) + self.bypass(position, bucket)
    }
}

impl fmt::Debug for Nnue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Nnue")
            .field("width", &self.shape.width())
            .field("king_buckets", self.shape.king_buckets())
            .finish_non_exhaustive()
    }
}
