//! Test vectors: networks that a formula fills, and positions to try them on. Code in another
//! language needs only the formula, and [`Nnue::forward`]'s answers.

use halfmove_chess::Position;

use crate::{KingBuckets, Layer, Nnue, Shape};

/// Shredder-FENs. Between them they have every output bucket, each wing and bucket of
/// [`king_buckets`] for both sides, the rare moves, and the endings that the engine has rules for.
pub const FENS: [&str; 16] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1",
    "1rk2r2/pp1nqppp/2pb1n2/3p4/3P4/2NB1N2/PPPQ1PPP/1R3KR1 b GBfb - 0 1",
    "r4rk1/pp3ppp/2n1b3/3pP3/8/2P2N2/PP3PPP/RK3B1R w - d6 0 1",
    "1k1r4/ppq2p1p/4b1p1/8/3N4/1P4P1/P1Q2PKP/4R3 b - - 0 1",
    "r3k2r/1P4p1/8/8/2pP4/8/1p4P1/R3K2R b HAha d3 0 1",
    "8/5pp1/1pk4p/p2n4/P7/1B2K1P1/5P1P/8 w - - 0 1",
    "8/p5k1/1p6/2K3p1/8/1P6/P4r2/3R4 w - - 0 1",
    "8/8/1p4K1/p7/P2k4/8/6P1/8 b - - 0 1",
    "7k/8/7P/6K1/8/3B4/8/8 w - - 0 1",
    "8/8/5k2/8/8/1K6/8/2BN4 w - - 0 1",
    "8/8/8/3bn3/6k1/8/8/2K5 w - - 0 1",
    "8/2k5/8/8/8/8/4K3/7R b - - 0 1",
    "3q4/8/8/1k6/8/8/5RK1/8 b - - 0 1",
    "8/8/3k4/8/8/2NN4/8/4K3 w - - 0 1",
    "4k3/8/2b5/8/8/8/3R4/K7 w - - 0 1",
    "2k5/8/8/8/8/4P3/3QK3/8 b - - 0 1",
];

pub fn positions() -> [Position; FENS.len()] {
    FENS.map(|fen| fen.parse().expect("the FENs are valid"))
}

/// A layout in which no two neighbouring ranks or files are alike, so that a slip shows.
pub fn king_buckets() -> KingBuckets {
    "0123/1230/2301/3012/0321/1032/2103/3210".parse().expect("the layout is valid")
}

/// Scatters a number's bits.
pub fn scatter(number: u32) -> u32 {
    let bits = number.wrapping_add(1).wrapping_mul(0x9e37_79b9);
    (bits ^ bits >> 15).wrapping_mul(0x9e37_79b9) >> 16
}

/// Hidden weights are even, so that no sum lies on SCReLU's upper corner, where it has no slope.
pub fn network(shape: Shape) -> Nnue {
    let weight = |(number, (row, _))| {
        let drawn = (scatter(number) % 41) as i16 - 20;
        if matches!(shape.layer(row), Layer::Hidden | Layer::Threats | Layer::Scale) {
            4 * drawn
        } else {
            drawn / 2
        }
    };
    let weights: Vec<i16> = (0..).zip(shape.places()).map(weight).collect();
    Nnue::from_weights(shape, &weights).expect("the weights are small")
}
