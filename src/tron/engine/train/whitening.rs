//! Whitening: makes the inputs uncorrelated and of unit variance for training.
//!
//! Most features grow together with a territory, and what matters is in their small differences.
//! Gradient descent would take very long to find those.

use std::array::from_fn;

use super::{Sample, add};
use crate::tron::engine::network::{FIRST, Inputs, affine};

/// The samples from which the correlations are estimated.
const MAX_ROWS: usize = 50_000;

pub(super) struct Whitening<const N: usize> {
    means: [f32; N],
    /// What each raw input adds to each white one.
    matrix: [[f32; N]; N],
}

impl<const N: usize> Whitening<N> {
    /// Whitens one `part` of every sample's inputs.
    pub(super) fn apply(
        samples: &mut [Sample],
        part: fn(&mut Inputs) -> &mut [f32; N],
        is_centred: bool,
    ) -> Self {
        let first = samples.iter_mut().take(MAX_ROWS);
        let rows: Vec<[f32; N]> = first.map(|(inputs, _)| *part(inputs)).collect();
        let whitening = Self::of(&rows, is_centred);
        for (inputs, _) in samples {
            let raw = from_fn(|i| part(inputs)[i] - whitening.means[i]);
            *part(inputs) = affine([0.0; N], &whitening.matrix, &raw);
        }
        whitening
    }

    /// By Gram–Schmidt orthogonalisation.
    fn of(rows: &[[f32; N]], is_centred: bool) -> Self {
        let count = rows.len() as f32;
        let mean = |i: usize| rows.iter().map(|row| row[i]).sum::<f32>() / count;
        let means: [f32; N] = from_fn(|i| if is_centred { mean(i) } else { 0.0 });
        let product =
            |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>() / count;
        // For each white input: its values, and its share of each raw input.
        let mut whites: Vec<(Vec<f32>, [f32; N])> = Vec::new();
        for i in 0..N {
            let mut values: Vec<f32> = rows.iter().map(|row| row[i] - means[i]).collect();
            let mut weights: [f32; N] = from_fn(|j| f32::from(i == j));
            // Where the earlier inputs explain nearly all, the rest is noise and must stay small.
            let floor = 1e-3 * product(&values, &values) + 1e-9;
            for (earlier_values, earlier_weights) in &whites {
                let share = product(&values, earlier_values);
                add(&mut values, earlier_values, -share);
                add(&mut weights, earlier_weights, -share);
            }
            let deviation = (product(&values, &values) + floor).sqrt();
            for number in values.iter_mut().chain(&mut weights) {
                *number /= deviation;
            }
            whites.push((values, weights));
        }
        let matrix = from_fn(|raw| from_fn(|white| whites[white].1[raw]));
        Self { means, matrix }
    }

    /// Turns weights for white inputs into weights for raw ones.
    pub(super) fn fold_into(&self, weights: &mut [[f32; FIRST]; N], bias: &mut [f32; FIRST]) {
        *weights = self
            .matrix
            .map(|shares| affine([0.0; FIRST], weights, &shares));
        *bias = affine(*bias, weights, &self.means.map(|mean| -mean));
    }
}
