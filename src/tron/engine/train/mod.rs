//! What makes the engine's assets. For the network, the built-in one plays itself, and a new one is
//! fitted to those games. The opening book comes from a [`proof`].

mod fit;
mod proof;
mod self_play;
mod whitening;

use std::ops::Range;

use rayon::prelude::*;

use super::eval::{Evaluator, Judgement};
use super::features::Analysis;
use super::network::{Inputs, NETWORK, Network};
use crate::rng::{Rng, seeded};
use crate::tron::Arena;
#[cfg(feature = "train")]
pub(crate) use proof::Proof;

/// For this many training games, one more is played to validate on.
const GAMES_PER_VALIDATION: u64 = 30;

/// A position, and the share of a point that it is worth.
type Sample = (Inputs, f32);

pub(crate) struct Training {
    /// Game `n` is played from `seed + n`.
    pub(crate) seed: u64,
    pub(crate) games: u64,
    pub(crate) depth: i32,
    pub(crate) epochs: usize,
    pub(crate) arena: fn(&mut Rng) -> Arena,
}

impl Training {
    /// The new weights as text, and the mean squared validation errors of the old and the new.
    pub(crate) fn run(&self) -> (String, [f64; 2]) {
        let mut training = self.samples(0..self.games);
        let validation = self.samples(self.games..self.games + self.games / GAMES_PER_VALIDATION);
        let mut network = fit::fit(&mut training, self.epochs, &mut seeded(self.seed));
        let numbers: Vec<String> = network.weights().map(|w| format!("{w:.4}")).collect();
        let lines = numbers.chunks(16).map(|line| line.join(" ") + "\n");
        let text: String = lines.collect();
        let errors = [&NETWORK, &Network::read(&text)].map(|net| squared_error(net, &validation));
        (text, errors)
    }

    fn samples(&self, games: Range<u64>) -> Vec<Sample> {
        let of_game = |game: u64| {
            let evaluator = Evaluator::new(Judgement::Network);
            let mut rng = seeded(self.seed.wrapping_add(game));
            let positions = self_play::labelled_game(&(self.arena)(&mut rng), self.depth, &mut rng);
            positions.filter_map(
                move |(position, label)| match evaluator.analyse(&position) {
                    Analysis::Contested(features) => Some((Inputs::of(&features), label)),
                    Analysis::Separated { .. } => None,
                },
            )
        };
        games.into_par_iter().flat_map_iter(of_game).collect()
    }
}

fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Adds `terms`, times `factor`, to `sums`.
#[inline(always)]
fn add(sums: &mut [f32], terms: &[f32], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}

fn squared_error(network: &Network, samples: &[Sample]) -> f64 {
    let error = |(inputs, label): &Sample| {
        f64::from(sigmoid(network.log_odds(&network.forward(inputs))) - label).powi(2)
    };
    samples.iter().map(error).sum::<f64>() / samples.len() as f64
}

#[test]
fn a_few_games_train_a_network_that_survives_being_written() {
    let arena =
        |rng: &mut Rng| crate::tron::catalog::random::generate(&Arena::empty(15, 13).unwrap(), rng);
    let training = Training {
        seed: 0,
        games: 400,
        depth: 1,
        epochs: 8,
        arena,
    };
    let networks = [&*training.run().0, ""].map(Network::read);
    let validation = training.samples(450..500);
    let [trained, blank] = networks.map(|network| squared_error(&network, &validation));
    assert!(trained < 0.75 * blank, "{trained} against {blank}");
}
