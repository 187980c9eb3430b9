//! A network as a file. docs/training.md gives the layout.
//!
//! A change to the features, the layers or the scales needs a new version.

use crate::{FEATURES, Fault, KingBuckets, MAX_KING_BUCKETS, MAX_WIDTH, Nnue, Shape};

/// How every network file begins.
pub const MARK: &[u8; 12] = b"halfmove net";
/// One king bucket. Such networks are still written so, since every release reads it.
pub const PLAIN_VERSION: u16 = 1;
/// Several king buckets, whose layout comes between the header and the weights.
pub const BUCKETED_VERSION: u16 = 2;
/// A threat layer, which comes last. The layout of the king buckets is there even if they are one.
pub const THREATS_VERSION: u16 = 3;
/// A scale layer, after the threat layer.
pub const SCALE_VERSION: u16 = 4;
/// The mark, the version, the width and the checksum.
pub const HEADER_LEN: usize = 20;
/// No network is as long as this: the rest takes less than one more king bucket would.
pub const LONGEST_FILE: usize = 2 * (MAX_KING_BUCKETS + 1) * FEATURES * MAX_WIDTH;

impl Shape {
    /// The earliest version of the format that holds it.
    pub fn version(&self) -> u16 {
        match self.king_buckets() {
            _ if self.has_scale() => SCALE_VERSION,
            _ if self.has_threats() => THREATS_VERSION,
            &KingBuckets::ONE => PLAIN_VERSION,
            _ => BUCKETED_VERSION,
        }
    }
}

impl Nnue {
    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Nnue, Fault> {
        let header = bytes.strip_prefix(MARK).and_then(<[u8]>::split_first_chunk::<8>);
        let (&[a, b, c, d, ref checksum @ ..], body) = header.ok_or(Fault::Foreign)?;
        let (version, width) = (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]).into());
        let found = bytes.len();
        let (king_buckets, weights) = match version {
            PLAIN_VERSION => (KingBuckets::ONE, body),
            BUCKETED_VERSION..=SCALE_VERSION => {
                let short = Fault::Length { expected: HEADER_LEN + 32, found };
                let (&layout, weights) = body.split_first_chunk().ok_or(short)?;
                let fits =
                    |buckets: &KingBuckets| buckets.count() > 1 || version >= THREATS_VERSION;
                (KingBuckets::new(layout).ok().filter(fits).ok_or(Fault::KingBuckets)?, weights)
            }
            _ => return Err(Fault::Version(version)),
        };
        let shape = Shape::new(width, king_buckets)?
            .with_threats(version >= THREATS_VERSION)
            .with_scale(version == SCALE_VERSION);
        let expected = found - weights.len() + 2 * shape.weight_count();
        if found != expected {
            return Err(Fault::Length { expected, found });
        }
        if crc32fast::hash(body).to_le_bytes() != *checksum {
            return Err(Fault::Checksum);
        }
        let weights: Vec<i16> =
            weights.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        Nnue::from_weights(shape, &weights)
    }

    /// The contents of a network file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (version, mut body) = (self.shape().version(), vec![]);
        if version != PLAIN_VERSION {
            body.extend(self.shape().king_buckets().layout());
        }
        body.extend(self.weights().flat_map(i16::to_le_bytes));
        let (width, checksum) = (self.shape().width() as u16, crc32fast::hash(&body).to_le_bytes());
        [MARK.as_slice(), &version.to_le_bytes(), &width.to_le_bytes(), &checksum, &body].concat()
    }
}
