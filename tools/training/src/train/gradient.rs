//! The loss of some samples and its gradient: where all the trainer's time goes.
//!
//! Only the rows of the men on the board are touched. Columns go in runs that fit the vector
//! registers, and the loops over a run are left to the compiler.

use halfmove_accel::{Cpu, Kernel, Simd};
use halfmove_network::{SCALE, SCALE_FACTORS};

use super::model::{Matrix, expectation};
use super::sample::{Inputs, Sample};

const RUN: usize = 32;
type Run = [f32; RUN];

/// The sum of the squared errors in expected points. Its gradient is added to `gradient`.
pub fn loss(weights: &Matrix, samples: &[Sample], gradient: Option<&mut Matrix>) -> f64 {
    Cpu::detect().run(Pass { weights, samples, gradient })
}

/// The value for the mover, on the search's scale.
#[cfg(test)]
pub fn value(weights: &Matrix, sample: &Sample) -> f32 {
    SCALE * forward(weights, &sample.inputs(&weights.shape), &mut neurons(weights)).value
}

/// Room for the mover's perspective, the opponent's, the threat layer and the scale layer.
fn neurons(weights: &Matrix) -> Vec<Run> {
    vec![[0.0; RUN]; 2 * weights.shape.width() / RUN + 2]
}

struct Pass<'a> {
    weights: &'a Matrix,
    samples: &'a [Sample],
    gradient: Option<&'a mut Matrix>,
}

impl Kernel for Pass<'_> {
    type Output = f64;

    #[inline(always)]
    fn run<S: Simd>(mut self, _: S) -> f64 {
        let (mut neurons, mut loss) = (neurons(self.weights), 0.0);
        for sample in self.samples {
            let inputs = sample.inputs(&self.weights.shape);
            let output = forward(self.weights, &inputs, &mut neurons);
            let expected = expectation(SCALE * output.value * inputs.fade);
            let error = expected - sample.target;
            loss += f64::from(error * error);
            if let Some(gradient) = &mut self.gradient {
                let slope = 2.0 * error * expected * (1.0 - expected) * inputs.fade;
                backward(self.weights, &inputs, &neurons, slope * output.factor, gradient);
                if self.weights.shape.has_scale() {
                    backward_scale(self.weights, &inputs, &neurons, &output, slope, gradient);
                }
            }
        }
        loss
    }
}

struct Output {
    /// Of all the layers but the scale layer.
    unscaled: f32,
    factor: f32,
    value: f32,
}

/// `neurons` gets the clipped sums.
#[inline(always)]
fn forward(weights: &Matrix, inputs: &Inputs, neurons: &mut [Run]) -> Output {
    let (runs, all) = (weights.shape.width() / RUN, weights.numbers.as_chunks::<RUN>().0);
    let (bias_row, output_row) =
        (weights.shape.bias_row(), weights.shape.output_row(inputs.output_bucket));
    for side in 0..2 {
        for run in 0..runs {
            let mut sums = all[bias_row * runs + run];
            for &input in inputs.active(side) {
                add(&mut sums, &all[usize::from(input) * runs + run]);
            }
            neurons[side * runs + run] = sums;
        }
    }
    neurons[2 * runs] = sum(&all[weights.shape.threat_row() * runs..], &inputs.threats);
    neurons[2 * runs + 1] = sum(&all[weights.shape.scale_row() * runs..], &inputs.scale);
    // These passes stay apart from the sums: merged with them, the compiler makes all of it scalar.
    for sum in neurons.as_flattened_mut() {
        *sum = sum.clamp(0.0, 1.0);
    }
    let mut products = [0.0; 8];
    add_products(&mut products, &neurons[..2 * runs], &all[output_row * runs..]);
    if weights.shape.has_threats() {
        let outputs = &all[weights.shape.threat_output_row() * runs + inputs.output_bucket..];
        add_products(&mut products, &neurons[2 * runs..][..1], outputs);
    }
    let balance_row = weights.shape.balance_row(inputs.output_bucket);
    let mut unscaled = products.iter().sum();
    for (term, weight) in inputs.balance.iter().zip(weights.row(balance_row)) {
        unscaled += term * weight;
    }
    if !weights.shape.has_scale() {
        return Output { unscaled, factor: 1.0, value: unscaled };
    }
    let outputs = &all[weights.shape.scale_output_row() * runs + 2 * inputs.output_bucket..];
    let (mut factor, mut shift) = ([0.0; 8], [0.0; 8]);
    add_products(&mut factor, &neurons[2 * runs + 1..], outputs);
    add_products(&mut shift, &neurons[2 * runs + 1..], &outputs[1..]);
    let factor = (1.0 + factor.iter().sum::<f32>()).clamp(SCALE_FACTORS[0], SCALE_FACTORS[1]);
    Output { unscaled, factor, value: unscaled * factor + shift.iter().sum::<f32>() }
}

#[inline(always)]
fn sum(features: &[Run], active: &[u16]) -> Run {
    let mut sums = [0.0; RUN];
    for &input in active {
        add(&mut sums, &features[usize::from(input)]);
    }
    sums
}

#[inline(always)]
fn add_products(products: &mut [f32; 8], clipped: &[Run], outputs: &[Run]) {
    let outputs = outputs.as_flattened().as_chunks::<8>().0;
    for (clipped, outputs) in clipped.as_flattened().as_chunks::<8>().0.iter().zip(outputs) {
        for at in 0..8 {
            products[at] += clipped[at] * clipped[at] * outputs[at];
        }
    }
}

/// Adds to `gradient`, given the loss's `slope` in the unscaled output.
#[inline(always)]
fn backward(weights: &Matrix, inputs: &Inputs, neurons: &[Run], slope: f32, gradient: &mut Matrix) {
    let balance_row = weights.shape.balance_row(inputs.output_bucket);
    for (sum, term) in gradient.row_mut(balance_row).iter_mut().zip(inputs.balance) {
        *sum += slope * term;
    }
    let (runs, all) = (weights.shape.width() / RUN, weights.numbers.as_chunks::<RUN>().0);
    let gradient = gradient.numbers.as_chunks_mut::<RUN>().0;
    let (bias_row, output_row) =
        (weights.shape.bias_row(), weights.shape.output_row(inputs.output_bucket));
    for side in 0..2 {
        for run in 0..runs {
            let output_run = (output_row + side) * runs + run;
            let (of_outputs, of_sums) = slopes(neurons[side * runs + run], all[output_run], slope);
            add(&mut gradient[output_run], &of_outputs);
            add(&mut gradient[bias_row * runs + run], &of_sums);
            for &input in inputs.active(side) {
                add(&mut gradient[usize::from(input) * runs + run], &of_sums);
            }
        }
    }
    if weights.shape.has_threats() {
        let output_run = weights.shape.threat_output_row() * runs + inputs.output_bucket;
        let (of_outputs, of_sums) = slopes(neurons[2 * runs], all[output_run], slope);
        add(&mut gradient[output_run], &of_outputs);
        for &input in &inputs.threats {
            add(&mut gradient[weights.shape.threat_row() * runs + usize::from(input)], &of_sums);
        }
    }
}

/// The same for the scale layer, given the `slope` in the value.
#[inline(always)]
fn backward_scale(
    weights: &Matrix,
    inputs: &Inputs,
    neurons: &[Run],
    output: &Output,
    slope: f32,
    gradient: &mut Matrix,
) {
    let (runs, all) = (weights.shape.width() / RUN, weights.numbers.as_chunks::<RUN>().0);
    let gradient = gradient.numbers.as_chunks_mut::<RUN>().0;
    let first = weights.shape.scale_output_row() * runs + 2 * inputs.output_bucket;
    let is_clamped = SCALE_FACTORS.contains(&output.factor);
    let in_factor = if is_clamped { 0.0 } else { slope * output.unscaled };
    let mut total = [0.0; RUN];
    for (run, slope) in [(first, in_factor), (first + 1, slope)] {
        let (of_outputs, of_sums) = slopes(neurons[2 * runs + 1], all[run], slope);
        add(&mut gradient[run], &of_outputs);
        add(&mut total, &of_sums);
    }
    for &input in &inputs.scale {
        add(&mut gradient[weights.shape.scale_row() * runs + usize::from(input)], &total);
    }
}

/// The loss's slopes in some neurons' output weights, and in their sums.
#[inline(always)]
fn slopes(clipped: Run, outputs: Run, slope: f32) -> (Run, Run) {
    let (mut of_outputs, mut of_sums) = ([0.0; RUN], [0.0; RUN]);
    for at in 0..RUN {
        of_outputs[at] = slope * clipped[at] * clipped[at];
        let unsaturated = if clipped[at] < 1.0 { clipped[at] } else { 0.0 };
        of_sums[at] = 2.0 * slope * unsaturated * outputs[at];
    }
    (of_outputs, of_sums)
}

#[inline(always)]
fn add(sums: &mut Run, terms: &Run) {
    for at in 0..RUN {
        sums[at] += terms[at];
    }
}
