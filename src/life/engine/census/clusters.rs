//! The short cut through object separation: remembering what each cluster of cells has been.
//!
//! Ash is a few shapes over and over. A *cluster* is cells that are linked by having a neighbour in
//! common. If each cluster by itself is nothing but objects, and none can reach another, then the
//! separation of the whole would find just those objects.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::recurrence::Recurrence;
use super::separation::{Effort, FIRST_HORIZON, Found, Separation};
use super::sparse::{Groups, Point, Space};
use crate::life::rules::Region;

/// With more shapes than this, some 20 MB, all are forgotten. The common ones are soon back.
const MAX_SHAPES: usize = 8000;

/// A larger cluster is left to the separation, which can be cancelled.
const MAX_CLUSTER_CELLS: usize = 256;

/// What a cluster is made of. Places count from its first cell.
#[derive(Debug)]
struct Parts {
    objects: Vec<(Arc<Recurrence>, Point)>,
    /// Their cells in any phase, for as long as the separation's first look would run them.
    envelope: Vec<Point>,
    /// The bounds of that, grown by a cell. Two overlap if their cells may have a neighbour in common.
    region: Region,
    is_still: bool,
}

/// The clusters that have been seen under one rule.
#[derive(Debug, Default)]
pub(super) struct Clusters {
    /// For each background. A shape is cells in order, counted from the first, and has `None` if it
    /// is not all objects.
    known: [FxHashMap<Vec<Point>, Option<Arc<Parts>>>; 2],
    shape: Vec<Point>,
}

impl Clusters {
    /// The objects among `cells` on the plane, if the short cut accounts for every cell.
    pub(super) fn objects(&mut self, space: Space, cells: &mut [Point]) -> Option<Vec<Found>> {
        cells.sort_unstable_by_key(|&cell| rank(cell));
        let mut groups = link(cells);
        loop {
            let mut members: Vec<(u32, u32)> = (0..cells.len() as u32)
                .map(|number| (groups.find(number), number))
                .collect();
            members.sort_unstable();
            let mut clusters: Vec<(u32, Arc<Parts>)> = Vec::with_capacity(cells.len() / 3);
            for cluster in members.chunk_by(|one, next| one.0 == next.0) {
                let own_cells = cluster.iter().map(|&(_, number)| cells[number as usize]);
                clusters.push((cluster[0].0, self.parts(space, own_cells)?));
            }
            if join_neighbours(&clusters, cells, &mut groups) {
                continue;
            }
            let mut found: Vec<Found> = Vec::with_capacity(2 * clusters.len());
            for (first, parts) in clusters {
                let (x, y) = cells[first as usize];
                found.extend(parts.objects.iter().map(|(recurrence, corner)| Found {
                    recurrence: Arc::clone(recurrence),
                    corner: (x + corner.0, y + corner.1),
                }));
            }
            return Some(found);
        }
    }

    fn parts(&mut self, space: Space, cells: impl Iterator<Item = Point>) -> Option<Arc<Parts>> {
        self.shape.clear();
        self.shape.extend(cells);
        let first = *self.shape.first()?;
        for (x, y) in &mut self.shape {
            *x -= first.0;
            *y -= first.1;
        }
        let known = &mut self.known[usize::from(space.background)];
        if let Some(parts) = known.get(&self.shape) {
            return parts.clone();
        } else if self.shape.len() > MAX_CLUSTER_CELLS {
            return None;
        } else if known.len() >= MAX_SHAPES {
            known.clear();
        }
        let parts = Parts::of(space, &self.shape).map(Arc::new);
        known.insert(self.shape.clone(), parts.clone());
        parts
    }
}

impl Parts {
    fn of(space: Space, cells: &[Point]) -> Option<Self> {
        let (found, left_over) =
            Separation::run(space, cells, None, Effort::LEAST, || true).ok()?;
        if !left_over.is_empty() {
            return None;
        }
        let mut envelope: Vec<Point> = Vec::new();
        for object in &found {
            let Recurrence {
                object: kind,
                shift,
                ..
            } = &*object.recurrence;
            let flight = if *shift == (0, 0) { 0 } else { FIRST_HORIZON };
            for generation in 0..kind.period + flight {
                envelope.extend(object.cells_after(generation as i64));
            }
        }
        envelope.sort_unstable();
        envelope.dedup();
        let regions = envelope.iter().map(|&cell| Region::around(cell, 3, 3));
        Some(Self {
            region: regions.reduce(Region::union)?,
            envelope,
            is_still: found.iter().all(|object| object.recurrence.is_still()),
            objects: (found.into_iter())
                .map(|object| (object.recurrence, object.corner))
                .collect(),
        })
    }

    /// Whether its envelope and that of `other`, which lies at `offset`, have a neighbour in common.
    fn reaches(&self, other: &Self, offset: Point) -> bool {
        other.envelope.iter().any(|&(x, y)| {
            let is_near = |own: &Point| {
                (x + offset.0 - own.0).abs() <= 2 && (y + offset.1 - own.1).abs() <= 2
            };
            self.envelope.iter().any(is_near)
        })
    }
}

/// Orders cells by column and then by row, as pairs are, but with no branch to mispredict.
fn rank((x, y): Point) -> i128 {
    (i128::from(x) << 64) + i128::from(y)
}

/// Joins the `cells`, which are in order, that are at most two columns and two rows apart.
fn link(cells: &[Point]) -> Groups {
    let mut groups = Groups::new(cells.len());
    // For each of the two columns before, the first cell that is not too far up in it.
    let mut starts = [0; 2];
    for (number, &(x, y)) in cells.iter().enumerate().skip(1) {
        if rank(cells[number - 1]) >= rank((x, y - 2)) {
            groups.join(number as u32 - 1, number as u32);
        }
        for (column, start) in (x - 2..).zip(&mut starts) {
            while rank(cells[*start]) < rank((column, y - 2)) {
                *start += 1;
            }
            let mut other = *start;
            while rank(cells[other]) <= rank((column, y + 2)) {
                groups.join(other as u32, number as u32);
                other += 1;
            }
        }
    }
    groups
}

/// Joins the clusters that may be linked in another phase, and says whether there are any.
fn join_neighbours(clusters: &[(u32, Arc<Parts>)], cells: &[Point], groups: &mut Groups) -> bool {
    let place = |index: usize| cells[clusters[index].0 as usize];
    let regions = (0..clusters.len()).map(|index| clusters[index].1.region.moved(place(index)));
    let regions: Vec<Region> = regions.collect();
    let widest = regions
        .iter()
        .map(|region| region.width as i64)
        .max()
        .unwrap_or(0);
    let mut has_joined = false;
    for (index, (first, parts)) in clusters.iter().enumerate() {
        if parts.is_still {
            continue;
        }
        // The clusters are in order of their first columns, so only some can be near.
        let from = clusters
            .partition_point(|(first, _)| cells[*first as usize].0 < regions[index].x - widest);
        for other in from..clusters.len() {
            if place(other).0 > regions[index].right() + widest {
                break;
            } else if regions[other].intersection(regions[index]).is_none() || other == index {
                continue;
            }
            let offset = (
                place(other).0 - place(index).0,
                place(other).1 - place(index).1,
            );
            if parts.reaches(&clusters[other].1, offset) {
                groups.join(*first, clusters[other].0);
                has_joined = true;
            }
        }
    }
    has_joined
}
