//! Self-play, with positions labelled by TD(λ).

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::sigmoid;
use crate::rng::Rng;
use crate::tron::Arena;
use crate::tron::engine::eval::{Eval, Evaluator, Judgement};
use crate::tron::engine::position::SearchPosition;
use crate::tron::engine::search::Searcher;
use crate::versus::Budget;

/// How much of a label comes from what happens later, and not from the search: the λ of TD(λ).
const LAMBDA: f32 = 0.9;

/// A game opens with up to this many random steps, since a fair start is mostly drawn.
const MAX_RANDOM_OPENING: usize = 5;

/// One later move in this many is random, to show positions that good play would avoid.
const MOVES_PER_RANDOM: u32 = 30;

/// A game is resigned once a side expects less than this share of the point.
const RESIGN_BELOW: f32 = 0.001;

struct Ply {
    position: SearchPosition,
    /// The share of the point that the two searches expect for `position.me`.
    expected: f32,
    /// A random move followed, so the rest of the game says nothing about this position.
    is_off_policy: bool,
}

/// Plays until the riders separate. Gives each position, with the share of a point that it is worth.
pub(super) fn labelled_game(
    arena: &Arena,
    depth: i32,
    rng: &mut Rng,
) -> impl Iterator<Item = (SearchPosition, f32)> + use<> {
    let (plies, mut label) = play(SearchPosition::of_arena(arena), depth, rng);
    plies.into_iter().rev().map(move |ply| {
        let lambda = if ply.is_off_policy { 0.0 } else { LAMBDA };
        label = lambda * label + (1.0 - lambda) * ply.expected;
        (ply.position, label)
    })
}

/// The game's plies, and the share of the point that `position.me` gets.
#[allow(clippy::unwrap_used, reason = "riders who can meet have moves")]
fn play(mut position: SearchPosition, depth: i32, rng: &mut Rng) -> (Vec<Ply>, f32) {
    let mut evaluator = Evaluator::new(Judgement::Network);
    let mut searchers = [(); 2].map(|()| Searcher::new(depth, Judgement::Network));
    let mut budget = Budget::new(u64::MAX, &|| false);
    let random_opening = rng.random_range(0..=MAX_RANDOM_OPENING);
    let mut plies: Vec<Ply> = Vec::new();
    loop {
        if let Ok(Eval::Separated(score)) = evaluator.evaluate(&position, i32::MAX, &mut budget) {
            return (plies, 0.5 + 0.5 * score.signum() as f32);
        }
        let mut view = position.clone();
        let mut is_off_policy = false;
        let [(me, ours), (rival, theirs)] = searchers.each_mut().map(|searcher| {
            let (mut heading, score) = searcher.choose(&view, None, &mut budget, rng).unwrap();
            if plies.len() < random_opening || rng.random_ratio(1, MOVES_PER_RANDOM) {
                let random = view.free.exits(view.me).choose(rng).unwrap();
                is_off_policy |= random != heading;
                heading = random;
            }
            let target = view.me.towards(heading);
            std::mem::swap(&mut view.me, &mut view.rival);
            (target, sigmoid(score as f32 / 100.0))
        });
        // Both searches are paranoid, so the truth lies between them.
        let expected = f32::midpoint(ours, 1.0 - theirs);
        plies.push(Ply {
            position: view,
            expected,
            is_off_policy,
        });
        if me == rival {
            return (plies, 0.5);
        } else if expected.min(1.0 - expected) < RESIGN_BELOW {
            return (plies, expected);
        }
        position.toggle([me, rival], [me, rival]);
    }
}
