//! The simulation worker, which owns the board. The screen sends commands and gets responses, so
//! no work that grows with the board can delay a key.

mod editing;
mod held;
mod messages;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Instant;

use super::graph::Graph;
use super::start::Start;
use crate::life::Size;
use crate::life::engine::PASS_GENERATIONS;
use crate::life::engine::cycle::Cycle;
use crate::life::engine::focus::focus;
use crate::life::engine::timeline::Timeline;
use crate::life::picture::{FlickerGuard, OLD_AGE, Raster};
use crate::life::rules::{Board, Patch, Region, Topology};
use crate::shell::{self, UndoStack};
use crate::text::grouped;
use editing::UndoState;
pub(super) use messages::{Change, Command, Report, Response, Version, ViewRequest};

/// A larger torus is not copied for every report, nor counted after every step.
const SMALL_AREA: u64 = 1 << 23;
const TINY_AREA: u64 = 1 << 18;
/// A seek gets this many time slices to finish before its progress is reported.
const SLICES_BEFORE_REPORT: usize = 12;

/// How the goal is being gone to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Travel {
    Step,
    Seek,
    FlatOut,
}

pub(super) struct Simulation<'a> {
    timeline: Timeline,
    version: Version,
    /// How often the origin has changed.
    changes: u64,
    goal: u64,
    travel: Travel,
    /// There is one while the board plays by itself.
    guard: Option<FlickerGuard>,
    /// Whether the last report has an earlier generation's raster, for the guard.
    is_raster_old: bool,
    /// Whether the next new board to be reported is a jump.
    has_jumped: bool,
    /// The raster of the last generations of a seek, which are watched to learn the cells' ages.
    ageing: Option<Raster>,
    cycle: Option<Cycle>,
    graph: Graph,
    origin_population: u64,
    focus: Option<Region>,
    history: UndoStack<UndoState>,
    held: Option<Arc<Patch>>,
    /// What was held before it was stepped, and the steps.
    unstepped: Option<(Arc<Patch>, u64)>,
    /// The last torus, to come back to from the plane.
    last_torus: Option<Topology>,
    view: ViewRequest,
    /// The last report, and the view that it was made for.
    reported: Option<(Report, ViewRequest)>,
    respond: &'a dyn Fn(Response),
    now: &'a dyn Fn() -> Instant,
}

/// Builds the board, and takes commands until no more can come. Then `finish` gets the number of
/// changes, and the last version with its origin.
pub(super) fn run(
    start: Start,
    view: ViewRequest,
    commands: &Receiver<Command>,
    respond: &dyn Fn(Response),
    now: &dyn Fn() -> Instant,
    finish: impl FnOnce(u64, Version, Arc<Board>),
) {
    let start = start.with_seed_chosen(now);
    let origin = match start.build() {
        Ok(origin) => Arc::new(origin),
        Err(error) => return respond(Response::Failed(error)),
    };
    let generation = origin.generation();
    let population = origin.population();
    let mut timeline = Timeline::new(Arc::clone(&origin));
    if let Some(present) = start.build_present(&origin) {
        timeline.resume(&present);
    }
    let mut simulation = Simulation {
        goal: timeline.generation(),
        timeline,
        version: Version::of(&start, Version::FIRST_ID),
        changes: 0,
        travel: Travel::Step,
        guard: None,
        is_raster_old: false,
        has_jumped: false,
        ageing: None,
        cycle: None,
        graph: Graph::new(generation, population),
        origin_population: population,
        focus: None,
        history: UndoStack::default(),
        held: None,
        unstepped: None,
        last_torus: None,
        view,
        reported: None,
        respond,
        now,
    };
    drop(origin);
    simulation.serve(commands);
    let origin = Arc::clone(simulation.timeline.origin());
    finish(simulation.changes, simulation.version, origin);
}

impl Simulation<'_> {
    fn serve(&mut self, commands: &Receiver<Command>) {
        loop {
            let first = if self.is_busy() {
                shell::try_recv(commands)
            } else {
                shell::recv(commands).map_err(TryRecvError::from)
            };
            match first {
                Ok(first) => {
                    for command in std::iter::once(first).chain(commands.try_iter()) {
                        if let Err(error) = self.take(command) {
                            (self.respond)(Response::Error(error));
                        }
                    }
                    self.report();
                }
                Err(TryRecvError::Empty) => {}
                Err(TryRecvError::Disconnected) => return,
            }
            if self.is_busy() {
                self.work();
                if !self.is_busy() {
                    self.report();
                }
            }
        }
    }

    fn is_busy(&self) -> bool {
        self.goal != self.timeline.generation()
    }

    /// The cells of a torus, and 0 for the plane.
    fn area(&self) -> u64 {
        self.timeline
            .origin()
            .topology()
            .size()
            .map_or(0, Size::area)
    }

    fn work(&mut self) {
        let ageing_start = self.ageing_start();
        let stop = match (ageing_start, &self.ageing) {
            (Some(start), None) => self.next_stop().min(start),
            (Some(_), Some(_)) => self.timeline.generation() + 1,
            (None, _) => self.next_stop(),
        };
        let outcome = match self.travel {
            // No short cuts: the rate that the screen shows is one of real steps.
            Travel::FlatOut => self.timeline.run_towards(self.goal),
            _ => self.timeline.approach(stop),
        };
        let generation = self.timeline.generation();
        if let Err(limit) = outcome {
            self.halt();
            (self.respond)(Response::Stopped(format!(
                "Stopped at generation {}: {limit}",
                grouped(generation)
            )));
        } else if generation == stop && stop < self.goal {
            let board = self.timeline.present();
            self.graph.record(stop, board.population());
            if ageing_start.is_some_and(|start| stop >= start) {
                self.ageing = Some(Raster::take(&board, &self.view.view, self.ageing.as_ref()));
            }
        }
    }

    /// From where a seek is watched for the cells' ages, if the view shows single cells.
    fn ageing_start(&self) -> Option<u64> {
        let start = self
            .goal
            .saturating_sub(OLD_AGE.into())
            .max(self.timeline.origin().generation());
        (self.travel == Travel::Seek && self.view.view.zoom.scale == 1).then_some(start)
    }

    /// The next generation to be counted on the way to the goal, so that the graph has its peaks.
    /// The stops are as far apart as a fixed fraction of the board's age.
    fn next_stop(&self) -> u64 {
        let origin = self.timeline.origin();
        let end = self.graph.end;
        if self.cycle.is_some_and(|cycle| end >= cycle.evident_at()) {
            return self.goal;
        }
        let age = end - origin.generation();
        let (fraction, least) = match origin.topology() {
            Topology::Plane if self.origin_population > 5000 => return self.goal,
            Topology::Plane if age < 1 << 13 => (1 << 13, 1),
            Topology::Plane if age < 1 << 15 => (128, 1),
            Topology::Plane => (8, 1),
            Topology::Torus(size) if size.area() <= TINY_AREA => (1024, 1),
            Topology::Torus(_) => (64, PASS_GENERATIONS),
        };
        let stride = least << (age / least / fraction).max(1).ilog2();
        self.goal.min(end.saturating_add(stride - age % stride))
    }

    fn take(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::Report => {}
            Command::View(view) => self.view = view,
            Command::Step(by) => {
                self.guard = None;
                self.step(by);
            }
            Command::Play(by) => {
                self.guard.get_or_insert_default();
                if !self.is_busy() {
                    self.step(by);
                }
            }
            Command::GoTo(generation) => {
                self.guard = None;
                self.go_to(generation, Travel::Seek);
            }
            Command::RunFlatOut => {
                self.guard.get_or_insert_default();
                self.goal = u64::MAX;
                self.travel = Travel::FlatOut;
            }
            Command::Halt => self.halt(),
            Command::SetCycle(origin, cycle) => {
                if Arc::ptr_eq(&origin, self.timeline.origin()) {
                    self.timeline.set_cycle(cycle);
                    self.cycle = Some(cycle);
                }
            }
            Command::Snapshot(sender) => {
                let comments = Arc::clone(&self.version.comments);
                drop(sender.send((self.timeline.snapshot(), comments)));
            }
            Command::Paste(text) => self
                .paste(&text)
                .map_err(|error| format!("The pasted text: {error}"))?,
            Command::Change(change) => self
                .change(change)
                .map_err(|error| format!("Nothing has changed: {error}"))?,
        }
        Ok(())
    }

    fn step(&mut self, by: i64) {
        if self.goal == u64::MAX && by > 0 {
            (self.respond)(Response::Stopped("This is the last generation".to_owned()));
        }
        self.go_to(self.goal.saturating_add_signed(by), Travel::Step);
    }

    fn go_to(&mut self, generation: u64, travel: Travel) {
        self.goal = generation.max(self.timeline.origin().generation());
        self.travel = travel;
        self.has_jumped |= travel == Travel::Seek;
        self.ageing = None;
        // On a large board even that much would keep the next command waiting.
        let slices = if self.area() <= 4 * TINY_AREA {
            SLICES_BEFORE_REPORT
        } else {
            1
        };
        for _ in 0..slices {
            if self.is_busy() {
                self.work();
            }
        }
    }

    fn halt(&mut self) {
        self.guard = None;
        self.goal = self.timeline.generation();
        self.travel = Travel::Step;
    }

    /// Counts and samples the board only if it has changed. A board that is being replayed to reach
    /// an earlier generation is not shown on the way.
    fn report(&mut self) {
        let last = self.reported.take();
        let is_busy = self.is_busy();
        let is_still_true = |(last, view): &&(Report, ViewRequest)| {
            let is_replaying = is_busy && self.goal < last.generation;
            Arc::ptr_eq(&last.origin, self.timeline.origin())
                && *view == self.view
                && (self.guard.is_some() || !self.is_raster_old)
                && (last.generation == self.timeline.generation() || is_replaying)
        };
        let mut report = match last.as_ref().filter(is_still_true) {
            Some((last, _)) => Report {
                is_jump: false,
                ..last.clone()
            },
            None => self.sample(last.as_ref().map(|(last, _)| last)),
        };
        report.goal = is_busy.then_some(self.goal);
        report.held.clone_from(&self.held);
        self.has_jumped &= is_busy;
        self.reported = Some((report.clone(), self.view));
        (self.respond)(Response::Report(Box::new(report)));
    }

    fn sample(&mut self, last: Option<&Report>) -> Report {
        let board = &self.timeline.present();
        let origin = self.timeline.origin();
        let ViewRequest { view, wants_focus } = self.view;
        let generation = board.generation();
        let same =
            last.filter(|last| Arc::ptr_eq(&last.origin, origin) && last.generation == generation);
        let population = same.map_or_else(|| board.population(), |same| same.population);
        self.graph.record(generation, population);
        if let Some(cycle) = self.cycle {
            self.graph.repeats_after(cycle.evident_at());
        }
        if wants_focus && same.is_none_or(|same| same.focus.is_none()) {
            // What was drawn or opened is framed whole, gliders and all.
            self.focus = if generation == origin.generation() {
                board.bounds()
            } else {
                focus(board, self.focus.or_else(|| origin.bounds()))
            };
        }
        let before = match (self.has_jumped, self.travel) {
            (true, Travel::Seek) => self.ageing.as_ref(),
            (true, _) => None,
            (false, _) => last.map(|last| &*last.raster),
        };
        let mut raster = Arc::new(Raster::take(board, &view, before));
        self.is_raster_old = false;
        if let (Some(guard), Some(last)) = (&mut self.guard, last)
            && last.raster.has_scale_of(&raster)
            && !guard.admits(&last.raster, &raster)
        {
            raster = Arc::clone(&last.raster);
            self.is_raster_old = true;
        }
        let copy = || (self.area() <= SMALL_AREA).then(|| self.timeline.snapshot());
        Report {
            version: self.version.clone(),
            changes: self.changes,
            origin: Arc::clone(origin),
            origin_population: self.origin_population,
            present: same.map_or_else(copy, |same| same.present.clone()),
            generation,
            population,
            raster,
            graph: self.graph.clone(),
            focus: if wants_focus { self.focus } else { None },
            is_jump: self.has_jumped,
            goal: None,
            held: None,
        }
    }
}
