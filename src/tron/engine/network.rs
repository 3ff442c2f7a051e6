//! A small neural network that turns the measures of two territories into the odds of winning.
//!
//! It views the position from each side, and the result is the difference of the two views, so an
//! even position is worth exactly nothing. `workshop` fits the weights to self-play.

// Vector code gets the processor's best instructions only if it is inlined into `dispatch!`.
#![allow(clippy::inline_always)]
// Indices reach into several arrays at once, and the compiler turns such loops into vector code.
#![allow(clippy::needless_range_loop)]

use std::array::from_fn;
use std::sync::LazyLock;

use super::territory::{FACTS, MEASURES, Standoff};

/// The units in the first hidden layer.
pub(super) const FIRST: usize = 48;

/// The units in the second.
pub(super) const SECOND: usize = 16;

pub(super) static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_str!("../../../assets/tron/network.txt")));

/// Split by what happens when the sides swap, so that one pass through them serves both views.
pub(super) struct Inputs {
    /// These stay as they are: the sizes of both sides together, then the facts.
    pub(super) even: [f32; MEASURES + FACTS],
    /// These change sign: the differences in size, then the leads.
    pub(super) odd: [f32; 2 * MEASURES],
}

impl Inputs {
    #[inline(always)]
    pub(super) fn of(standoff: &Standoff) -> Self {
        let [ours, theirs] = standoff.holdings.map(|holding| holding.0);
        let size = |count: i32| (count as f32).sqrt();
        let trust = 1.0 / standoff.doubt();
        let (mut even, mut odd) = ([0.0; MEASURES + FACTS], [0.0; 2 * MEASURES]);
        for i in 0..MEASURES {
            even[i] = size(ours[i]) + size(theirs[i]);
            odd[i] = size(ours[i]) - size(theirs[i]);
            odd[MEASURES + i] = (ours[i] - theirs[i]) as f32 * trust;
        }
        for i in 0..FACTS {
            even[MEASURES + i] = size(standoff.facts[i]);
        }
        Self { even, odd }
    }
}

/// A row holds one input's weight for each unit of a layer.
#[repr(C, align(64))]
pub(super) struct Network {
    pub(super) even: [[f32; FIRST]; MEASURES + FACTS],
    pub(super) odd: [[f32; FIRST]; 2 * MEASURES],
    pub(super) first_bias: [f32; FIRST],
    pub(super) inner: [[f32; SECOND]; FIRST],
    pub(super) second_bias: [f32; SECOND],
    pub(super) output: [f32; SECOND],
}

/// The hidden units, as one side's view of a position sets them.
pub(super) struct View {
    #[cfg_attr(not(test), expect(dead_code, reason = "only the workshop reads it"))]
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
            inner: from_fn(|_| from_fn(&mut next)),
            second_bias: from_fn(&mut next),
            output: from_fn(&mut next),
        }
    }

    /// Ours, then the rival's.
    #[inline(always)]
    pub(super) fn views(&self, inputs: &Inputs) -> [View; 2] {
        let even = weigh(self.first_bias, &self.even, &inputs.even);
        let odd = weigh([0.0; FIRST], &self.odd, &inputs.odd);
        [self.view(even, &odd, 1.0), self.view(even, &odd, -1.0)]
    }

    #[inline(always)]
    fn view(&self, mut first: [f32; FIRST], odd: &[f32; FIRST], sign: f32) -> View {
        for i in 0..FIRST {
            first[i] = fire(first[i] + sign * odd[i]);
        }
        let mut second = weigh(self.second_bias, &self.inner, &first);
        for unit in &mut second {
            *unit = fire(*unit);
        }
        View { first, second }
    }

    /// The natural logarithm of our odds.
    #[inline(always)]
    pub(super) fn log_odds(&self, [ours, theirs]: &[View; 2]) -> f32 {
        let mut settings = [0.0; SECOND];
        for i in 0..SECOND {
            settings[i] = (ours.second[i] - theirs.second[i]) * self.output[i];
        }
        settings.iter().sum()
    }
}

#[inline(always)]
fn fire(sum: f32) -> f32 {
    if sum > 0.0 { sum } else { 0.0 }
}

/// Adds each row of `weights`, times its input, to `sums`. The order is fixed, so that every
/// processor rounds alike.
#[inline(always)]
pub(super) fn weigh<const INPUTS: usize, const UNITS: usize>(
    mut sums: [f32; UNITS],
    weights: &[[f32; UNITS]; INPUTS],
    inputs: &[f32; INPUTS],
) -> [f32; UNITS] {
    const { assert!(INPUTS.is_multiple_of(2)) };
    // Two rows at a time halve the wait for the last sum.
    let (row_pairs, input_pairs) = (weights.as_chunks().0, inputs.as_chunks().0);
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
        assert_eq!(
            numbers.unwrap().len(),
            size_of::<Network>() / size_of::<f32>()
        );
    }
}
