//! The one definition of halfmove's NNUE: its shape, features, quantisation, files and plain
//! forward pass.
//!
//! A piece on a square is a feature. Each side sums the weights of the features in its own
//! perspective and king bucket. SCReLU clips and squares the sums, and one of eight output buckets
//! weighs them. A network may also have a threat layer, which does the same with what the men attack.
//!
//! The items serve halfmove's engine and trainers, so they are hidden and no promise covers them.
//! Programs load a network with `halfmove_engine::Network`.

#![allow(missing_docs, reason = "every item is hidden")]

mod fault;
mod features;
mod file;
mod king_buckets;
mod nnue;
mod quantisation;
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
    file::{BUCKETED_VERSION, HEADER_LEN, LONGEST_FILE, MARK, PLAIN_VERSION, THREATS_VERSION},
    king_buckets::{KingBuckets, MAX_KING_BUCKETS},
    nnue::Nnue,
    quantisation::{ACTIVATION_ONE, Layer, OUTPUT_UNIT, SCALE, dequantise},
    shape::{MAX_WIDTH, Shape},
    threats::{MOST_THREATS, THREAT_FEATURES, threats},
};
