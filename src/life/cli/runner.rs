//! The stepping of a command: with a progress bar, and short cuts through a cycle.

use std::time::{Duration, Instant};

use color_eyre::eyre::{Result, WrapErr, bail};
use indicatif::ProgressBar;

use crate::console;
use crate::life::engine::cycle::CycleDetector;
use crate::life::engine::{Budget, PASS_GENERATIONS, Stepper};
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
    began: Instant,
    bar: ProgressBar,
}

impl Runner {
    /// For a run of `generations` in all.
    pub(super) fn new(stepper: Stepper, generations: u64) -> Self {
        let board = stepper.board();
        let has_memory = Budget::COPIED_TORUS
            .check(board.topology(), board.rule())
            .is_ok();
        Self {
            first_generation: board.generation(),
            detector: CycleDetector::from_age(if has_memory { DETECTION_AGE } else { u64::MAX }),
            cycle: None,
            began: Instant::now(),
            bar: console::progress(Some(generations)),
            stepper,
        }
    }

    pub(super) fn board(&self) -> Board {
        self.stepper.board()
    }

    pub(super) fn advance(&mut self, generations: u64) -> Result<()> {
        let goal = self.stepper.generation().saturating_add(generations);
        while self.stepper.generation() < goal {
            let now = self.stepper.generation();
            let outcome = match (&self.stepper, self.cycle) {
                (Stepper::Plane(_), _) => self.stepper.advance_slice(goal - now).map(drop),
                (_, Some(cycle)) if goal - now >= cycle => {
                    self.stepper.skip((goal - now) / cycle * cycle);
                    Ok(())
                }
                _ => self.stepper.advance(PASS_GENERATIONS.min(goal - now)),
            };
            outcome.wrap_err_with(|| format!("cannot go on from generation {now}"))?;
            let age = self.stepper.generation() - self.first_generation;
            if let (Stepper::Torus(_), None) = (&self.stepper, self.cycle) {
                self.cycle = self.detector.observe(&self.stepper.board(), age);
            }
            if self.began.elapsed() >= BAR_DELAY {
                self.bar.set_position(age);
            }
        }
        Ok(())
    }
}
