//! How much thinking a move may take.

/// The thinking must stop.
#[derive(Debug)]
pub(super) struct Spent;

/// How much work passes between two looks at the outside world: some tens of microseconds.
const WORK_PER_LOOK: u64 = 100;

/// Work is counted in positions judged on a small arena, so that a count ends a search at the same
/// point on every machine. The caller may end it sooner, for a clock or a key.
pub(super) struct Budget<'a> {
    done: u64,
    limit: u64,
    next_look: u64,
    must_stop: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    pub(super) fn new(limit: u64, must_stop: &'a dyn Fn() -> bool) -> Self {
        Self {
            done: 0,
            limit,
            next_look: WORK_PER_LOOK,
            must_stop,
        }
    }

    pub(super) fn spend(&mut self, work: u64) -> Result<(), Spent> {
        self.done += work;
        if self.done >= self.next_look {
            if self.done >= self.limit || (self.must_stop)() {
                return Err(Spent);
            }
            self.next_look = self.done + WORK_PER_LOOK;
        }
        Ok(())
    }
}
