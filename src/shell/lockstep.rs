//! Cooperative scheduling for tests: workers run one at a time, on a simulated clock, and only
//! when the test driver lets them. A test then repeats exactly, however busy the machine is.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::schedule::{Schedule, Scheduler};

/// What a worker's clock gains each time that it checks for cancellation.
const TICK: Duration = Duration::from_micros(250);
const TICKS_PER_TURN: u32 = 32;

#[derive(Clone, Default)]
pub(super) struct Lockstep(Rc<RefCell<Vec<DriverEnd>>>);

/// Dropping it lets the worker run freely.
struct DriverEnd {
    resume: Sender<Instant>,
    /// Says at the end of each turn whether the worker has more to do.
    paused: Receiver<bool>,
}

struct WorkerEnd {
    resumed: Receiver<Instant>,
    pause: Sender<bool>,
    now: Option<Instant>,
    ticks: u32,
}

impl Lockstep {
    /// Gives each worker a turn. Says whether any has ended or has more to do.
    pub(super) fn run_each(&self, now: Instant) -> bool {
        let mut is_busy = false;
        self.0.borrow_mut().retain(|worker| {
            let has_more = worker.run(now);
            is_busy |= has_more != Some(false);
            has_more.is_some()
        });
        is_busy
    }
}

impl Scheduler for Lockstep {
    fn admit(&self) -> Box<dyn Schedule> {
        let (resume, resumed) = mpsc::channel();
        let (pause, paused) = mpsc::channel();
        self.0.borrow_mut().push(DriverEnd { resume, paused });
        Box::new(WorkerEnd {
            resumed,
            pause,
            now: None,
            ticks: 0,
        })
    }

    fn release(&self) {
        self.0.borrow_mut().clear();
    }
}

impl DriverEnd {
    /// `None` once the worker has ended, else whether it has more to do.
    fn run(&self, now: Instant) -> Option<bool> {
        self.resume.send(now).ok()?;
        self.paused.recv().ok()
    }
}

impl WorkerEnd {
    /// Says whether the driver is still there.
    fn end_turn(&mut self, is_busy: bool) -> bool {
        self.ticks = 0;
        let _ = self.pause.send(is_busy);
        let resumed = self.resumed.recv().ok();
        self.now = self.now.max(resumed);
        resumed.is_some()
    }
}

impl Schedule for WorkerEnd {
    fn begin(&mut self) {
        self.now = self.resumed.recv().ok();
    }

    fn now(&self) -> Option<Instant> {
        self.now
    }

    fn spend(&mut self, ticks: u32) {
        self.now = self.now.map(|now| now + TICK * ticks);
        self.ticks += ticks;
        if self.ticks >= TICKS_PER_TURN {
            self.end_turn(true);
        }
    }

    fn idle(&mut self) -> bool {
        self.end_turn(false)
    }
}
