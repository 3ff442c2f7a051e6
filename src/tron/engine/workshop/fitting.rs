//! Fits a network to labelled positions, by gradient descent with Adam and weight decay.

// Vector code gets the processor's best instructions only if it is inlined into `dispatch!`.
#![allow(clippy::inline_always)]

use std::array::from_fn;

use fearless_simd::{Level, dispatch};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::whitening::Whitening;
use super::{Sample, share_of};
use crate::rng::Rng;
use crate::tron::engine::network::{FIRST, Network, SECOND, weigh};

const BATCH: usize = 256;

/// The rate of learning climbs to this in the first steps, and then falls to nothing.
const TOP_RATE: f32 = 0.004;
const WARM_UP_STEPS: f32 = 500.0;

const DECAY: f32 = 0.015;

/// Leaves the samples shuffled and whitened.
pub(super) fn fit(samples: &mut [Sample], passes: usize, rng: &mut Rng) -> Network {
    samples.shuffle(rng);
    let even = Whitening::apply(samples, |inputs| &mut inputs.even, true);
    // An offset would not change sign with the sides.
    let odd = Whitening::apply(samples, |inputs| &mut inputs.odd, false);

    let mut network = Network::read("");
    for weight in network.weights() {
        *weight = rng.random_range(-0.1..0.1);
    }
    let mut moments: Vec<(f32, f32)> = vec![(0.0, 0.0); network.weights().count()];
    let steps = passes * samples.len() / BATCH;
    for step in 0..steps {
        let batch = &samples[rng.random_range(0..samples.len() - BATCH)..][..BATCH];
        let mut slope = dispatch!(Level::new(), _ => network.slope(batch));
        let warmth = (step as f32 / WARM_UP_STEPS).min(1.0);
        let rate = TOP_RATE * warmth * (1.0 - step as f32 / steps as f32);
        let weights = network.weights().zip(slope.weights());
        for ((weight, &mut slope), (mean, square)) in weights.zip(&mut moments) {
            // The tiny terms keep a silent unit's numbers from becoming subnormal, which is slow.
            *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
            *square = 0.995 * *square + 0.005 * slope * slope + 1e-12;
            *weight -= rate * (*mean / square.sqrt() + DECAY * *weight);
        }
    }
    even.fold_into(&mut network.even, &mut network.first_bias);
    odd.fold_into(&mut network.odd, &mut network.first_bias);
    network
}

impl Network {
    /// In the order of the fields.
    pub(super) fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        let parts = [
            self.even.as_flattened_mut(),
            self.odd.as_flattened_mut(),
            &mut self.first_bias,
            self.inner.as_flattened_mut(),
            &mut self.second_bias,
            &mut self.output,
        ];
        parts.into_iter().flatten()
    }

    /// How the cross-entropy of `batch` changes with each weight.
    #[inline(always)]
    fn slope(&self, batch: &[Sample]) -> Self {
        let backwards: [[f32; FIRST]; SECOND] = from_fn(|i| from_fn(|j| self.inner[j][i]));
        let mut slope = Self::read("");
        for (inputs, label) in batch {
            let views = self.views(inputs);
            let error = share_of(self.log_odds(&views)) - label;
            let (mut even, mut odd) = ([0.0; FIRST], [0.0; FIRST]);
            for (view, sign) in views.iter().zip([1.0, -1.0]) {
                let mut second = [0.0; SECOND];
                add(&mut second, &self.output, sign * error);
                acquit_the_silent(&mut second, &view.second);
                let mut first = weigh([0.0; FIRST], &backwards, &second);
                acquit_the_silent(&mut first, &view.first);
                add(&mut slope.output, &view.second, sign * error);
                add(&mut slope.second_bias, &second, 1.0);
                add_to_rows(&mut slope.inner, &second, &view.first);
                add(&mut even, &first, 1.0);
                add(&mut odd, &first, sign);
            }
            add(&mut slope.first_bias, &even, 1.0);
            add_to_rows(&mut slope.even, &even, &inputs.even);
            add_to_rows(&mut slope.odd, &odd, &inputs.odd);
        }
        slope
    }
}

#[inline(always)]
pub(super) fn add(sums: &mut [f32], settings: &[f32], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(settings) {
        *sum += term * factor;
    }
}

#[inline(always)]
fn add_to_rows<const UNITS: usize>(
    rows: &mut [[f32; UNITS]],
    settings: &[f32; UNITS],
    factors: &[f32],
) {
    for (row, &factor) in rows.iter_mut().zip(factors) {
        add(row, settings, factor);
    }
}

/// A unit that did not fire had no part in the error.
#[inline(always)]
fn acquit_the_silent(blames: &mut [f32], units: &[f32]) {
    for (blame, &unit) in blames.iter_mut().zip(units) {
        *blame = if unit > 0.0 { *blame } else { 0.0 };
    }
}
