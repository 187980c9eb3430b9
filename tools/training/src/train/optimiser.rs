//! AdamW, on the factoriser's parts.

use super::factoriser;
use super::model::Matrix;

pub const MEAN_MEMORY: f32 = 0.9;
pub const SQUARE_MEMORY: f32 = 0.995;
const EPSILON: f32 = 1e-8;
/// Keeps the moments of idle weights away from subnormal numbers, which are slow.
const TRICKLE: f32 = 1e-15;

#[derive(Debug, PartialEq)]
pub struct Optimiser {
    /// The own parts, row for row as in the model, and then the shared ones.
    pub parts: Matrix,
    pub means: Matrix,
    pub squares: Matrix,
    pub steps: u32,
}

impl Optimiser {
    pub fn new(weights: &Matrix) -> Optimiser {
        let parts = factoriser::split(weights);
        let zeros = Matrix { shape: parts.shape, numbers: vec![0.0; parts.numbers.len()] };
        Optimiser { parts, means: zeros.clone(), squares: zeros, steps: 0 }
    }

    pub fn weights(&mut self) -> Matrix {
        factoriser::merge(&mut self.parts)
    }

    /// Moves against the `gradient` of the weights. The threat and scale layers have their own rate.
    pub fn step(&mut self, gradient: &Matrix, rate: f32, threat_rate: f32, decay: f32) {
        let (shape, slopes) = (gradient.shape, factoriser::slopes(gradient));
        self.steps += 1;
        let filled = |memory: f32| 1.0 - memory.powf(self.steps as f32);
        let (squares_filled, means_filled) = (filled(SQUARE_MEMORY).sqrt(), filled(MEAN_MEMORY));
        for row in 0..factoriser::part_rows(shape) {
            let is_threats = (shape.threat_row()..shape.rows()).contains(&row);
            let rate = if is_threats { threat_rate } else { rate };
            let stride = rate * squares_filled / means_filled;
            let kept = if factoriser::decays(shape, row) { 1.0 - rate * decay } else { 1.0 };
            let moments = self.means.row_mut(row).iter_mut().zip(self.squares.row_mut(row));
            let parts = self.parts.row_mut(row).iter_mut().zip(slopes.row(row));
            for ((part, slope), (mean, square)) in parts.zip(moments) {
                let slope = slope + TRICKLE;
                *mean += (1.0 - MEAN_MEMORY) * (slope - *mean);
                *square += (1.0 - SQUARE_MEMORY) * (slope * slope - *square);
                *part = kept * *part - stride * *mean / (square.sqrt() + EPSILON);
            }
        }
    }
}
