//! A small neural network that turns the measures of two territories into the odds of winning.
//!
//! One hidden layer looks at the position from each side, and the result is the difference of the
//! two looks, so an even position is worth exactly nothing. The weights come from self-play;
//! `docs/tron-computer.md` says how.

// Vector code gets the processor's best instructions only if it is inlined into `dispatch!`.
#![allow(clippy::inline_always)]

use std::sync::LazyLock;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::territory::{MEASURES, Standoff};

/// The network has seen no arena much larger than this. Beyond it, a plain lead in ground is safer.
const MOST_CELLS: i32 = 720;

/// One weight for each hidden unit.
type Weights = [f32; 16];

pub(super) static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_str!("../../../assets/tron/network.txt")));

pub(super) struct Network {
    /// For each measure: of the difference, of the own side's, and of the other side's.
    lead: [Weights; MEASURES],
    own: [Weights; MEASURES],
    other: [Weights; MEASURES],
    /// For the tied cells, the gap, and whether the heads stand on different colours.
    shared: [Weights; 3],
    bias: Weights,
    output: Weights,
}

impl Network {
    /// Takes the numbers in the order of the fields.
    fn read(text: &str) -> Self {
        let mut numbers = text.split_whitespace().flat_map(str::parse::<f32>);
        let mut row = || std::array::from_fn(|_| numbers.next().unwrap_or_default());
        Self {
            lead: std::array::from_fn(|_| row()),
            own: std::array::from_fn(|_| row()),
            other: std::array::from_fn(|_| row()),
            shared: std::array::from_fn(|_| row()),
            bias: row(),
            output: row(),
        }
    }

    /// The natural logarithm of our odds.
    #[inline(always)]
    pub(super) fn log_odds<S: Simd>(
        &self,
        simd: S,
        standoff: &Standoff,
        colours_differ: bool,
    ) -> f32 {
        let [ours, theirs] = &standoff.holdings;
        // A lead counts for less the more ground can still change hands.
        let doubt = 1.0
            + (ours.front() + theirs.front()) as f32
            + 0.5 * standoff.tied_cells as f32
            + 0.025 * (ours.cells() + theirs.cells()) as f32;
        if ours.cells() + theirs.cells() > MOST_CELLS {
            return (ours.worth() - theirs.worth()) / doubt;
        }
        let mut leads = [0.0; MEASURES];
        let mut sizes = [[0.0; MEASURES]; 2];
        let (ours, theirs) = (ours.measures(), theirs.measures());
        for i in 0..MEASURES {
            leads[i] = (ours[i] - theirs[i]) as f32 * (0.25 / doubt);
            sizes[0][i] = (ours[i] as f32).sqrt() / 4.0;
            sizes[1][i] = (theirs[i] as f32).sqrt() / 4.0;
        }

        let mut shared = f32x16::from_slice(simd, &self.bias);
        let facts = [standoff.tied_cells, standoff.gap, colours_differ.into()];
        for (weights, fact) in self.shared.iter().zip(facts) {
            shared += f32x16::from_slice(simd, weights) * ((fact as f32).sqrt() / 2.0);
        }
        let (mut our_look, mut their_look) = (shared, shared);
        let mut lead = f32x16::splat(simd, 0.0);
        for i in 0..MEASURES {
            let own = f32x16::from_slice(simd, &self.own[i]);
            let other = f32x16::from_slice(simd, &self.other[i]);
            lead += f32x16::from_slice(simd, &self.lead[i]) * leads[i];
            our_look += own * sizes[0][i] + other * sizes[1][i];
            their_look += own * sizes[1][i] + other * sizes[0][i];
        }
        let hidden = (our_look + lead).max(0.0) - (their_look - lead).max(0.0);
        (hidden * f32x16::from_slice(simd, &self.output)).reduce_sum()
    }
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
