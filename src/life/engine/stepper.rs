//! One interface to whatever steps a board.

use super::kernel::Kernel;
use super::plane::PlaneStepper;
use super::torus::TorusStepper;
use crate::life::rules::Board;
use crate::life::rules::quadtree::Overflow;

/// Why the plane cannot make its next step. The board is then as it was before that step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Limit {
    #[error(transparent)]
    Overflow(#[from] Overflow),
    #[error("the pattern needs more memory than the plane's limit of {0} MiB")]
    Memory(usize),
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
            Board::Plane(plane) => Self::Plane(Box::new(PlaneStepper::new(&plane))),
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
            (Self::Torus(stepper), Board::Torus(torus)) => stepper.load(torus),
            (Self::Plane(stepper), Board::Plane(plane)) => stepper.load(plane),
            _ => *self = Self::new(board.clone()),
        }
    }

    pub(crate) fn board(&self) -> &Board {
        match self {
            Self::Torus(stepper) => stepper.board(),
            Self::Plane(stepper) => stepper.board(),
        }
    }

    pub(crate) fn into_board(self) -> Board {
        match self {
            Self::Torus(stepper) => Board::Torus(stepper.into_torus()),
            Self::Plane(stepper) => stepper.board().clone(),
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

    /// Makes `generations` steps, or as many as a limit allows.
    pub(crate) fn advance(&mut self, generations: u64) -> Result<(), Limit> {
        let mut left = generations;
        match self {
            Self::Torus(stepper) => stepper.advance(generations),
            Self::Plane(stepper) => {
                while left > 0 {
                    left -= stepper.advance_slice(left)?;
                }
            }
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
