//! The base case of Hashlife: the middle of a square of 64×64, up to 16 generations on.

use super::bands::Bands;
use super::circuit::{Circuit, Logic, with_circuit};
use super::{Kernel, Task, Vectors, count_down, to_literal, to_stored};
use crate::life::rules::quadtree::{LEAF_SIDE, Leaf};
use crate::life::rules::{MAX_LAYERS, Rule};

const SIDE: usize = 2 * LEAF_SIDE;
const MARGIN: usize = LEAF_SIDE / 2;

/// The rows that the last half of the longest step depends on.
const INNER_ROWS: usize = SIDE - MARGIN;

struct AdvanceLeaves<'a> {
    logic: &'a Logic,
    quadrants: [&'a Leaf; 4],
    generations: usize,
    middle: &'a mut Leaf,
}

struct AdvanceLayers<'a> {
    logic: &'a Logic,
    rule: &'a Rule,
    layers: &'a [[&'a Leaf; 4]],
    start: u64,
    generations: usize,
    middles: &'a mut [Leaf; MAX_LAYERS],
}

impl Kernel {
    /// The middle of the square that has these quadrants, after 1 to 16 `generations`.
    #[inline]
    pub(in crate::life::engine) fn advance_leaves(
        self,
        logic: &Logic,
        quadrants: [&Leaf; 4],
        generations: usize,
    ) -> Leaf {
        let mut middle = [0; LEAF_SIDE];
        self.run(AdvanceLeaves {
            logic,
            quadrants,
            generations,
            middle: &mut middle,
        });
        middle
    }

    /// The same for each of the `layers` of a board under any rule, from generation `start` on.
    pub(in crate::life::engine) fn advance_layers(
        self,
        logic: &Logic,
        rule: &Rule,
        layers: &[[&Leaf; 4]],
        start: u64,
        generations: usize,
    ) -> [Leaf; MAX_LAYERS] {
        let mut middles = [[0; LEAF_SIDE]; MAX_LAYERS];
        self.run(AdvanceLayers {
            logic,
            rule,
            layers,
            start,
            generations,
            middles: &mut middles,
        });
        middles
    }
}

impl Task for AdvanceLeaves<'_> {
    #[inline(always)]
    fn run<V: Vectors>(self, v: V) {
        with_circuit!(v, self.logic, |circuit| self.advance(v, circuit));
    }
}

impl AdvanceLeaves<'_> {
    /// What the middle depends on shrinks by a row at each end in every generation, so the outer
    /// rows are dropped half way.
    #[inline(always)]
    fn advance<V: Vectors>(self, v: V, circuit: &impl Circuit<V>) {
        const DROPPED: usize = (SIDE - INNER_ROWS) / 2;
        let late = self.generations.min(DROPPED);
        let mut all = Bands([0; SIDE]);
        all.fill::<V>(self.quadrants);
        for _ in late..self.generations {
            all.step(v, circuit);
        }
        let mut inner = Bands([0; INNER_ROWS]);
        for y in 0..INNER_ROWS {
            *inner.row::<V>(y) = *all.row::<V>(DROPPED + y);
        }
        for _ in 0..late {
            inner.step(v, circuit);
        }
        for (y, row) in self.middle.iter_mut().enumerate() {
            *row = (*inner.row::<V>(MARGIN - DROPPED + y) >> MARGIN) as u32;
        }
    }
}

impl Task for AdvanceLayers<'_> {
    #[inline(always)]
    fn run<V: Vectors>(self, v: V) {
        with_circuit!(v, self.logic, |circuit| self.advance(v, circuit));
    }
}

impl AdvanceLayers<'_> {
    #[inline(always)]
    fn advance<V: Vectors>(self, v: V, circuit: &impl Circuit<V>) {
        let mut all = [const { Bands([0; SIDE]) }; MAX_LAYERS];
        for (bands, &quadrants) in all.iter_mut().zip(self.layers) {
            bands.fill::<V>(quadrants);
        }
        let [cells, dying @ ..] = &mut all;
        let mut dying = dying.each_mut().map(|bands| &mut bands.0[..]);
        let countdowns = &mut dying[..self.layers.len() - 1];
        to_literal(self.rule, self.start, &mut cells.0, countdowns);
        for _ in 0..self.generations {
            let before = cells.0;
            cells.step(v, circuit);
            let start = self.rule.states.countdown_start();
            count_down(v, start, (&before, &mut cells.0), countdowns, 0..SIDE);
        }
        let end = self.start + self.generations as u64;
        to_stored(self.rule, end, &mut cells.0, countdowns);
        for (middle, bands) in self.middles.iter_mut().zip(&mut all[..self.layers.len()]) {
            for (y, row) in middle.iter_mut().enumerate() {
                *row = (*bands.row::<V>(MARGIN + y) >> MARGIN) as u32;
            }
        }
    }
}

impl Bands<SIDE> {
    #[inline(always)]
    fn fill<V: Vectors>(&mut self, [north_west, north_east, south_west, south_east]: [&Leaf; 4]) {
        for y in 0..LEAF_SIDE {
            *self.row::<V>(y) = u64::from(north_west[y]) | u64::from(north_east[y]) << LEAF_SIDE;
            *self.row::<V>(LEAF_SIDE + y) =
                u64::from(south_west[y]) | u64::from(south_east[y]) << LEAF_SIDE;
        }
    }
}
