//! The cells of the plane, as a persistent quadtree with bitmaps at its leaves.
//!
//! An edit makes new squares along its path and shares the rest, so a copy costs nothing.

mod builder;
mod layers;
mod node;
mod sample;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::grid::Grid;
use super::{BoardError, Region, bits};
pub(crate) use builder::Builder;
pub(crate) use node::{LEAF_LEVEL, LEAF_SIDE, Leaf, Level, Node};

/// A root always has quadrants, which meet at the origin.
pub(crate) const MIN_LEVEL: Level = LEAF_LEVEL + 1;
/// Coordinates, and the differences between them, then fit an `i64` with room to spare.
pub(crate) const MAX_LEVEL: Level = 62;

/// The root is the smallest square round the origin that holds every live cell.
#[derive(Debug, Clone)]
pub(crate) struct Quadtree {
    root: Node,
    level: Level,
    bytes: OnceLock<usize>,
}

/// The cells of a root of `level`. As in Golly, and so in macrocell files, its south-east quadrant
/// starts at (0, 1).
fn root_square(level: Level) -> Region {
    let half = 1 << (level - 1);
    Region::new(-half, 1 - half, 1 << level, 1 << level)
}

/// The four quadrants of `node`, which lies on `square`, each with its own square.
fn split(node: &Node, square: Region) -> impl Iterator<Item = (&Node, Region)> {
    let half = square.width / 2;
    (0..).zip(node.quadrants()).map(move |(index, quadrant)| {
        let x = index % 2 * half as i64;
        let y = index / 2 * half as i64;
        (
            quadrant,
            Region::new(square.x + x, square.y + y, half, half),
        )
    })
}

/// A row of a leaf that has the cells of `part`, in the leaf's own coordinates.
fn row_mask(part: Region) -> u32 {
    (bits::low_mask(part.width as usize) << part.x) as u32
}

/// The part of `region` that is in `square`, counted from the square's corner.
fn part_in(square: Region, region: Region) -> Option<Region> {
    let part = square.intersection(region)?;
    let x = part.x - square.x;
    let y = part.y - square.y;
    Some(Region { x, y, ..part })
}

impl Quadtree {
    /// The tree whose cells are those of `root`, centred on the origin.
    pub(crate) fn new(mut root: Node, mut level: Level) -> Result<Self, BoardError> {
        debug_assert!(level >= MIN_LEVEL);
        while level > MIN_LEVEL {
            // Each quadrant touches the origin with the corner opposite to its own.
            let middle = Node::branch(std::array::from_fn(|index| {
                root.quadrants()[index].quadrants()[3 - index].clone()
            }));
            if root.population() == u64::MAX || middle.population() != root.population() {
                break;
            }
            root = middle;
            level -= 1;
        }
        if root.population() == u64::MAX {
            return Err(BoardError::Population);
        } else if level > MAX_LEVEL {
            return Err(BoardError::Coordinates);
        }
        Ok(Self {
            root,
            level,
            bytes: OnceLock::new(),
        })
    }

    /// The live cells of `rows`, the first of which starts at `x`, `y`.
    pub(crate) fn from_rows<'a>(
        x: i64,
        y: i64,
        rows: impl Iterator<Item = &'a [u64]>,
    ) -> Result<Self, BoardError> {
        let mut builder = Builder::default();
        builder.add_rows(x, y, rows)?;
        builder.build()
    }

    /// The root with empty space round it, as a square of `level`.
    pub(crate) fn root_at(&self, level: Level) -> Node {
        (self.level..level).fold(self.root.clone(), |root, _| {
            Node::branch(std::array::from_fn(|index| {
                let mut quadrants: [Node; 4] = Default::default();
                quadrants[3 - index] = root.quadrants()[index].clone();
                Node::branch(quadrants)
            }))
        })
    }

    pub(crate) fn population(&self) -> u64 {
        self.root.population()
    }

    /// The memory that the tree holds, some of which other trees may share.
    pub(crate) fn bytes(&self) -> usize {
        *(self.bytes).get_or_init(|| self.root.bytes(&mut FxHashSet::default()))
    }

    pub(crate) fn get(&self, x: i64, y: i64) -> bool {
        let mut is_alive = false;
        self.for_each_word(Region::new(x, y, 1, 1), |_, _, _| is_alive = true);
        is_alive
    }

    /// The rows of the leaf that has the cell at `x`, `y`.
    pub(crate) fn leaf_at(&self, x: i64, y: i64) -> &Leaf {
        let cell = Region::new(x, y, 1, 1);
        let mut found = (&self.root, root_square(self.level));
        while let Node::Branch(_) = found.0 {
            let quadrant = split(found.0, found.1).find(|(_, square)| square.covers(cell));
            found = quadrant.unwrap_or((&Node::Empty, cell));
        }
        found.0.rows()
    }

    /// The smallest region that holds every live cell.
    pub(crate) fn bounds(&self) -> Option<Region> {
        let columns = |rows: &Leaf| rows.iter().fold(0, |all, row| all | row);
        let lines = |rows: &Leaf| {
            (0..)
                .zip(rows)
                .map(|(y, &row)| u32::from(row != 0) << y)
                .sum()
        };
        let west = self.margin([0, 2], |rows| columns(rows).trailing_zeros())?;
        let east = self.margin([1, 3], |rows| columns(rows).leading_zeros())?;
        let north = self.margin([0, 1], |rows| u32::trailing_zeros(lines(rows)))?;
        let south = self.margin([2, 3], |rows| u32::leading_zeros(lines(rows)))?;
        let root = root_square(self.level);
        Some(Region::new(
            root.x + west as i64,
            root.y + north as i64,
            root.width - west - east,
            root.height - north - south,
        ))
    }

    /// How many empty lines the root has on the side where the `outer` quadrants are. It follows
    /// the outermost strip that has a live cell down to the leaves.
    fn margin(&self, outer: [usize; 2], in_leaf: impl Fn(&Leaf) -> u32) -> Option<u64> {
        let mut strip = vec![&self.root];
        let mut margin = 0;
        for level in (LEAF_LEVEL..self.level).rev() {
            let half = |indices: [usize; 2]| -> Vec<&Node> {
                let quadrants = strip
                    .iter()
                    .flat_map(|node| indices.map(|i| &node.quadrants()[i]));
                quadrants.filter(|node| !node.is_empty()).collect()
            };
            strip = match half(outer) {
                near if near.is_empty() => {
                    margin += 1 << level;
                    half(outer.map(|index| 3 - index))
                }
                near => near,
            };
            strip.sort_unstable_by_key(|node| node.address());
            strip.dedup_by_key(|node| node.address());
        }
        let least = strip.iter().map(|leaf| in_leaf(leaf.rows())).min()?;
        Some(margin + u64::from(least))
    }

    /// Hands `found` the live cells in `region`, up to 32 of a row at a time: the place of bit 0,
    /// and the bits. The order is not that of rows.
    pub(crate) fn for_each_word(&self, region: Region, mut found: impl FnMut(i64, i64, u32)) {
        fn visit(
            node: &Node,
            square: Region,
            region: Region,
            found: &mut impl FnMut(i64, i64, u32),
        ) {
            match (node, part_in(square, region)) {
                (Node::Empty, _) | (_, None) => {}
                (Node::Leaf(rows), Some(part)) => {
                    for y in part.y..part.bottom() {
                        let cells = (rows[y as usize] & row_mask(part)) >> part.x;
                        if cells != 0 {
                            found(square.x + part.x, square.y + y, cells);
                        }
                    }
                }
                (Node::Branch(_), Some(_)) => {
                    split(node, square)
                        .for_each(|(node, square)| visit(node, square, region, found));
                }
            }
        }
        visit(&self.root, root_square(self.level), region, &mut found);
    }

    /// Hands `found` each band of 32 rows that has a live cell, from the top: its first row, and
    /// its leaves from the left with their first columns.
    pub(crate) fn try_for_each_band<E>(
        &self,
        mut found: impl FnMut(i64, &[(i64, &Node)]) -> Result<(), E>,
    ) -> Result<(), E> {
        let root = root_square(self.level);
        let mut strips = vec![(root.y, self.level, vec![(root.x, &self.root)])];
        while let Some((y, level, strip)) = strips.pop() {
            if level == LEAF_LEVEL {
                found(y, &strip)?;
                continue;
            }
            let half = 1 << (level - 1);
            for (y, first) in [(y + half, 2), (y, 0)] {
                let quadrants = strip.iter().flat_map(|&(x, node)| {
                    [x, x + half].into_iter().zip(&node.quadrants()[first..])
                });
                let strip: Vec<_> = quadrants.filter(|(_, node)| !node.is_empty()).collect();
                if !strip.is_empty() {
                    strips.push((y, level - 1, strip));
                }
            }
        }
        Ok(())
    }

    /// The cells of `region`, which must be small enough for a grid.
    pub(crate) fn copy(&self, region: Region) -> Grid {
        let mut grid = Grid::new(region.width as usize, region.height as usize);
        self.for_each_word(region, |x, y, cells| {
            let x = (x - region.x) as usize;
            let y = (y - region.y) as usize;
            let length = (u32::BITS - cells.leading_zeros()) as usize;
            bits::overlay(grid.row_mut(y), x, &[cells.into()], 0..length);
        });
        grid
    }

    /// The cells that live in either tree. One of the two should be small.
    pub(crate) fn union(&self, other: &Self) -> Result<Self, BoardError> {
        let level = self.level.max(other.level);
        Self::new(self.root_at(level).union(&other.root_at(level)), level)
    }

    /// This tree's cells but for those of `other`. One of the two should be small.
    pub(crate) fn difference(&self, other: &Self) -> Result<Self, BoardError> {
        let level = self.level.max(other.level);
        Self::new(self.root_at(level).difference(&other.root_at(level)), level)
    }

    /// Refuses a tree that is too large to be gone through, or built, cell by cell.
    pub(crate) fn check_leaves(&self) -> Result<(), BoardError> {
        if self.root.leaves(&mut FxHashMap::default()) > builder::MAX_LEAVES as u64 {
            return Err(BoardError::Leaves);
        }
        Ok(())
    }

    /// This tree with no live cell in `region`.
    #[expect(clippy::expect_used, reason = "it only removes cells")]
    pub(crate) fn cleared(&self, region: Region) -> Self {
        type Memo = FxHashMap<(usize, Region), Node>;
        fn clear(node: &Node, square: Region, region: Region, memo: &mut Memo) -> Node {
            let Some(part) = part_in(square, region) else {
                return node.clone();
            };
            if node.is_empty() {
                return node.clone();
            } else if region.covers(square) {
                return Node::Empty;
            } else if let Some(known) = memo.get(&(node.address(), part)) {
                return known.clone();
            }
            let cleared = if let Node::Leaf(rows) = node {
                let mut rows = **rows;
                for y in part.y..part.bottom() {
                    rows[y as usize] &= !row_mask(part);
                }
                Node::leaf(&rows)
            } else {
                let mut quadrants: [Node; 4] = Default::default();
                for (new, (old, square)) in quadrants.iter_mut().zip(split(node, square)) {
                    *new = clear(old, square, region, memo);
                }
                Node::branch(quadrants)
            };
            memo.insert((node.address(), part), cleared.clone());
            cleared
        }
        let root = clear(
            &self.root,
            root_square(self.level),
            region,
            &mut Memo::default(),
        );
        Self::new(root, self.level).expect("fewer cells overflow nothing")
    }
}

impl Default for Quadtree {
    fn default() -> Self {
        Self {
            root: Node::Empty,
            level: MIN_LEVEL,
            bytes: OnceLock::new(),
        }
    }
}

impl PartialEq for Quadtree {
    fn eq(&self, other: &Self) -> bool {
        self.level == other.level && self.root.equals(&other.root, &mut FxHashSet::default())
    }
}

impl Eq for Quadtree {}
