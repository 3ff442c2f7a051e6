//! The memory that each part of the work may take.
//!
//! Each budget has a fixed size. Where the process has a limit (`ulimit -v` or `-d`), it is also at
//! most a fixed share of that, so that together they stay inside it.

use std::sync::LazyLock;

use crate::life::rules::{Rule, Topology};
use crate::text::{InputError, InputErrorKind};

const MIB: usize = 1 << 20;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Budget {
    most: usize,
    /// It is at most the process's limit divided by this.
    divisor: usize,
}

impl Budget {
    /// One board of a torus that a command steps.
    pub(crate) const TORUS: Self = Self::new(usize::MAX, 4);
    /// One board of a torus that is also edited, kept, or searched for a cycle.
    pub(crate) const COPIED_TORUS: Self = Self::new(usize::MAX, 24);
    /// Hashlife's store.
    pub(crate) const STORE: Self = Self::new(1024 * MIB, 8);
    /// Each of the two stores of a search for a cycle.
    pub(crate) const SEARCH_STORE: Self = Self::new(128 * MIB, 32);
    pub(crate) const CHECKPOINTS: Self = Self::new(128 * MIB, 16);
    pub(crate) const UNDO: Self = Self::new(256 * MIB, 16);

    const fn new(most: usize, divisor: usize) -> Self {
        Self { most, divisor }
    }

    pub(crate) const fn most(self) -> usize {
        self.most
    }

    pub(crate) fn bytes(self) -> usize {
        static LIMIT: LazyLock<usize> = LazyLock::new(process_limit);
        self.most.min(*LIMIT / self.divisor)
    }

    /// Refuses a torus that is larger than the budget.
    pub(crate) fn check(self, topology: Topology, rule: Rule) -> Result<(), InputError> {
        let Topology::Torus(size) = topology else {
            return Ok(());
        };
        let bytes = size.bytes(rule.states);
        if bytes <= self.bytes() {
            return Ok(());
        }
        let cause = format!(
            "a torus of {size} takes {} MiB, and the limit on memory allows {} MiB",
            bytes.div_ceil(MIB),
            self.bytes() / MIB
        );
        Err(InputError::new(cause).with_kind(InputErrorKind::Limit))
    }
}

#[cfg(unix)]
fn process_limit() -> usize {
    use rustix::process::{Resource, getrlimit};

    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    let least = limits.into_iter().flatten().min();
    least.map_or(usize::MAX, |bytes| bytes.try_into().unwrap_or(usize::MAX))
}

#[cfg(not(unix))]
fn process_limit() -> usize {
    usize::MAX
}
