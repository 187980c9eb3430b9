//! A network's size, and where each weight lies.
//!
//! The weights are rows of one number for each neuron: the features of each king bucket, the
//! biases, and two rows for each output bucket. Last come short rows of balance weights.

use halfmove_accel::Block;

use crate::{BALANCE_TERMS, FEATURES, Fault, KingBuckets, Layer, OUTPUT_BUCKETS};

/// The widest hidden layer.
pub const MAX_WIDTH: usize = 1024;

/// All that differs between networks, apart from their weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// In blocks, so that the compiler knows the width to be a multiple of one.
    blocks: usize,
    king_buckets: KingBuckets,
}

impl Shape {
    /// `width` is the number of neurons in each perspective.
    pub fn new(width: usize, king_buckets: KingBuckets) -> Result<Shape, Fault> {
        if !(1..=MAX_WIDTH).contains(&width) || !width.is_multiple_of(Block::LEN) {
            return Err(Fault::Width(width));
        }
        Ok(Shape { blocks: width / Block::LEN, king_buckets })
    }

    /// With one king bucket.
    pub fn plain(width: usize) -> Result<Shape, Fault> {
        Shape::new(width, KingBuckets::ONE)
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

    pub fn rows(&self) -> usize {
        self.balance_row(OUTPUT_BUCKETS)
    }

    pub fn layer(&self, row: usize) -> Layer {
        match row {
            _ if row < self.output_row(0) => Layer::Hidden,
            _ if row < self.balance_row(0) => Layer::Output,
            _ => Layer::Balance,
        }
    }

    pub fn weight_count(&self) -> usize {
        self.balance_row(0) * self.width() + OUTPUT_BUCKETS * BALANCE_TERMS
    }

    /// The row and column of each weight, in a file's order.
    pub fn places(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows()).flat_map(move |row| {
            let len = if row < self.balance_row(0) { self.width() } else { BALANCE_TERMS };
            (0..len).map(move |column| (row, column))
        })
    }
}
