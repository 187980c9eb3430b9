//! A network's size, and where each weight lies.
//!
//! The weights are rows of one number for each neuron: the features of each king bucket, the
//! biases, and two rows for each output bucket. Then come short rows of balance weights.
//!
//! A threat layer has one block of neurons. Its blocks are packed into further rows: those of the
//! features, and from a new row on those of the output buckets. A scale layer follows in the same way,
//! with two blocks for each output bucket: the factor's and the shift's.

use halfmove_accel::Block;

use crate::{
    BALANCE_TERMS, FEATURES, Fault, KingBuckets, Layer, OUTPUT_BUCKETS, SCALE_FEATURES,
    THREAT_FEATURES,
};

/// The widest hidden layer.
pub const MAX_WIDTH: usize = 1024;

/// All that differs between networks, apart from their weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// In blocks, so that the compiler knows the width to be a multiple of one.
    blocks: usize,
    king_buckets: KingBuckets,
    has_threats: bool,
    has_scale: bool,
}

impl Shape {
    /// `width` is the number of neurons in each perspective. There is no threat or scale layer.
    pub fn new(width: usize, king_buckets: KingBuckets) -> Result<Shape, Fault> {
        if !(1..=MAX_WIDTH).contains(&width) || !width.is_multiple_of(Block::LEN) {
            return Err(Fault::Width(width));
        }
        Ok(Shape { blocks: width / Block::LEN, king_buckets, has_threats: false, has_scale: false })
    }

    /// With one king bucket.
    pub fn plain(width: usize) -> Result<Shape, Fault> {
        Shape::new(width, KingBuckets::ONE)
    }

    /// The scale layer goes with the threat layer, whose features it needs.
    pub fn with_threats(self, has_threats: bool) -> Shape {
        Shape { has_threats, has_scale: self.has_scale && has_threats, ..self }
    }

    /// A scale layer brings a threat layer.
    pub fn with_scale(self, has_scale: bool) -> Shape {
        Shape { has_scale, has_threats: self.has_threats || has_scale, ..self }
    }

    #[inline(always)]
    pub fn has_scale(&self) -> bool {
        self.has_scale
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

    /// Where the scale layer begins, if there is one.
    #[inline(always)]
    pub fn scale_row(&self) -> usize {
        self.threat_output_row() + self.threat_blocks(OUTPUT_BUCKETS).div_ceil(self.blocks)
    }

    #[inline(always)]
    pub fn scale_output_row(&self) -> usize {
        self.scale_row() + self.scale_blocks(SCALE_FEATURES).div_ceil(self.blocks)
    }

    pub fn rows(&self) -> usize {
        self.scale_output_row() + self.scale_blocks(2 * OUTPUT_BUCKETS).div_ceil(self.blocks)
    }

    #[inline(always)]
    fn scale_blocks(&self, blocks: usize) -> usize {
        if self.has_scale { blocks } else { 0 }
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
            _ if (self.scale_row()..self.scale_output_row()).contains(&row) => Layer::Scale,
            _ => Layer::Output,
        }
    }

    pub fn weight_count(&self) -> usize {
        self.balance_row(0) * self.width()
            + OUTPUT_BUCKETS * BALANCE_TERMS
            + self.threat_blocks(THREAT_FEATURES + OUTPUT_BUCKETS) * Block::LEN
            + self.scale_blocks(SCALE_FEATURES + 2 * OUTPUT_BUCKETS) * Block::LEN
    }

    /// The row and column of each weight, in a file's order.
    pub fn places(self) -> impl Iterator<Item = (usize, usize)> {
        let width = self.width();
        let whole = (0..self.threat_row()).flat_map(move |row| {
            let len = if row < self.balance_row(0) { width } else { BALANCE_TERMS };
            (0..len).map(move |column| (row, column))
        });
        whole.chain(self.packed_places())
    }

    /// The last of [`Shape::places`]: the threat and scale layers', which are as many at any width.
    pub fn packed_places(self) -> impl Iterator<Item = (usize, usize)> {
        let runs = [
            (self.threat_row(), self.threat_blocks(THREAT_FEATURES)),
            (self.threat_output_row(), self.threat_blocks(OUTPUT_BUCKETS)),
            (self.scale_row(), self.scale_blocks(SCALE_FEATURES)),
            (self.scale_output_row(), self.scale_blocks(2 * OUTPUT_BUCKETS)),
        ];
        runs.into_iter().flat_map(move |(row, blocks)| {
            (0..blocks * Block::LEN).map(move |at| (row + at / self.width(), at % self.width()))
        })
    }
}
