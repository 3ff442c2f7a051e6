//! Where the judge's weights and the puzzles come from. Each job prints its result and checks it
//! against what is built in: `cargo test --release --lib workshop::NAME -- --ignored --nocapture`.

use std::fmt::Write;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::features::{TRAITS, TUNED, traits, weigh};
use super::*;
use crate::gangsters::catalog::{boards, puzzles};
use crate::gangsters::rules::tests::random_start;
use crate::gangsters::rules::{Game, Outcome, Side};
use crate::rng::{Rng, seeded};

/// How far each generation looks ahead, and how many games it plays.
const GENERATIONS: [(u8, usize); 5] = [(1, 2000), (1, 3000), (1, 3000), (2, 3000), (2, 6000)];
const LONGEST_GAME: usize = 120;

/// A position's traits, and whether its mover went on to win.
type Sample = ([f32; TRAITS], bool);

fn self_play(weights: [Weights; 2], depth: u8, rng: &mut Rng) -> Game {
    let size = (rng.random_range(5..=12), rng.random_range(5..=12));
    let mut game = Game::new(random_start(size, rng.random_range(0.0..0.15), rng));
    while game.outcome().is_none() && game.turns().len() < LONGEST_GAME {
        let position = *game.position();
        let mut plan = Plan::thorough(&position, 2, depth);
        plan.weights = weights[position.mover() as usize];
        // A wild opening shows the fit positions that good play would avoid.
        let whim = if game.turns().len() < 4 { 3.0 } else { 0.3 };
        for choice in &mut plan.choices {
            choice.bias = rng.random_range(-whim..whim);
        }
        let turn = plan.solve(&position, &|| false, &mut |_| {}).best;
        game.play(turn.unwrap()).unwrap();
    }
    game
}

fn samples(game: &Game) -> Vec<Sample> {
    let Some(winner) = game.outcome().and_then(Outcome::winner) else {
        return Vec::new();
    };
    let streets = Streets::<Wide>::of(game.start());
    let positions = game.positions().take(game.turns().len()).skip(4);
    positions
        .map(|position| (streets.node(&position), position.mover() == winner))
        .filter(|(node, _)| !streets.can_park(node))
        .map(|(node, has_won)| (traits(&streets, &node), has_won))
        .collect()
}

/// Logistic regression by stochastic gradient descent.
fn fit(samples: &[Sample], rng: &mut Rng) -> Weights {
    const STEPS: usize = 20_000_000;
    let mut weights = [0.0; TRAITS];
    for step in 0..STEPS {
        let rate = 0.01 * (1.0 - step as f32 / STEPS as f32).powi(2);
        let (traits, has_won) = &samples[rng.random_range(0..samples.len())];
        let error = f32::from(*has_won) - 1.0 / (1.0 + (-weigh(traits, &weights)).exp());
        for (weight, amount) in weights.iter_mut().zip(traits) {
            *weight += rate * error * amount;
        }
    }
    weights.map(|weight| (weight * 100.0).round() / 100.0)
}

/// The share of the points that `new` takes from `old`, sides swapped.
fn share_against(new: Weights, old: Weights, depth: u8) -> f64 {
    const BOARDS: u32 = 150;
    let mut points = 0.0;
    for seed in 0..BOARDS {
        for (side, weights) in [(Side::Red, [new, old]), (Side::Green, [old, new])] {
            let game = self_play(weights, depth, &mut seeded(seed.into()));
            let winner = game.outcome().and_then(Outcome::winner);
            points += winner.map_or(0.5, |winner| f64::from(winner == side));
        }
    }
    points / f64::from(2 * BOARDS)
}

#[test]
#[ignore = "takes minutes"]
fn tune_the_judge() {
    let mut rng = seeded(1);
    let mut weights = [0.0; TRAITS];
    let mut previous: Vec<Sample> = Vec::new();
    for (depth, games) in GENERATIONS {
        let fresh: Vec<Sample> = (0..games)
            .flat_map(|_| samples(&self_play([weights; 2], depth, &mut rng)))
            .collect();
        previous.extend(&fresh);
        let fitted = fit(&previous, &mut rng);
        let share = share_against(fitted, weights, depth);
        println!(
            "{} positions, {share:.2} against the last: {fitted:?}",
            previous.len()
        );
        (weights, previous) = (fitted, fresh);
    }
    println!(
        "{:.2} against no judgement",
        share_against(weights, [0.0; TRAITS], 2)
    );
    let is_same = |(new, old): (&f32, f32)| (new - old).abs() < 0.005;
    assert!(
        weights.iter().zip(TUNED).all(is_same),
        "the weights have changed"
    );
}

/// The lengths of the puzzles' wins, and how many there are of each.
const PUZZLES: [(u8, usize); 6] = [(1, 4), (2, 4), (3, 10), (5, 10), (7, 5), (9, 3)];
const PUZZLE_BOARDS: [&str; 7] = [
    "yard",
    "alley",
    "classic",
    "pinwheel",
    "backstreet",
    "crossroads",
    "vault",
];

/// Plays at random, but without the plainest blunders, until red has a win of just this length that
/// few of many turns achieve.
fn stumble_on_puzzle(start: Position, length: u8, rng: &mut Rng) -> Option<Position> {
    let turns_worth = |position: &Position, depth: u8, value: Value| -> Vec<Turn> {
        let rated = rate(position, depth, &|| false, &mut |_| {})
            .turns
            .into_iter();
        rated
            .filter(|rated| rated.1 == value)
            .map(|rated| rated.0)
            .collect()
    };
    // Merely parking the box is no puzzle.
    let is_fine = |wins: &[Turn]| wins.len() <= 2 && wins.iter().all(|win| win.car_slide.is_some());
    let mut position = start;
    for played in 0..16 {
        if played >= 4
            && position.mover() == Side::Red
            && position.turns().len() >= 25
            && prove(&position, length, &|| false).value == Value::Win(length)
            && is_fine(&turns_worth(&position, length, Value::Win(length)))
        {
            return Some(position);
        }
        position =
            position.after(*turns_worth(&position, length.min(2), Value::Unknown).choose(rng)?);
    }
    None
}

#[test]
#[ignore = "prints the puzzle file"]
fn find_puzzles() {
    let mut rng = seeded(1);
    let mut text = String::new();
    for (length, count) in PUZZLES {
        let find_on = |name: &&str| {
            let start = boards::named(name).unwrap().start;
            (0..200).find_map(|_| stumble_on_puzzle(start, length, &mut rng))
        };
        let boards = PUZZLE_BOARDS.iter().cycle();
        let mut found: Vec<Position> = boards.filter_map(find_on).take(count).collect();
        found.sort_by_key(|position| position.turns().len());
        for position in found {
            writeln!(text, "# red wins in {length}\n{position}").unwrap();
        }
    }
    println!("{text}");
    assert!(
        text.trim_end() == puzzles::FILE.trim_end(),
        "the puzzles have changed"
    );
}
