//! How much work a search may do. The caller owns the clock.

use std::time::{Duration, Instant};

/// The work between two calls of `should_stop`: some tens of microseconds.
pub(crate) const POLL_INTERVAL: u64 = 100;

/// The search was cut short, and the node that it was on has no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stopped;

/// Work is counted in nodes, so a limit ends a search at the same point on every machine.
pub(crate) struct Budget<'a> {
    should_stop: &'a dyn Fn() -> bool,
    is_cancelled: bool,
    spent: u64,
    limit: u64,
    next_poll: u64,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(limit: u64, should_stop: &'a dyn Fn() -> bool) -> Self {
        Self {
            should_stop,
            is_cancelled: false,
            spent: 0,
            limit,
            next_poll: POLL_INTERVAL,
        }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether `should_stop` has said so, which no new limit undoes.
    pub(crate) fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    /// Moves the limit to this much work from now.
    pub(crate) fn allow(&mut self, work: u64) {
        self.limit = self.spent.saturating_add(work);
    }

    /// Counts a node at which the search cannot stop.
    pub(crate) fn count(&mut self) {
        self.spent += 1;
    }

    /// Counts work, and now and then checks whether the search may go on.
    pub(crate) fn spend(&mut self, work: u64) -> Result<(), Stopped> {
        self.spent += work;
        if self.spent >= self.next_poll {
            self.is_cancelled = self.is_cancelled || (self.should_stop)();
            if self.is_cancelled || self.spent >= self.limit {
                return Err(Stopped);
            }
            self.next_poll = self.spent + POLL_INTERVAL;
        }
        Ok(())
    }
}

/// A `should_stop` for a search that starts now and must have answered after `time` on `clock`.
pub(crate) fn within(
    time: Duration,
    clock: impl Fn() -> Instant,
    is_cancelled: impl Fn() -> bool,
) -> impl Fn() -> bool {
    // Unwinding, and growing or freeing a transposition table, cannot be interrupted.
    let reserve = time.mul_f64(0.06).min(Duration::from_millis(500));
    let deadline = clock() + time.saturating_sub(reserve);
    move || is_cancelled() || clock() >= deadline
}
