//! Hash consing: an arena that holds each distinct value once, with an open-addressed index.

use std::collections::TryReserveError;

/// A slot is a value's place in the arena, under a few bits of its hash. With those, a probe
/// seldom has to fetch a value that is not the wanted one.
const PLACE_BITS: u32 = 26;
const PLACE_MASK: u32 = (1 << PLACE_BITS) - 1;

/// The most values that a table can hold.
pub(super) const CAPACITY: usize = PLACE_MASK as usize;

pub(super) trait Interned: Copy + Default {
    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

/// Mixes two words by a folded multiplication, as wyhash does.
#[inline]
pub(super) fn mix(one: u64, other: u64) -> u64 {
    let product = u128::from(one) * u128::from(other);
    product as u64 ^ (product >> 64) as u64
}

#[derive(Debug)]
pub(super) struct Interner<T> {
    /// Place 0 holds the default value, which is in no slot.
    pub(super) values: Vec<T>,
    /// A power of two of them, at most half in use. 0 is a free one.
    slots: Vec<u32>,
}

impl<T: Interned> Interner<T> {
    pub(super) fn new() -> Self {
        Self {
            values: vec![T::default()],
            slots: vec![0; 2],
        }
    }

    /// With the most slots that a value can have to itself.
    pub(super) fn bytes(&self) -> usize {
        self.values.len() * (size_of::<T>() + 4 * size_of::<u32>())
    }

    /// Makes sure that `more` values can be added without allocating.
    pub(super) fn reserve(&mut self, more: usize) -> Result<(), TryReserveError> {
        self.values.try_reserve(more)?;
        let needed = (2 * (self.values.len() + more)).next_power_of_two();
        if needed > self.slots.len() {
            self.slots.try_reserve_exact(needed - self.slots.len())?;
            self.reindex(needed);
        }
        Ok(())
    }

    /// The place of `value`, which is added if it is new. There must be room reserved for that.
    #[inline(always)]
    pub(super) fn intern(&mut self, value: &T) -> u32 {
        let (mut index, tag) = self.home(value);
        loop {
            let slot = self.slots[index];
            let place = slot & PLACE_MASK;
            if slot == 0 {
                let place = self.values.len() as u32;
                debug_assert!(2 * self.values.len() < self.slots.len());
                self.values.push(*value);
                self.slots[index] = tag | place;
                return place;
            } else if slot ^ place == tag && self.values[place as usize].is_same(value) {
                return place;
            }
            index = (index + 1) & (self.slots.len() - 1);
        }
    }

    /// Makes the slots agree with values that have been moved or changed.
    pub(super) fn rebuild(&mut self) {
        self.reindex(self.slots.len());
    }

    fn reindex(&mut self, slots: usize) {
        self.slots.clear();
        self.slots.resize(slots, 0);
        for (place, value) in (0..).zip(&self.values).skip(1) {
            let (mut index, tag) = self.home(value);
            while self.slots[index] != 0 {
                index = (index + 1) & (slots - 1);
            }
            self.slots[index] = tag | place;
        }
    }

    /// The first slot to try for `value`, and its tag.
    #[inline]
    fn home(&self, value: &T) -> (usize, u32) {
        let hash = value.hash();
        let index = (hash >> 32) as usize & (self.slots.len() - 1);
        (index, hash as u32 & !PLACE_MASK)
    }
}
