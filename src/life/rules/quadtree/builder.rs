//! Collects live cells in any order, and makes a quadtree of them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{LEAF_LEVEL, LEAF_SIDE, Leaf, MAX_LEVEL, Node, Overflow, Quadtree, root_square};
use crate::life::rules::{Region, bits};

/// They take about 500 MB.
pub(super) const MAX_LEAVES: usize = 2_000_000;

const SIDE: i64 = LEAF_SIDE as i64;

#[derive(Debug, Clone, Default)]
pub(crate) struct Builder {
    /// By row and column, where leaf (0, 0) starts at the cell (0, 1).
    leaves: BTreeMap<(i64, i64), Box<Leaf>>,
}

impl Builder {
    /// Brings to life the `cells` of row `y`, whose bit 0 is at `x`.
    pub(crate) fn add_word(&mut self, x: i64, y: i64, cells: u64) -> Result<(), Overflow> {
        let length = u64::BITS - cells.leading_zeros();
        if cells == 0 {
            return Ok(());
        } else if !root_square(MAX_LEVEL).covers(Region::new(x, y, length.into(), 1)) {
            return Err(Overflow::Coordinates);
        }
        let (band, row) = ((y - 1).div_euclid(SIDE), (y - 1).rem_euclid(SIDE) as usize);
        let shifted = u128::from(cells) << x.rem_euclid(SIDE);
        for index in 0..3 {
            let part = (shifted >> (index * SIDE)) as u32;
            if part != 0 {
                let place = (band, x.div_euclid(SIDE) + index);
                self.leaves.entry(place).or_default()[row] |= part;
            }
        }
        if self.leaves.len() > MAX_LEAVES {
            return Err(Overflow::Leaves);
        }
        Ok(())
    }

    pub(crate) fn add_run(&mut self, y: i64, cells: Range<i64>) -> Result<(), Overflow> {
        if cells.end.abs_diff(cells.start) > (MAX_LEAVES * LEAF_SIDE) as u64 {
            return Err(Overflow::Leaves);
        }
        let mut starts = cells.clone().step_by(bits::WORD_CELLS);
        starts.try_for_each(|x| {
            let length = bits::WORD_CELLS.min((cells.end - x) as usize);
            self.add_word(x, y, bits::low_mask(length))
        })
    }

    /// Adds the live cells of `rows`, the first of which starts at `x`, `y`.
    pub(crate) fn add_rows<'a>(
        &mut self,
        x: i64,
        y: i64,
        rows: impl Iterator<Item = &'a [u64]>,
    ) -> Result<(), Overflow> {
        for (down, row) in (0..).zip(rows) {
            for (across, &cells) in (0..).step_by(bits::WORD_CELLS).zip(row) {
                self.add_word(x.saturating_add(across), y.saturating_add(down), cells)?;
            }
        }
        Ok(())
    }

    /// Adds the cells of `other`, moved by `x`, `y`.
    pub(crate) fn add_moved(&mut self, other: &Self, x: i64, y: i64) -> Result<(), Overflow> {
        for (&(band, column), rows) in &other.leaves {
            let x = x.saturating_add(column * SIDE);
            for (down, &cells) in (band * SIDE + 1..).zip(&**rows) {
                self.add_word(x, y.saturating_add(down), cells.into())?;
            }
        }
        Ok(())
    }

    /// Joins the squares in fours, level by level, until only those at the origin are left.
    pub(crate) fn build(self) -> Result<Quadtree, Overflow> {
        let leaves = self.leaves.into_iter();
        let mut squares: Vec<_> = leaves.map(|(at, rows)| (at, Node::leaf(&rows))).collect();
        let mut level = LEAF_LEVEL;
        let is_at_origin = |&((y, x), _): &(_, Node)| matches!((y, x), (-1 | 0, -1 | 0));
        while !squares.iter().all(is_at_origin) {
            let mut parents: BTreeMap<(i64, i64), [Node; 4]> = BTreeMap::new();
            for ((y, x), node) in squares {
                parents.entry((y >> 1, x >> 1)).or_default()[(2 * (y & 1) + (x & 1)) as usize] =
                    node;
            }
            let parents = parents.into_iter();
            squares = parents
                .map(|(at, nodes)| (at, Node::branch(nodes)))
                .collect();
            level += 1;
        }
        let mut quadrants: [Node; 4] = Default::default();
        for ((y, x), node) in squares {
            quadrants[(2 * (y + 1) + x + 1) as usize] = node;
        }
        Quadtree::new(Node::branch(quadrants), level + 1)
    }
}
