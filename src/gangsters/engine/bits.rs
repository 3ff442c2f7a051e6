//! Sets of cells as bits. A board of up to 64 cells fits one word; the largest takes three.

use std::fmt::Debug;
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A cell's number: `row * width + column`.
pub(super) type Spot = u8;

/// A set of cells.
pub(super) trait Bits:
    Copy
    + Debug
    + Default
    + Ord
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const NONE: Self;

    fn only(spot: Spot) -> Self;
    /// The lowest member. Meaningless, but harmless, for the empty set.
    fn first(self) -> Spot;
    /// The highest member. Meaningless, but harmless, for the empty set.
    fn last(self) -> Spot;
    fn without_first(self) -> Self;
    fn count(self) -> u32;
    /// Every member raised by `step`, which is from 1 to 63.
    fn raised(self, step: u8) -> Self;
    /// Every member lowered by `step`, which is from 1 to 63.
    fn lowered(self, step: u8) -> Self;
    /// One word that depends on every member, for hashing.
    fn folded(self) -> u64;

    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    fn has(self, spot: Spot) -> bool {
        self.meets(Self::only(spot))
    }

    fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    fn spots(mut self) -> impl Iterator<Item = Spot> {
        std::iter::from_fn(move || {
            let first = (!self.is_empty()).then(|| self.first());
            self = self.without_first();
            first
        })
    }
}

impl Bits for u64 {
    const NONE: Self = 0;

    fn only(spot: Spot) -> Self {
        1_u64.wrapping_shl(spot.into())
    }

    fn first(self) -> Spot {
        self.trailing_zeros() as Spot
    }

    fn last(self) -> Spot {
        (self | 1).ilog2() as Spot
    }

    fn without_first(self) -> Self {
        self & self.wrapping_sub(1)
    }

    fn count(self) -> u32 {
        self.count_ones()
    }

    fn raised(self, step: u8) -> Self {
        self << step
    }

    fn lowered(self, step: u8) -> Self {
        self >> step
    }

    fn folded(self) -> u64 {
        self
    }
}

/// A set of up to 192 cells, the lowest word first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Wide(u64, u64, u64);

macro_rules! word_by_word {
    ($($operator:ident :: $method:ident),*) => {$(
        impl $operator for Wide {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1), self.2.$method(other.2))
            }
        }
    )*};
}

word_by_word!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Wide {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0, !self.1, !self.2)
    }
}

impl Bits for Wide {
    const NONE: Self = Self(0, 0, 0);

    fn only(spot: Spot) -> Self {
        let word = |index: u8| u64::from(spot / 64 == index) << (spot % 64);
        Self(word(0), word(1), word(2))
    }

    fn first(self) -> Spot {
        let upper = select_unpredictable(self.1 == 0, (128, self.2), (64, self.1));
        let (base, word) = select_unpredictable(self.0 == 0, upper, (0, self.0));
        base + word.first()
    }

    fn last(self) -> Spot {
        let lower = select_unpredictable(self.1 == 0, (0, self.0), (64, self.1));
        let (base, word) = select_unpredictable(self.2 == 0, lower, (128, self.2));
        base + word.last()
    }

    fn without_first(self) -> Self {
        let borrows = (self.0 == 0, self.0 | self.1 == 0);
        Self(
            self.0.without_first(),
            self.1 & self.1.wrapping_sub(borrows.0.into()),
            self.2 & self.2.wrapping_sub(borrows.1.into()),
        )
    }

    fn count(self) -> u32 {
        self.0.count() + self.1.count() + self.2.count()
    }

    fn raised(self, step: u8) -> Self {
        Self(
            self.0 << step,
            self.1 << step | self.0 >> (64 - step),
            self.2 << step | self.1 >> (64 - step),
        )
    }

    fn lowered(self, step: u8) -> Self {
        Self(
            self.0 >> step | self.1 << (64 - step),
            self.1 >> step | self.2 << (64 - step),
            self.2 >> step,
        )
    }

    fn folded(self) -> u64 {
        scramble(scramble(self.2) ^ self.1) ^ self.0
    }

    fn is_empty(self) -> bool {
        self.0 | self.1 | self.2 == 0
    }
}

/// Lets every bit of `word` disturb every bit of the result.
pub(super) fn scramble(word: u64) -> u64 {
    let product = u128::from(word) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}
