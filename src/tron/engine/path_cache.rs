//! Path lengths in the separated positions that the search reaches: cached bounds and rollouts.

use super::endgame::PathFinder;
use super::position::SearchPosition;
use crate::rng::{self, Rng};
use crate::versus::{Budget, Stopped};

const CACHE_BITS: u32 = 14;

/// A bound is hardly ever too high by more than this.
const ROLLOUT_MARGIN: i32 = 2;

/// Below this, a bound is as good as exact.
const MIN_ROLLOUT: i32 = 13;

/// Beyond this, a rollout errs about as often as the bound does.
const MAX_ROLLOUT: i32 = 100;

#[derive(Clone, Copy, Default)]
struct Length {
    check: u32,
    steps: i32,
    /// If not, `steps` is only a bound.
    is_rolled_out: bool,
}

pub(super) struct PathCache {
    finder: PathFinder,
    rng: Rng,
    /// One rider's region often stays as it is while the other's moves are tried.
    slots: Vec<Length>,
}

impl PathCache {
    pub(super) fn new() -> Self {
        Self {
            finder: PathFinder::new(),
            rng: rng::seeded(0),
            slots: vec![Length::default(); 1 << CACHE_BITS],
        }
    }

    /// By how many steps our path is the longer. Bounds are fast, but the search favours positions
    /// where ours is too high, so close ones of up to `rollout_limit` steps are checked by rollouts.
    pub(super) fn lead(
        &mut self,
        position: &SearchPosition,
        region_hashes: [u64; 2],
        rollout_limit: i32,
        budget: &mut Budget,
    ) -> Result<i32, Stopped> {
        let heads = [position.me, position.rival];
        let hashes = [0, 1].map(|side| region_hashes[side] ^ heads[side].hash());
        let indices = hashes.map(|hash| (hash >> (u64::BITS - CACHE_BITS)) as usize);
        let mut lengths = [0, 1].map(|side| match self.slots[indices[side]] {
            known if known.check == hashes[side] as u32 => known,
            _ => Length {
                check: hashes[side] as u32,
                steps: self.finder.bound(&position.free, heads[side]),
                is_rolled_out: false,
            },
        });
        let [ours, theirs] = lengths.map(|length| length.steps);
        let allowed = MIN_ROLLOUT..=rollout_limit.min(MAX_ROLLOUT);
        let rolls_out =
            (ours - theirs).abs() <= ROLLOUT_MARGIN && allowed.contains(&ours.max(theirs));
        for (side, length) in lengths.iter_mut().enumerate() {
            if rolls_out && !length.is_rolled_out {
                let free = &position.free;
                let rng = &mut self.rng;
                length.steps = self.finder.rollout(free, heads[side], budget, rng)?;
                length.is_rolled_out = true;
            }
            self.slots[indices[side]] = *length;
        }
        Ok(lengths[0].steps - lengths[1].steps)
    }
}
