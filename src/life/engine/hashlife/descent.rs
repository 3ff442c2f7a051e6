//! The recursion of Hashlife: a square's result from the results of smaller squares.

use super::layers::Stacks;
use super::store::{Id, Store};
use crate::life::engine::kernel::{Kernel, Logic};
use crate::life::rules::quadtree::{Level, MIN_LEVEL};

/// The most squares of 32×32, and larger ones, that working out one result adds to the store.
pub(super) const LEAVES_PER_RESULT: usize = 4;
pub(super) const BRANCHES_PER_RESULT: usize = 10;

/// One attempt at a step of 2 to the power of `exponent` generations.
///
/// It gives up when its budget is spent. What it has worked out is in the store, so the next
/// attempt is back at the same place after a few look-ups on each level.
pub(super) struct Descent<'a> {
    pub(super) store: &'a mut Store,
    pub(super) kernel: Kernel,
    pub(super) logic: &'a Logic,
    pub(super) stacks: Option<&'a Stacks>,
    pub(super) exponent: u32,
    /// How many more results it may work out.
    pub(super) budget: usize,
    /// On giving up: the squares whose results the next attempt needs on its way back.
    pub(super) unfinished: &'a mut Vec<Id>,
}

impl Descent<'_> {
    /// The middle half of `square` after the step, or after as much of it as the square decides.
    #[inline]
    pub(super) fn result(&mut self, square: Id, level: Level) -> Option<Id> {
        let branch = &self.store.branches.values[square.place()];
        let known = if self.is_full(level) {
            branch.full_result
        } else if branch.short_exponent == self.exponent || square == Id::EMPTY {
            branch.short_result
        } else {
            Id::UNKNOWN
        };
        if known == Id::UNKNOWN {
            return self.work_out(square, level);
        }
        Some(known)
    }

    fn is_full(&self, level: Level) -> bool {
        self.exponent + 2 >= level
    }

    fn work_out(&mut self, square: Id, level: Level) -> Option<Id> {
        if self.budget == 0 {
            return None;
        }
        let quadrants = self.store.quadrants(square);
        let result = if level == MIN_LEVEL {
            let generations = 1 << self.exponent.min(level - 2);
            if let Some(stacks) = self.stacks {
                stacks.advance(self.store, self.kernel, self.logic, quadrants, generations)
            } else {
                let leaves = each(quadrants, |leaf| self.store.rows(leaf));
                let rows = self.kernel.advance_leaves(self.logic, leaves, generations);
                self.store.leaf(&rows)
            }
        } else {
            self.combine(quadrants, level)?
        };
        self.budget = self.budget.saturating_sub(1);
        let is_full = self.is_full(level);
        let branch = &mut self.store.branches.values[square.place()];
        if is_full {
            branch.full_result = result;
        } else {
            branch.short_result = result;
            branch.short_exponent = self.exponent;
        }
        Some(result)
    }

    #[inline]
    fn combine(&mut self, quadrants: [Id; 4], level: Level) -> Option<Id> {
        let [nw, ne, sw, se] = each(quadrants, |quadrant| self.store.quadrants(quadrant));
        let nine = [
            quadrants[0],
            self.store.branch([nw[1], ne[0], nw[3], ne[2]]),
            quadrants[1],
            self.store.branch([nw[2], nw[3], sw[0], sw[1]]),
            self.store.branch([nw[3], ne[2], sw[1], se[0]]),
            self.store.branch([ne[2], ne[3], se[0], se[1]]),
            quadrants[2],
            self.store.branch([sw[1], se[0], sw[3], se[2]]),
            quadrants[3],
        ];
        let [nw, north, ne, west, middle, east, sw, south, se] = self.results(nine, level - 1)?;
        let fours = [
            [nw, north, west, middle],
            [north, ne, middle, east],
            [west, middle, sw, south],
            [middle, east, south, se],
        ];
        let quadrants = if self.is_full(level) {
            // The nine have made half the step, and the four make the other half.
            let four = [
                self.store.branch(fours[0]),
                self.store.branch(fours[1]),
                self.store.branch(fours[2]),
                self.store.branch(fours[3]),
            ];
            let Some(quadrants) = self.results(four, level - 1) else {
                self.unfinished.extend(nine);
                return None;
            };
            quadrants
        } else if let Some(stacks) = self.stacks
            && level == MIN_LEVEL + 1
        {
            fours.map(|four| stacks.middle(self.store, four))
        } else {
            fours.map(|four| self.store.middle(four))
        };
        Some(self.store.branch(quadrants))
    }

    #[inline]
    fn results<const N: usize>(&mut self, squares: [Id; N], level: Level) -> Option<[Id; N]> {
        let mut results = squares;
        for square in &mut results {
            let Some(result) = self.result(*square, level) else {
                self.unfinished.extend(squares);
                return None;
            };
            *square = result;
        }
        Some(results)
    }
}

/// `map` for four values. The standard one is not inlined here.
#[inline(always)]
fn each<T>([a, b, c, d]: [Id; 4], change: impl Fn(Id) -> T) -> [T; 4] {
    [change(a), change(b), change(c), change(d)]
}
