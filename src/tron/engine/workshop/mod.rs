//! Where the network's weights come from. The built-in network plays itself, and a new one is
//! fitted to those games from nothing:
//! `cargo test --release --lib workshop::train_the_network -- --ignored --nocapture`.

mod fitting;
mod self_play;
mod whitening;

use rand::RngExt;
use rayon::prelude::*;

use super::judge::Judge;
use super::network::{Inputs, NETWORK, Network};
use super::territory::Survey;
use crate::rng::{Rng, seeded};
use crate::tron::Arena;
use crate::tron::catalog::random::{self, USUAL_SIDES};

/// Game `n` is played from seed `FIRST_SEED + n`.
const FIRST_SEED: u64 = 1_000_000;
const GAMES: u64 = 180_000;

/// Played besides, to compare the networks on games that neither was fitted to.
const TEST_GAMES: u64 = 6_000;

const DEPTH: i32 = 4;
const PASSES: usize = 10;

/// A position, and the share of a point that it is worth.
type Sample = (Inputs, f32);

fn share_of(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Mostly random ones of the usual sizes, but bare, narrow and large ones too.
fn arena(rng: &mut Rng) -> Arena {
    let (widths, heights) = match rng.random_range(0..32) {
        0 => return Arena::classic(),
        1..7 => (10..=18, 6..=10),
        7..10 => (22..=30, 21..=23),
        _ => (USUAL_SIDES, USUAL_SIDES),
    };
    let floor = Arena::empty(rng.random_range(widths), rng.random_range(heights)).unwrap();
    if rng.random_ratio(1, 12) {
        floor
    } else {
        random::generate(&floor, rng)
    }
}

fn samples(seeds: std::ops::Range<u64>, depth: i32) -> Vec<Sample> {
    let of_game = |seed: u64| {
        let (judge, mut rng) = (Judge::new(), seeded(seed));
        let positions = self_play::labelled_game(&arena(&mut rng), depth, &mut rng);
        positions.filter_map(move |(field, label)| match judge.survey(&field) {
            Survey::Contested(standoff) => Some((Inputs::of(&standoff), label)),
            Survey::Apart { .. } => None,
        })
    };
    seeds.into_par_iter().flat_map_iter(of_game).collect()
}

fn mean_squared_error(network: &Network, samples: &[Sample]) -> f64 {
    let error = |(inputs, label): &Sample| {
        f64::from(share_of(network.log_odds(&network.views(inputs))) - label).powi(2)
    };
    samples.iter().map(error).sum::<f64>() / samples.len() as f64
}

/// As [`Network::read`] takes it.
fn text_of(network: &mut Network) -> String {
    let numbers: Vec<String> = network
        .weights()
        .map(|weight| format!("{weight:.4}"))
        .collect();
    numbers
        .chunks(16)
        .map(|line| line.join(" ") + "\n")
        .collect()
}

#[test]
#[ignore = "takes twenty minutes and several GB, and rewrites the weights"]
fn train_the_network() {
    let first_test_seed = FIRST_SEED + GAMES;
    let mut lessons = samples(FIRST_SEED..first_test_seed, DEPTH);
    let exam = samples(first_test_seed..first_test_seed + TEST_GAMES, DEPTH);
    let text = text_of(&mut fitting::fit(
        &mut lessons,
        PASSES,
        &mut seeded(FIRST_SEED),
    ));
    let [old, new] =
        [&NETWORK, &Network::read(&text)].map(|network| mean_squared_error(network, &exam));
    println!(
        "{} positions; mean squared error {old:.5} before, {new:.5} after",
        lessons.len()
    );
    assert!(new < old, "the built-in weights are better, and are kept");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/tron/network.txt");
    std::fs::write(path, text).unwrap();
}

#[test]
fn a_few_games_teach_a_network_that_survives_being_written() {
    let mut lessons = samples(0..150, 1);
    let exam = samples(150..200, 1);
    let fitted = Network::read(&text_of(&mut fitting::fit(&mut lessons, 8, &mut seeded(1))));
    let untaught = mean_squared_error(&Network::read(""), &exam);
    let taught = mean_squared_error(&fitted, &exam);
    assert!(taught < 0.75 * untaught, "{taught} against {untaught}");
}
