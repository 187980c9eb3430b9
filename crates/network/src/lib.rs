//! The one definition of halfmove's NNUE: its shape, features, quantisation, files and plain
//! forward pass.
//!
//! A piece on a square is a feature. Each side sums the weights of the features in its own
//! perspective and king bucket. SCReLU clips and squares the sums, and one of eight output buckets
//! weighs them. A network may also have a threat layer, which does the same with what the men attack,
//! and a scale layer, which multiplies the value by how well it can be converted.
//!
//! The items serve halfmove's engine and trainers, so they are hidden and no promise covers them.
//! Programs load a network with `halfmove_engine::Network`.

#![allow(missing_docs, reason = "every item is hidden")]

mod digits;
mod fault;
mod features;
mod file;
mod king_buckets;
mod nnue;
mod pawns;
mod quantisation;
mod scale;
mod shape;
#[cfg(test)]
mod tests;
mod threats;
#[doc(hidden)]
pub mod vectors;

#[doc(hidden)]
pub use {
    fault::Fault,
    features::{BALANCE_TERMS, FEATURES, OUTPUT_BUCKETS, Perspective, balance, output_bucket},
    file::{
        BUCKETED_VERSION, HEADER_LEN, LONGEST_FILE, MARK, PLAIN_VERSION, SCALE_VERSION,
        THREATS_VERSION,
    },
    king_buckets::{KingBuckets, MAX_KING_BUCKETS},
    nnue::Nnue,
    quantisation::{ACTIVATION_ONE, Layer, OUTPUT_UNIT, SCALE, SCALE_FACTORS, dequantise, scaled},
    scale::{MOST_SCALE_FEATURES, SCALE_BIASES, SCALE_FEATURES, scale_features},
    shape::{MAX_WIDTH, Shape},
    threats::{MOST_THREATS, THREAT_FEATURES, threats},
};
