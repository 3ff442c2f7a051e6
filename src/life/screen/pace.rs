//! How fast the board is meant to go, and how fast it does.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::shell::FRAME_TIME;

/// Generations a second. Those above 60 are a whole number to each frame.
const SPEEDS: [u32; 14] = [
    1, 2, 4, 8, 15, 30, 60, 125, 250, 500, 1000, 4000, 16_000, 64_000,
];
const DEFAULT_SPEED: usize = 4;

/// The real rate is an average over at least this long.
const METER_SPAN: Duration = Duration::from_secs(1);
/// A figure that changed with every frame could not be read.
const METER_REFRESH: Duration = Duration::from_millis(250);

/// One of [`SPEEDS`], or the one after them: as fast as the engine goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Speed(usize);

impl Speed {
    pub(super) fn changed(self, by: isize) -> Self {
        Self(self.0.saturating_add_signed(by).min(SPEEDS.len()))
    }

    /// `None` when flat out.
    pub(super) fn per_second(self) -> Option<u32> {
        SPEEDS.get(self.0).copied()
    }

    /// How far up the scale it is, from 0 to 1.
    pub(super) fn share(self) -> f32 {
        self.0 as f32 / SPEEDS.len() as f32
    }

    /// The time between frames, and the generations in each. Flat out has as many as the fastest.
    pub(super) fn tick_length(self) -> (Duration, i64) {
        let per_second = SPEEDS[self.0.min(SPEEDS.len() - 1)];
        let interval = FRAME_TIME.max(Duration::from_secs(1) / per_second);
        let generations = (interval * per_second).as_secs_f64().round();
        (interval, generations as i64)
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self(DEFAULT_SPEED)
    }
}

/// Measures generations a second from the moments at which they were reported.
#[derive(Debug, Default)]
pub(super) struct RateMeter {
    readings: VecDeque<(Instant, u64)>,
    rate: Option<f64>,
}

impl RateMeter {
    pub(super) fn record(&mut self, now: Instant, generation: u64) {
        let is_too_soon =
            |&(then, last): &(Instant, u64)| last == generation || now < then + METER_REFRESH;
        if self.readings.back().is_some_and(is_too_soon) {
            return;
        }
        let is_old = |&(then, _): &(Instant, u64)| then + METER_SPAN <= now;
        while self.readings.get(1).is_some_and(is_old) {
            self.readings.pop_front();
        }
        self.rate = self.readings.front().map(|&(then, earlier)| {
            generation.abs_diff(earlier) as f64 / (now - then).as_secs_f64()
        });
        self.readings.push_back((now, generation));
    }

    pub(super) fn rate(&self) -> Option<f64> {
        self.rate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ticks_of_every_speed_add_up_to_its_rate() {
        for (index, per_second) in SPEEDS.into_iter().enumerate() {
            let (interval, generations) = Speed(index).tick_length();
            let rate = generations as f64 / interval.as_secs_f64();
            assert!((rate - f64::from(per_second)).abs() < 0.01, "{per_second}");
        }
    }

    #[test]
    fn the_meter_follows_a_change_of_rate() {
        let (start, mut meter, mut generation) = (Instant::now(), RateMeter::default(), 0);
        for frame in 0..400 {
            generation += if frame < 200 { 50 } else { 2 };
            meter.record(start + Duration::from_millis(10 * frame), generation);
        }
        assert_eq!(meter.rate().map(f64::round), Some(200.0));
    }
}
