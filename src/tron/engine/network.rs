//! A multilayer perceptron, with two `ReLU` layers, from features to the log-odds of winning.
//!
//! It runs once from each side and subtracts the outputs, so it is antisymmetric: an even position
//! scores exactly 0. `train` fits the weights to self-play.

// Indices reach into several arrays at once, and the compiler turns such loops into vector code.
#![allow(clippy::needless_range_loop)]

use std::array::from_fn;
use std::sync::LazyLock;

use super::features::{Features, SHARED_FEATURES, SIDE_FEATURES};

/// The units in the first hidden layer.
pub(super) const FIRST: usize = 48;

/// The units in the second.
pub(super) const SECOND: usize = 16;

pub(super) static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_str!("../../../assets/tron/network.txt")));

/// Split by what happens when the sides swap, so that one pass through them serves both sides.
pub(super) struct Inputs {
    /// These stay as they are: the sizes of both sides together, then the shared features.
    pub(super) even: [f32; SIDE_FEATURES + SHARED_FEATURES],
    /// These change sign: the differences in size, then the leads.
    pub(super) odd: [f32; 2 * SIDE_FEATURES],
}

impl Inputs {
    #[inline(always)]
    pub(super) fn of(features: &Features) -> Self {
        let [ours, theirs] = features.sides.map(|side| side.0);
        let size = |count: i32| (count as f32).sqrt();
        let trust = 1.0 / features.uncertainty();
        let mut even = [0.0; SIDE_FEATURES + SHARED_FEATURES];
        let mut odd = [0.0; 2 * SIDE_FEATURES];
        for i in 0..SIDE_FEATURES {
            even[i] = size(ours[i]) + size(theirs[i]);
            odd[i] = size(ours[i]) - size(theirs[i]);
            odd[SIDE_FEATURES + i] = (ours[i] - theirs[i]) as f32 * trust;
        }
        for i in 0..SHARED_FEATURES {
            even[SIDE_FEATURES + i] = size(features.shared[i]);
        }
        Self { even, odd }
    }
}

/// A row holds one input's weight for each unit of a layer.
#[repr(C, align(64))]
pub(super) struct Network {
    pub(super) even: [[f32; FIRST]; SIDE_FEATURES + SHARED_FEATURES],
    pub(super) odd: [[f32; FIRST]; 2 * SIDE_FEATURES],
    pub(super) first_bias: [f32; FIRST],
    pub(super) second_weights: [[f32; SECOND]; FIRST],
    pub(super) second_bias: [f32; SECOND],
    pub(super) output: [f32; SECOND],
}

/// The hidden layers of one side's forward pass.
pub(super) struct Activations {
    #[cfg_attr(not(any(test, feature = "train")), expect(dead_code))]
    pub(super) first: [f32; FIRST],
    pub(super) second: [f32; SECOND],
}

impl Network {
    /// Takes the numbers in the order of the fields.
    pub(super) fn read(text: &str) -> Self {
        let mut numbers = text.split_whitespace().flat_map(str::parse::<f32>);
        let mut next = |_| numbers.next().unwrap_or_default();
        Self {
            even: from_fn(|_| from_fn(&mut next)),
            odd: from_fn(|_| from_fn(&mut next)),
            first_bias: from_fn(&mut next),
            second_weights: from_fn(|_| from_fn(&mut next)),
            second_bias: from_fn(&mut next),
            output: from_fn(&mut next),
        }
    }

    /// Ours, then the rival's.
    #[inline(always)]
    pub(super) fn forward(&self, inputs: &Inputs) -> [Activations; 2] {
        let even = affine(self.first_bias, &self.even, &inputs.even);
        let odd = affine([0.0; FIRST], &self.odd, &inputs.odd);
        [
            self.activate(even, &odd, 1.0),
            self.activate(even, &odd, -1.0),
        ]
    }

    #[inline(always)]
    fn activate(&self, mut first: [f32; FIRST], odd: &[f32; FIRST], sign: f32) -> Activations {
        for i in 0..FIRST {
            first[i] = relu(first[i] + sign * odd[i]);
        }
        let mut second = affine(self.second_bias, &self.second_weights, &first);
        for unit in &mut second {
            *unit = relu(*unit);
        }
        Activations { first, second }
    }

    #[inline(always)]
    pub(super) fn log_odds(&self, [ours, theirs]: &[Activations; 2]) -> f32 {
        let mut terms = [0.0; SECOND];
        for i in 0..SECOND {
            terms[i] = (ours.second[i] - theirs.second[i]) * self.output[i];
        }
        terms.iter().sum()
    }
}

#[inline(always)]
fn relu(sum: f32) -> f32 {
    if sum > 0.0 { sum } else { 0.0 }
}

/// Adds each row of `weights`, times its input, to `sums`. The order is fixed, so that every
/// processor rounds alike.
#[inline(always)]
pub(super) fn affine<const INPUTS: usize, const UNITS: usize>(
    mut sums: [f32; UNITS],
    weights: &[[f32; UNITS]; INPUTS],
    inputs: &[f32; INPUTS],
) -> [f32; UNITS] {
    const { assert!(INPUTS.is_multiple_of(2)) };
    // Two rows at a time halve the chain of dependent additions.
    let row_pairs = weights.as_chunks().0;
    let input_pairs = inputs.as_chunks().0;
    for ([upper, lower], [first, second]) in row_pairs.iter().zip(input_pairs) {
        for i in 0..UNITS {
            sums[i] += upper[i] * first + lower[i] * second;
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_holds_exactly_the_weights() {
        let text = include_str!("../../../assets/tron/network.txt");
        let numbers: Result<Vec<f32>, _> = text.split_whitespace().map(str::parse).collect();
        assert_eq!(size_of_val(&numbers.unwrap()[..]), size_of::<Network>());
    }
}
