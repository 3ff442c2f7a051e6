//! Tunes the evaluation by self-play and logistic regression on the games' results (Texel's method).

use rand::RngExt;

use super::Params;
use super::bitboard::Wide;
use super::eval::{FEATURES, Weights, dot, features};
use super::rays::RayTables;
use crate::gangsters::rules::{Game, Position, Side};
use crate::rng::{Rng, seeded};

/// The search depth of each generation, and the number of its games.
const GENERATIONS: [(u8, usize); 5] = [(1, 2000), (1, 3000), (1, 3000), (2, 3000), (2, 6000)];
const MAX_TURNS: usize = 120;
/// These turns are nearly random, to vary the positions, and are not learnt from.
const OPENING_TURNS: usize = 4;

/// A position's features, and whether its mover went on to win.
type Sample = ([f32; FEATURES], bool);

/// Starts from zeros, fits each generation to the games of the last two, and logs its progress.
pub(crate) fn train(rng: &mut Rng, log: impl Fn(&str)) -> Weights {
    let mut weights = [0.0; FEATURES];
    let mut window: Vec<Sample> = Vec::new();
    for (depth, games) in GENERATIONS {
        let games = (0..games).filter_map(|_| self_play([weights; 2], depth, rng));
        let fresh: Vec<Sample> = games.flat_map(|game| samples(&game)).collect();
        window.extend(&fresh);
        let fitted = fit(&window, rng);
        let count = window.len();
        let score = match_score(fitted, weights, depth);
        log(&format!("{count} positions, {score:.2} against the last"));
        weights = fitted;
        window = fresh;
    }
    let score = match_score(weights, [0.0; FEATURES], 2);
    log(&format!("{score:.2} against no evaluation"));
    weights
}

fn self_play(weights: [Weights; 2], depth: u8, rng: &mut Rng) -> Option<Game> {
    let size = (rng.random_range(5..=12), rng.random_range(5..=12));
    let mut game = Game::new(Position::random(size, rng.random_range(0.0..0.15), rng).ok()?);
    while game.outcome().is_none() && game.turns().len() < MAX_TURNS {
        let position = *game.position();
        let mut params = Params::new(position.turns(), 2, depth);
        params.weights = weights[position.mover() as usize];
        let is_opening = game.turns().len() < OPENING_TURNS;
        params.add_noise(if is_opening { 3.0 } else { 0.3 }, rng);
        let turn = params.solve(&position, &|| false, &mut |_| {}).best?;
        game.play(turn).ok()?;
    }
    Some(game)
}

fn samples(game: &Game) -> Vec<Sample> {
    let Some(winner) = game.winner() else {
        return Vec::new();
    };
    let rays = RayTables::<Wide>::new(game.start());
    (game.positions().take(game.turns().len()))
        .skip(OPENING_TURNS)
        .map(|position| (rays.node(&position), position.mover() == winner))
        .filter(|(node, _)| !rays.can_park(node))
        .map(|(node, has_won)| (features(&rays, &node), has_won))
        .collect()
}

/// Stochastic gradient descent, with a learning rate that falls to zero.
fn fit(samples: &[Sample], rng: &mut Rng) -> Weights {
    const STEPS: usize = 20_000_000;
    let mut weights = [0.0; FEATURES];
    for step in 0..STEPS {
        let rate = 0.01 * (1.0 - step as f32 / STEPS as f32).powi(2);
        let (features, has_won) = &samples[rng.random_range(0..samples.len())];
        let error = f32::from(*has_won) - 1.0 / (1.0 + (-dot(features, &weights)).exp());
        for (weight, feature) in weights.iter_mut().zip(features) {
            *weight += rate * error * feature;
        }
    }
    weights.map(|weight| (weight * 100.0).round() / 100.0)
}

/// The share of the points that `new` takes from `old`, playing each side of each board.
fn match_score(new: Weights, old: Weights, depth: u8) -> f64 {
    const BOARDS: u32 = 150;
    let mut points = 0.0;
    for seed in 0..BOARDS {
        for (side, weights) in [(Side::Red, [new, old]), (Side::Green, [old, new])] {
            let game = self_play(weights, depth, &mut seeded(seed.into()));
            let winner = game.and_then(|game| game.winner());
            points += winner.map_or(0.5, |winner| f64::from(winner == side));
        }
    }
    points / f64::from(2 * BOARDS)
}
