//! A network's size, and where each weight lies.
//!
//! The weights are rows of one number for each neuron: the features of each king bucket, the
//! biases, and two rows for each output bucket. Then come short rows of balance weights.
//!
//! A threat layer has one block of neurons. Its blocks are packed into further rows: those of the
//! features, and from a new row on those of the output buckets.

use halfmove_accel::Block;

use crate::{BALANCE_TERMS, FEATURES, Fault, KingBuckets, Layer, OUTPUT_BUCKETS, THREAT_FEATURES};

/// The widest hidden layer.
pub const MAX_WIDTH: usize = 1024;

/// All that differs between networks, apart from their weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// In blocks, so that the compiler knows the width to be a multiple of one.
    blocks: usize,
    king_buckets: KingBuckets,
    has_threats: bool,
}

impl Shape {
    /// `width` is the number of neurons in each perspective. There is no threat layer.
    pub fn new(width: usize, king_buckets: KingBuckets) -> Result<Shape, Fault> {
        if !(1..=MAX_WIDTH).contains(&width) || !width.is_multiple_of(Block::LEN) {
            return Err(Fault::Width(width));
        }
        Ok(Shape { blocks: width / Block::LEN, king_buckets, has_threats: false })
    }

    /// With one king bucket.
    pub fn plain(width: usize) -> Result<Shape, Fault> {
        Shape::new(width, KingBuckets::ONE)
    }

    pub fn with_threats(self, has_threats: bool) -> Shape {
        Shape { has_threats, ..self }
    }

    #[inline(always)]
    pub fn has_threats(&self) -> bool {
        self.has_threats
    }

    #[inline(always)]
    pub fn width(&self) -> usize {
        self.blocks * Block::LEN
    }

    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.blocks
    }

    #[inline(always)]
    pub fn king_buckets(&self) -> &KingBuckets {
        &self.king_buckets
    }

    /// Also the number of features.
    #[inline(always)]
    pub fn bias_row(&self) -> usize {
        FEATURES * self.king_buckets.count()
    }

    /// The mover's row in an output bucket. The opponent's follows it.
    #[inline(always)]
    pub fn output_row(&self, output_bucket: usize) -> usize {
        self.bias_row() + 1 + 2 * output_bucket
    }

    #[inline(always)]
    pub fn balance_row(&self, output_bucket: usize) -> usize {
        self.output_row(OUTPUT_BUCKETS) + output_bucket
    }

    /// Where the threat layer begins, if there is one.
    #[inline(always)]
    pub fn threat_row(&self) -> usize {
        self.balance_row(OUTPUT_BUCKETS)
    }

    #[inline(always)]
    pub fn threat_output_row(&self) -> usize {
        self.threat_row() + self.threat_blocks(THREAT_FEATURES).div_ceil(self.blocks)
    }

    pub fn rows(&self) -> usize {
        self.threat_output_row() + self.threat_blocks(OUTPUT_BUCKETS).div_ceil(self.blocks)
    }

    #[inline(always)]
    fn threat_blocks(&self, blocks: usize) -> usize {
        if self.has_threats { blocks } else { 0 }
    }

    pub fn layer(&self, row: usize) -> Layer {
        match row {
            _ if row < self.output_row(0) => Layer::Hidden,
            _ if row < self.balance_row(0) => Layer::Output,
            _ if row < self.threat_row() => Layer::Balance,
            _ if row < self.threat_output_row() => Layer::Threats,
            _ => Layer::Output,
        }
    }

    pub fn weight_count(&self) -> usize {
        self.balance_row(0) * self.width()
            + OUTPUT_BUCKETS * BALANCE_TERMS
            + self.threat_blocks(THREAT_FEATURES + OUTPUT_BUCKETS) * Block::LEN
    }

    /// The row and column of each weight, in a file's order.
    pub fn places(self) -> impl Iterator<Item = (usize, usize)> {
        let width = self.width();
        let whole = (0..self.threat_row()).flat_map(move |row| {
            let len = if row < self.balance_row(0) { width } else { BALANCE_TERMS };
            (0..len).map(move |column| (row, column))
        });
        whole.chain(self.threat_places())
    }

    /// The last of [`Shape::places`], which are as many in every shape with a threat layer.
    pub fn threat_places(self) -> impl Iterator<Item = (usize, usize)> {
        let packed = move |row: usize, blocks| {
            let numbers = 0..self.threat_blocks(blocks) * Block::LEN;
            numbers.map(move |at| (row + at / self.width(), at % self.width()))
        };
        packed(self.threat_row(), THREAT_FEATURES)
            .chain(packed(self.threat_output_row(), OUTPUT_BUCKETS))
    }
}
