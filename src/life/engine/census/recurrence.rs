//! Runs a group of cells by itself, to see whether it comes back.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::sparse::{Point, Space};
use crate::life::rules::Object;
use crate::life::rules::grid::Grid;

/// Within so many steps, sparks that a group lacks would have died.
const SPARK_LIFE: u64 = 8;

/// The most cells in the bounds of an object's phases, all together.
const MAX_PICTURE_CELLS: usize = 1 << 27;

/// Cells in order, moved so that their least coordinates are 0.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Shape(pub(super) Vec<Point>);

impl Shape {
    /// The shape of `cells`, and the corner that it was moved from.
    pub(super) fn of(mut cells: Vec<Point>) -> (Self, Point) {
        let corner = cells.iter().fold((i64::MAX, i64::MAX), |(x, y), cell| {
            (x.min(cell.0), y.min(cell.1))
        });
        for (x, y) in &mut cells {
            *x -= corner.0;
            *y -= corner.1;
        }
        cells.sort_unstable();
        (Self(cells), corner)
    }

    fn sides(&self) -> (usize, usize) {
        let far = self
            .0
            .iter()
            .fold((0, 0), |(x, y), cell| (cell.0.max(x), cell.1.max(y)));
        (far.0 as usize + 1, far.1 as usize + 1)
    }

    fn to_grid(&self) -> Grid {
        let (width, height) = self.sides();
        let mut grid = Grid::new(width, height);
        self.0
            .iter()
            .for_each(|&(x, y)| grid.set(x as usize, y as usize, true));
        grid
    }
}

/// An object in one phase and orientation. Places count from the corner of the shape that was run.
#[derive(Debug)]
pub(super) struct Recurrence {
    pub(super) object: Arc<Object>,
    /// Its cells, in order, in each generation of a period from now on. The shape may have lacked
    /// sparks that touch nothing.
    phases: Vec<Vec<Point>>,
    /// How far it moves in a period.
    pub(super) shift: Point,
    /// Across and down: the least and the most of its coordinates in any phase, less its steady motion.
    pub(super) reach: [(f64, f64); 2],
}

struct Phase {
    shape: Shape,
    corner: Point,
    background: bool,
}

impl Recurrence {
    /// If `shape` is an object of a period up to `horizon`, but for sparks. Each cell that is
    /// stepped adds to `work`.
    pub(super) fn find(
        shape: &Shape,
        board: Space,
        horizon: u64,
        work: &mut usize,
    ) -> Option<Self> {
        let mut space = Space {
            torus: None,
            ..board
        };
        let mut times: FxHashMap<(Shape, bool), usize> = FxHashMap::default();
        let mut phases = Vec::new();
        let mut cells = shape.0.clone();
        for time in 0..=(horizon + SPARK_LIFE) as usize {
            if cells.is_empty() || cells.len() > 8 * shape.0.len() + 300 {
                return None;
            }
            let (now, corner) = Shape::of(cells.clone());
            if let Some(first) = times.insert((now.clone(), space.background), time) {
                let cycle: &[Phase] = &phases[first..];
                let shift = (corner.0 - cycle[0].corner.0, corner.1 - cycle[0].corner.1);
                return Self::of_cycle(cycle, first, shift, board)
                    .filter(|found| found.has_all(shape));
            }
            phases.push(Phase {
                shape: now,
                corner,
                background: space.background,
            });
            *work += cells.len();
            cells = space.step(&cells);
        }
        None
    }

    /// `cycle` is one period from the time `first` on.
    fn of_cycle(cycle: &[Phase], first: usize, shift: Point, board: Space) -> Option<Self> {
        let period = cycle.len();
        let mut picture_cells = 0_usize;
        let mut reach = [(f64::MAX, f64::MIN); 2];
        for (time, Phase { shape, corner, .. }) in (first..).zip(cycle) {
            let (width, height) = shape.sides();
            picture_cells = picture_cells.saturating_add(width.saturating_mul(height));
            // What reaches itself round a torus is not the object that it would be on the plane.
            let meets_itself = board
                .torus
                .is_some_and(|size| width + 2 > size.width() || height + 2 > size.height());
            if meets_itself || picture_cells > MAX_PICTURE_CELLS {
                return None;
            }
            let axes = [(corner.0, width, shift.0), (corner.1, height, shift.1)];
            for ((least, most), (start, length, shift)) in reach.iter_mut().zip(axes) {
                let start = start as f64 - shift as f64 * time as f64 / period as f64;
                *least = least.min(start);
                *most = most.max(start + length as f64 - 1.0);
            }
        }
        let phase_at = |time: usize| {
            let laps = (first + period - 1 - time) / period;
            (&cycle[laps * period + time - first], laps as i64)
        };
        let cells_at = |time: usize| {
            let (phase, laps) = phase_at(time);
            let x = phase.corner.0 - shift.0 * laps;
            let y = phase.corner.1 - shift.1 * laps;
            phase
                .shape
                .0
                .iter()
                .map(|cell| (x + cell.0, y + cell.1))
                .collect()
        };
        let plainest = cycle.iter().all(|phase| phase.background);
        let shown = cycle.iter().filter(|phase| phase.background == plainest);
        let object = Object::new(
            shown.map(|phase| phase.shape.to_grid()).collect(),
            period as u64,
            shift,
        )?;
        (phase_at(0).0.background == board.background).then(|| Self {
            object: Arc::new(object),
            phases: (0..period).map(cells_at).collect(),
            shift,
            reach,
        })
    }

    pub(super) fn is_still(&self) -> bool {
        self.phases.len() == 1 && self.shift == (0, 0)
    }

    /// How far it moves in some multiple of its period.
    pub(super) fn shift_in(&self, generations: u64) -> Point {
        let laps = (generations / self.object.period) as i64;
        (self.shift.0 * laps, self.shift.1 * laps)
    }

    /// All its cells now.
    pub(super) fn cells(&self) -> &[Point] {
        &self.phases[0]
    }

    /// Its cells so many `generations` from now, which may be in the past.
    pub(super) fn cells_after(&self, generations: i64) -> impl ExactSizeIterator<Item = Point> {
        let period = self.phases.len() as i64;
        let laps = generations.div_euclid(period);
        let cells = self.phases[generations.rem_euclid(period) as usize].iter();
        cells.map(move |(x, y)| (x + self.shift.0 * laps, y + self.shift.1 * laps))
    }

    fn has_all(&self, shape: &Shape) -> bool {
        shape
            .0
            .iter()
            .all(|cell| self.cells().binary_search(cell).is_ok())
    }
}
