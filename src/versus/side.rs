//! The two sides of a game, and data that each has its own of.

use std::ops::{Index, IndexMut, Not};
use std::{array, slice};

use serde::{Deserialize, Serialize};

/// A game's own type for its two sides. `!side` is the other one.
pub(crate) trait Side: Copy + Eq + Not<Output = Self> {
    /// The side that begins or is named first, then the other.
    const BOTH: [Self; 2];

    fn index(self) -> usize {
        usize::from(self != Self::BOTH[0])
    }

    /// The same side in another type, such as [`AnySide`].
    fn cast<S: Side>(self) -> S {
        S::BOTH[self.index()]
    }
}

/// A side, for code that serves every game. It is stored as 0 or 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub(crate) enum AnySide {
    First,
    Second,
}

impl Side for AnySide {
    const BOTH: [Self; 2] = [Self::First, Self::Second];
}

impl Not for AnySide {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl From<AnySide> for usize {
    fn from(side: AnySide) -> Self {
        side.index()
    }
}

impl TryFrom<usize> for AnySide {
    type Error = &'static str;

    fn try_from(index: usize) -> Result<Self, Self::Error> {
        Self::BOTH.get(index).copied().ok_or("a side is 0 or 1")
    }
}

/// One value for each side, in the order of [`Side::BOTH`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BySide<T>(pub(crate) [T; 2]);

impl<T> BySide<T> {
    pub(crate) fn from_fn<S: Side>(value_of: impl FnMut(S) -> T) -> Self {
        Self(S::BOTH.map(value_of))
    }

    pub(crate) fn map<U>(self, change: impl FnMut(T) -> U) -> BySide<U> {
        BySide(self.0.map(change))
    }

    pub(crate) fn as_ref(&self) -> BySide<&T> {
        BySide(self.0.each_ref())
    }

    pub(crate) fn swapped(self) -> Self {
        let [first, second] = self.0;
        Self([second, first])
    }

    pub(crate) fn iter(&self) -> slice::Iter<'_, T> {
        self.0.iter()
    }

    pub(crate) fn iter_mut(&mut self) -> slice::IterMut<'_, T> {
        self.0.iter_mut()
    }

    pub(crate) fn contains(&self, value: &T) -> bool
    where
        T: PartialEq,
    {
        self.0.contains(value)
    }
}

impl<T> IntoIterator for BySide<T> {
    type Item = T;
    type IntoIter = array::IntoIter<T, 2>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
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
