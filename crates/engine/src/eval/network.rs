//! The public face of a network: the built-in one, and those in files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use halfmove_network::{Fault, LONGEST_FILE, Nnue, Shape};

/// The weights of a neural evaluation (NNUE), as in a file for the UCI option `EvalFile`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "NNUE")]
pub struct Network(Nnue);

/// Why a file is no usable network.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The path names a folder, a pipe or a device.
    #[error("it is not a plain file")]
    NotAFile,
    /// The file is of another kind, such as another engine's network.
    #[error("{}", Fault::Foreign)]
    Foreign,
    /// The format is one that this release does not know.
    #[error("{}", Fault::Version(*.0))]
    Version(u16),
    /// The hidden layer has an unusable size.
    #[error("{}", Fault::Width(*.0))]
    Width(usize),
    /// The file ends too soon, or goes on too long.
    #[error("{}", Fault::Length { expected: *.expected, found: *.found })]
    #[non_exhaustive]
    Length {
        /// The length that the header implies.
        expected: usize,
        /// How many bytes were read.
        found: usize,
    },
    /// The weights are not those that were written.
    #[error("{}", Fault::Checksum)]
    Checksum,
    /// A weight is so large that a sum might overflow.
    #[error("{}", Fault::Weight { weight: *.weight, limit: *.limit })]
    #[non_exhaustive]
    Weight {
        /// The first such weight.
        weight: i16,
        /// The largest magnitude allowed in its layer.
        limit: i16,
    },
    /// The king buckets are too many, or wrongly numbered.
    #[error("{}", Fault::KingBuckets)]
    KingBuckets,
}

fn error(fault: Fault) -> NetworkError {
    match fault {
        Fault::Foreign => NetworkError::Foreign,
        Fault::Version(version) => NetworkError::Version(version),
        Fault::Width(width) => NetworkError::Width(width),
        Fault::KingBuckets => NetworkError::KingBuckets,
        Fault::Length { expected, found } => NetworkError::Length { expected, found },
        Fault::Checksum => NetworkError::Checksum,
        Fault::Weight { weight, limit } => NetworkError::Weight { weight, limit },
    }
}

impl Network {
    /// The network that is built in.
    pub fn built_in() -> Arc<Network> {
        static BUILT_IN: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let bytes = include_bytes!(env!("HALFMOVE_NETWORK"));
            Arc::new(Network::from_bytes(bytes).expect("the built-in network cannot be read"))
        });
        Arc::clone(&BUILT_IN)
    }

    /// Reads a network file.
    pub fn open(path: impl AsRef<Path>) -> Result<Network, NetworkError> {
        // Opening a pipe would wait for a writer.
        if !path.as_ref().metadata()?.is_file() {
            return Err(NetworkError::NotAFile);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(LONGEST_FILE as u64).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        Nnue::from_bytes(bytes).map(Network).map_err(error)
    }
}

/// For halfmove's own tools and tests. Where a width is given, there is one king bucket.
#[doc(hidden)]
impl Network {
    #[inline(always)]
    pub fn nnue(&self) -> &Nnue {
        &self.0
    }

    pub fn width(&self) -> usize {
        self.0.shape().width()
    }

    pub fn weight_count(width: usize) -> Result<usize, NetworkError> {
        Ok(Shape::plain(width).map_err(error)?.weight_count())
    }

    pub fn from_weights(width: usize, weights: &[i16]) -> Result<Network, NetworkError> {
        let nnue = Shape::plain(width).and_then(|shape| Nnue::from_weights(shape, weights));
        nnue.map(Network).map_err(error)
    }

    pub fn weights(&self) -> impl Iterator<Item = i16> {
        self.0.weights()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }
}

#[doc(hidden)]
impl From<Nnue> for Network {
    fn from(nnue: Nnue) -> Network {
        Network(nnue)
    }
}
