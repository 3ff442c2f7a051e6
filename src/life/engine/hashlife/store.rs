//! Every square that Hashlife has met, once each, with what it is known to become.

use std::collections::TryReserveError;

use super::interner::{Interned, Interner, mix};
use crate::life::rules::quadtree::{LEAF_SIDE, Leaf};

/// A square in a [`Store`]. Equal squares have equal ids.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Id(u32);

impl Id {
    /// The empty square of any level.
    pub(super) const EMPTY: Self = Self(0);
    /// A result that has not been worked out.
    pub(super) const UNKNOWN: Self = Self(u32::MAX);
    const LEAF_FLAG: u32 = 1 << 30;

    pub(super) fn of_leaf(place: u32) -> Self {
        Self(place | Self::LEAF_FLAG)
    }

    pub(super) fn of_branch(place: u32) -> Self {
        Self(place)
    }

    pub(super) fn is_leaf(self) -> bool {
        self.0 & Self::LEAF_FLAG != 0
    }

    /// Where it is among the leaves, or among the branches.
    pub(super) fn place(self) -> usize {
        (self.0 & !Self::LEAF_FLAG) as usize
    }
}

/// A square of level `n` above the leaves. A *result* is its middle half, some generations on.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Branch {
    /// North-west, north-east, south-west and south-east.
    pub(super) quadrants: [Id; 4],
    /// The result after 2ⁿ⁻² generations, the most that the square alone decides.
    pub(super) full_result: Id,
    /// The result after 2 to the power of `short_exponent` generations, which is fewer.
    pub(super) short_result: Id,
    pub(super) short_exponent: u32,
}

/// Odd words with no pattern in them.
const KEYS: [u64; LEAF_SIDE / 2] = {
    let mut keys: [u64; LEAF_SIDE / 2] = [0x9E37_79B9_7F4A_7C15; LEAF_SIDE / 2];
    let mut index = 1;
    while index < keys.len() {
        let earlier = keys[index - 1];
        keys[index] = (earlier ^ earlier >> 29).wrapping_mul(keys[0]) | 1;
        index += 1;
    }
    keys
};

#[inline]
fn pair(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

/// Four ids as two words, which stay in registers.
#[inline]
fn pairs([a, b, c, d]: [Id; 4]) -> (u64, u64) {
    (pair(a.0, b.0), pair(c.0, d.0))
}

impl Interned for Branch {
    #[inline]
    fn hash(&self) -> u64 {
        let (north, south) = pairs(self.quadrants);
        mix(north ^ KEYS[0], south ^ KEYS[1]).wrapping_mul(KEYS[2])
    }

    #[inline]
    fn is_same(&self, other: &Self) -> bool {
        pairs(self.quadrants) == pairs(other.quadrants)
    }
}

impl Interned for Leaf {
    #[inline]
    fn hash(&self) -> u64 {
        let fours = self.as_chunks().0.iter().zip(KEYS.as_chunks().0);
        let hashes =
            fours.map(|(&[a, b, c, d], [one, other])| mix(pair(a, b) ^ one, pair(c, d) ^ other));
        mix(hashes.fold(0, u64::wrapping_add), KEYS[0])
    }

    #[inline]
    fn is_same(&self, other: &Self) -> bool {
        differences(self, other) == 0
    }
}

/// Looking at every row compiles to a few vector instructions, with no call and no branch.
#[inline]
fn differences(one: &Leaf, other: &Leaf) -> u32 {
    one.iter().zip(other).fold(0, |all, (a, b)| all | a ^ b)
}

#[derive(Debug)]
pub(super) struct Store {
    pub(super) leaves: Interner<Leaf>,
    pub(super) branches: Interner<Branch>,
}

impl Store {
    pub(super) fn new() -> Self {
        Self {
            leaves: Interner::new(),
            branches: Interner::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.leaves.bytes() + self.branches.bytes()
    }

    /// Makes room for so many more leaves and branches.
    pub(super) fn reserve(
        &mut self,
        leaves: usize,
        branches: usize,
    ) -> Result<(), TryReserveError> {
        self.leaves.reserve(leaves)?;
        self.branches.reserve(branches)
    }

    #[inline]
    pub(super) fn leaf(&mut self, rows: &Leaf) -> Id {
        if differences(rows, &[0; LEAF_SIDE]) == 0 {
            return Id::EMPTY;
        }
        Id::of_leaf(self.leaves.intern(rows))
    }

    #[inline(always)]
    pub(super) fn branch(&mut self, quadrants: [Id; 4]) -> Id {
        if pairs(quadrants) == (0, 0) {
            return Id::EMPTY;
        }
        Id::of_branch(self.branches.intern(&Branch {
            quadrants,
            full_result: Id::UNKNOWN,
            short_result: Id::UNKNOWN,
            short_exponent: 0,
        }))
    }

    #[inline]
    pub(super) fn rows(&self, leaf: Id) -> &Leaf {
        &self.leaves.values[leaf.place()]
    }

    #[inline]
    pub(super) fn quadrants(&self, branch: Id) -> [Id; 4] {
        self.branches.values[branch.place()].quadrants
    }

    /// The square where four squares of one level meet, which is of that level too.
    pub(super) fn middle(&mut self, four: [Id; 4]) -> Id {
        const HALF: usize = LEAF_SIDE / 2;
        if !four.iter().any(|id| id.is_leaf()) {
            let corners = std::array::from_fn(|index| self.quadrants(four[index])[3 - index]);
            return self.branch(corners);
        }
        let [north_west, north_east, south_west, south_east] = four.map(|id| self.rows(id));
        let mut rows: Leaf = [0; LEAF_SIDE];
        for y in 0..HALF {
            rows[y] = north_west[HALF + y] >> HALF | north_east[HALF + y] << HALF;
            rows[HALF + y] = south_west[y] >> HALF | south_east[y] << HALF;
        }
        self.leaf(&rows)
    }

    /// The square of the next level that has `branch` in its middle, and nothing else.
    pub(super) fn padded(&mut self, branch: Id) -> Id {
        let inner = self.quadrants(branch);
        let outer = std::array::from_fn(|index| {
            let mut quadrants = [Id::EMPTY; 4];
            quadrants[3 - index] = inner[index];
            self.branch(quadrants)
        });
        self.branch(outer)
    }
}
