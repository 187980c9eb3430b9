//! The network in floating point, and its passage to and from the engine's integers.

use std::iter;

use fastrand::Rng;
use halfmove_network::{FEATURES, Nnue, SCALE, Shape};

pub const PLAIN_MATERIAL: [i16; 5] = [100, 300, 300, 500, 900];

/// The expected points for a lead.
pub fn expectation(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead / SCALE).exp())
}

/// A matrix with a column for each neuron: weights, or anything with a number for each weight. Its
/// rows begin with the shape's, the short ones padded.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    pub shape: Shape,
    pub numbers: Vec<f32>,
}

impl Matrix {
    pub fn zeros(shape: Shape) -> Matrix {
        Matrix { shape, numbers: vec![0.0; shape.rows() * shape.width()] }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.numbers[row * self.shape.width()..][..self.shape.width()]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.numbers[row * self.shape.width()..][..self.shape.width()]
    }
}

/// Weights that count plain material, with random neurons that have no say yet. The king buckets
/// begin alike.
pub fn untrained(shape: Shape, rng: &mut Rng) -> Matrix {
    let mut weights = Matrix::zeros(shape);
    let bucket: Vec<f32> =
        (0..FEATURES * shape.width()).map(|_| 0.12 * (rng.f32() - 0.5)).collect();
    weights.numbers[..shape.bias_row() * shape.width()]
        .copy_from_slice(&bucket.repeat(shape.king_buckets().count()));
    weights.row_mut(shape.bias_row()).fill(0.25);
    for row in shape.balance_row(0)..shape.rows() {
        weights.row_mut(row)[..5]
            .copy_from_slice(&PLAIN_MATERIAL.map(|value| f32::from(value) / SCALE));
    }
    weights
}

/// Overwrites the first neurons with a network's, which must be no wider. It has the same king
/// buckets, or just one, which is copied to all.
pub fn adopt(weights: &mut Matrix, network: &Nnue) {
    let (from, to) = (*network.shape(), weights.shape);
    for ((row, column), weight) in iter::zip(from.places(), network.weights()) {
        let rows = match row.checked_sub(from.bias_row()) {
            None => row..to.bias_row(),
            Some(after) => to.bias_row() + after..to.bias_row() + after + 1,
        };
        for copy in rows.step_by(from.bias_row()) {
            weights.row_mut(copy)[column] = f32::from(weight) / from.layer(row).unit();
        }
    }
}

pub fn quantise(weights: &Matrix) -> Nnue {
    let shape = weights.shape;
    let integer =
        |(row, column): (usize, usize)| shape.layer(row).quantise(weights.row(row)[column]);
    let integers: Vec<i16> = shape.places().map(integer).collect();
    Nnue::from_weights(shape, &integers).expect("the weights were clamped")
}
