//! Playing, pausing and travelling in time.

use std::time::{Duration, Instant};

use super::{Live, Message};
use crate::life::screen::keys::Time;
use crate::life::screen::lab::{Order, Report};
use crate::life::screen::pace::{Meter, Speed};
use crate::shell::{Context, FRAME_TIME};

/// A moment to see a board before it moves.
const FIRST_LOOK: Duration = Duration::from_millis(400);

/// A longer gap is no slow terminal but a stopped one, and is not made up for.
const LONGEST_CATCH_UP: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Motion {
    Paused,
    Forwards,
    Backwards,
}

/// Says when the board is next to move, or to be looked at on its way somewhere.
#[derive(Debug)]
pub(super) struct Clock {
    pub(super) motion: Motion,
    pub(super) speed: Speed,
    pub(super) meter: Meter,
    next_beat: Option<Instant>,
    /// A beat is skipped while the last is unanswered, so that orders never pile up.
    is_awaiting_report: bool,
    /// Whether play began before the board was known to be at rest, and should end there.
    stops_at_rest: bool,
}

impl Clock {
    pub(super) fn new(is_playing: bool) -> Self {
        Self {
            motion: if is_playing {
                Motion::Forwards
            } else {
                Motion::Paused
            },
            speed: Speed::default(),
            meter: Meter::default(),
            next_beat: None,
            is_awaiting_report: false,
            stops_at_rest: true,
        }
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.next_beat
    }

    pub(super) fn hear(&mut self, report: &Report, now: Instant) {
        self.is_awaiting_report = false;
        self.meter.record(now, report.generation);
        if self.motion == Motion::Paused {
            let next_look = self.next_beat.unwrap_or(now + FRAME_TIME);
            self.next_beat = report.goal.map(|_| next_look);
        }
    }
}

impl Live {
    pub(super) fn control_time(&mut self, action: Time, cx: &mut Context<Message>) {
        let is_going_back = matches!(action, Time::Rewind | Time::Step(..0));
        let is_moving = self.clock.motion != Motion::Paused || self.journey().is_some();
        if let Some(report) = self.report.as_ref().filter(|_| is_going_back && !is_moving)
            && report.generation == report.origin.generation
            && report.generation > 0
        {
            cx.notify("The board was edited or opened here; undo goes back beyond that");
        }
        match action {
            Time::Play if self.editor.is_some() => {
                self.let_go();
                self.editor = None;
                self.play(true, cx.now);
            }
            Time::Play => self.play(!is_moving, cx.now),
            Time::Rewind if self.clock.motion == Motion::Backwards => self.pause(),
            Time::Rewind => self.set_motion(Motion::Backwards, cx.now),
            Time::Step(by) => {
                self.let_go();
                if self.clock.motion != Motion::Paused {
                    self.pause();
                }
                self.order(Order::Step(by));
            }
            Time::Speed(by) => {
                self.clock.speed = self.clock.speed.changed(by);
                if self.clock.motion != Motion::Paused {
                    self.set_motion(self.clock.motion, cx.now);
                }
            }
            Time::Restart if self.clock.motion == Motion::Forwards => {
                self.order(Order::GoTo(0));
                self.resume(cx.now);
            }
            Time::Restart => self.go_to(0),
        }
    }

    pub(super) fn play(&mut self, is_playing: bool, now: Instant) {
        self.set_motion(
            if is_playing {
                Motion::Forwards
            } else {
                Motion::Paused
            },
            now,
        );
    }

    pub(super) fn pause(&mut self) {
        self.suspend();
        self.clock.motion = Motion::Paused;
    }

    pub(super) fn go_to(&mut self, generation: u64) {
        self.pause();
        // An edit that was undone at once has made the lab forget what the scout still knows.
        self.share_cycle();
        self.order(Order::GoTo(generation));
    }

    /// The generation that a paused board is on its way to.
    pub(super) fn journey(&self) -> Option<u64> {
        let goal = self.report.as_ref()?.goal;
        // A board that ran flat out is reported as bound for the very last, until it has halted.
        goal.filter(|&goal| self.clock.motion == Motion::Paused && goal != u64::MAX)
    }

    /// Stops the board while it cannot be seen.
    pub(super) fn suspend(&mut self) {
        self.clock.next_beat = None;
        self.order(Order::Halt);
    }

    pub(super) fn resume(&mut self, now: Instant) {
        if self.clock.motion != Motion::Paused {
            self.clock.meter = Meter::default();
            self.clock.next_beat = Some(now + FIRST_LOOK);
        }
    }

    fn set_motion(&mut self, motion: Motion, now: Instant) {
        self.suspend();
        self.clock.motion = motion;
        self.clock.meter = Meter::default();
        self.clock.stops_at_rest = self.verdict().is_none();
        self.clock.next_beat = (motion != Motion::Paused).then_some(now);
    }

    pub(super) fn tick(&mut self, now: Instant) {
        let (interval, generations) = self.clock.speed.beat();
        let interval = if self.clock.motion == Motion::Paused {
            FRAME_TIME
        } else {
            interval
        };
        // A slow terminal makes us late. The board keeps its speed, and is seen less often.
        let due = self.clock.next_beat.unwrap_or(now);
        let due = if now - due > LONGEST_CATCH_UP {
            now
        } else {
            due
        };
        let beats = 1 + (now - due).div_duration_f64(interval) as u32;
        self.clock.next_beat = Some(due + interval * beats);
        let generations = generations * i64::from(beats);
        let order = match self.clock.motion {
            Motion::Paused => Order::Look,
            Motion::Forwards if self.clock.speed.per_second().is_none() => Order::RunFlatOut,
            Motion::Forwards => Order::Play(generations),
            Motion::Backwards => Order::Play(-generations),
        };
        if !std::mem::replace(&mut self.clock.is_awaiting_report, true) {
            self.order(order);
        }
    }

    /// Pauses at the beginning of time, and where nothing will ever move again.
    pub(super) fn stop_at_an_end(&mut self) {
        let is_at_rest = self.verdict().is_some_and(|cycle| cycle.period == 1);
        let is_at_origin = self.report.as_ref().is_some_and(|report| {
            report.generation == report.origin.generation && report.goal.is_none()
        });
        self.clock.stops_at_rest |= !is_at_rest;
        match self.clock.motion {
            Motion::Forwards if is_at_rest && self.clock.stops_at_rest => self.pause(),
            Motion::Backwards if is_at_origin => self.pause(),
            _ => {}
        }
    }
}
