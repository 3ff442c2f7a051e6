//! The stepping of a command: with a progress bar, short cuts, and an eye on the seams.

use std::time::{Duration, Instant};

use color_eyre::eyre::{Result, WrapErr, bail};
use indicatif::ProgressBar;

use crate::console::{self, tell};
use crate::life::engine::cycle::CycleDetector;
use crate::life::engine::{PASS_GENERATIONS, Stepper};
use crate::life::rules::Board;

/// Work that ends sooner shows no progress bar.
pub(super) const BAR_DELAY: Duration = Duration::from_millis(300);

/// Cycle detection needs a copy of the board, so it starts only after this many steps.
const DETECTION_AGE: u64 = 8192;

pub(super) fn check_generations(board: &Board, generations: u64) -> Result<()> {
    if board.generation().checked_add(generations).is_none() {
        bail!("the board would pass the last generation, {}", u64::MAX);
    }
    Ok(())
}

pub(super) struct Runner {
    stepper: Stepper,
    first_generation: u64,
    detector: CycleDetector,
    /// Some multiple of the torus's period, once it has repeated.
    cycle: Option<u64>,
    is_watching_seams: bool,
    began: Instant,
    bar: ProgressBar,
}

impl Runner {
    /// For a run of `generations` in all. With `is_watching_seams`, it warns when live cells first
    /// reach the edge of the torus.
    pub(super) fn new(stepper: Stepper, generations: u64, is_watching_seams: bool) -> Self {
        let board = stepper.board();
        let has_memory = board.check_memory_for(1).is_ok();
        Self {
            first_generation: board.generation(),
            detector: CycleDetector::from_age(if has_memory { DETECTION_AGE } else { u64::MAX }),
            cycle: None,
            // Under B0 the background itself comes alive.
            is_watching_seams: is_watching_seams && !board.rule().has_b0(),
            began: Instant::now(),
            bar: console::progress(Some(generations)),
            stepper,
        }
    }

    pub(super) fn board(&self) -> &Board {
        self.stepper.board()
    }

    pub(super) fn into_board(self) -> Board {
        self.stepper.into_board()
    }

    pub(super) fn advance(&mut self, generations: u64) -> Result<()> {
        let goal = self.stepper.generation().saturating_add(generations);
        let mut safe_steps = self.watch_seams();
        while self.stepper.generation() < goal {
            let now = self.stepper.generation();
            let outcome = match (&self.stepper, self.cycle) {
                (Stepper::Plane(_), _) => self.stepper.advance_slice(goal - now).map(drop),
                (_, Some(cycle)) if goal - now >= cycle => {
                    self.stepper.skip((goal - now) / cycle * cycle);
                    Ok(())
                }
                _ => self.stepper.advance(safe_steps.min(goal - now)),
            };
            outcome.wrap_err_with(|| format!("cannot go on from generation {now}"))?;
            let age = self.stepper.generation() - self.first_generation;
            if let (Stepper::Torus(_), None) = (&self.stepper, self.cycle) {
                self.cycle = self.detector.observe(self.stepper.board(), age);
            }
            safe_steps = self.watch_seams();
            if self.began.elapsed() >= BAR_DELAY {
                self.bar.set_position(age);
            }
        }
        Ok(())
    }

    /// Warns if a live cell is at the edge, and says in how many steps none can get there unseen.
    fn watch_seams(&mut self) -> u64 {
        let watched = self.is_watching_seams.then(|| self.stepper.board());
        let Some(torus) = watched.and_then(Board::torus) else {
            return PASS_GENERATIONS;
        };
        let clearance = torus.cells.clearance(PASS_GENERATIONS as usize);
        if clearance > 0 {
            return clearance as u64;
        }
        let advice = match torus.rule.check_plane() {
            Ok(()) => "`--size infinite` has no edges",
            Err(_) => "`--size WxH` gives more room, as `--size infinite` takes only two states",
        };
        self.bar.suspend(|| {
            tell(&format!(
                "warning: live cells reached the seam of the {} torus at generation {}, and may \
                 come round to meet the pattern; {advice}",
                torus.size(),
                torus.generation
            ));
        });
        self.is_watching_seams = false;
        PASS_GENERATIONS
    }
}
