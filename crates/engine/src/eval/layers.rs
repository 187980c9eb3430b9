//! The layers' arithmetic, written once for the lanes of every CPU path.

use halfmove_accel::{Block, Neurons, Simd};
use halfmove_chess::Position;
use halfmove_network::{ACTIVATION_ONE, MAX_WIDTH, Nnue, dequantise, output_bucket, threats};

const _: () = assert!(2 * MAX_WIDTH <= Block::MAX_SUMMED * Block::LEN);

#[inline(always)]
pub fn add<S: Simd>(simd: S, sums: &mut [Block], row: &[Block]) {
    for (sum, weights) in sums.iter_mut().zip(row) {
        *sum = (simd.neurons(sum) + simd.neurons(weights)).to_block();
    }
}

#[inline(always)]
pub fn subtract<S: Simd>(simd: S, sums: &mut [Block], row: &[Block]) {
    for (sum, weights) in sums.iter_mut().zip(row) {
        *sum = (simd.neurons(sum) - simd.neurons(weights)).to_block();
    }
}

/// The value for the mover, from the accumulators of the mover's and the opponent's perspective.
#[inline(always)]
pub fn output<S: Simd>(
    simd: S,
    nnue: &Nnue,
    position: &Position,
    [ours, theirs]: [&[Block]; 2],
) -> i32 {
    let (bucket, blocks) = (output_bucket(position.occupied().count()), nnue.shape().blocks());
    let row = nnue.shape().output_row(bucket);
    let layers = [(&ours[..blocks], nnue.row(row)), (&theirs[..blocks], nnue.row(row + 1))];
    let mut sums = simd.neurons(&Block::default()).no_sums();
    for at in 0..blocks {
        for (accumulator, weights) in layers {
            let weights = simd.neurons(&weights[at]);
            sums = simd.neurons(&accumulator[at]).add_screlu(ACTIVATION_ONE, weights, sums);
        }
    }
    let total = S::Neurons::total(sums) + threat_output(simd, nnue, position, bucket);
    dequantise(total) + nnue.bypass(position, bucket)
}

/// Most threats change with each move, so their few neurons are summed afresh.
#[inline(always)]
fn threat_output<S: Simd>(simd: S, nnue: &Nnue, position: &Position, bucket: usize) -> i64 {
    let Some((features, outputs)) = nnue.threat_layer() else { return 0 };
    let mut neurons = simd.neurons(&Block::default());
    threats(
        position,
        #[inline(always)]
        |feature| neurons = neurons + simd.neurons(&features[feature]),
    );
    let weights = simd.neurons(&outputs[bucket]);
    S::Neurons::total(neurons.add_screlu(ACTIVATION_ONE, weights, neurons.no_sums()))
}
