//! Proves that a pattern is a gun or a puffer.
//!
//! Its *core* is a box round all that is not a lasting object. Nothing moves faster than a cell a
//! generation, so in one period the core disturbs only an *inner* box that is a period wider on
//! each side, and what happens there depends only on a *window* that is wider by as much again. If
//!
//! 1. the window holds the same cells a period later, moved as the core has,
//! 2. outside the inner box the objects have simply gone on,
//! 3. no object will ever enter the window, and
//! 4. nothing that leaves it, now or in a later period, can meet another object,
//!
//! then each period is like the last, by induction.

use super::CensusError;
use super::paths::{self, Path};
use super::run::Run;
use super::separation::{Effort, Found};
use super::sparse::Point;
use crate::life::engine::cycle::divisors;
use crate::life::rules::{Behaviour, Region};

/// The population may repeat so many times in a period: a mirror image has the same.
const MAX_REPEATS: u64 = 4;

/// The margins of the inner box that are tried, in periods. Streams take room to part.
const MARGINS: [u64; 3] = [1, 4, 16];

/// Each object is compared with all the others.
const MAX_OBJECTS: usize = 10_000;

/// One generation, taken apart.
struct Scene {
    /// In order.
    cells: Vec<Point>,
    found: Vec<Found>,
    paths: Vec<Path>,
    core: Region,
}

/// What the pattern is, given that its population now grows alike in every `lap` generations.
pub(super) fn prove(run: &mut Run, lap: u64) -> Result<Option<Behaviour>, CensusError> {
    let now = run.generation();
    if run.origin().torus().is_some() || now.checked_add(MAX_REPEATS * lap).is_none() {
        return Ok(None);
    }
    let Some(scene) = Scene::take(run)? else {
        return Ok(None);
    };
    for multiple in (1..=MAX_REPEATS).map(|repeats| repeats * lap) {
        run.go_to(now + multiple)?;
        let Some(later) = Scene::take(run)? else {
            return Ok(None);
        };
        let shift = (later.core.x - scene.core.x, later.core.y - scene.core.y);
        if scene.recurs_in(&later.cells, scene.core, shift) && later.core == scene.core.moved(shift)
        {
            return scene.prove_least_period(run, now, multiple, shift);
        }
    }
    Ok(None)
}

impl Scene {
    fn take(run: &mut Run) -> Result<Option<Self>, CensusError> {
        let (found, left_over) = run.separate(Effort::BRIEF)?;
        if found.len() > MAX_OBJECTS {
            return Ok(None);
        }
        let paths: Vec<Path> = found.iter().map(Found::path).collect();
        let busy = left_over.iter().map(|&(x, y)| Region::new(x, y, 1, 1));
        let doomed = paths
            .iter()
            .filter(|path| paths.iter().any(|other| path.may_meet(other)));
        let Some(core) = busy.chain(doomed.map(Path::region)).reduce(Region::union) else {
            return Ok(None);
        };
        Ok(Some(Self {
            cells: sorted_cells(run)?,
            found,
            paths,
            core,
        }))
    }

    /// The scene is of generation `now`, and its core is back after `multiple`, moved by `shift`.
    fn prove_least_period(
        &self,
        run: &mut Run,
        now: u64,
        multiple: u64,
        shift: Point,
    ) -> Result<Option<Behaviour>, CensusError> {
        let rule = run.origin().rule();
        for period in divisors(multiple) {
            let times = (multiple / period) as i64;
            let same_background = rule.background(now) == rule.background(now + period);
            if shift.0 % times != 0 || shift.1 % times != 0 || !same_background {
                continue;
            }
            let shift = (shift.0 / times, shift.1 / times);
            run.go_to(now + period)?;
            let later = sorted_cells(run)?;
            if self.recurs_in(&later, self.boxes(period, shift, 1).1, shift) {
                let mut margins = MARGINS.into_iter();
                let is_proved = margins.any(|margin| self.is_proof(&later, period, shift, margin));
                return Ok(is_proved.then(|| Behaviour::growing(period, shift)));
            }
        }
        Ok(None)
    }

    /// The inner box with a `margin` of so many periods, and the window.
    fn boxes(&self, period: u64, shift: Point, margin: u64) -> (Region, Region) {
        let inner = self.core.grown(margin * period + 2);
        // Every stream must have an object between the two, whatever its spacing.
        let core = paths::velocity(shift, period);
        let speeds = self
            .paths
            .iter()
            .flat_map(|path| [0, 1].map(|axis| (path.velocity[axis] - core[axis]).abs()));
        let spacing = speeds.fold(1.0, f64::max) * period as f64;
        (inner, inner.grown(spacing.ceil() as u64 + 2))
    }

    /// Whether the four conditions hold, and something does leave. `later` is a period on.
    fn is_proof(&self, later: &[Point], period: u64, shift: Point, margin: u64) -> bool {
        let (inner, window) = self.boxes(period, shift, margin);
        if !self.recurs_in(later, window, shift) {
            return false;
        }

        let is_outer = |cell: &Point| !inner.contains(*cell);
        let objects = self.found.iter();
        let foretold = objects.flat_map(|object| object.cells_after(period as i64));
        let mut foretold: Vec<Point> = foretold.filter(is_outer).collect();
        foretold.sort_unstable();
        if !later.iter().copied().filter(is_outer).eq(foretold) {
            return false;
        }

        // Whatever cannot come within reach of this box stays out of the window.
        let inside = Region::new(
            window.x + 3,
            window.y + 3,
            window.width - 6,
            window.height - 6,
        );
        let frame = Path::of_region(inside, paths::velocity(shift, period));
        let source = Path::of_region(inner, frame.velocity);
        let outer = || {
            self.paths
                .iter()
                .filter(|path| !inner.covers(path.region()))
        };
        let mut has_output = false;
        for path in outer().filter(|path| !path.keeps_pace(&frame)) {
            if window.intersection(path.region()).is_none() {
                if path.may_meet(&frame) {
                    return false;
                }
                continue;
            }
            // Its copies of later periods are as if the core had carried it until then.
            let may_hit =
                |other: &Path| !path.keeps_pace(other) && path.may_reach(other, frame.velocity);
            if !path.has_come_from(&source) || outer().any(may_hit) {
                return false;
            }
            has_output = true;
        }
        has_output
    }

    /// Whether `later` has the cells that are in `region` now, moved by `shift`, and no more there.
    fn recurs_in(&self, later: &[Point], region: Region, shift: Point) -> bool {
        let moved_back = later.iter().map(|&(x, y)| (x - shift.0, y - shift.1));
        let is_inside = |cell: &Point| region.contains(*cell);
        moved_back
            .filter(is_inside)
            .eq(self.cells.iter().copied().filter(is_inside))
    }
}

fn sorted_cells(run: &Run) -> Result<Vec<Point>, CensusError> {
    let mut cells = run.cells()?;
    cells.sort_unstable();
    Ok(cells)
}
