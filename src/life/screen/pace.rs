//! How fast the board is meant to go, and how fast it does.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::life::rules::Topology;

/// There are at most 2 to this power frames a second.
const FRAME_EXPONENT: u32 = 6;
/// At this exponent a torus runs flat out.
const TORUS_TOP: u32 = 17;
/// The plane has no greatest speed, since its stepper may leap any distance. This reaches the last
/// generation in minutes.
const PLANE_TOP: u32 = 56;

/// The real rate is an average over at least this long.
const METER_SPAN: Duration = Duration::from_secs(1);
/// A figure that changed with every frame could not be read.
const METER_REFRESH: Duration = Duration::from_millis(250);

/// 2 to this power generations a second.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Speed(pub(super) u32);

impl Speed {
    fn top(topology: Topology) -> u32 {
        topology.size().map_or(PLANE_TOP, |_| TORUS_TOP)
    }

    pub(super) fn changed(self, by: i32, topology: Topology) -> Self {
        Self(self.0.saturating_add_signed(by).min(Self::top(topology)))
    }

    pub(super) fn is_flat_out(self, topology: Topology) -> bool {
        topology != Topology::Plane && self.0 >= TORUS_TOP
    }

    /// How far up the scale it is, from 0 to 1.
    pub(super) fn share(self, topology: Topology) -> f32 {
        (self.0 as f32 / Self::top(topology) as f32).min(1.0)
    }

    /// The time between frames, and the generations in each. `is_frugal` has fewer frames.
    pub(super) fn tick_length(self, is_frugal: bool) -> (Duration, i64) {
        let frames = self.0.min(FRAME_EXPONENT - 2 * u32::from(is_frugal));
        (
            Duration::from_secs(1) / (1 << frames),
            1 << (self.0 - frames),
        )
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self(4)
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
        for exponent in 0..=PLANE_TOP {
            let (interval, generations) = Speed(exponent).tick_length(false);
            let frames = Duration::from_secs(1).as_nanos() / interval.as_nanos();
            assert_eq!(frames as i64 * generations, 1 << exponent);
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
