//! Counts a search's work, and says when it must stop. The caller owns the clock.

/// Positions between two questions to the caller: well under a millisecond of work.
const POLL_INTERVAL: u64 = 256;

/// The search was cut short, and the question that it was on has no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Stopped;

pub(super) struct Meter<'a> {
    should_stop: &'a dyn Fn() -> bool,
    was_told_to_stop: bool,
    spent: u64,
    allowance: u64,
    next_poll: u64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(should_stop: &'a dyn Fn() -> bool) -> Self {
        Self {
            should_stop,
            was_told_to_stop: false,
            spent: 0,
            allowance: u64::MAX,
            next_poll: POLL_INTERVAL,
        }
    }

    /// How many positions have been looked at.
    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    pub(super) fn was_told_to_stop(&self) -> bool {
        self.was_told_to_stop
    }

    /// Lets the search look at this many more positions.
    pub(super) fn allow(&mut self, positions: u64) {
        self.allowance = self.spent.saturating_add(positions);
    }

    /// Counts a position at which stopping is not worth asking about.
    pub(super) fn count(&mut self) {
        self.spent += 1;
    }

    /// Counts a position, and now and then finds out whether to go on.
    pub(super) fn check(&mut self) -> Result<(), Stopped> {
        self.count();
        if self.spent < self.next_poll {
            return Ok(());
        }
        self.was_told_to_stop = self.was_told_to_stop || (self.should_stop)();
        if self.was_told_to_stop || self.spent >= self.allowance {
            return Err(Stopped);
        }
        self.next_poll = self.spent + POLL_INTERVAL;
        Ok(())
    }
}
