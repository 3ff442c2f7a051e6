//! The simulation worker, which owns the board. The screen sends commands and gets responses, so
//! no work that grows with the board can delay a key.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError};

use super::raster::Raster;
use super::start::Start;
use super::view::View;
use crate::life::engine::cycle::Cycle;
use crate::life::engine::timeline::{SPARE_BOARDS, Timeline};
use crate::life::rules::edit::Edit;
use crate::life::rules::grid::{Area, Grid};
use crate::life::{Pattern, Size, Torus};
use crate::shell::{self, UndoStack};
use crate::text::InputError;

const UNDO_BYTES: usize = 256 << 20;
const UNDO_STEPS: usize = 1000;
const REPORTED_BYTES: usize = 1 << 20;
/// An edit copies the board for undo, for the new origin and twice for the new stepper.
const EDIT_BOARDS: usize = 4;
/// The room on every side of a pattern for whose sake the torus is made larger.
const GROWTH_MARGIN: usize = 20;
/// A seek gets this many time slices to finish before its progress is reported.
const SLICES_BEFORE_REPORT: usize = 12;

#[derive(Debug)]
pub(super) enum Command {
    /// Asks only for a report.
    Report,
    View(View),
    /// Moves the goal by so many generations.
    Step(i64),
    /// The same, but ignored until the last goal is reached, so that no backlog builds up.
    Play(i64),
    GoTo(u64),
    RunFlatOut,
    Halt,
    Edit(Edit),
    /// An edit that is undone together with the one before it.
    EditFurther(Edit),
    Undo,
    Redo,
    Replace(Start),
    Copy(Area),
    Hold(Pattern),
    /// Reads pasted text, and holds its pattern.
    HoldText(String),
    ChangeHeld(fn(&Grid) -> Grid),
    /// Puts down what is held. If this ends a move, it is undone together with the lifting.
    Stamp((usize, usize), bool),
    FindPattern,
    /// The cycle of the timeline with this origin.
    SetCycle(Arc<Torus>, Cycle),
    Snapshot(Sender<Arc<Torus>>),
}

#[derive(Debug)]
pub(super) enum Response {
    Report(Report),
    /// Where the live cells are.
    Found(Option<Area>),
    /// The pasted text was a pattern.
    Holding,
    Notice(String),
    Error(String),
}

#[derive(Debug, Clone)]
pub(super) struct Report {
    /// The board as it was last edited. Its size and rule are still the board's.
    pub(super) origin: Arc<Torus>,
    pub(super) origin_population: u64,
    /// The board on screen, unless it is too large to copy for every report.
    pub(super) present: Option<Arc<Torus>>,
    pub(super) generation: u64,
    pub(super) population: u64,
    pub(super) raster: Arc<Raster>,
    /// The generation that the board is on its way to.
    pub(super) goal: Option<u64>,
    /// What was last copied or chosen.
    pub(super) held: Option<Arc<Grid>>,
}

/// All that undo must put back.
#[derive(Debug)]
struct UndoState {
    origin: Arc<Torus>,
    present: Arc<Torus>,
}

pub(super) struct Simulation<A> {
    timeline: Timeline,
    goal: u64,
    is_flat_out: bool,
    history: UndoStack<UndoState>,
    held: Option<Arc<Grid>>,
    view: View,
    /// The last report, and the view that it was made for.
    reported: Option<(Report, View)>,
    respond: A,
}

impl<A: Fn(Response)> Simulation<A> {
    pub(super) fn new(start: &Start, view: View, respond: A) -> Self {
        let mut timeline = Timeline::new(Arc::new(start.build()));
        if let Some(present) = start.build_present(timeline.origin()) {
            timeline.resume(&present);
        }
        Self {
            goal: timeline.present().generation,
            timeline,
            is_flat_out: false,
            history: UndoStack::default(),
            held: None,
            view,
            reported: None,
            respond,
        }
    }

    /// Takes commands until no more can come.
    pub(super) fn serve(mut self, commands: &Receiver<Command>) {
        loop {
            let first = if self.is_busy() {
                shell::try_recv(commands)
            } else {
                shell::recv(commands).map_err(TryRecvError::from)
            };
            match first {
                Ok(first) => {
                    for command in std::iter::once(first).chain(commands.try_iter()) {
                        self.take(command);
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

    fn notify(&self, text: String) {
        (self.respond)(Response::Notice(text));
    }

    fn fail(&self, text: String) {
        (self.respond)(Response::Error(text));
    }

    fn generation(&self) -> u64 {
        self.timeline.present().generation
    }

    fn is_busy(&self) -> bool {
        self.goal != self.generation()
    }

    fn work(&mut self) {
        if self.is_flat_out {
            // No short cuts: the rate that the screen shows is one of real steps.
            self.timeline.run_towards(self.goal);
        } else {
            self.timeline.approach(self.goal);
        }
    }

    fn take(&mut self, command: Command) {
        match command {
            Command::View(view) => self.view = view,
            Command::Step(by) => self.step(by),
            Command::Play(by) if !self.is_busy() => self.step(by),
            Command::GoTo(generation) => self.go_to(generation),
            Command::RunFlatOut => (self.goal, self.is_flat_out) = (u64::MAX, true),
            Command::Halt => self.halt(),
            Command::Edit(edit) => self.edit(edit, true),
            Command::EditFurther(edit) => self.edit(edit, false),
            Command::Undo => self.restore(UndoStack::undo, "There is nothing to undo"),
            Command::Redo => self.restore(UndoStack::redo, "There is nothing to redo"),
            Command::Replace(start) => match self.make_room(start.size) {
                Ok(()) => self.begin(start.build(), true),
                Err(error) => self.fail(format!("Nothing has changed: {error}")),
            },
            Command::Copy(area) => {
                let board = self.timeline.present();
                self.held = Some(Arc::new(board.cells.copy(area.within(board.size()))));
            }
            Command::Hold(pattern) => self.hold(&pattern),
            Command::HoldText(text) => match text.parse() {
                Ok(pattern) => {
                    self.hold(&pattern);
                    (self.respond)(Response::Holding);
                }
                Err(error) => self.fail(format!("The pasted text: {error}")),
            },
            Command::ChangeHeld(change) => {
                self.held = self.held.as_deref().map(change).map(Arc::new);
            }
            Command::Stamp(centre, ends_a_move) => {
                if let Some(cells) = self.held.clone() {
                    self.edit(Edit::Stamp(cells, centre), !ends_a_move);
                }
            }
            Command::FindPattern => {
                let bounds = self.timeline.present().cells.tightest_bounds();
                (self.respond)(Response::Found(bounds));
            }
            Command::SetCycle(origin, cycle) if Arc::ptr_eq(&origin, self.timeline.origin()) => {
                self.timeline.set_cycle(cycle);
            }
            Command::Snapshot(sender) => drop(sender.send(self.timeline.snapshot())),
            Command::Report | Command::Play(_) | Command::SetCycle(..) => {}
        }
    }

    fn step(&mut self, by: i64) {
        self.go_to(self.goal.saturating_add_signed(by));
    }

    fn go_to(&mut self, generation: u64) {
        (self.goal, self.is_flat_out) = (generation.max(self.timeline.origin().generation), false);
        // On a large board even that much would keep the next command waiting.
        let is_small = self.timeline.present().size().area() <= 1 << 20;
        for _ in 0..if is_small { SLICES_BEFORE_REPORT } else { 1 } {
            self.work();
        }
    }

    fn halt(&mut self) {
        (self.goal, self.is_flat_out) = (self.generation(), false);
    }

    fn edit(&mut self, edit: Edit, is_new_step: bool) {
        let size = match edit {
            Edit::Resize(size) => size,
            _ => self.timeline.present().size(),
        };
        match self
            .make_room(size)
            .and_then(|()| self.timeline.present().edited(edit))
        {
            Ok(torus) => self.begin(torus, is_new_step),
            Err(error) => self.fail(format!("Nothing has changed: {error}")),
        }
    }

    /// Gives up old undo steps until there is memory for a change to a board of `size`.
    fn make_room(&mut self, size: Size) -> Result<(), InputError> {
        let larger = std::cmp::max_by_key(size, self.timeline.present().size(), |size| size.area());
        while larger.check_memory_for(SPARE_BOARDS).is_err() && !self.history.done().is_empty() {
            self.history.forget_oldest();
        }
        larger.check_memory_for(EDIT_BOARDS)
    }

    fn undo_state(&self) -> UndoState {
        UndoState {
            origin: Arc::clone(self.timeline.origin()),
            present: self.timeline.snapshot(),
        }
    }

    /// Starts a new timeline from `torus`.
    fn begin(&mut self, torus: Torus, is_new_step: bool) {
        if is_new_step {
            self.history.push(self.undo_state());
            let bytes = |undo_state: &UndoState| {
                undo_state.origin.cells.bytes() + undo_state.present.cells.bytes()
            };
            while let steps @ [_, _, ..] = self.history.done()
                && (steps.len() > UNDO_STEPS || steps.iter().map(bytes).sum::<usize>() > UNDO_BYTES)
            {
                self.history.forget_oldest();
            }
        }
        self.timeline.start_from(Arc::new(torus));
        self.halt();
    }

    fn restore(
        &mut self,
        pick: fn(&mut UndoStack<UndoState>) -> Option<&mut UndoState>,
        none: &str,
    ) {
        if let Err(error) = self.timeline.present().size().check_memory_for(EDIT_BOARDS) {
            return self.fail(format!("Nothing has changed: {error}"));
        }
        let current = self.undo_state();
        let Some(stored) = pick(&mut self.history) else {
            return self.notify(none.to_owned());
        };
        let UndoState { origin, present } = std::mem::replace(stored, current);
        self.timeline.start_from(origin);
        self.timeline.resume(&present);
        self.halt();
    }

    /// Holds a pattern. The torus grows if it must, and an empty board takes the pattern's rule.
    fn hold(&mut self, pattern: &Pattern) {
        let (board, cells) = (self.timeline.present(), pattern.to_grid());
        let (width, height) = (cells.width(), cells.height());
        let (size, is_empty) = (board.size(), board.cells.bounds().is_none());
        match pattern.rule().filter(|&rule| rule != board.rule) {
            Some(rule) if is_empty => {
                self.edit(Edit::Rule(rule), true);
                self.notify(format!("The rule is now {rule}, the pattern's own"));
            }
            Some(rule) => self.notify(format!("This pattern is made for {rule}")),
            None => {}
        }
        if Torus::check_room(width, height, size).is_err() {
            let roomy = |side: usize, needed: usize| side.max(needed + 2 * GROWTH_MARGIN);
            let size = Size::nearest(roomy(size.width(), width), roomy(size.height(), height));
            self.edit(Edit::Resize(size), true);
            self.notify(format!("The torus is now {size}, to make room"));
        }
        self.held = Some(Arc::new(cells));
    }

    /// Counts and samples the board only if it has changed. A board that is being replayed to reach
    /// an earlier generation is not shown on the way.
    fn report(&mut self) {
        let (board, origin) = (self.timeline.present(), self.timeline.origin());
        let last = self.reported.take();
        let is_still_true = |(last, view): &&(Report, View)| {
            let is_replaying = self.is_busy() && self.goal < last.generation && *view == self.view;
            Arc::ptr_eq(&last.origin, origin)
                && (last.generation == board.generation || is_replaying)
        };
        let still_true = last.as_ref().filter(is_still_true);
        let same_origin = last
            .as_ref()
            .filter(|(last, _)| Arc::ptr_eq(&last.origin, origin));
        let copy = || (board.cells.bytes() <= REPORTED_BYTES).then(|| self.timeline.snapshot());
        let report = Report {
            origin: Arc::clone(origin),
            origin_population: same_origin
                .map_or_else(|| origin.population(), |(last, _)| last.origin_population),
            present: still_true.map_or_else(copy, |(last, _)| last.present.clone()),
            generation: still_true.map_or(board.generation, |(last, _)| last.generation),
            population: still_true.map_or_else(|| board.population(), |(last, _)| last.population),
            raster: match still_true {
                Some((last, view)) if *view == self.view => Arc::clone(&last.raster),
                _ => {
                    let before = last.as_ref().map(|(last, _)| &*last.raster);
                    Arc::new(Raster::take(board, &self.view, before))
                }
            },
            goal: self.is_busy().then_some(self.goal),
            held: self.held.clone(),
        };
        self.reported = Some((report.clone(), self.view));
        (self.respond)(Response::Report(report));
    }
}
