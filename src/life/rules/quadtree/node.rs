//! The squares that a quadtree is made of.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

/// A square of level `n` has sides of 2ⁿ cells.
pub(crate) type Level = u32;

pub(crate) const LEAF_LEVEL: Level = 5;
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// Rows from the top. Cell `x` is bit `x`.
pub(crate) type Leaf = [u32; LEAF_SIDE];

/// A square of cells. It never changes, so any number of trees may share it. Its level is not
/// stored: whoever holds it knows.
#[derive(Debug, Clone, Default)]
pub(crate) enum Node {
    /// A square of any level with no live cell. The other kinds have at least one.
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    Branch(Arc<Branch>),
}

#[derive(Debug)]
pub(crate) struct Branch {
    quadrants: [Node; 4],
    population: u64,
}

impl Node {
    pub(crate) fn leaf(rows: &Leaf) -> Self {
        if rows.iter().all(|&row| row == 0) {
            return Self::Empty;
        }
        Self::Leaf(Arc::new(*rows))
    }

    /// From the north-west, north-east, south-west and south-east quadrants.
    pub(crate) fn branch(quadrants: [Self; 4]) -> Self {
        let populations = quadrants.iter().map(Self::population);
        match populations.fold(0, u64::saturating_add) {
            0 => Self::Empty,
            population => Self::Branch(Arc::new(Branch {
                quadrants,
                population,
            })),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// It stops counting at `u64::MAX`.
    pub(crate) fn population(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(rows) => rows.iter().map(|row| row.count_ones()).sum::<u32>().into(),
            Self::Branch(branch) => branch.population,
        }
    }

    /// The quadrants of a square above the level of leaves.
    pub(crate) fn quadrants(&self) -> &[Self; 4] {
        static NONE: [Node; 4] = [const { Node::Empty }; 4];
        match self {
            Self::Branch(branch) => &branch.quadrants,
            _ => &NONE,
        }
    }

    /// The rows of a square at the level of leaves.
    pub(crate) fn rows(&self) -> &Leaf {
        match self {
            Self::Leaf(rows) => rows,
            _ => &[0; LEAF_SIDE],
        }
    }

    /// The same for every handle on one shared square. A small tree can stand for 2⁶⁰ cells and
    /// more, so a walk over all of one must remember by this where it has been.
    pub(crate) fn address(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Leaf(rows) => Arc::as_ptr(rows).addr(),
            Self::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

    /// The memory of this square and those in it, but for the `seen` ones.
    pub(super) fn bytes(&self, seen: &mut FxHashSet<usize>) -> usize {
        const COUNTERS: usize = 2 * size_of::<usize>();
        if self.is_empty() || !seen.insert(self.address()) {
            return 0;
        }
        let Self::Branch(branch) = self else {
            return COUNTERS + size_of::<Leaf>();
        };
        let inside: usize = branch.quadrants.iter().map(|node| node.bytes(seen)).sum();
        COUNTERS + size_of::<Branch>() + inside
    }

    /// Whether two squares of one level have the same cells. The `compared` pairs do.
    pub(super) fn equals(&self, other: &Self, compared: &mut FxHashSet<(usize, usize)>) -> bool {
        match (self, other) {
            _ if self.address() == other.address() => true,
            (Self::Leaf(one), Self::Leaf(other)) => one == other,
            (Self::Branch(one), Self::Branch(another)) if one.population == another.population => {
                let mut pairs = one.quadrants.iter().zip(&another.quadrants);
                !compared.insert((self.address(), other.address()))
                    || pairs.all(|(one, other)| one.equals(other, compared))
            }
            _ => false,
        }
    }

    /// This square's cells but for those of `other`, which is of the same level.
    pub(super) fn difference(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Empty, _) | (_, Self::Empty) => self.clone(),
            (Self::Leaf(one), Self::Leaf(other)) => {
                Self::leaf(&std::array::from_fn(|y| one[y] & !other[y]))
            }
            _ => Self::branch(std::array::from_fn(|quadrant| {
                self.quadrants()[quadrant].difference(&other.quadrants()[quadrant])
            })),
        }
    }

    /// How many leaves have a live cell, each counted as often as it occurs.
    pub(super) fn leaves(&self, known: &mut FxHashMap<usize, u64>) -> u64 {
        let Self::Branch(branch) = self else {
            return u64::from(!self.is_empty());
        };
        if let Some(&count) = known.get(&self.address()) {
            return count;
        }
        let count = branch.quadrants.iter().map(|node| node.leaves(known)).sum();
        known.insert(self.address(), count);
        count
    }

    /// The cells that live in either of two squares of one level.
    pub(super) fn union(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Empty, only) | (only, Self::Empty) => only.clone(),
            (Self::Leaf(one), Self::Leaf(other)) => {
                Self::leaf(&std::array::from_fn(|y| one[y] | other[y]))
            }
            _ => Self::branch(std::array::from_fn(|quadrant| {
                self.quadrants()[quadrant].union(&other.quadrants()[quadrant])
            })),
        }
    }
}
