//! The loss of some samples and its gradient: where all the trainer's time goes.
//!
//! Only the rows of the men on the board are touched. Columns go in runs that fit the vector
//! registers, and the loops over a run are left to the compiler.

use halfmove_accel::{Cpu, Kernel, Simd};
use halfmove_network::SCALE;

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
    SCALE * forward(weights, &sample.inputs(&weights.shape), &mut neurons(weights))
}

/// Room for the mover's perspective, the opponent's, and the threat layer.
fn neurons(weights: &Matrix) -> Vec<Run> {
    vec![[0.0; RUN]; 2 * weights.shape.width() / RUN + 1]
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
            let expected = expectation(SCALE * forward(self.weights, &inputs, &mut neurons));
            let error = expected - sample.target;
            loss += f64::from(error * error);
            if let Some(gradient) = &mut self.gradient {
                let slope = 2.0 * error * expected * (1.0 - expected);
                backward(self.weights, &inputs, &neurons, slope, gradient);
            }
        }
        loss
    }
}

/// The output. `neurons` gets the clipped sums.
#[inline(always)]
fn forward(weights: &Matrix, inputs: &Inputs, neurons: &mut [Run]) -> f32 {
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
    let mut sums = [0.0; RUN];
    for &input in &inputs.threats {
        add(&mut sums, &all[weights.shape.threat_row() * runs + usize::from(input)]);
    }
    neurons[2 * runs] = sums;
    // These passes stay apart from the sums: merged with them, the compiler makes all of it scalar.
    for sum in neurons.as_flattened_mut() {
        *sum = sum.clamp(0.0, 1.0);
    }
    let mut products = [0.0; 8];
    add_products(&mut products, &neurons[..2 * runs], &all[output_row * runs..]);
    if weights.shape.has_threats() {
        let outputs = &all[weights.shape.threat_output_row() * runs + inputs.output_bucket..];
        add_products(&mut products, &neurons[2 * runs..], outputs);
    }
    let balance_row = weights.shape.balance_row(inputs.output_bucket);
    let mut output = products.iter().sum();
    for (term, weight) in inputs.balance.iter().zip(weights.row(balance_row)) {
        output += term * weight;
    }
    output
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

/// Adds to `gradient`, given the loss's `slope` in the output.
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
