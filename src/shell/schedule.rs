//! How a worker tells the time and waits. Left alone it uses the system's clock and runs freely.
//! Under a [`Scheduler`] it runs only when it is let, so that a run repeats exactly.

use std::cell::RefCell;
use std::sync::mpsc::{Receiver, RecvError, TryRecvError};
use std::time::Instant;

pub(super) trait Scheduler {
    /// Takes charge of a new worker.
    fn admit(&self) -> Box<dyn Schedule>;

    /// Lets every worker run freely, so that it can end.
    fn release(&self);
}

/// One worker's side of a [`Scheduler`].
pub(super) trait Schedule: Send {
    /// Waits for the worker's first turn.
    fn begin(&mut self);

    fn now(&self) -> Option<Instant>;

    /// Counts work done, which may end the worker's turn.
    fn spend(&mut self, ticks: u32);

    /// Ends the turn of a worker that has nothing to do. `false` once it has been released.
    fn idle(&mut self) -> bool;
}

thread_local! {
    static SCHEDULE: RefCell<Option<Box<dyn Schedule>>> = const { RefCell::new(None) };
}

/// Does `work` on this thread, under the schedule if there is one.
pub(super) fn run(mut schedule: Option<Box<dyn Schedule>>, work: impl FnOnce()) {
    if let Some(schedule) = &mut schedule {
        schedule.begin();
    }
    SCHEDULE.set(schedule);
    work();
    SCHEDULE.take();
}

fn with_schedule<T>(act: impl FnOnce(&mut dyn Schedule) -> T) -> Option<T> {
    SCHEDULE.with_borrow_mut(|schedule| Some(act(schedule.as_mut()?.as_mut())))
}

pub(super) fn now() -> Instant {
    let scheduled = with_schedule(|schedule| schedule.now()).flatten();
    scheduled.unwrap_or_else(Instant::now)
}

pub(super) fn spend(ticks: u32) {
    with_schedule(|schedule| schedule.spend(ticks));
}

/// How a worker waits on a channel, so that a scheduler can run the others meanwhile.
pub(crate) fn recv<T>(receiver: &Receiver<T>) -> Result<T, RecvError> {
    loop {
        match receiver.try_recv() {
            Ok(value) => return Ok(value),
            Err(TryRecvError::Empty) if with_schedule(|it| it.idle()) == Some(true) => {}
            Err(_) => return receiver.recv(),
        }
    }
}

/// How a busy worker looks at a channel, likewise.
pub(crate) fn try_recv<T>(receiver: &Receiver<T>) -> Result<T, TryRecvError> {
    spend(8);
    receiver.try_recv()
}
