//! A field that does not step the ships which have left it.
//!
//! A ship that is beyond all other cells on some side, and flies on that way, is taken out and
//! only its path is kept. If the rest should ever grow to within a pass of it, it is put back. So
//! the cells are always exactly those that stepping everything would give.

use super::clusters::Clusters;
use super::paths::Path;
use super::separation::Found;
use super::sparse::{Point, Space};
use crate::life::engine::field::{Extent, Field, PASS, Side};
use crate::life::rules::Rule;

/// Cells that are further apart than this cannot act on each other in a pass.
const CLEARANCE: i64 = PASS as i64 + 3;

/// A side is searched for ships whenever the field has grown by so many cells there.
const SEARCH_GROWTH: i64 = 10;

/// What is longer than this, or has more cells, is not tried as ships.
const MAX_SHIP_LENGTH: i64 = 8;
const MAX_SHIP_CELLS: usize = 24;

/// Each new ship is compared with all those before it.
const MAX_ESCAPES: usize = 4096;

#[derive(Debug, Clone)]
struct Escape {
    ship: Found,
    /// The generation at which it was found.
    since: u64,
    side: Side,
    /// The least distance of its path towards that side, then.
    tail: i64,
}

impl Escape {
    fn new(ship: Found, since: u64, side: Side) -> Self {
        let region = ship.path().region();
        let first = side.distance((region.x, region.y));
        let last = side.distance((region.right() - 1, region.bottom() - 1));
        Self {
            ship,
            since,
            side,
            tail: first.min(last),
        }
    }

    fn path(&self, generation: u64) -> Path {
        self.ship.path().after(generation - self.since)
    }

    fn cells(&self, generation: u64) -> impl ExactSizeIterator<Item = Point> {
        self.ship.cells_after((generation - self.since) as i64)
    }

    /// Whether it is out of the reach of cells that have this `extent`.
    fn is_clear(&self, generation: u64, extent: Extent) -> bool {
        let recurrence = &self.ship.recurrence;
        let flown = self.side.distance(recurrence.shift) * (generation - self.since) as i64;
        let needed = extent[self.side as usize] + CLEARANCE - self.tail;
        flown >= needed.saturating_mul(recurrence.object.period as i64)
    }
}

#[derive(Debug, Clone)]
pub(super) struct OpenField {
    rule: Rule,
    field: Field,
    escapes: Vec<Escape>,
    /// On each side, the extent at which it was last searched.
    searched: Extent,
}

impl OpenField {
    pub(super) fn new(rule: Rule, field: Field) -> Self {
        Self {
            rule,
            searched: field.extent(),
            field,
            escapes: Vec::new(),
        }
    }

    /// All but the ships that have left.
    pub(super) fn rest(&self) -> &Field {
        &self.field
    }

    pub(super) fn has_escapes(&self) -> bool {
        !self.escapes.is_empty()
    }

    pub(super) fn population(&mut self) -> u64 {
        let generation = self.field.generation();
        let ships = self
            .escapes
            .iter()
            .map(|escape| escape.cells(generation).len() as u64);
        let population = ships.sum::<u64>() + self.field.measure();
        for (searched, now) in self.searched.iter_mut().zip(self.field.extent()) {
            *searched = now.min(*searched);
        }
        population
    }

    /// In no order.
    pub(super) fn cells(&self) -> Vec<Point> {
        let mut cells = self.field.cells();
        for escape in &self.escapes {
            cells.extend(escape.cells(self.field.generation()));
        }
        cells
    }

    /// Makes 1 to [`PASS`] steps.
    pub(super) fn pass(&mut self, generations: u64, clusters: &mut Clusters) {
        let before = self.field.extent();
        self.field.pass(generations);
        if self.field.extent() == before {
            return;
        }
        for side in Side::ALL {
            let index = side as usize;
            if self.field.extent()[index] >= self.searched[index] + SEARCH_GROWTH {
                while self.release(side, clusters).is_some() {}
                self.searched[index] = self.field.extent()[index];
            }
        }
        self.recall();
    }

    /// Takes out the cells that are furthest towards `side`, if they are ships that are leaving.
    fn release(&mut self, side: Side, clusters: &mut Clusters) -> Option<()> {
        let profile = self.field.profile(side);
        let is_gap = |&depth: &i64| (profile >> depth).trailing_zeros() >= CLEARANCE as u32;
        let length = (1..=MAX_SHIP_LENGTH).find(is_gap)?;
        let edge = self.field.extent()[side as usize];
        let mut cells = self.field.cells_from(side, edge - length + 1);
        if cells.is_empty() || cells.len() > MAX_SHIP_CELLS || self.escapes.len() >= MAX_ESCAPES {
            return None;
        }

        let since = self.field.generation();
        let ships = clusters.objects(Space::plane(self.rule, since), &mut cells)?;
        for (index, ship) in ships.iter().enumerate() {
            let earlier = self.escapes.iter().map(|escape| escape.path(since));
            let mut others = earlier.chain(ships[..index].iter().map(Found::path));
            let path = ship.path();
            let is_leaving = side.distance(ship.recurrence.shift) > 0;
            if !is_leaving || others.any(|other| path.is_near(&other) || path.may_meet(&other)) {
                return None;
            }
        }
        self.field.flip(&cells);
        self.escapes
            .extend(ships.into_iter().map(|ship| Escape::new(ship, since, side)));
        self.field.measure();
        Some(())
    }

    /// Puts back the ships that the next pass might reach.
    fn recall(&mut self) {
        let generation = self.field.generation();
        while let Some(index) = (self.escapes.iter())
            .position(|escape| !escape.is_clear(generation, self.field.extent()))
        {
            let cells: Vec<Point> = self.escapes.swap_remove(index).cells(generation).collect();
            self.field.flip(&cells);
        }
    }
}
