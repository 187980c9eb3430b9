//! The network in floating point, and its passage to and from the engine's integers.

use std::iter;

use fastrand::Rng;
use halfmove_accel::Block;
use halfmove_network::{FEATURES, Layer, Nnue, OUTPUT_BUCKETS, SCALE, SCALE_BIASES, Shape};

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

/// Weights that count plain material, with random neurons that do not affect the output yet. The king
/// buckets begin alike.
pub fn untrained(shape: Shape, rng: &mut Rng) -> Matrix {
    let mut weights = Matrix::zeros(shape);
    let bucket: Vec<f32> =
        (0..FEATURES * shape.width()).map(|_| 0.12 * (rng.f32() - 0.5)).collect();
    weights.numbers[..shape.bias_row() * shape.width()]
        .copy_from_slice(&bucket.repeat(shape.king_buckets().count()));
    weights.row_mut(shape.bias_row()).fill(0.25);
    for row in shape.balance_row(0)..shape.threat_row() {
        weights.row_mut(row)[..5]
            .copy_from_slice(&PLAIN_MATERIAL.map(|value| f32::from(value) / SCALE));
    }
    // Threat and scale neurons begin as twins whose outputs cancel, and so learn opposite things.
    let places: Vec<_> = shape.packed_places().collect();
    for &[(row, left), (_, right)] in places.as_chunks().0 {
        let twins = match shape.layer(row) {
            Layer::Threats => [0.022 + 0.04 * (rng.f32() - 0.5); 2],
            Layer::Scale => [0.03 * (rng.f32() - 0.5); 2],
            _ => [0.2, -0.2],
        };
        weights.row_mut(row)[left..=right].copy_from_slice(&twins);
    }
    if shape.has_scale() {
        let blocks = weights.numbers.as_chunks_mut::<{ Block::LEN }>().0;
        blocks[shape.scale_row() * shape.blocks() + SCALE_BIASES..][..OUTPUT_BUCKETS]
            .fill([0.35; _]);
        // Pairs of twins take turns, so that the factor and the shift differ from the start.
        let outputs =
            &mut blocks[shape.scale_output_row() * shape.blocks()..][..2 * OUTPUT_BUCKETS];
        for factor in outputs.iter_mut().step_by(2) {
            factor.as_chunks_mut().0.fill([0.08, -0.08, -0.08, 0.08]);
        }
    }
    weights
}

/// Overwrites the first neurons with a network's, which must be no wider. It has the same king
/// buckets, or just one, which is copied to all. Its threat and scale layers are taken if both have them.
pub fn adopt(weights: &mut Matrix, network: &Nnue) {
    let (from, to) = (*network.shape(), weights.shape);
    let mut integers = network.weights();
    for ((row, column), weight) in iter::zip(from.with_threats(false).places(), &mut integers) {
        let rows = match row.checked_sub(from.bias_row()) {
            None => row..to.bias_row(),
            Some(after) => to.bias_row() + after..to.bias_row() + after + 1,
        };
        for copy in rows.step_by(from.bias_row()) {
            weights.row_mut(copy)[column] = f32::from(weight) / from.layer(row).unit();
        }
    }
    for ((row, column), weight) in iter::zip(to.packed_places(), integers) {
        weights.row_mut(row)[column] = f32::from(weight) / to.layer(row).unit();
    }
}

pub fn quantise(weights: &Matrix) -> Nnue {
    let shape = weights.shape;
    let integer =
        |(row, column): (usize, usize)| shape.layer(row).quantise(weights.row(row)[column]);
    let integers: Vec<i16> = shape.places().map(integer).collect();
    Nnue::from_weights(shape, &integers).expect("the weights were clamped")
}
