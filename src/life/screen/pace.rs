//! How fast the board is meant to go, and how fast it does.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::life::rules::Topology;
use crate::shell::FRAME_TIME;

/// There are at most 2 to this power frames a second.
const FRAME_EXPONENT: u32 = 6;
/// At this exponent a torus runs flat out.
const TORUS_TOP: u32 = 17;
/// The plane has no greatest speed, since its stepper may leap any distance. This reaches the last
/// generation in minutes.
const PLANE_TOP: u32 = 56;

/// After a longer stall, such as a suspension, the missed generations are dropped.
const LONGEST_CATCH_UP: Duration = Duration::from_secs(3);

/// The real rate is an average over at least this long.
const METER_SPAN: Duration = Duration::from_secs(1);
/// A figure that changed with every frame could not be read.
const METER_REFRESH: Duration = Duration::from_millis(250);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Speed {
    pub(super) frames_a_second: u32,
    pub(super) generations_a_frame: u64,
}

impl Speed {
    /// 2 to this power generations a second: the speeds that the keys go through.
    pub(super) fn power(exponent: u32) -> Self {
        Self::power_in_frames(exponent, FRAME_EXPONENT)
    }

    /// The same in at most 16 frames a second, for what plays for hours.
    pub(super) fn frugal(exponent: u32) -> Self {
        Self::power_in_frames(exponent, 4)
    }

    fn power_in_frames(exponent: u32, frame_exponent: u32) -> Self {
        let frames = exponent.min(frame_exponent);
        Self {
            frames_a_second: 1 << frames,
            generations_a_frame: 1 << (exponent - frames),
        }
    }

    /// Generations a second.
    pub(super) fn rate(self) -> u64 {
        u64::from(self.frames_a_second) * self.generations_a_frame
    }

    fn top(topology: Topology) -> u32 {
        topology.size().map_or(PLANE_TOP, |_| TORUS_TOP)
    }

    pub(super) fn changed(self, by: i32, topology: Topology) -> Self {
        // From between two powers, one step down is the power below.
        let exponent = if by < 0 {
            self.rate().next_power_of_two()
        } else {
            self.rate()
        }
        .ilog2();
        Self::power(exponent.saturating_add_signed(by).min(Self::top(topology)))
    }

    /// This speed, or the greatest that the board has.
    pub(super) fn within(self, topology: Topology) -> Self {
        let top = Self::power(Self::top(topology));
        if self.rate() > top.rate() { top } else { self }
    }

    pub(super) fn is_flat_out(self, topology: Topology) -> bool {
        topology != Topology::Plane && self.rate() >= 1 << TORUS_TOP
    }

    /// How far up the scale it is, from 0 to 1.
    pub(super) fn share(self, topology: Topology) -> f32 {
        ((self.rate() as f32).log2() / Self::top(topology) as f32).min(1.0)
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::power(4)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Motion {
    Paused,
    Forwards,
    Backwards,
}

/// Schedules steps during play, and progress reports during a seek.
#[derive(Debug)]
pub(super) struct Pacer {
    pub(super) motion: Motion,
    meter: RateMeter,
    next_tick: Option<Instant>,
    /// A tick is skipped while the last is unanswered, so that commands never pile up.
    is_awaiting_report: bool,
}

impl Pacer {
    pub(super) fn new(motion: Motion) -> Self {
        Self {
            motion,
            meter: RateMeter::default(),
            next_tick: None,
            is_awaiting_report: false,
        }
    }

    pub(super) fn start_at(&mut self, first_tick: Instant) {
        self.meter = RateMeter::default();
        self.next_tick = Some(first_tick);
    }

    pub(super) fn stop(&mut self) {
        self.next_tick = None;
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.next_tick
    }

    /// The generations a second that are really made.
    pub(super) fn rate(&self) -> Option<f64> {
        self.meter.rate
    }

    /// The generations that are due, if the simulation is to be told now.
    pub(super) fn tick(&mut self, speed: Speed, topology: Topology, now: Instant) -> Option<i64> {
        let mut due = self.next_tick.filter(|&due| due <= now)?;
        if now - due > LONGEST_CATCH_UP {
            due = now;
        }
        let interval = match self.motion {
            Motion::Paused => FRAME_TIME,
            _ => Duration::from_secs(1) / speed.frames_a_second,
        };
        // A slow terminal makes us late. The board keeps its speed, and is seen less often.
        let ticks = 1 + (now - due).div_duration_f64(interval) as u32;
        self.next_tick = Some(due + interval * ticks);
        if std::mem::replace(&mut self.is_awaiting_report, true) {
            return None;
        }
        // HashLife is fastest with steps of one size, so it does not catch up with long ones.
        let generations = speed.generations_a_frame as i64;
        let is_leap = topology == Topology::Plane && generations > 1;
        Some(if is_leap {
            generations
        } else {
            generations * i64::from(ticks)
        })
    }

    pub(super) fn note_report(&mut self, generation: u64, is_under_way: bool, now: Instant) {
        self.is_awaiting_report = false;
        self.meter.record(now, generation);
        if self.motion == Motion::Paused {
            self.next_tick = is_under_way.then(|| self.next_tick.unwrap_or(now + FRAME_TIME));
        }
    }
}

/// Measures generations a second from the moments at which they were reported.
#[derive(Debug, Default)]
struct RateMeter {
    readings: VecDeque<(Instant, u64)>,
    rate: Option<f64>,
}

impl RateMeter {
    fn record(&mut self, now: Instant, generation: u64) {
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ticks_of_every_speed_add_up_to_its_rate() {
        for exponent in 0..=PLANE_TOP {
            assert_eq!(Speed::power(exponent).rate(), 1 << exponent);
        }
    }

    #[test]
    fn the_keys_go_from_a_scripted_speed_to_the_powers_on_either_side() {
        let speed = Speed {
            frames_a_second: 20,
            generations_a_frame: 3,
        };
        assert_eq!(
            [-1, 1].map(|by| speed.changed(by, Topology::Plane).rate()),
            [32, 64]
        );
    }

    #[test]
    fn the_meter_follows_a_change_of_rate() {
        let (start, mut meter, mut generation) = (Instant::now(), RateMeter::default(), 0);
        for frame in 0..400 {
            generation += if frame < 200 { 50 } else { 2 };
            meter.record(start + Duration::from_millis(10 * frame), generation);
        }
        assert_eq!(meter.rate.map(f64::round), Some(200.0));
    }
}
