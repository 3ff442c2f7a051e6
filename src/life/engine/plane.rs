//! Steps the plane any number of generations, in Hashlife's powers of two.

use std::cell::OnceCell;
use std::sync::Arc;

use super::Limit;
use super::hashlife::HashLife;
use super::kernel::Kernel;
use super::memory::Budget;
use crate::life::rules::{Plane, Rule};

/// The longest first step.
const FIRST_STRIDE: u64 = 16;

#[derive(Debug)]
pub(crate) struct PlaneStepper {
    hashlife: HashLife,
    pub(super) kernel: Kernel,
    rule: Rule,
    pub(super) generation: u64,
    /// The generations that have been made since the board was loaded.
    age: u64,
    /// Whether Hashlife has taken the board in. A board that is only edited never goes there.
    is_loaded: bool,
    /// Made when it is asked for: most boards on the way to a far one are never looked at.
    plane: OnceCell<Arc<Plane>>,
}

impl PlaneStepper {
    pub(super) fn new(plane: Arc<Plane>) -> Self {
        Self {
            hashlife: HashLife::new(plane.rule, Budget::STORE.bytes()),
            kernel: Kernel::fastest(),
            rule: plane.rule,
            generation: plane.generation,
            age: 0,
            is_loaded: false,
            plane: plane.into(),
        }
    }

    pub(super) fn set_memory_limit(&mut self, bytes: usize) {
        self.hashlife.memory_limit = bytes;
    }

    /// Goes on from `plane`. Under the same rule, nothing that Hashlife has learnt is lost.
    pub(super) fn load(&mut self, plane: Arc<Plane>) {
        if plane.rule != self.rule {
            self.hashlife = HashLife::new(plane.rule, self.hashlife.memory_limit);
        }
        self.rule = plane.rule;
        self.generation = plane.generation;
        self.age = 0;
        self.is_loaded = false;
        self.plane = plane.into();
    }

    pub(super) fn plane(&self) -> &Arc<Plane> {
        let export = || Plane::new(self.hashlife.layers(), self.rule, self.generation);
        self.plane.get_or_init(|| Arc::new(export()))
    }

    /// No step is longer than all those before it together. So a far goal is approached by boards
    /// that can be shown, and stopped at, for about the work of one leap.
    pub(super) fn advance_slice(&mut self, generations: u64) -> Result<u64, Limit> {
        let Some(exponent) = generations.min(self.age.max(FIRST_STRIDE)).checked_ilog2() else {
            return Ok(0);
        };
        if !self.is_loaded {
            let plane = Arc::clone(self.plane());
            self.hashlife.load(&plane)?;
            self.is_loaded = true;
        }
        if !self.hashlife.try_step(self.kernel, exponent)? {
            return Ok(0);
        }
        self.age = self.age.saturating_add(1 << exponent);
        self.generation = self.generation.saturating_add(1 << exponent);
        self.plane.take();
        Ok(1 << exponent)
    }

    pub(super) fn skip(&mut self, generations: u64) {
        self.generation = self.generation.saturating_add(generations);
        if let Some(plane) = self.plane.get_mut() {
            Arc::make_mut(plane).generation = self.generation;
        }
    }
}
