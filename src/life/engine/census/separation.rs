//! Object separation: parts cells into the smallest groups that do not act on each other.
//!
//! A first, short look at all cells finds the common objects. Longer looks follow only round what
//! is left over, and may take in objects that turn out to be parts: the blocks of a shuttle.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::CensusError;
use super::paths::{self, Path};
use super::pseudo;
use super::recurrence::{Recurrence, Shape};
use super::sparse::{Groups, Point, Space};
use crate::life::rules::NEIGHBOURS;

/// The generations of the first look, which most common periods divide.
pub(super) const FIRST_HORIZON: u64 = 12;

/// The generations of each longer look, and how far round the leftovers it takes objects in.
const LONGER_LOOKS: [(u64, i64); 3] = [(60, 16), (240, 32), (1024, 48)];

/// How hard the cells that the first look leaves over are tried.
#[derive(Debug, Clone, Copy)]
pub(super) struct Effort {
    /// The longest period that is looked for.
    horizon: u64,
    /// The cells that all longer looks together may step. On a busy board they find nothing.
    work: usize,
}

impl Effort {
    pub(super) const LEAST: Self = Self {
        horizon: FIRST_HORIZON,
        work: 0,
    };
    /// For a pattern that is known to have a busy part.
    pub(super) const BRIEF: Self = Self {
        horizon: 60,
        work: 20_000,
    };
    pub(super) const FULL: Self = Self {
        horizon: 1024,
        work: 6_000_000,
    };

    /// For a pattern that is known to have this `period`.
    pub(super) fn up_to(period: u64) -> Self {
        Self {
            horizon: period.max(Self::FULL.horizon),
            ..Self::FULL
        }
    }

    fn longer_looks(self) -> impl Iterator<Item = (u64, i64)> {
        let [.., (longest, radius)] = LONGER_LOOKS;
        let usual = LONGER_LOOKS
            .into_iter()
            .filter(move |&(horizon, _)| horizon <= self.horizon);
        usual.chain((self.horizon > longest).then_some((self.horizon, radius)))
    }
}

/// With more cells than this, the first look is taken a tile at a time, to bound its memory.
const MAX_LOOK_CELLS: usize = 200_000;
const TILE_SIDE: i64 = 384;
/// The cells round a tile that are run with it. Those beyond act only on cells in the outer half.
const TILE_HALO: i64 = 4 * (FIRST_HORIZON as i64 + 1);

/// A larger group is taken to be chaos, and is not tried.
const MAX_OBJECT_CELLS: usize = 20_000;

/// An object on the board.
#[derive(Debug, Clone)]
pub(super) struct Found {
    pub(super) recurrence: Arc<Recurrence>,
    /// Where the recurrence's places count from.
    pub(super) corner: Point,
}

impl Found {
    /// Its cells now.
    pub(super) fn cells(&self, space: Space) -> impl Iterator<Item = Point> {
        self.cells_after(0).map(move |cell| space.wrap(cell))
    }

    /// Its cells so many `generations` from now, which may be in the past. They are not wrapped.
    pub(super) fn cells_after(
        &self,
        generations: i64,
    ) -> impl ExactSizeIterator<Item = Point> + use<'_> {
        let cells = self.recurrence.cells_after(generations);
        cells.map(|(x, y)| (self.corner.0 + x, self.corner.1 + y))
    }

    pub(super) fn path(&self) -> Path {
        Path {
            corner: self.corner,
            reach: self.recurrence.reach,
            velocity: paths::velocity(self.recurrence.shift, self.recurrence.object.period),
        }
    }
}

/// What a shape has turned out to be.
#[derive(Debug, Clone)]
struct Verdict {
    recurrence: Arc<Recurrence>,
    /// If it is a pseudo-object, the cells of its parts.
    parts: Vec<Vec<Point>>,
}

pub(super) struct Separation<K> {
    space: Space,
    /// Every cell, with the number of its object if it has one.
    owners: FxHashMap<Point, Option<u32>>,
    /// `None` where an object has become part of a larger one.
    objects: Vec<Option<Found>>,
    /// What each shape has turned out to be, within the present horizon.
    known: FxHashMap<Shape, Option<Verdict>>,
    work: usize,
    keep_going: K,
}

impl<K: FnMut() -> bool> Separation<K> {
    /// The objects among `cells`, and the cells that are left over. With a `focus`, longer looks
    /// are taken only near that cell.
    pub(super) fn run(
        space: Space,
        cells: &[Point],
        focus: Option<Point>,
        effort: Effort,
        keep_going: K,
    ) -> Result<(Vec<Found>, Vec<Point>), CensusError> {
        let mut separation = Self {
            space,
            owners: cells.iter().map(|&cell| (cell, None)).collect(),
            objects: Vec::new(),
            known: FxHashMap::default(),
            work: 0,
            keep_going,
        };
        separation.first_look(cells)?;
        separation.work = 0;
        for (horizon, radius) in effort.longer_looks() {
            separation.known.clear();
            let mut sites = separation.sites(cells, radius);
            sites.retain(|site| focus.is_none_or(|focus| site.contains(&focus)));
            sites.sort_by_key(Vec::len);
            for site in sites {
                if separation.work + site.len() * horizon as usize <= effort.work {
                    separation.look(&site, horizon, effort.work, |_| true)?;
                }
            }
        }
        let left_over = separation.left_over(cells).collect();
        Ok((
            separation.objects.into_iter().flatten().collect(),
            left_over,
        ))
    }

    fn first_look(&mut self, cells: &[Point]) -> Result<(), CensusError> {
        if cells.len() <= MAX_LOOK_CELLS {
            return self.look(cells, FIRST_HORIZON, usize::MAX, |_| true);
        }
        let space = self.space;
        let mut tiles: FxHashMap<Point, Vec<Point>> = FxHashMap::default();
        for &cell in cells {
            for tile in space.tiles_near(cell, TILE_HALO, TILE_SIDE) {
                tiles.entry(tile).or_default().push(cell);
            }
        }
        for (tile, cells) in tiles {
            let is_inside = |cell: Point| {
                space
                    .tiles_near(cell, TILE_HALO / 2, TILE_SIDE)
                    .contains(&tile)
            };
            self.look(&cells, FIRST_HORIZON, usize::MAX, is_inside)?;
            self.known.retain(|_, verdict| verdict.is_some());
        }
        Ok(())
    }

    fn left_over(&self, cells: &[Point]) -> impl Iterator<Item = Point> {
        cells
            .iter()
            .copied()
            .filter(|cell| self.owners[cell].is_none())
    }

    /// Clusters of leftover cells, each with the objects that are within about `radius` of it.
    fn sites(&self, cells: &[Point], radius: i64) -> Vec<Vec<Point>> {
        let tile = |(x, y): Point| (x.div_euclid(radius), y.div_euclid(radius));
        let tiles_round = |(x, y): Point| {
            let places = NEIGHBOURS.into_iter().chain([(0, 0)]);
            places.map(move |(across, down)| {
                tile(self.space.wrap((x + across * radius, y + down * radius)))
            })
        };
        let left_over: Vec<Point> = self.left_over(cells).collect();
        if left_over.is_empty() {
            return Vec::new();
        }
        let mut clusters = Groups::new(left_over.len());
        let members: FxHashMap<Point, u32> =
            left_over.iter().map(|&cell| tile(cell)).zip(0..).collect();
        for (number, &cell) in (0..).zip(&left_over) {
            for &member in tiles_round(cell).filter_map(|tile| members.get(&tile)) {
                clusters.join(number, member);
            }
        }
        let mut residents: FxHashMap<Point, Vec<u32>> = FxHashMap::default();
        for cell in cells {
            residents
                .entry(tile(*cell))
                .or_default()
                .extend(self.owners[cell]);
        }
        let mut sites = clusters.collect(&left_over);
        for site in &mut sites {
            let tiles: FxHashSet<Point> = site.iter().flat_map(|&cell| tiles_round(cell)).collect();
            let near: FxHashSet<&u32> = tiles
                .iter()
                .filter_map(|tile| residents.get(tile))
                .flatten()
                .collect();
            let objects = near
                .into_iter()
                .filter_map(|&number| self.objects[number as usize].as_ref());
            site.extend(objects.flat_map(|object| object.cells(self.space)));
        }
        sites
    }

    /// Runs `cells` for `horizon` generations, and keeps the independent groups that recur, if
    /// each of their cells `is_trusted`.
    fn look(
        &mut self,
        cells: &[Point],
        horizon: u64,
        max_work: usize,
        is_trusted: impl Fn(Point) -> bool,
    ) -> Result<(), CensusError> {
        let mut groups = Groups::new(cells.len());
        loop {
            let mut space = self.space;
            let mut now: FxHashMap<Point, u32> = cells.iter().copied().zip(0..).collect();
            for _ in 0..horizon {
                self.poll()?;
                self.work += now.len();
                if self.work > max_work || now.len() > 4 * super::MAX_CELLS {
                    return Ok(());
                }
                now = space.step_groups(&now, &mut groups);
                // Once every cell is back in its own group, nothing new can follow.
                let is_back = |(cell, number): (&Point, u32)| {
                    now.get(cell)
                        .is_some_and(|&group| groups.find(group) == groups.find(number))
                };
                if now.len() == cells.len()
                    && space.background == self.space.background
                    && cells.iter().zip(0..).all(is_back)
                {
                    break;
                }
            }
            if !groups.needs_another_run() {
                break;
            }
        }
        for group in groups.collect(cells) {
            let is_new = group.iter().any(|cell| self.owners[cell].is_none());
            let is_small = group.len() <= MAX_OBJECT_CELLS && self.work <= max_work;
            if is_new && is_small && group.iter().copied().all(&is_trusted) {
                self.poll()?;
                self.claim(&group, horizon);
            }
        }
        Ok(())
    }

    fn poll(&mut self) -> Result<(), CensusError> {
        (self.keep_going)()
            .then_some(())
            .ok_or(CensusError::Cancelled)
    }

    /// Makes an object of `group` if it is one, or of each part if it is a pseudo-object.
    fn claim(&mut self, group: &[Point], horizon: u64) {
        let (shape, corner) = Shape::of(self.unwrapped(group));
        let known = self.known.entry(shape).or_insert_with_key(|shape| {
            let recurrence = Recurrence::find(shape, self.space, horizon, &mut self.work)?;
            Some(Verdict {
                parts: pseudo::parts(&recurrence, self.space),
                recurrence: Arc::new(recurrence),
            })
        });
        let Some(Verdict { recurrence, parts }) = known.clone() else {
            return;
        };
        let space = self.space;
        let place = |&(x, y): &Point| space.wrap((corner.0 + x, corner.1 + y));
        if !parts.is_empty() {
            for part in parts {
                self.claim(&part.iter().map(place).collect::<Vec<Point>>(), horizon);
            }
            return;
        }
        let cells: Vec<Point> = recurrence.cells().iter().map(place).collect();
        if !cells.iter().all(|cell| self.owners.contains_key(cell)) {
            return;
        }
        for cell in &cells {
            let part = self.owners[cell].and_then(|number| self.objects[number as usize].take());
            if let Some(part) = part {
                self.owners
                    .extend(part.cells(space).map(|cell| (cell, None)));
            }
            self.owners.insert(*cell, Some(self.objects.len() as u32));
        }
        self.objects.push(Some(Found { recurrence, corner }));
    }

    /// `group` in one piece: a torus is cut open at the widest gap in it.
    fn unwrapped(&self, group: &[Point]) -> Vec<Point> {
        let Some(size) = self.space.torus else {
            return group.to_vec();
        };
        let opened = |side: usize, coordinate: fn(&Point) -> i64| {
            let mut lines: Vec<i64> = group.iter().map(coordinate).collect();
            lines.sort_unstable();
            lines.push(lines[0] + side as i64);
            let widest = lines.windows(2).max_by_key(|pair| pair[1] - pair[0]);
            let last = widest.map_or(i64::MAX, |pair| pair[0]);
            move |line: i64| {
                if line > last {
                    line - side as i64
                } else {
                    line
                }
            }
        };
        let across = opened(size.width(), |cell| cell.0);
        let down = opened(size.height(), |cell| cell.1);
        group.iter().map(|&(x, y)| (across(x), down(y))).collect()
    }
}
