//! Why some bytes or weights are no network.

use crate::{MAX_KING_BUCKETS, MAX_WIDTH, SCALE_VERSION};

/// `halfmove_engine::NetworkError` documents these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("it is no halfmove network: those have a header that begins with \"halfmove net\"")]
    Foreign,
    #[error("it has format version {0}, and this halfmove reads versions 1 to {SCALE_VERSION}")]
    Version(u16),
    #[error("a width of {0} is not supported: expected a multiple of 32 up to {MAX_WIDTH}")]
    Width(usize),
    #[error(
        "its king buckets are unusable: expected 2 to {MAX_KING_BUCKETS}, numbered from 0 with no gap"
    )]
    KingBuckets,
    #[error("it is {}: its header calls for {expected} bytes", if .found < .expected { "cut short" } else { "too long" })]
    Length { expected: usize, found: usize },
    #[error("it is damaged: the checksum does not match")]
    Checksum,
    #[error("it has a weight of {weight}, and one beyond {limit} could overflow")]
    Weight { weight: i16, limit: i16 },
}
