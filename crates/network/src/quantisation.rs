//! How the network's real numbers are held as 16-bit integers.

use crate::{MOST_SCALE_FEATURES, MOST_THREATS};

/// SCReLU clips a sum to `0..=ACTIVATION_ONE`, and squares it.
pub const ACTIVATION_ONE: i16 = 255;
/// What one unit of an output weight adds to the value when its neuron is fully on.
pub const OUTPUT_UNIT: i64 = 3;
/// A lead of this much multiplies the odds by e. In real numbers, the output counts in such leads.
pub const SCALE: f32 = 190.0;
/// The least and the greatest factor of the scale layer. It is positive, so it turns no lead round.
pub const SCALE_FACTORS: [f32; 2] = [0.125, 2.0];

/// A part of the network whose weights share a unit and a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The feature transformer, with its biases.
    Hidden,
    Output,
    Balance,
    /// The threat features. Their neurons have output weights as the hidden layer's do.
    Threats,
    /// The features of the scale layer, whose neurons have two output weights each.
    Scale,
}

impl Layer {
    /// The integer that stands for one.
    pub fn unit(self) -> f32 {
        match self {
            Layer::Hidden | Layer::Threats | Layer::Scale => ACTIVATION_ONE.into(),
            Layer::Output => SCALE / OUTPUT_UNIT as f32,
            Layer::Balance => SCALE,
        }
    }

    /// The largest magnitude of a weight.
    pub const fn limit(self) -> i16 {
        match self {
            // A bias and 64 men fit 16 bits, whatever the position.
            Layer::Hidden => i16::MAX / 65,
            // So does the product with a clipped sum.
            Layer::Output => i16::MAX / ACTIVATION_ONE,
            Layer::Balance => i16::MAX,
            Layer::Threats => i16::MAX / MOST_THREATS as i16,
            Layer::Scale => i16::MAX / MOST_SCALE_FEATURES as i16,
        }
    }

    /// The nearest integer within the limit.
    pub fn quantise(self, weight: f32) -> i16 {
        ((weight * self.unit()).round() as i16).clamp(-self.limit(), self.limit())
    }
}

/// The sum of the activated neurons times their output weights, on the search's scale.
#[inline(always)]
pub fn dequantise(sum: i64) -> i32 {
    (sum * OUTPUT_UNIT / i64::from(ACTIVATION_ONE).pow(2)) as i32
}

/// The `value` of the other layers, times a factor and plus a shift. Those two are given as sums of
/// the scale layer's activated neurons times their output weights, and a sum of 0 changes nothing.
#[inline(always)]
pub fn scaled(value: i32, [factor, shift]: [i64; 2]) -> i32 {
    const ONE: i64 = (ACTIVATION_ONE as i64).pow(2) * SCALE as i64 / OUTPUT_UNIT;
    let [least, most] = SCALE_FACTORS.map(|factor| (factor * ONE as f32) as i64);
    (i64::from(value) * (ONE + factor).clamp(least, most) / ONE) as i32 + dequantise(shift)
}
