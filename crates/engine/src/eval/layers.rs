//! The layers' arithmetic, written once for the lanes of every CPU path.

use halfmove_accel::{Block, Neurons, Simd};
use halfmove_chess::Position;
use halfmove_network::{
    ACTIVATION_ONE, MAX_WIDTH, Nnue, dequantise, output_bucket, scale_features, scaled, threats,
};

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
    let (total, bypass) = (S::Neurons::total(sums), nnue.bypass(position, bucket));

    // Most threats change with each move, so the small layers are summed afresh.
    let Some((features, outputs)) = nnue.threat_layer() else { return dequantise(total) + bypass };
    let mut neurons = simd.neurons(&Block::default());
    let Some((scale_rows, scale_outputs)) = nnue.scale_layer() else {
        threats(
            position,
            #[inline(always)]
            |feature| neurons = neurons + simd.neurons(&features[feature]),
        );
        return dequantise(total + weigh(simd, neurons, &outputs[bucket])) + bypass;
    };
    let mut scale = neurons;
    threats(
        position,
        #[inline(always)]
        |feature| {
            neurons = neurons + simd.neurons(&features[feature]);
            scale = scale + simd.neurons(&scale_rows[feature]);
        },
    );
    scale_features(
        position,
        #[inline(always)]
        |feature| scale = scale + simd.neurons(&scale_rows[feature]),
    );
    let value = dequantise(total + weigh(simd, neurons, &outputs[bucket])) + bypass;
    let [factor, shift] = &scale_outputs[bucket];
    scaled(value, [weigh(simd, scale, factor), weigh(simd, scale, shift)])
}

/// The sum of one block's activated neurons times their output weights.
#[inline(always)]
fn weigh<S: Simd>(simd: S, neurons: S::Neurons, weights: &Block) -> i64 {
    S::Neurons::total(neurons.add_screlu(ACTIVATION_ONE, simd.neurons(weights), neurons.no_sums()))
}
