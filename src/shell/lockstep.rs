//! Cooperative scheduling for tests: workers run one at a time, on a simulated clock, and only
//! when the test driver lets them. A test then repeats exactly, however busy the machine is.

use std::cell::RefCell;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

/// What a worker's clock gains each time that it checks for cancellation.
const TICK: Duration = Duration::from_micros(250);
const TICKS_PER_SLICE: u32 = 32;

/// The driver's end of a worker. Dropping it lets the worker run freely.
pub(super) struct Handle {
    resume: Sender<Instant>,
    /// Says at the end of each slice whether the worker has more to do.
    paused: Receiver<bool>,
}

/// The worker's end.
pub(super) struct Schedule {
    resumed: Receiver<Instant>,
    pause: Sender<bool>,
    now: Option<Instant>,
    ticks: u32,
}

thread_local! {
    static SCHEDULE: RefCell<Option<Schedule>> = const { RefCell::new(None) };
}

pub(super) fn pair() -> (Handle, Schedule) {
    let ((resume, resumed), (pause, paused)) = (mpsc::channel(), mpsc::channel());
    let schedule = Schedule {
        resumed,
        pause,
        now: None,
        ticks: 0,
    };
    (Handle { resume, paused }, schedule)
}

impl Handle {
    /// Runs the worker for one slice. `None` once it has ended, else whether it has more to do.
    pub(super) fn run(&self, now: Instant) -> Option<bool> {
        self.resume.send(now).ok()?;
        self.paused.recv().ok()
    }
}

impl Schedule {
    /// Does `work` on this thread under the schedule, starting with the first slice.
    pub(super) fn run(mut self, work: impl FnOnce()) {
        self.now = self.resumed.recv().ok();
        SCHEDULE.set(Some(self));
        work();
        SCHEDULE.take();
    }

    /// Ends a slice. Says whether the driver is still there.
    fn pause(&mut self, is_busy: bool) -> bool {
        self.ticks = 0;
        let _ = self.pause.send(is_busy);
        let resumed = self.resumed.recv().ok();
        self.now = self.now.max(resumed);
        resumed.is_some()
    }
}

pub(super) fn now() -> Option<Instant> {
    SCHEDULE.with_borrow(|schedule| schedule.as_ref()?.now)
}

/// Counts work, and ends the slice if it is used up.
pub(super) fn tick(ticks: u32) {
    SCHEDULE.with_borrow_mut(|schedule| {
        if let Some(schedule) = schedule {
            schedule.now = schedule.now.map(|now| now + TICK * ticks);
            schedule.ticks += ticks;
            if schedule.ticks >= TICKS_PER_SLICE {
                schedule.pause(true);
            }
        }
    });
}

/// Ends the slice of a worker that has nothing to do. Says whether it is under a schedule.
pub(super) fn idle() -> bool {
    SCHEDULE.with_borrow_mut(|schedule| schedule.as_mut().is_some_and(|it| it.pause(false)))
}
