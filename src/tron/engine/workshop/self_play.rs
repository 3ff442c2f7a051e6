//! Games of the computer against itself, which label positions for the network to learn from.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::share_of;
use crate::rng::Rng;
use crate::tron::Arena;
use crate::tron::engine::field::Field;
use crate::tron::engine::judge::{Judge, Verdict};
use crate::tron::engine::search::Searcher;
use crate::versus::Budget;

/// How much of a label comes from what happens later, and not from the search: the λ of TD(λ).
const FORESIGHT: f32 = 0.9;

/// A game opens with up to this many steps by chance, since a fair start is mostly drawn.
const MOST_WILD_STEPS: usize = 5;

/// One later move in this many is left to chance, to show positions that good play would avoid.
const MOVES_PER_WHIM: u32 = 30;

/// A game is given up once a side expects less than this share of the point.
const HOPELESS: f32 = 0.001;

struct Moment {
    field: Field,
    /// The share of the point that the two searches expect for `field.me`.
    expected: f32,
    /// What followed then says nothing about this position.
    ends_in_a_whim: bool,
}

/// Plays until the riders part. Gives each position, with the share of a point that it is worth.
pub(super) fn labelled_game(
    arena: &Arena,
    depth: i32,
    rng: &mut Rng,
) -> impl Iterator<Item = (Field, f32)> + use<> {
    let (moments, mut label) = play(Field::of_arena(arena), depth, rng);
    moments.into_iter().rev().map(move |moment| {
        let foresight = if moment.ends_in_a_whim {
            0.0
        } else {
            FORESIGHT
        };
        label = foresight * label + (1.0 - foresight) * moment.expected;
        (moment.field, label)
    })
}

/// The game's moments, and the share of the point that `field.me` gets.
fn play(mut field: Field, depth: i32, rng: &mut Rng) -> (Vec<Moment>, f32) {
    let mut referee = Judge::new();
    let mut searchers = [(); 2].map(|()| Searcher::new(depth));
    let mut budget = Budget::new(u64::MAX, &|| false);
    let wild_steps = rng.random_range(0..=MOST_WILD_STEPS);
    let mut moments: Vec<Moment> = Vec::new();
    loop {
        if let Verdict::Apart(score) = referee.judge(&field, i32::MAX, &mut budget).unwrap() {
            return (moments, 0.5 + 0.5 * score.signum() as f32);
        }
        let (mut view, mut ends_in_a_whim) = (field.clone(), false);
        let [(me, ours), (rival, theirs)] = searchers.each_mut().map(|searcher| {
            let (mut heading, score) = searcher.choose(&view, None, &mut budget, rng).unwrap();
            if moments.len() < wild_steps || rng.random_ratio(1, MOVES_PER_WHIM) {
                let whim = view.free.exits(view.me).choose(rng).unwrap();
                ends_in_a_whim |= whim != heading;
                heading = whim;
            }
            let target = view.me.towards(heading);
            std::mem::swap(&mut view.me, &mut view.rival);
            (target, share_of(score as f32 / 100.0))
        });
        // Each search fears the worst, so the truth lies between them.
        let expected = f32::midpoint(ours, 1.0 - theirs);
        moments.push(Moment {
            field: view,
            expected,
            ends_in_a_whim,
        });
        if me == rival {
            return (moments, 0.5);
        } else if expected.min(1.0 - expected) < HOPELESS {
            return (moments, expected);
        }
        field.free.toggle(me);
        field.free.toggle(rival);
        (field.me, field.rival) = (me, rival);
    }
}
