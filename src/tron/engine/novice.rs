//! The easy level: it sees a few cells around it, wanders, and has no plan.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::field::{Cell, CellSet, Field};
use crate::rng::Rng;
use crate::tron::Heading;

/// A pocket with fewer cells than this is noticed, and avoided.
const SIGHT: usize = 10;

/// It turns for no reason about once in this many steps.
const STEPS_PER_WHIM: u32 = 8;

/// Keeps going `ahead` while that looks safe.
pub(super) fn choose(field: &Field, ahead: Option<Heading>, rng: &mut Rng) -> Option<Heading> {
    let room = |heading| room_in_sight(&field.free, field.me.towards(heading));
    let exits = field.free.exits(field.me);
    let most = exits.clone().map(room).max()?;
    let safest: Vec<Heading> = exits.filter(|&heading| room(heading) == most).collect();
    let ahead =
        ahead.filter(|ahead| safest.contains(ahead) && !rng.random_ratio(1, STEPS_PER_WHIM));
    ahead.or_else(|| safest.choose(rng).copied())
}

fn room_in_sight(free: &CellSet, first: Cell) -> usize {
    let mut found = vec![first];
    let mut searched: usize = 0;
    while let Some(&cell) = found.get(searched).filter(|_| found.len() < SIGHT) {
        searched += 1;
        for next in free.exits(cell).map(|heading| cell.towards(heading)) {
            if !found.contains(&next) {
                found.push(next);
            }
        }
    }
    found.len().min(SIGHT)
}
