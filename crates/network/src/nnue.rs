//! A network's weights, and the plain forward pass that every faster one must agree with.

use std::{fmt, iter};

use halfmove_accel::Block;
use halfmove_chess::Position;

use crate::{
    ACTIVATION_ONE, BALANCE_TERMS, Fault, Layer, OUTPUT_BUCKETS, Perspective, SCALE_FEATURES,
    Shape, THREAT_FEATURES, balance, dequantise, output_bucket, scale_features, scaled, threats,
};

/// Weights within the limits of their layers.
#[derive(Clone, PartialEq, Eq)]
pub struct Nnue {
    shape: Shape,
    rows: Vec<Block>,
    balance: [[i16; BALANCE_TERMS]; OUTPUT_BUCKETS],
    /// A block for each threat feature and then for each output bucket, or nothing.
    threats: Vec<Block>,
    /// A block for each scale feature and then two for each output bucket, or nothing.
    scale: Vec<Block>,
}

impl Nnue {
    /// Takes the weights in the order of [`Shape::places`].
    ///
    /// # Panics
    /// Unless there are [`Shape::weight_count`] of them.
    pub fn from_weights(shape: Shape, weights: &[i16]) -> Result<Nnue, Fault> {
        assert_eq!(weights.len(), shape.weight_count());
        let (rows, rest) = weights.split_at(shape.balance_row(0) * shape.width());
        let (hidden, output) = rows.split_at(shape.output_row(0) * shape.width());
        let (balance, rest) = rest.split_at(OUTPUT_BUCKETS * BALANCE_TERMS);
        let (threats, scale) = rest
            .split_at_checked((THREAT_FEATURES + OUTPUT_BUCKETS) * Block::LEN)
            .unwrap_or_default();
        let (scale_features, scale_output) =
            scale.split_at_checked(SCALE_FEATURES * Block::LEN).unwrap_or_default();
        let (features, threat_output) =
            threats.split_at_checked(THREAT_FEATURES * Block::LEN).unwrap_or_default();
        for (weights, layer) in [
            (hidden, Layer::Hidden),
            (output, Layer::Output),
            (features, Layer::Threats),
            (threat_output, Layer::Output),
            (scale_features, Layer::Scale),
            (scale_output, Layer::Output),
        ] {
            let limit = layer.limit();
            if let Some(&weight) = weights.iter().find(|weight| !(-limit..=limit).contains(weight))
            {
                return Err(Fault::Weight { weight, limit });
            }
        }
        let blocks = |weights: &[i16]| weights.as_chunks().0.iter().copied().map(Block).collect();
        Ok(Nnue {
            shape,
            rows: blocks(rows),
            threats: blocks(threats),
            scale: blocks(scale),
            balance: balance.as_chunks().0.try_into().expect("the count was checked"),
        })
    }

    /// The reverse of [`Nnue::from_weights`].
    pub fn weights(&self) -> impl Iterator<Item = i16> {
        let [rows, threats, scale] = [&self.rows, &self.threats, &self.scale]
            .map(|blocks| blocks.iter().flat_map(|block| block.0));
        rows.chain(self.balance.into_iter().flatten()).chain(threats).chain(scale)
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

    /// The threat layer's weights for each feature and for each output bucket.
    #[inline(always)]
    pub fn threat_layer(&self) -> Option<(&[Block; THREAT_FEATURES], &[Block])> {
        self.threats.split_first_chunk()
    }

    /// The scale layer's weights for each feature, and the factor's and the shift's for each output bucket.
    #[inline(always)]
    pub fn scale_layer(&self) -> Option<(&[Block; SCALE_FEATURES], &[[Block; 2]])> {
        let (features, outputs) = self.scale.split_first_chunk()?;
        Some((features, outputs.as_chunks().0))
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
        let screlu = |sum: i64| sum.clamp(0, ACTIVATION_ONE.into()).pow(2);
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
                total += screlu(sum) * weight;
            }
        }
        let small_layer = |features: &[Block], active: &[usize], outputs: Block| -> i64 {
            let sum = |at: usize| active.iter().map(|&row| i64::from(features[row].0[at])).sum();
            (0..Block::LEN).map(|at| screlu(sum(at)) * i64::from(outputs.0[at])).sum()
        };
        let mut active = vec![];
        if let Some((features, outputs)) = self.threat_layer() {
            threats(position, |feature| active.push(feature));
            total += small_layer(features, &active, outputs[bucket]);
        }
        let value = dequantise(total) + self.bypass(position, bucket);
        let Some((features, outputs)) = self.scale_layer() else { return value };
        scale_features(position, |feature| active.push(feature));
        scaled(value, outputs[bucket].map(|outputs| small_layer(features, &active, outputs)))
    }
}

impl fmt::Debug for Nnue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Nnue")
            .field("width", &self.shape.width())
            .field("king_buckets", self.shape.king_buckets())
            .field("has_threats", &self.shape.has_threats())
            .field("has_scale", &self.shape.has_scale())
            .finish_non_exhaustive()
    }
}
