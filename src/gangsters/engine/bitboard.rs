//! Bitboards. A board of up to 64 squares fits one word; the largest takes three.

use std::hash::Hash;
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A cell's index: `row * width + column`.
pub(super) type Square = u8;

/// A set of squares.
pub(super) trait Bitboard:
    Copy
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const EMPTY: Self;

    fn bit(square: Square) -> Self;
    /// The lowest square; unspecified for the empty set.
    fn lsb(self) -> Square;
    /// The highest square; unspecified for the empty set.
    fn msb(self) -> Square;
    fn without_lsb(self) -> Self;
    fn count(self) -> u32;
    /// Adds `step`, from 1 to 63, to every square.
    fn shift_up(self, step: u8) -> Self;
    fn shift_down(self, step: u8) -> Self;
    /// One word that depends on every square, for hashing.
    fn to_word(self) -> u64;

    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    fn contains(self, square: Square) -> bool {
        self.intersects(Self::bit(square))
    }

    fn more_than_one(self) -> bool {
        !self.without_lsb().is_empty()
    }

    fn squares(mut self) -> impl Iterator<Item = Square> {
        std::iter::from_fn(move || {
            let lsb = (!self.is_empty()).then(|| self.lsb());
            self = self.without_lsb();
            lsb
        })
    }
}

impl Bitboard for u64 {
    const EMPTY: Self = 0;

    fn bit(square: Square) -> Self {
        1_u64.wrapping_shl(square.into())
    }

    fn lsb(self) -> Square {
        self.trailing_zeros() as Square
    }

    fn msb(self) -> Square {
        (self | 1).ilog2() as Square
    }

    fn without_lsb(self) -> Self {
        self & self.wrapping_sub(1)
    }

    fn count(self) -> u32 {
        self.count_ones()
    }

    fn shift_up(self, step: u8) -> Self {
        self << step
    }

    fn shift_down(self, step: u8) -> Self {
        self >> step
    }

    fn to_word(self) -> u64 {
        self
    }
}

/// A set of up to 192 squares, the lowest word first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

impl Bitboard for Wide {
    const EMPTY: Self = Self(0, 0, 0);

    fn bit(square: Square) -> Self {
        let word = |index: u8| u64::from(square / 64 == index) << (square % 64);
        Self(word(0), word(1), word(2))
    }

    fn lsb(self) -> Square {
        let upper = select_unpredictable(self.1 == 0, (128, self.2), (64, self.1));
        let (base, word) = select_unpredictable(self.0 == 0, upper, (0, self.0));
        base + word.lsb()
    }

    fn msb(self) -> Square {
        let lower = select_unpredictable(self.1 == 0, (0, self.0), (64, self.1));
        let (base, word) = select_unpredictable(self.2 == 0, lower, (128, self.2));
        base + word.msb()
    }

    fn without_lsb(self) -> Self {
        let borrows = (self.0 == 0, self.0 | self.1 == 0);
        Self(
            self.0.without_lsb(),
            self.1 & self.1.wrapping_sub(borrows.0.into()),
            self.2 & self.2.wrapping_sub(borrows.1.into()),
        )
    }

    fn count(self) -> u32 {
        self.0.count() + self.1.count() + self.2.count()
    }

    fn shift_up(self, step: u8) -> Self {
        Self(
            self.0 << step,
            self.1 << step | self.0 >> (64 - step),
            self.2 << step | self.1 >> (64 - step),
        )
    }

    fn shift_down(self, step: u8) -> Self {
        Self(
            self.0 >> step | self.1 << (64 - step),
            self.1 >> step | self.2 << (64 - step),
            self.2 >> step,
        )
    }

    fn to_word(self) -> u64 {
        mix(mix(self.2) ^ self.1) ^ self.0
    }

    fn is_empty(self) -> bool {
        self.0 | self.1 | self.2 == 0
    }
}

/// A folded multiply, in which every bit of `word` affects every bit of the hash.
pub(super) fn mix(word: u64) -> u64 {
    let product = u128::from(word) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}
