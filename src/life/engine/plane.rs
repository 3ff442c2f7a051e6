//! Steps the plane any number of generations, in Hashlife's powers of two.

use std::cell::OnceCell;

use super::Limit;
use super::hashlife::{HashLife, MEMORY_BYTES};
use super::kernel::Kernel;
use crate::life::rules::quadtree::Quadtree;
use crate::life::rules::{Automaton, Board, Plane};

/// The longest first step.
const FIRST_STRIDE: u64 = 16;

#[derive(Debug)]
pub(crate) struct PlaneStepper {
    hashlife: HashLife,
    pub(super) kernel: Kernel,
    rule: Automaton,
    pub(super) generation: u64,
    /// The generations that have been made since the board was loaded.
    age: u64,
    /// Cells that Hashlife has yet to take in. A board that is only edited never goes there.
    unloaded: Option<Quadtree>,
    /// Made when it is asked for: most boards on the way to a far one are never looked at.
    board: OnceCell<Board>,
}

impl PlaneStepper {
    pub(super) fn new(plane: &Plane) -> Self {
        Self {
            hashlife: HashLife::new(plane.rule(), MEMORY_BYTES),
            kernel: Kernel::fastest(),
            rule: plane.rule(),
            generation: plane.generation,
            age: 0,
            unloaded: Some(plane.cells.clone()),
            board: OnceCell::new(),
        }
    }

    pub(super) fn set_memory_limit(&mut self, bytes: usize) {
        self.hashlife.memory_limit = bytes;
    }

    /// Goes on from `plane`. Under the same rule, nothing that Hashlife has learnt is lost.
    pub(super) fn load(&mut self, plane: &Plane) {
        if plane.rule() != self.rule {
            self.hashlife = HashLife::new(plane.rule(), self.hashlife.memory_limit);
        }
        (self.rule, self.generation, self.age) = (plane.rule(), plane.generation, 0);
        self.unloaded = Some(plane.cells.clone());
        self.board.take();
    }

    #[expect(clippy::expect_used, reason = "the rule has been checked")]
    pub(super) fn board(&self) -> &Board {
        self.board.get_or_init(|| {
            let cells = self
                .unloaded
                .clone()
                .unwrap_or_else(|| self.hashlife.cells());
            let plane = Plane::new(cells, self.rule, self.generation);
            Board::Plane(plane.expect("the rule came from a plane"))
        })
    }

    /// No step is longer than all those before it together. So a far goal is approached by boards
    /// that can be shown, and stopped at, for about the work of one leap.
    pub(super) fn advance_slice(&mut self, generations: u64) -> Result<u64, Limit> {
        let Some(exponent) = generations.min(self.age.max(FIRST_STRIDE)).checked_ilog2() else {
            return Ok(0);
        };
        if let Some(cells) = &self.unloaded {
            self.hashlife.load(cells)?;
            self.unloaded = None;
        }
        if !self.hashlife.try_step(self.kernel, exponent)? {
            return Ok(0);
        }
        self.age = self.age.saturating_add(1 << exponent);
        self.skip(1 << exponent);
        Ok(1 << exponent)
    }

    pub(super) fn skip(&mut self, generations: u64) {
        self.generation = self.generation.saturating_add(generations);
        self.board.take();
    }
}
