//! Collects live cells in any order, and makes a quadtree of them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{
    LEAF_LEVEL, LEAF_SIDE, Leaf, MAX_LEVEL, Node, Quadtree, part_in, root_square, row_mask, split,
};
use crate::life::rules::{BoardError, Region, bits};

/// They take about 500 MB.
pub(super) const MAX_LEAVES: usize = 2_000_000;

const SIDE: i64 = LEAF_SIDE as i64;

/// A run of so many cells is not stored cell by cell.
const LONG_RUN: u64 = 1024;

#[derive(Debug, Clone, Default)]
pub(crate) struct Builder {
    /// By row and column, where leaf (0, 0) starts at the cell (0, 1).
    leaves: BTreeMap<(i64, i64), Box<Leaf>>,
    /// Each is one row high.
    long_runs: Vec<Region>,
}

impl Builder {
    /// Brings to life the `cells` of row `y`, whose bit 0 is at `x`.
    pub(crate) fn add_word(&mut self, x: i64, y: i64, cells: u64) -> Result<(), BoardError> {
        let length = u64::BITS - cells.leading_zeros();
        if cells == 0 {
            return Ok(());
        } else if !root_square(MAX_LEVEL).covers(Region::new(x, y, length.into(), 1)) {
            return Err(BoardError::Coordinates);
        }
        let band = (y - 1).div_euclid(SIDE);
        let row = (y - 1).rem_euclid(SIDE) as usize;
        let shifted = u128::from(cells) << x.rem_euclid(SIDE);
        for index in 0..3 {
            let part = (shifted >> (index * SIDE)) as u32;
            if part != 0 {
                let place = (band, x.div_euclid(SIDE) + index);
                self.leaves.entry(place).or_default()[row] |= part;
            }
        }
        if self.leaves.len() > MAX_LEAVES {
            return Err(BoardError::Leaves);
        }
        Ok(())
    }

    fn add_long_run(&mut self, run: Region) -> Result<(), BoardError> {
        if !root_square(MAX_LEVEL).covers(run) {
            return Err(BoardError::Coordinates);
        } else if self.long_runs.len() == MAX_LEAVES {
            return Err(BoardError::Leaves);
        }
        self.long_runs.push(run);
        Ok(())
    }

    pub(crate) fn add_run(&mut self, y: i64, cells: Range<i64>) -> Result<(), BoardError> {
        let length = cells.end.abs_diff(cells.start);
        if length >= LONG_RUN {
            return self.add_long_run(Region::new(cells.start, y, length, 1));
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
    ) -> Result<(), BoardError> {
        for (down, row) in (0..).zip(rows) {
            for (across, &cells) in (0..).step_by(bits::WORD_CELLS).zip(row) {
                self.add_word(x.saturating_add(across), y.saturating_add(down), cells)?;
            }
        }
        Ok(())
    }

    /// Adds the cells of `other`, moved by `x`, `y`.
    pub(crate) fn add_moved(&mut self, other: &Self, x: i64, y: i64) -> Result<(), BoardError> {
        for (&(band, column), rows) in &other.leaves {
            let x = x.saturating_add(column * SIDE);
            for (down, &cells) in (band * SIDE + 1..).zip(&**rows) {
                self.add_word(x, y.saturating_add(down), cells.into())?;
            }
        }
        other.long_runs.iter().try_for_each(|&run| {
            let moved = Region::new(
                run.x.saturating_add(x),
                run.y.saturating_add(y),
                run.width,
                1,
            );
            self.add_long_run(moved)
        })
    }

    /// Joins the squares in fours, level by level, until only those at the origin are left.
    pub(crate) fn build(self) -> Result<Quadtree, BoardError> {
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
        let tree = Quadtree::new(Node::branch(quadrants), level + 1)?;
        if self.long_runs.is_empty() {
            return Ok(tree);
        }
        let runs = of_runs(&self.long_runs, root_square(MAX_LEVEL));
        tree.union(&Quadtree::new(runs, MAX_LEVEL)?)
    }
}

/// The cells of `runs` in `square`. Where every run crosses the square, its two halves are shared,
/// so a run takes memory for its ends and not for its length.
fn of_runs(runs: &[Region], square: Region) -> Node {
    let runs: Vec<Region> = runs
        .iter()
        .filter_map(|run| run.intersection(square))
        .collect();
    if runs.is_empty() {
        return Node::Empty;
    } else if square.width == LEAF_SIDE as u64 {
        let mut rows: Leaf = [0; LEAF_SIDE];
        for part in runs.iter().filter_map(|&run| part_in(square, run)) {
            rows[part.y as usize] |= row_mask(part);
        }
        return Node::leaf(&rows);
    }
    let is_crossed = runs.iter().all(|run| run.width == square.width);
    let mut quadrants: [Node; 4] = Default::default();
    for (index, (_, quadrant)) in split(&Node::Empty, square).enumerate() {
        quadrants[index] = if is_crossed && index % 2 == 1 {
            quadrants[index - 1].clone()
        } else {
            of_runs(&runs, quadrant)
        };
    }
    Node::branch(quadrants)
}
