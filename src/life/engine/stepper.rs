//! One interface to whatever steps a board.

use std::sync::Arc;

use super::kernel::Kernel;
use super::plane::PlaneStepper;
use super::torus::TorusStepper;
use crate::life::rules::{Board, BoardError};

/// Why the plane cannot make its next step. The board is then as it was before that step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The next board would be past one of the plane's limits.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The step does not fit in so many MiB.
    #[error("the pattern needs more memory than the plane's limit of {0} MiB")]
    Memory(usize),
}

/// Why [`Stepper::advance_while`] ended before its last step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Stop {
    #[error("the run was cancelled")]
    Cancelled,
    #[error(transparent)]
    Limit(#[from] Limit),
}

/// A board, with what makes its next steps fast.
#[derive(Debug)]
pub(crate) enum Stepper {
    Torus(Box<TorusStepper>),
    Plane(Box<PlaneStepper>),
}

impl Stepper {
    /// On one thread, with the machine's fastest kernel.
    pub(crate) fn new(board: Board) -> Self {
        match board {
            Board::Torus(torus) => Self::Torus(Box::new(TorusStepper::new(torus))),
            Board::Plane(plane) => Self::Plane(Box::new(PlaneStepper::new(plane))),
        }
    }

    pub(crate) fn set_kernel(&mut self, kernel: Kernel) {
        match self {
            Self::Torus(stepper) => stepper.set_kernel(kernel),
            Self::Plane(stepper) => stepper.kernel = kernel,
        }
    }

    /// Lets a large torus use up to `wanted` threads.
    pub(crate) fn set_threads(&mut self, wanted: usize) {
        if let Self::Torus(stepper) = self {
            stepper.set_threads(wanted);
        }
    }

    /// Lowers the size at which the plane collects its garbage.
    pub(crate) fn set_memory_limit(&mut self, bytes: usize) {
        if let Self::Plane(stepper) = self {
            stepper.set_memory_limit(bytes);
        }
    }

    /// Goes on from another board, keeping whatever still helps.
    pub(crate) fn load(&mut self, board: &Board) {
        match (&mut *self, board) {
            (Self::Torus(stepper), Board::Torus(torus)) => stepper.load(Arc::clone(torus)),
            (Self::Plane(stepper), Board::Plane(plane)) => stepper.load(Arc::clone(plane)),
            _ => *self = Self::new(board.clone()),
        }
    }

    /// It shares its cells with the stepper. A torus that is held over two more passes is copied.
    pub(crate) fn board(&self) -> Board {
        match self {
            Self::Torus(stepper) => Board::Torus(Arc::clone(stepper.torus())),
            Self::Plane(stepper) => Board::Plane(Arc::clone(stepper.plane())),
        }
    }

    /// The board's generation. On the plane this is cheaper than asking for the board.
    pub(crate) fn generation(&self) -> u64 {
        match self {
            Self::Torus(stepper) => stepper.torus().generation,
            Self::Plane(stepper) => stepper.generation,
        }
    }

    /// Works for about a millisecond towards `generations` steps, and returns the steps completed.
    /// That may be none, and then the next call resumes the work. To cancel, do not call again.
    pub(crate) fn advance_slice(&mut self, generations: u64) -> Result<u64, Limit> {
        match self {
            Self::Torus(stepper) => Ok(stepper.advance_slice(generations)),
            Self::Plane(stepper) => stepper.advance_slice(generations),
        }
    }

    /// Makes `generations` steps. Before each time slice `keep_going` sees how far it has come,
    /// and may stop it.
    pub(crate) fn advance_while(
        &mut self,
        generations: u64,
        mut keep_going: impl FnMut(&Self) -> bool,
    ) -> Result<(), Stop> {
        let mut left = generations;
        while left > 0 {
            if !keep_going(self) {
                return Err(Stop::Cancelled);
            }
            left -= self.advance_slice(left)?;
        }
        Ok(())
    }

    /// Makes `generations` steps, or as many as a limit allows.
    pub(crate) fn advance(&mut self, generations: u64) -> Result<(), Limit> {
        if let Self::Torus(stepper) = self {
            // Without slices, threads share all the bands of a pass.
            stepper.advance(generations);
        } else if let Err(Stop::Limit(limit)) = self.advance_while(generations, |_| true) {
            return Err(limit);
        }
        Ok(())
    }

    /// Counts steps that are known to bring the board back to where it is.
    pub(crate) fn skip(&mut self, generations: u64) {
        match self {
            Self::Torus(stepper) => stepper.skip(generations),
            Self::Plane(stepper) => stepper.skip(generations),
        }
    }
}

impl Board {
    /// Makes `generations` steps on this thread. One long call is much faster than many short ones.
    ///
    /// # Errors
    /// If the plane reaches a limit. The board is then the last one before that.
    pub fn advance(&mut self, generations: u64) -> Result<(), Limit> {
        let mut stepper = Stepper::new(self.clone());
        let outcome = stepper.advance(generations);
        *self = stepper.board();
        outcome
    }
}
