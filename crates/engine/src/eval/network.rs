//! The network: 768 inputs, one hidden layer computed from each side's view, and one output.

use std::sync::{Arc, LazyLock};
use std::{fmt, iter};

use halfmove_accel::{ACTIVATION_ONE, Block, MAX_OUTPUT_WEIGHT, Simd, activated_dot};
use halfmove_chess::Position;

use super::file::NetworkError;
use super::inputs::{self, BALANCE_TERMS, INPUTS, STAGES};

/// The widest hidden layer.
pub const MAX_WIDTH: usize = Block::MAX_IN_LAYER * Block::LEN;
/// With this limit a bias and 64 men fit 16 bits, whatever the position.
pub const MAX_INPUT_WEIGHT: i16 = i16::MAX / 65;
/// What one unit of an output weight adds to the value when its neuron is fully on.
pub const OUTPUT_UNIT: i64 = 3;

/// The weights of a neural evaluation, as in a file for the UCI option `EvalFile`.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    /// The hidden layer's width, in blocks.
    blocks: usize,
    /// A row for each input, and one of biases.
    hidden: Vec<Block>,
    /// For each stage, a row for the mover's view and one for the opponent's.
    output: Vec<Block>,
    balance: [[i16; BALANCE_TERMS]; STAGES],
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

    /// How many neurons the hidden layer has for each side.
    #[doc(hidden)]
    pub fn width(&self) -> usize {
        self.blocks * Block::LEN
    }

    /// How many weights a network of this width has.
    #[doc(hidden)]
    pub fn weight_count(width: usize) -> Result<usize, NetworkError> {
        if !(1..=MAX_WIDTH).contains(&width) || !width.is_multiple_of(Block::LEN) {
            return Err(NetworkError::Width(width));
        }
        Ok((INPUTS + 1 + 2 * STAGES) * width + STAGES * BALANCE_TERMS)
    }

    /// Takes the hidden, the output and the balance weights, one after the other.
    ///
    /// # Panics
    /// Unless there are [`Network::weight_count`] of them.
    #[doc(hidden)]
    pub fn from_weights(width: usize, weights: &[i16]) -> Result<Network, NetworkError> {
        assert_eq!(weights.len(), Network::weight_count(width)?);
        let (hidden, rest) = weights.split_at((INPUTS + 1) * width);
        let (output, balance) = rest.split_at(2 * STAGES * width);
        let blocks = |weights: &[i16], limit: i16| match weights
            .iter()
            .find(|weight| !(-limit..=limit).contains(weight))
        {
            Some(&weight) => Err(NetworkError::Weight { weight, limit }),
            None => Ok(weights.as_chunks().0.iter().copied().map(Block).collect()),
        };
        Ok(Network {
            blocks: width / Block::LEN,
            hidden: blocks(hidden, MAX_INPUT_WEIGHT)?,
            output: blocks(output, MAX_OUTPUT_WEIGHT)?,
            balance: balance.as_chunks().0.try_into().expect("the count was checked"),
        })
    }

    /// The reverse of [`Network::from_weights`].
    #[doc(hidden)]
    pub fn weights(&self) -> impl Iterator<Item = i16> {
        let layers = self.hidden.iter().chain(&self.output).flat_map(|block| block.0);
        layers.chain(self.balance.into_iter().flatten())
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        self.blocks
    }

    #[inline(always)]
    pub(super) fn row(&self, input: usize) -> &[Block] {
        &self.hidden[input * self.blocks..][..self.blocks]
    }

    #[inline(always)]
    pub(super) fn biases(&self) -> &[Block] {
        self.row(INPUTS)
    }

    /// The value for the mover, from the hidden layer's sums in the mover's and the other view.
    #[inline(always)]
    pub(super) fn output<S: Simd>(
        &self,
        simd: S,
        position: &Position,
        [ours, theirs]: [&[Block]; 2],
    ) -> i32 {
        let stage = inputs::stage(position.occupied().count());
        let (for_ours, for_theirs) = self.output[2 * stage * self.blocks..].split_at(self.blocks);
        let sum = activated_dot(simd, [(ours, for_ours), (theirs, for_theirs)]);
        let mut value = (sum * OUTPUT_UNIT / i64::from(ACTIVATION_ONE).pow(2)) as i32;
        for (term, weight) in iter::zip(inputs::balance(position), self.balance[stage]) {
            value += term * i32::from(weight);
        }
        value
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("width", &self.width()).finish_non_exhaustive()
    }
}
