//! Who has the longer path, in a position that the search finds parted.

use super::field::Field;
use super::fill::Filler;
use crate::rng::{self, Rng};
use crate::versus::{Budget, Stopped};

/// The regions whose lengths are remembered are 2 to this power.
const REMEMBERED_BITS: u32 = 14;

/// A bound is hardly ever too high by more than this.
const CLOSE_RACE: i32 = 2;

/// Below this, a bound is as good as exact.
const SHORTEST_RIDE: i32 = 13;

/// Beyond this, a short ride errs about as often as the bound does.
const LONGEST_RIDE: i32 = 100;

#[derive(Clone, Copy, Default)]
struct Length {
    check: u32,
    steps: i32,
    /// If not, `steps` is only a bound.
    is_ridden: bool,
}

pub(super) struct Lengths {
    filler: Filler,
    rng: Rng,
    /// One rider's region often stays as it is while the other's moves are tried.
    remembered: Vec<Length>,
}

impl Lengths {
    pub(super) fn new() -> Self {
        Self {
            filler: Filler::new(),
            rng: rng::seeded(0),
            remembered: vec![Length::default(); 1 << REMEMBERED_BITS],
        }
    }

    /// By how many steps our path is the longer. Bounds tell that quickly, but a search is drawn to
    /// the very positions whose bounds flatter it. So in a close race, paths of up to `worth_riding`
    /// steps are ridden out.
    pub(super) fn lead(
        &mut self,
        field: &Field,
        region_keys: [u64; 2],
        worth_riding: i32,
        budget: &mut Budget,
    ) -> Result<i32, Stopped> {
        let heads = [field.me, field.rival];
        let keys = [0, 1].map(|side| region_keys[side] ^ heads[side].key());
        let slots = keys.map(|key| (key >> (u64::BITS - REMEMBERED_BITS)) as usize);
        let mut lengths = [0, 1].map(|side| match self.remembered[slots[side]] {
            known if known.check == keys[side] as u32 => known,
            _ => Length {
                check: keys[side] as u32,
                steps: self.filler.bound(&field.free, heads[side]),
                is_ridden: false,
            },
        });
        let [ours, theirs] = lengths.map(|length| length.steps);
        let rideable = SHORTEST_RIDE..=worth_riding.min(LONGEST_RIDE);
        let rides = (ours - theirs).abs() <= CLOSE_RACE && rideable.contains(&ours.max(theirs));
        for (side, length) in lengths.iter_mut().enumerate() {
            if rides && !length.is_ridden {
                let (free, rng) = (&field.free, &mut self.rng);
                length.steps = self.filler.ride_out(free, heads[side], budget, rng)?;
                length.is_ridden = true;
            }
            self.remembered[slots[side]] = *length;
        }
        Ok(lengths[0].steps - lengths[1].steps)
    }
}
