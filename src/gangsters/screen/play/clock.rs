//! A game clock: each person has a time for all their turns.

use std::time::{Duration, Instant};

use crate::gangsters::formats::save::ClockTimes;
use crate::gangsters::rules::Side;

const SECOND: Duration = Duration::from_secs(1);

pub(super) struct Clock {
    /// What was left when a clock last stopped.
    times: ClockTimes,
    /// Whose clock runs, and from when.
    running: Option<(Side, Instant)>,
    /// When the seconds that are shown next change.
    deadline: Option<Instant>,
}

impl Clock {
    pub(super) fn stopped(times: ClockTimes) -> Self {
        Self {
            times,
            running: None,
            deadline: None,
        }
    }

    pub(super) fn times(&self, now: Instant) -> ClockTimes {
        let mut times = self.times;
        if let Some((side, start)) = self.running {
            let used = now.saturating_duration_since(start);
            times.left[side] = times.left[side].saturating_sub(used);
        }
        times
    }

    pub(super) fn running(&self) -> Option<Side> {
        self.running.map(|(side, _)| side)
    }

    pub(super) fn stop(&mut self, now: Instant) {
        *self = Self::stopped(self.times(now));
    }

    /// Stops the other side's clock now, and runs that of `side` from `start`, unless it runs already.
    pub(super) fn run(&mut self, side: Side, now: Instant, start: Instant) {
        if self.running() != Some(side) {
            self.stop(now);
            self.running = Some((side, start));
        }
        self.deadline = self.next_second(now);
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    pub(super) fn out_of_time(&self, now: Instant) -> Option<Side> {
        self.running()
            .filter(|&side| self.times(now).left[side].is_zero())
    }

    fn next_second(&self, now: Instant) -> Option<Instant> {
        let (side, start) = self.running?;
        let fraction = self.times(now).left[side].subsec_nanos();
        let wait = if fraction == 0 {
            SECOND
        } else {
            Duration::from_nanos(fraction.into())
        };
        Some(now.max(start) + wait)
    }
}

/// `2:05`, rounded up, so that `0:00` means that the time is over.
pub(super) fn minutes_and_seconds(time: Duration) -> String {
    let seconds = time.as_nanos().div_ceil(SECOND.as_nanos());
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
