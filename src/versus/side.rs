//! The two sides of a game, and data that each has its own of.

use std::ops::{Index, IndexMut};

/// A game's own type for its two sides.
pub(crate) trait Side: Copy + Eq {
    /// The side that begins or is named first, then the other.
    const BOTH: [Self; 2];

    fn index(self) -> usize {
        usize::from(self != Self::BOTH[0])
    }
}

/// One value for each side, in the order of [`Side::BOTH`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct BySide<T>(pub(crate) [T; 2]);

impl<T> BySide<T> {
    pub(crate) fn map<U>(self, change: impl FnMut(T) -> U) -> BySide<U> {
        BySide(self.0.map(change))
    }

    pub(crate) fn swapped(self) -> Self {
        let [first, second] = self.0;
        Self([second, first])
    }
}

impl<S: Side, T> Index<S> for BySide<T> {
    type Output = T;

    fn index(&self, side: S) -> &T {
        &self.0[side.index()]
    }
}

impl<S: Side, T> IndexMut<S> for BySide<T> {
    fn index_mut(&mut self, side: S) -> &mut T {
        &mut self.0[side.index()]
    }
}
