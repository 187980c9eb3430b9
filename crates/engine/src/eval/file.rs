//! A network as a file. docs/training.md gives the layout.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::network::{MAX_WIDTH, Network};

/// How every network file begins.
pub const MARK: &[u8; 12] = b"halfmove net";
/// A change to the inputs, the layers or the scales needs a new version.
const VERSION: u16 = 1;
/// The mark, the version, the width and the checksum.
const HEADER_LEN: usize = 20;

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
    #[error("it is no halfmove network: those have a header that begins with \"halfmove net\"")]
    Foreign,
    /// The format is one that this release does not know.
    #[error("it has format version {0}, and this halfmove reads version {VERSION}")]
    Version(u16),
    /// The hidden layer has an unusable size.
    #[error("a width of {0} is not supported: expected a multiple of 32 up to {MAX_WIDTH}")]
    Width(usize),
    /// The file ends too soon, or goes on too long.
    #[error("it is {}: its header calls for {expected} bytes", if .found < .expected { "cut short" } else { "too long" })]
    #[non_exhaustive]
    Length {
        /// The length that the width implies.
        expected: usize,
        /// How many bytes were read.
        found: usize,
    },
    /// The weights are not those that were written.
    #[error("it is damaged: the checksum does not match")]
    Checksum,
    /// A weight is so large that a sum might overflow.
    #[error("it has a weight of {weight}, and one beyond {limit} could overflow")]
    #[non_exhaustive]
    Weight {
        /// The first such weight.
        weight: i16,
        /// The largest magnitude allowed in its layer.
        limit: i16,
    },
}

impl Network {
    /// Reads a network file.
    pub fn open(path: impl AsRef<Path>) -> Result<Network, NetworkError> {
        // Opening a pipe would wait for a writer.
        if !path.as_ref().metadata()?.is_file() {
            return Err(NetworkError::NotAFile);
        }
        let longest = HEADER_LEN + 2 * Network::weight_count(MAX_WIDTH)?;
        let mut bytes = Vec::new();
        File::open(path)?.take(longest as u64 + 1).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let header = bytes.strip_prefix(MARK).and_then(<[u8]>::split_first_chunk::<8>);
        let (&[a, b, c, d, ref checksum @ ..], body) = header.ok_or(NetworkError::Foreign)?;
        let (version, width) = (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]).into());
        if version != VERSION {
            return Err(NetworkError::Version(version));
        }
        let (expected, found) = (HEADER_LEN + 2 * Network::weight_count(width)?, bytes.len());
        if found != expected {
            return Err(NetworkError::Length { expected, found });
        }
        if crc32fast::hash(body).to_le_bytes() != *checksum {
            return Err(NetworkError::Checksum);
        }
        let weights: Vec<i16> =
            body.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        Network::from_weights(width, &weights)
    }

    /// The contents of a network file.
    #[doc(hidden)]
    pub fn to_bytes(&self) -> Vec<u8> {
        let body: Vec<u8> = self.weights().flat_map(i16::to_le_bytes).collect();
        let (width, checksum) = (self.width() as u16, crc32fast::hash(&body).to_le_bytes());
        [MARK.as_slice(), &VERSION.to_le_bytes(), &width.to_le_bytes(), &checksum, &body].concat()
    }
}
