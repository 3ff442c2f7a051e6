//! Playing, pausing and travelling in time: the screen's end of the simulation.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::{Autosave, Message};
use crate::life::engine::cycle::Cycle;
use crate::life::rules::{Board, Rule, Topology};
use crate::life::screen::keys::Time;
use crate::life::screen::lookahead::{Finding, Lookahead};
use crate::life::screen::objects::Identity;
use crate::life::screen::pace::{Motion, Pacer, Speed};
use crate::life::screen::simulation::{self, Change, Command, Report, ViewRequest};
use crate::life::screen::start::Start;
use crate::shell::{self, Context, Job, Session, Worker};

/// A moment to see a board before it moves.
const FIRST_LOOK: Duration = Duration::from_millis(400);

pub(super) struct Playback {
    commands: Sender<Command>,
    /// The other end of `commands`, until the simulation is started with it.
    unread: Option<Receiver<Command>>,
    simulation: Option<Worker>,
    report: Option<Report>,
    lookahead: Option<Lookahead>,
    pub(super) pacer: Pacer,
    pub(super) speed: Speed,
    /// Those of the last report, or of a board that is on its way.
    topology: Topology,
    rule: Rule,
    /// The generation at which play starts again from the beginning.
    loop_end: Option<u64>,
    /// Whether play began before the board was known to be at rest, and should end there.
    stops_at_rest: bool,
    sent_view: Option<ViewRequest>,
    has_copied: bool,
}

impl Playback {
    pub(super) fn new(start: &Start, is_playing: bool) -> Self {
        let (commands, unread) = mpsc::channel::<Command>();
        Self {
            commands,
            unread: Some(unread),
            simulation: None,
            report: None,
            lookahead: None,
            pacer: Pacer::new(if is_playing {
                Motion::Forwards
            } else {
                Motion::Paused
            }),
            speed: start.speed().unwrap_or_default(),
            topology: start.topology,
            rule: start.rule,
            loop_end: start.loop_end(),
            stops_at_rest: true,
            sent_view: None,
            has_copied: false,
        }
    }

    pub(super) fn start_once(
        &mut self,
        start: &Start,
        view: ViewRequest,
        autosave: &Autosave,
        cx: &mut Context<Message>,
    ) {
        let Some(commands) = self.unread.take() else {
            return;
        };
        start.warning().inspect(|warning| cx.warn(warning));
        self.sent_view = Some(view);
        self.send(Command::Report);
        let start = start.clone();
        let rescue = autosave.rescuer(cx);
        let worker = cx.spawn(move |job| {
            let respond = |response| job.send(Message::Simulation(response));
            simulation::run(start, view, &commands, &respond, &|| job.now(), rescue);
        });
        self.simulation = Some(worker);
    }

    pub(super) fn send(&self, command: Command) {
        // The simulation listens for as long as this screen lives.
        let _ = self.commands.send(command);
    }

    /// For a worker that needs the board later.
    pub(super) fn commands(&self) -> Sender<Command> {
        self.commands.clone()
    }

    pub(super) fn change(&mut self, changes: impl IntoIterator<Item = Change>) {
        for change in changes {
            self.has_copied |= matches!(change, Change::Copy(_) | Change::Cut(_) | Change::Lift(_));
            self.send(Command::Change(change));
        }
    }

    pub(super) fn pause_for(&mut self, change: Change) {
        self.pause();
        self.change([change]);
    }

    /// Puts another board in this one's place, paused. Undo brings this one back.
    pub(super) fn replace(&mut self, start: &Start) {
        self.speed = start.speed().unwrap_or(self.speed.within(start.topology));
        self.loop_end = start.loop_end();
        self.pause_for(Change::Replace(start.clone()));
    }

    /// Plays another board, with no way back.
    pub(super) fn show(&mut self, start: &Start, speed: Speed, now: Instant) {
        self.speed = speed;
        self.change([Change::Show(start.clone())]);
        self.resume(now);
    }

    pub(super) fn set_view(&mut self, view: ViewRequest) {
        if self.sent_view.replace(view) != Some(view) {
            self.send(Command::View(view));
        }
    }

    /// Runs `work` on a worker, with the board on screen.
    pub(super) fn examine(
        &self,
        cx: &mut Context<Message>,
        work: impl FnOnce(&Board, &Job<Message>) + Send + 'static,
    ) -> Worker {
        let (sender, receiver) = mpsc::channel();
        self.send(Command::Snapshot(sender));
        cx.spawn(move |job| {
            if let Ok((board, _)) = shell::recv(&receiver) {
                work(&board, job);
            }
        })
    }

    pub(super) fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    pub(super) fn rule(&self) -> Rule {
        self.rule
    }

    /// Whether there is something to paste.
    pub(super) fn has_copied(&self) -> bool {
        self.has_copied || self.report().is_some_and(|report| report.held.is_some())
    }

    pub(super) fn is_playing(&self) -> bool {
        self.pacer.motion != Motion::Paused
    }

    pub(super) fn is_playing_forwards(&self) -> bool {
        self.pacer.motion == Motion::Forwards
    }

    /// The target of a go-to that is under way.
    pub(super) fn seek_target(&self) -> Option<u64> {
        // `u64::MAX` is the goal of running flat out, not of a seek.
        self.report()?
            .goal
            .filter(|&goal| !self.is_playing() && goal != u64::MAX)
    }

    /// The cycle, if the board has come far enough to have shown it.
    pub(super) fn cycle(&self) -> Option<Cycle> {
        let generation = self.report()?.generation;
        self.lookahead
            .as_ref()?
            .cycle
            .filter(|cycle| cycle.evident_at() <= generation)
    }

    /// The generation from which nothing new happens on the plane, if the board has come so far.
    pub(super) fn settled_at(&self) -> Option<u64> {
        let report = self.report()?;
        let has_come = |&generation: &u64| {
            report.origin.generation() < generation && generation <= report.generation
        };
        self.lookahead.as_ref()?.fate.settled_at.filter(has_come)
    }

    pub(super) fn identity(&self) -> Option<Identity> {
        self.lookahead.as_ref()?.identity(self.report()?.generation)
    }

    pub(super) fn control(&mut self, action: Time, session: &mut Session) {
        let now = session.now;
        let is_moving = self.is_playing() || self.seek_target().is_some();
        let is_at_edit = self.report().is_some_and(|report| {
            report.generation == report.origin.generation() && report.generation > 0
        });
        if matches!(action, Time::Rewind | Time::Step(..0)) && is_at_edit && !is_moving {
            session.notify("The board was edited or opened here; undo goes back beyond that");
        }
        match action {
            Time::Play if is_moving => self.pause(),
            Time::Play => self.play(now),
            Time::Rewind if self.pacer.motion == Motion::Backwards => self.pause(),
            Time::Rewind => self.set_motion(Motion::Backwards, now),
            Time::Step(by) => {
                if self.is_playing() {
                    self.pause();
                }
                self.send(Command::Step(by));
            }
            Time::Speed(by) => {
                self.speed = self.speed.changed(by, self.topology);
                if self.is_playing() {
                    self.set_motion(self.pacer.motion, now);
                }
            }
            Time::Restart if self.is_playing_forwards() => {
                self.send(Command::GoTo(0));
                self.resume(now);
            }
            Time::Restart => self.go_to(0),
        }
    }

    pub(super) fn play(&mut self, now: Instant) {
        self.set_motion(Motion::Forwards, now);
    }

    pub(super) fn pause(&mut self) {
        self.suspend();
        self.pacer.motion = Motion::Paused;
    }

    /// From the tour, which draws fewer frames.
    pub(super) fn take_over(&mut self, keeps_playing: bool, now: Instant) {
        self.speed = self.speed.changed(0, self.topology);
        if keeps_playing {
            self.play(now);
        } else {
            self.pause();
        }
    }

    pub(super) fn stop_looping(&mut self) {
        self.loop_end = None;
    }

    fn set_motion(&mut self, motion: Motion, now: Instant) {
        self.send(Command::Halt);
        self.stops_at_rest = self.cycle().is_none();
        self.pacer.motion = motion;
        self.pacer.start_at(now);
    }

    pub(super) fn go_to(&mut self, generation: u64) {
        self.pause();
        // An edit and its undo keep the origin, but make the simulation forget the cycle.
        self.share_cycle();
        self.send(Command::GoTo(generation));
    }

    /// Stops the board while it cannot be seen.
    pub(super) fn suspend(&mut self) {
        self.pacer.stop();
        self.send(Command::Halt);
    }

    pub(super) fn resume(&mut self, now: Instant) {
        if self.is_playing() {
            self.pacer.start_at(now + FIRST_LOOK);
        }
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.pacer.deadline()
    }

    pub(super) fn tick(&mut self, now: Instant) {
        let Some(generations) = self.pacer.tick(self.speed, self.topology, now) else {
            return;
        };
        let has_looped = (self.loop_end.zip(self.report()))
            .is_some_and(|(end, report)| report.generation - report.origin.generation() >= end);
        self.send(match self.pacer.motion {
            Motion::Paused => Command::Report,
            Motion::Forwards if has_looped => Command::GoTo(0),
            Motion::Forwards if self.speed.is_flat_out(self.topology) => Command::RunFlatOut,
            Motion::Forwards => Command::Play(generations),
            Motion::Backwards => Command::Play(-generations),
        });
    }

    pub(super) fn take_report(&mut self, report: Report, now: Instant) {
        self.lookahead
            .take_if(|lookahead| !Arc::ptr_eq(&lookahead.origin, &report.origin));
        self.pacer
            .note_report(report.generation, report.goal.is_some(), now);
        self.topology = report.origin.topology();
        self.rule = report.origin.rule();
        self.speed = self.speed.within(self.topology);
        self.report = Some(report);
    }

    pub(super) fn take_finding(&mut self, finding: Finding) {
        if let Some(lookahead) = &mut self.lookahead {
            lookahead.take(finding);
        }
        self.share_cycle();
    }

    fn share_cycle(&self) {
        if let Some(lookahead) = &self.lookahead
            && let Some(cycle) = lookahead.cycle
        {
            self.send(Command::SetCycle(Arc::clone(&lookahead.origin), cycle));
        }
    }

    /// Lets the searches for the board's end keep ahead of it.
    pub(super) fn look_ahead(&mut self, cx: &mut Context<Message>) {
        if let Some(report) = &self.report {
            let lookahead = self
                .lookahead
                .get_or_insert_with(|| Lookahead::new(Arc::clone(&report.origin)));
            lookahead.follow(report.generation, cx, Message::Found);
        }
    }

    /// Pauses at the beginning of time, and if `may_rest` where nothing will ever move again.
    pub(super) fn stop_at_an_end(&mut self, may_rest: bool) {
        let is_at_rest = self.cycle().is_some_and(|cycle| cycle.period == 1);
        let is_at_origin = self.report().is_some_and(|report| {
            report.generation == report.origin.generation() && report.goal.is_none()
        });
        self.stops_at_rest |= !is_at_rest;
        let is_over = match self.pacer.motion {
            Motion::Forwards => {
                is_at_rest && self.stops_at_rest && may_rest && self.loop_end.is_none()
            }
            Motion::Backwards => is_at_origin,
            Motion::Paused => false,
        };
        if is_over {
            self.pause();
        }
    }
}
