//! What a quadtree looks like from afar, in time that grows with the dots and not with the cells.

use std::ops::Range;

use super::{Node, Quadtree, root_square, split};
use crate::life::rules::region::share;
use crate::life::rules::{DotArea, Region};

/// A square with no more cells than this is followed down to them, so that a lone ship lights only
/// the dots that it is on.
const FEW_CELLS: u64 = 48;

/// From this scale on, a crowded leaf is not looked into.
const COARSE_SCALE: u64 = 16;

impl Quadtree {
    /// For each dot, row by row, the share of its cells that live, in 255ths. A crowded square
    /// that lies across a dot's edge is taken to be evenly filled.
    pub(crate) fn shares(&self, area: DotArea) -> Vec<u8> {
        let mut tally = Tally {
            across: DotRange::new(area.first.0, area.columns, area.scale),
            down: DotRange::new(area.first.1, area.rows, area.scale),
            alive: vec![0.0; area.columns * area.rows],
        };
        tally.visit(&self.root, root_square(self.level));
        let cells = (area.scale as f64).powi(2);
        tally
            .alive
            .iter()
            .map(|&alive| share(alive, cells))
            .collect()
    }
}

#[derive(Clone, Copy)]
struct DotRange {
    first: i64,
    count: i64,
    scale: i64,
}

impl DotRange {
    fn new(first: i64, count: usize, scale: u64) -> Self {
        Self {
            first,
            count: count as i64,
            scale: scale.clamp(1, 1 << 62) as i64,
        }
    }

    /// The dots, counted from the area's first, that `length` cells from `start` lie on.
    fn dots(self, start: i64, length: u64) -> Range<i64> {
        let dot = |cell: i64| cell.div_euclid(self.scale).saturating_sub(self.first);
        dot(start)..dot(start + length as i64 - 1).saturating_add(1)
    }

    fn in_view(self, dots: &Range<i64>) -> Range<i64> {
        dots.start.max(0)..dots.end.min(self.count)
    }

    /// The fraction of `length` cells from `start` that lies on `dot`, which some of them do.
    fn fraction(self, dot: i64, start: i64, length: u64) -> f64 {
        let edge = (self.first + dot) * self.scale;
        let end = edge.saturating_add(self.scale).min(start + length as i64);
        (end - edge.max(start)) as f64 / length as f64
    }
}

struct Tally {
    across: DotRange,
    down: DotRange,
    alive: Vec<f64>,
}

impl Tally {
    fn visit(&mut self, node: &Node, square: Region) {
        if node.is_empty() {
            return;
        }
        let across = self.across;
        let down = self.down;
        let side = square.width;
        let all_columns = across.dots(square.x, side);
        let all_rows = down.dots(square.y, side);
        let columns = across.in_view(&all_columns);
        let rows = down.in_view(&all_rows);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let population = node.population();
        let scale = across.scale as u64;
        let is_on_one_dot = [all_columns, all_rows]
            .iter()
            .all(|dots| dots.start + 1 == dots.end);
        let is_small = side <= scale || matches!(node, Node::Leaf(_)) && scale >= COARSE_SCALE;
        if is_on_one_dot || is_small && population > FEW_CELLS {
            for row in rows {
                let in_row = population as f64 * down.fraction(row, square.y, side);
                for column in columns.clone() {
                    *self.dot(column, row) += in_row * across.fraction(column, square.x, side);
                }
            }
        } else if let Node::Leaf(lines) = node {
            self.count_cells(lines, square);
        } else {
            split(node, square).for_each(|(node, square)| self.visit(node, square));
        }
    }

    fn count_cells(&mut self, lines: &super::Leaf, square: Region) {
        let across = self.across;
        let down = self.down;
        for (y, mut cells) in (square.y..).zip(*lines).filter(|&(_, cells)| cells != 0) {
            let row = down.dots(y, 1).start;
            while cells != 0 && (0..down.count).contains(&row) {
                let column = across
                    .dots(square.x + i64::from(cells.trailing_zeros()), 1)
                    .start;
                if (0..across.count).contains(&column) {
                    *self.dot(column, row) += 1.0;
                }
                cells &= cells - 1;
            }
        }
    }

    fn dot(&mut self, column: i64, row: i64) -> &mut f64 {
        &mut self.alive[(row * self.across.count + column) as usize]
    }
}
