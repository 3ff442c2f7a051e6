//! Fits a network to labelled positions, by gradient descent with Adam and weight decay.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::whitening::Whitening;
use super::{Sample, add, sigmoid};
use crate::rng::Rng;
use crate::tron::engine::network::{FIRST, Network, SECOND, affine};

const BATCH: usize = 256;

/// The learning rate warms up to this, and then decays linearly to 0.
const PEAK_RATE: f32 = 0.004;
const WARM_UP_STEPS: f32 = 500.0;

const WEIGHT_DECAY: f32 = 0.015;

/// Leaves the samples shuffled and whitened.
pub(super) fn fit(samples: &mut [Sample], epochs: usize, rng: &mut Rng) -> Network {
    samples.shuffle(rng);
    let even = Whitening::apply(samples, |inputs| &mut inputs.even, true);
    // An offset would not change sign with the sides.
    let odd = Whitening::apply(samples, |inputs| &mut inputs.odd, false);

    let mut network = Network::read("");
    for weight in network.weights() {
        *weight = rng.random_range(-0.1..0.1);
    }
    let mut moments: Vec<(f32, f32)> = vec![(0.0, 0.0); network.weights().count()];
    let steps = epochs * samples.len() / BATCH;
    for step in 0..steps {
        let batch = &samples[rng.random_range(0..samples.len() - BATCH)..][..BATCH];
        let mut gradient = dispatch!(Level::new(), _ => network.gradient(batch));
        let warm_up = (step as f32 / WARM_UP_STEPS).min(1.0);
        let rate = PEAK_RATE * warm_up * (1.0 - step as f32 / steps as f32);
        let weights = network.weights().zip(gradient.weights());
        for ((weight, &mut gradient), (mean, square)) in weights.zip(&mut moments) {
            // The tiny terms keep a dead unit's moments from becoming subnormal, which is slow.
            *mean = 0.9 * *mean + 0.1 * gradient + 1e-20;
            *square = 0.995 * *square + 0.005 * gradient * gradient + 1e-12;
            *weight -= rate * (*mean / square.sqrt() + WEIGHT_DECAY * *weight);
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
            self.second_weights.as_flattened_mut(),
            &mut self.second_bias,
            &mut self.output,
        ];
        parts.into_iter().flatten()
    }

    /// The gradient of the cross-entropy of `batch`, by backpropagation.
    #[inline(always)]
    fn gradient(&self, batch: &[Sample]) -> Self {
        let transposed: [[f32; FIRST]; SECOND] =
            from_fn(|i| from_fn(|j| self.second_weights[j][i]));
        let mut gradient = Self::read("");
        for (inputs, label) in batch {
            let sides = self.forward(inputs);
            let error = sigmoid(self.log_odds(&sides)) - label;
            let mut even = [0.0; FIRST];
            let mut odd = [0.0; FIRST];
            for (layers, sign) in sides.iter().zip([1.0, -1.0]) {
                let mut second = [0.0; SECOND];
                add(&mut second, &self.output, sign * error);
                relu_backward(&mut second, &layers.second);
                let mut first = affine([0.0; FIRST], &transposed, &second);
                relu_backward(&mut first, &layers.first);
                add(&mut gradient.output, &layers.second, sign * error);
                add(&mut gradient.second_bias, &second, 1.0);
                add_to_rows(&mut gradient.second_weights, &second, &layers.first);
                add(&mut even, &first, 1.0);
                add(&mut odd, &first, sign);
            }
            add(&mut gradient.first_bias, &even, 1.0);
            add_to_rows(&mut gradient.even, &even, &inputs.even);
            add_to_rows(&mut gradient.odd, &odd, &inputs.odd);
        }
        gradient
    }
}

#[inline(always)]
fn add_to_rows<const UNITS: usize>(
    rows: &mut [[f32; UNITS]],
    terms: &[f32; UNITS],
    factors: &[f32],
) {
    for (row, &factor) in rows.iter_mut().zip(factors) {
        add(row, terms, factor);
    }
}

/// No gradient flows through an inactive unit.
#[inline(always)]
fn relu_backward(gradients: &mut [f32], units: &[f32]) {
    for (gradient, &unit) in gradients.iter_mut().zip(units) {
        *gradient = if unit > 0.0 { *gradient } else { 0.0 };
    }
}
