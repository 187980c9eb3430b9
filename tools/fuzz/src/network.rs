//! Network files. An input is a header, and then three patterns that fill the three layers.
//!
//! It is also read just as it is, which leaves the length and the checksum wrong.

use std::sync::Arc;

use halfmove_chess::Position;
use halfmove_engine::training::{INPUTS, STAGES};
use halfmove_engine::{Cpu, Network};

use crate::Target;
use crate::support::{accepted, engine, repeated};

pub const TARGET: Target = Target {
    name: "network",
    check,
    seeds: &[
        b"halfmove net\x01\0\x20\0....\x07\0\xf0\xff\x21\0\xfe\xff\x64\0\x2c\x01",
        b"halfmove net\x01\0\x40\0....\xf8\x01\x7f\0\xff\x7f",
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
    let (header, patterns) = input.split_first_chunk::<20>()?;
    let width = usize::from(u16::from_le_bytes([header[14], header[15]]));
    let (hidden, output) = ((INPUTS + 1) * width, 2 * STAGES * width);
    let balance = Network::weight_count(width).ok()? - hidden - output;
    let patterns = patterns.chunks(2 * (patterns.len() / 6).max(1));
    let layers = patterns.zip([hidden, output, balance]).map(|(of, count)| repeated(of, 2 * count));
    let body = layers.collect::<Vec<_>>().concat();
    Some([&header[..16], &crc32fast::hash(&body).to_le_bytes(), &body].concat())
}
