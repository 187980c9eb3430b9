//! Network files. An input is a header, any king buckets, and three patterns that fill the layers.
//! The last fills the bypass and any threat and scale layers.
//!
//! It is also read just as it is, which leaves the length and the checksum wrong.

use std::sync::Arc;

use halfmove_chess::Position;
use halfmove_engine::{Cpu, Network};
use halfmove_network::{HEADER_LEN, KingBuckets, Shape};

use crate::Target;
use crate::support::{accepted, engine, repeated};

pub const TARGET: Target = Target {
    name: "network",
    check,
    seeds: &[
        b"halfmove net\x01\0\x20\0....\x07\0\xf0\xff\x21\0\xfe\xff\x64\0\x2c\x01",
        b"halfmove net\x01\0\x40\0....\xf8\x01\x7f\0\xff\x7f",
        b"halfmove net\x02\0\x20\0....\0\0\x01\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x02\0\0\0\0\0\0\0\0\0\0\0\
          \x07\0\xf0\xff\x21\0\xfe\xff\x64\0\x2c\x01",
        b"halfmove net\x03\0\x20\0....\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\
          \x07\0\xf0\xff\x21\0\xfe\xff\x64\0\x80\xff",
        b"halfmove net\x04\0\x20\0....\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\
          \x07\0\xf0\xff\x21\0\xfe\xff\x64\0\x05\0",
    ],
};

/// The fullest board gives the largest sums.
const POSITIONS: [&str; 2] = [
    "knqqqqqq/nnqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQNN/QQQQQQNK w - -",
    "k7/8/K7/8/8/8/P7/8 b - -",
];

fn check(input: &[u8]) -> Option<()> {
    accepted(Network::from_bytes(input));
    let file = whole_file(input)?;
    let network = Arc::new(accepted(Network::from_bytes(&file))?);
    assert!(network.to_bytes() == file);
    let [plain, fast] = [Cpu::BASELINE, Cpu::detect()].map(|cpu| {
        let mut engine = engine(cpu);
        engine.set_network(network.clone());
        POSITIONS.map(|fen| engine.evaluate(&fen.parse::<Position>().unwrap()))
    });
    assert_eq!(plain, fast);
    Some(())
}

fn whole_file(input: &[u8]) -> Option<Vec<u8>> {
    let (header, rest) = input.split_first_chunk::<HEADER_LEN>()?;
    let (layout, patterns) = rest.split_at_checked(if header[12] == 1 { 0 } else { 32 })?;
    let buckets = KingBuckets::new(layout.try_into().unwrap_or_default()).ok()?;
    let shape = Shape::new(u16::from_le_bytes([header[14], header[15]]).into(), buckets).ok()?;
    let shape = shape.with_threats(header[12] == 3).with_scale(header[12] == 4);
    let [hidden, rows] = [shape.output_row(0), shape.balance_row(0)].map(|row| row * shape.width());
    let counts = [hidden, rows - hidden, shape.weight_count() - rows];
    let patterns = patterns.chunks(2 * (patterns.len() / 6).max(1));
    let layers = patterns.zip(counts).flat_map(|(of, count)| repeated(of, 2 * count));
    let body: Vec<u8> = layout.iter().copied().chain(layers).collect();
    Some([&header[..16], &crc32fast::hash(&body).to_le_bytes(), &body].concat())
}
