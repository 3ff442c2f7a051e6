//! Proves that a pattern is a gun or a puffer.
//!
//! Its *core* is a box round all that is not an object. Nothing moves faster than a cell a
//! generation, so in one period the core disturbs only an *inner* box that is a period wider on
//! each side, and what happens there depends only on a *window* that is wider by as much again. If
//!
//! 1. the window holds the same cells a period later, moved as the core has,
//! 2. outside the inner box the objects have simply gone on,
//! 3. no object will ever enter the window, and
//! 4. no two objects out there can meet, nor those that later periods will send out,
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
    /// Two guesses at the core. The second takes in the objects that may yet meet, as the gliders
    /// of a long loop do its reflectors.
    cores: [Option<Region>; 2],
}

/// That the core of a scene is back after every `period`, moved by `shift`.
#[derive(Clone, Copy)]
struct Claim<'a> {
    scene: &'a Scene,
    core: Region,
    period: u64,
    shift: Point,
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
    for period in (1..=MAX_REPEATS).map(|repeats| repeats * lap) {
        run.go_to(now + period)?;
        let Some(later) = Scene::take(run)? else {
            return Ok(None);
        };
        let mut has_recurred = false;
        for cores in scene.cores.into_iter().zip(later.cores) {
            let (Some(core), Some(moved)) = cores else {
                continue;
            };
            let shift = (moved.x - core.x, moved.y - core.y);
            let claim = Claim {
                scene: &scene,
                core,
                period,
                shift,
            };
            if moved == core.moved(shift) && claim.holds_in(core, &later.cells) {
                has_recurred = true;
                if let Some(behaviour) = claim.prove_least(run, now)? {
                    return Ok(Some(behaviour));
                }
            }
        }
        if has_recurred {
            break;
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
        let cells = left_over.iter().map(|&(x, y)| Region::new(x, y, 1, 1));
        let busy = cells.reduce(Region::union);
        let meeting = paths
            .iter()
            .filter(|path| paths.iter().any(|other| path.may_meet(other)));
        let wider = meeting.map(Path::region).chain(busy).reduce(Region::union);
        Ok(Some(Self {
            cells: sorted_cells(run)?,
            found,
            paths,
            cores: [busy, wider],
        }))
    }
}

impl Claim<'_> {
    /// Tries the least divisor of the period that its window has. The scene is of generation `now`.
    fn prove_least(self, run: &mut Run, now: u64) -> Result<Option<Behaviour>, CensusError> {
        let rule = run.origin().rule();
        for period in divisors(self.period) {
            let times = (self.period / period) as i64;
            let is_whole = self.shift.0 % times == 0 && self.shift.1 % times == 0;
            if !is_whole || rule.background(now) != rule.background(now + period) {
                continue;
            }
            let shift = (self.shift.0 / times, self.shift.1 / times);
            let claim = Self {
                period,
                shift,
                ..self
            };
            run.go_to(now + period)?;
            let later = sorted_cells(run)?;
            let (_, window) = claim.boxes(1);
            if claim.holds_in(window, &later) {
                let is_proved = MARGINS
                    .into_iter()
                    .any(|margin| claim.is_proved(margin, &later));
                return Ok(is_proved.then(|| Behaviour::growing(period, shift)));
            }
        }
        Ok(None)
    }

    /// The inner box with a `margin` of so many periods, and the window.
    fn boxes(self, margin: u64) -> (Region, Region) {
        let inner = self.core.grown(margin * self.period + 2);
        // Every stream must have an object between the two, whatever its spacing.
        let core = paths::velocity(self.shift, self.period);
        let speeds = (self.scene.paths.iter())
            .flat_map(|path| [0, 1].map(|axis| (path.velocity[axis] - core[axis]).abs()));
        let spacing = speeds.fold(1.0, f64::max) * self.period as f64;
        (inner, inner.grown(spacing.ceil() as u64 + 2))
    }

    /// Whether the cells that are in `region` are there `later`, moved, and no others.
    fn holds_in(self, region: Region, later: &[Point]) -> bool {
        let moved_back = later
            .iter()
            .map(|&(x, y)| (x - self.shift.0, y - self.shift.1));
        let is_inside = |cell: &Point| region.contains(*cell);
        moved_back
            .filter(is_inside)
            .eq(self.scene.cells.iter().copied().filter(is_inside))
    }

    /// Whether the four conditions hold, and something does leave. `later` is a period on.
    fn is_proved(self, margin: u64, later: &[Point]) -> bool {
        let (inner, window) = self.boxes(margin);
        if !self.holds_in(window, later) {
            return false;
        }

        let is_outer = |cell: &Point| !inner.contains(*cell);
        let objects = self.scene.found.iter();
        let foretold = objects.flat_map(|object| object.cells_after(self.period as i64));
        let mut foretold: Vec<Point> = foretold.filter(is_outer).collect();
        foretold.sort_unstable();
        if !later.iter().copied().filter(is_outer).eq(foretold) {
            return false;
        }

        let velocity = paths::velocity(self.shift, self.period);
        let source = Path::of_region(inner, velocity);
        // Whatever cannot come within reach of this box stays out of the window.
        let inside = Region::new(
            window.x + 3,
            window.y + 3,
            window.width - 6,
            window.height - 6,
        );
        let inside = Path::of_region(inside, velocity);
        let mut outer = self.scene.paths.clone();
        outer.retain(|path| !inner.covers(path.region()));
        let mut has_output = false;
        for path in outer.iter().filter(|path| !path.keeps_pace(&source)) {
            let is_clear = if window.intersection(path.region()).is_some() {
                has_output = true;
                // Its copies of later periods are as if the core had carried it until then.
                let may_hit =
                    |other: &Path| !path.keeps_pace(other) && path.may_reach(other, velocity);
                path.has_come_from(&source) && !outer.iter().any(may_hit)
            } else {
                !path.may_meet(&inside) && !outer.iter().any(|other| path.may_meet(other))
            };
            if !is_clear {
                return false;
            }
        }
        has_output
    }
}

fn sorted_cells(run: &Run) -> Result<Vec<Point>, CensusError> {
    let mut cells = run.cells()?;
    cells.sort_unstable();
    Ok(cells)
}
