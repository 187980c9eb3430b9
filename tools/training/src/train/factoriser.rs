//! The factoriser: each weight is a part of its own, plus parts that it shares with like weights.
//!
//! A feature shares one part with its rank, one with its file, and one with itself in the other king
//! buckets. The output buckets share one with each other. Decay draws what the data say little about
//! towards its neighbours rather than towards zero. The engine gets only the sums.

use halfmove_network::{FEATURES, OUTPUT_BUCKETS, Shape};

use super::model::Matrix;

// The shared parts, in rows after the own ones.
const RANKS: usize = 0;
const FILES: usize = RANKS + FEATURES / 8;
const OUTPUTS: usize = FILES + FEATURES / 8;
const BALANCE: usize = OUTPUTS + 2;
/// Absent without king buckets, where they would repeat the own parts.
const ACROSS_BUCKETS: usize = BALANCE + 1;

fn has_buckets(shape: Shape) -> bool {
    shape.king_buckets().count() > 1
}

pub fn part_rows(shape: Shape) -> usize {
    shape.rows() + ACROSS_BUCKETS + if has_buckets(shape) { FEATURES } else { 0 }
}

pub fn decays(shape: Shape, row: usize) -> bool {
    row != shape.bias_row() && !(shape.rows()..shape.rows() + ACROSS_BUCKETS).contains(&row)
}

/// Each row of the model with a row of parts that it shares.
fn ties(shape: Shape) -> impl Iterator<Item = (usize, usize)> {
    let features = (0..shape.bias_row()).flat_map(move |row| {
        let at = row % FEATURES;
        let across = has_buckets(shape).then_some(ACROSS_BUCKETS + at);
        let shared = [RANKS + at / 8, FILES + at / 64 * 8 + at % 8].into_iter().chain(across);
        shared.map(move |shared| (row, shared))
    });
    let outputs =
        (0..2 * OUTPUT_BUCKETS).map(move |at| (shape.output_row(0) + at, OUTPUTS + at % 2));
    let balances = (shape.balance_row(0)..shape.threat_row()).map(|row| (row, BALANCE));
    features.chain(outputs).chain(balances).map(move |(row, shared)| (row, shape.rows() + shared))
}

/// The matrix, with a row of zeros for each shared part.
fn padded(matrix: &Matrix) -> Matrix {
    let mut parts = matrix.clone();
    parts.numbers.resize(part_rows(matrix.shape) * matrix.shape.width(), 0.0);
    parts
}

/// Parts that sum to these weights, with as much as possible in the shared ones.
pub fn split(weights: &Matrix) -> Matrix {
    let mut parts = padded(weights);
    let mut ties: Vec<_> = ties(weights.shape).collect();
    ties.sort_by_key(|tie| tie.1);
    for tied in ties.chunk_by(|a, b| a.1 == b.1) {
        for column in 0..weights.shape.width() {
            let sum: f32 = tied.iter().map(|tie| parts.row(tie.0)[column]).sum();
            let mean = sum / tied.len() as f32;
            parts.row_mut(tied[0].1)[column] = mean;
            tied.iter().for_each(|tie| parts.row_mut(tie.0)[column] -= mean);
        }
    }
    parts
}

/// Sums the parts, first trimming any own part that takes its weight past the engine's limit.
pub fn merge(parts: &mut Matrix) -> Matrix {
    let shape = parts.shape;
    let mut weights =
        Matrix { shape, numbers: parts.numbers[..shape.rows() * shape.width()].to_vec() };
    for (row, shared) in ties(shape) {
        add(weights.row_mut(row), parts.row(shared));
    }
    for row in 0..shape.rows() {
        let limit = f32::from(shape.layer(row).limit()) / shape.layer(row).unit();
        for (weight, own) in weights.row_mut(row).iter_mut().zip(parts.row_mut(row)) {
            let allowed = weight.clamp(-limit, limit);
            *own += allowed - *weight;
            *weight = allowed;
        }
    }
    weights
}

/// The gradient of the parts, from that of the weights.
pub fn slopes(gradient: &Matrix) -> Matrix {
    let mut slopes = padded(gradient);
    for (row, shared) in ties(gradient.shape) {
        add(slopes.row_mut(shared), gradient.row(row));
    }
    slopes
}

pub fn add(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}
