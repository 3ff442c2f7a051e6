//! Playing, pausing and travelling in time.

use std::time::{Duration, Instant};

use super::{Message, Viewer};
use crate::life::rules::Topology;
use crate::life::screen::editor::Editor;
use crate::life::screen::keys::Time;
use crate::life::screen::pace::{RateMeter, Speed};
use crate::life::screen::simulation::{Command, Report};
use crate::shell::{Context, FRAME_TIME};

/// A moment to see a board before it moves.
const FIRST_LOOK: Duration = Duration::from_millis(400);

/// After a longer stall, such as a suspension, the missed generations are dropped.
const LONGEST_CATCH_UP: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Motion {
    #[default]
    Paused,
    Forwards,
    Backwards,
}

/// Schedules steps during play, and progress reports during a seek.
#[derive(Debug, Default)]
pub(super) struct Pacer {
    pub(super) motion: Motion,
    pub(super) speed: Speed,
    pub(super) meter: RateMeter,
    next_tick: Option<Instant>,
    /// A tick is skipped while the last is unanswered, so that commands never pile up.
    is_awaiting_report: bool,
    /// Whether play began before the board was known to be at rest, and should end there.
    stops_at_rest: bool,
}

impl Motion {
    fn of(is_playing: bool) -> Self {
        if is_playing {
            Self::Forwards
        } else {
            Self::Paused
        }
    }
}

impl Pacer {
    pub(super) fn new(is_playing: bool) -> Self {
        Self {
            motion: Motion::of(is_playing),
            stops_at_rest: true,
            ..Self::default()
        }
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.next_tick
    }

    pub(super) fn note_report(&mut self, report: &Report, now: Instant) {
        self.is_awaiting_report = false;
        self.meter.record(now, report.generation);
        if self.motion == Motion::Paused {
            let next_look = self.next_tick.unwrap_or(now + FRAME_TIME);
            self.next_tick = report.goal.map(|_| next_look);
        }
    }
}

impl Viewer {
    pub(super) fn control_time(&mut self, action: Time, cx: &mut Context<Message>) {
        let is_going_back = matches!(action, Time::Rewind | Time::Step(..0));
        let is_moving = self.pacer.motion != Motion::Paused || self.seek_target().is_some();
        if let Some(report) = self.report.as_ref().filter(|_| is_going_back && !is_moving)
            && report.generation == report.origin.generation()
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
            Time::Rewind if self.pacer.motion == Motion::Backwards => self.pause(),
            Time::Rewind => self.set_motion(Motion::Backwards, cx.now),
            Time::Step(by) if self.editor.as_ref().is_some_and(Editor::is_holding) => {
                self.send(Command::StepHeld(by));
            }
            Time::Step(by) => {
                self.let_go();
                if self.pacer.motion != Motion::Paused {
                    self.pause();
                }
                self.send(Command::Step(by));
            }
            Time::Speed(by) => {
                self.pacer.speed = self.pacer.speed.changed(by, self.view.topology);
                if self.pacer.motion != Motion::Paused {
                    self.set_motion(self.pacer.motion, cx.now);
                }
            }
            Time::Restart if self.pacer.motion == Motion::Forwards => {
                self.send(Command::GoTo(0));
                self.resume(cx.now);
            }
            Time::Restart => self.go_to(0),
        }
    }

    pub(super) fn play(&mut self, is_playing: bool, now: Instant) {
        self.set_motion(Motion::of(is_playing), now);
    }

    pub(super) fn pause(&mut self) {
        self.suspend();
        self.pacer.motion = Motion::Paused;
    }

    pub(super) fn go_to(&mut self, generation: u64) {
        self.pause();
        // An edit and its undo keep the origin, but make the simulation forget the cycle.
        self.share_cycle();
        self.send(Command::GoTo(generation));
    }

    /// The target of a go-to that is under way.
    pub(super) fn seek_target(&self) -> Option<u64> {
        let goal = self.report.as_ref()?.goal;
        // `u64::MAX` is the goal of running flat out, not of a seek.
        goal.filter(|&goal| self.pacer.motion == Motion::Paused && goal != u64::MAX)
    }

    /// Stops the board while it cannot be seen.
    pub(super) fn suspend(&mut self) {
        self.pacer.next_tick = None;
        self.send(Command::Halt);
    }

    pub(super) fn resume(&mut self, now: Instant) {
        if self.pacer.motion != Motion::Paused {
            self.pacer.meter = RateMeter::default();
            self.pacer.next_tick = Some(now + FIRST_LOOK);
        }
    }

    fn set_motion(&mut self, motion: Motion, now: Instant) {
        self.suspend();
        if motion != Motion::Paused {
            self.resume_watching();
        }
        self.pacer.motion = motion;
        self.pacer.meter = RateMeter::default();
        self.pacer.stops_at_rest = self.verdict().is_none();
        self.pacer.next_tick = (motion != Motion::Paused).then_some(now);
    }

    pub(super) fn tick(&mut self, now: Instant) {
        let (interval, generations) = self.pacer.speed.tick_length(self.tour.is_some());
        let is_paused = self.pacer.motion == Motion::Paused;
        let interval = if is_paused { FRAME_TIME } else { interval };
        // A slow terminal makes us late. The board keeps its speed, and is seen less often.
        let is_recent = |&due: &Instant| now - due <= LONGEST_CATCH_UP;
        let due = self.pacer.next_tick.filter(is_recent).unwrap_or(now);
        let ticks = 1 + (now - due).div_duration_f64(interval) as u32;
        self.pacer.next_tick = Some(due + interval * ticks);
        // HashLife is fastest with steps of one size, so it does not catch up with long ones.
        let is_leap = self.view.topology == Topology::Plane && generations > 1;
        let generations = generations * if is_leap { 1 } else { i64::from(ticks) };
        let command = match self.pacer.motion {
            Motion::Paused => Command::Report,
            Motion::Forwards if self.pacer.speed.is_flat_out(self.view.topology) => {
                Command::RunFlatOut
            }
            Motion::Forwards => Command::Play(generations),
            Motion::Backwards => Command::Play(-generations),
        };
        if !std::mem::replace(&mut self.pacer.is_awaiting_report, true) {
            self.send(command);
        }
    }

    /// Pauses at the beginning of time, and where nothing will ever move again.
    pub(super) fn stop_at_an_end(&mut self) {
        let is_at_rest = self.verdict().is_some_and(|cycle| cycle.period == 1);
        let is_at_origin = self.report.as_ref().is_some_and(|report| {
            report.generation == report.origin.generation() && report.goal.is_none()
        });
        self.pacer.stops_at_rest |= !is_at_rest;
        match self.pacer.motion {
            Motion::Forwards if is_at_rest && self.pacer.stops_at_rest && !self.reseeds => {
                self.pause();
            }
            Motion::Backwards if is_at_origin => self.pause(),
            _ => {}
        }
    }
}
