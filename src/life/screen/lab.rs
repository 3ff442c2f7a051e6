//! The board itself, on a worker's thread. The screen sends it orders and gets back reports, so
//! nothing that grows with the board is ever done where it could hold up a key.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError};

use super::picture::Picture;
use super::plan::Plan;
use super::view::View;
use crate::life::cycle::Cycle;
use crate::life::edit::Edit;
use crate::life::grid::{Area, Grid};
use crate::life::timeline::Timeline;
use crate::life::{Pattern, Size, Torus};
use crate::shell::UndoStack;

const UNDO_BYTES: usize = 256 << 20;
const UNDO_STEPS: usize = 1000;
/// The room on every side of a pattern for whose sake the torus is made larger.
const GROWTH_MARGIN: usize = 20;
/// A short journey is finished before it is reported, if this many slices of work do it.
const SLICES_BEFORE_REPORT: usize = 12;

#[derive(Debug)]
pub(super) enum Order {
    /// Asks only for a report.
    Look,
    View(View),
    /// So many generations on, or back, from where the board is bound.
    Step(i64),
    /// The same, but dropped if the board has yet to arrive: a slow board builds up no debt.
    Play(i64),
    GoTo(u64),
    RunFlatOut,
    Halt,
    Edit(Edit),
    /// An edit that is undone together with the one before it.
    EditFurther(Edit),
    Undo,
    Redo,
    Replace(Plan),
    Copy(Area),
    Hold(Pattern),
    /// Reads pasted text, and holds its pattern.
    HoldText(String),
    ChangeHeld(fn(&Grid) -> Grid),
    Stamp {
        centre: (usize, usize),
        ends_a_move: bool,
    },
    FindPattern,
    /// The cycle of the timeline with this origin.
    Learn(Arc<Torus>, Cycle),
    Lend(Sender<Arc<Torus>>),
}

#[derive(Debug)]
pub(super) enum Answer {
    Report(Report),
    /// Where the live cells are.
    Found(Option<Area>),
    /// The pasted text was a pattern.
    Holding,
    Notice(String),
    Refusal(String),
}

#[derive(Debug, Clone)]
pub(super) struct Report {
    /// The board as it was last edited. Its size and rule are still the board's.
    pub(super) origin: Arc<Torus>,
    pub(super) generation: u64,
    pub(super) population: u64,
    pub(super) picture: Arc<Picture>,
    /// The generation that the board is on its way to.
    pub(super) goal: Option<u64>,
    /// What was last copied or chosen.
    pub(super) held: Option<Arc<Grid>>,
}

/// All that undo must put back.
#[derive(Debug)]
struct Moment {
    origin: Arc<Torus>,
    present: Arc<Torus>,
}

pub(super) struct Lab<A> {
    timeline: Timeline,
    goal: u64,
    is_flat_out: bool,
    history: UndoStack<Moment>,
    held: Option<Arc<Grid>>,
    view: View,
    /// The last report, and the view that it was made for.
    reported: Option<(Report, View)>,
    answer: A,
}

impl<A: Fn(Answer)> Lab<A> {
    pub(super) fn new(torus: Torus, view: View, answer: A) -> Self {
        Self {
            goal: torus.generation,
            timeline: Timeline::new(Arc::new(torus)),
            is_flat_out: false,
            history: UndoStack::default(),
            held: None,
            view,
            reported: None,
            answer,
        }
    }

    /// Takes orders until no more can come, and gives the board as it is then.
    pub(super) fn serve(mut self, orders: &Receiver<Order>) -> Arc<Torus> {
        loop {
            let first = if self.is_busy() {
                orders.try_recv()
            } else {
                orders.recv().map_err(TryRecvError::from)
            };
            match first {
                Ok(first) => {
                    for order in std::iter::once(first).chain(orders.try_iter()) {
                        self.take(order);
                    }
                    self.report();
                }
                Err(TryRecvError::Empty) => {}
                Err(TryRecvError::Disconnected) => return self.timeline.snapshot(),
            }
            if self.is_busy() {
                self.work();
                if !self.is_busy() {
                    self.report();
                }
            }
        }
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

    fn take(&mut self, order: Order) {
        match order {
            Order::View(view) => self.view = view,
            Order::Step(by) => self.step(by),
            Order::Play(by) if !self.is_busy() => self.step(by),
            Order::GoTo(generation) => self.go_to(generation),
            Order::RunFlatOut => (self.goal, self.is_flat_out) = (u64::MAX, true),
            Order::Halt => self.halt(),
            Order::Edit(edit) => self.edit(edit, true),
            Order::EditFurther(edit) => self.edit(edit, false),
            Order::Undo => self.swap_moment(UndoStack::undo, "There is nothing to undo"),
            Order::Redo => self.swap_moment(UndoStack::redo, "There is nothing to redo"),
            Order::Replace(plan) => self.begin(plan.build(), true),
            Order::Copy(area) => {
                let board = self.timeline.present();
                self.held = Some(Arc::new(board.cells.copy(area.within(board.size()))));
            }
            Order::Hold(pattern) => self.hold(&pattern),
            Order::HoldText(text) => match text.parse() {
                Ok(pattern) => {
                    self.hold(&pattern);
                    (self.answer)(Answer::Holding);
                }
                Err(error) => (self.answer)(Answer::Refusal(format!("The pasted text: {error}"))),
            },
            Order::ChangeHeld(change) => self.held = self.held.as_deref().map(change).map(Arc::new),
            Order::Stamp {
                centre,
                ends_a_move,
            } => {
                if let Some(cells) = self.held.clone() {
                    self.edit(Edit::Stamp { cells, centre }, !ends_a_move);
                }
            }
            Order::FindPattern => {
                (self.answer)(Answer::Found(
                    self.timeline.present().cells.tightest_bounds(),
                ));
            }
            Order::Learn(origin, cycle) if Arc::ptr_eq(&origin, self.timeline.origin()) => {
                self.timeline.learn(cycle);
            }

            Order::Lend(borrower) => drop(borrower.send(self.timeline.snapshot())),
            Order::Look | Order::Play(_) | Order::Learn(..) => {}
        }
    }

    fn step(&mut self, by: i64) {
        self.go_to(self.goal.saturating_add_signed(by));
    }

    fn go_to(&mut self, generation: u64) {
        (self.goal, self.is_flat_out) = (generation.max(self.timeline.origin().generation), false);
        // On a large board even that much would keep the next order waiting.
        let is_small = self.timeline.present().size().area() <= 1 << 20;
        for _ in 0..if is_small { SLICES_BEFORE_REPORT } else { 1 } {
            self.work();
        }
    }

    fn halt(&mut self) {
        (self.goal, self.is_flat_out) = (self.generation(), false);
    }

    fn edit(&mut self, edit: Edit, is_new_step: bool) {
        match self.timeline.present().edited(edit) {
            Ok(torus) => self.begin(torus, is_new_step),
            Err(error) => (self.answer)(Answer::Refusal(format!("Nothing has changed: {error}"))),
        }
    }

    fn moment(&self) -> Moment {
        Moment {
            origin: Arc::clone(self.timeline.origin()),
            present: self.timeline.snapshot(),
        }
    }

    /// Starts a new timeline from `torus`.
    fn begin(&mut self, torus: Torus, is_new_step: bool) {
        if is_new_step {
            self.history.push(self.moment());
            let bytes =
                |moment: &Moment| moment.origin.cells.bytes() + moment.present.cells.bytes();
            while let steps @ [_, _, ..] = self.history.done()
                && (steps.len() > UNDO_STEPS || steps.iter().map(bytes).sum::<usize>() > UNDO_BYTES)
            {
                self.history.forget_oldest();
            }
        }
        self.timeline.start_from(Arc::new(torus));
        self.halt();
    }

    fn swap_moment(&mut self, pick: fn(&mut UndoStack<Moment>) -> Option<&mut Moment>, none: &str) {
        let current = self.moment();
        let Some(stored) = pick(&mut self.history) else {
            return (self.answer)(Answer::Notice(none.to_owned()));
        };
        let Moment { origin, present } = std::mem::replace(stored, current);
        self.timeline.start_from(origin);
        self.timeline.resume(&present);
        self.halt();
    }

    /// Takes up a pattern, and makes the board fit for it as far as that loses nothing.
    fn hold(&mut self, pattern: &Pattern) {
        let (board, (width, height)) = (self.timeline.present(), pattern.extent());
        let (size, is_empty) = (board.size(), board.cells.bounds().is_none());
        match pattern.rule().filter(|&rule| rule != board.rule) {
            Some(rule) if is_empty => {
                self.edit(Edit::Rule(rule), true);
                (self.answer)(Answer::Notice(format!(
                    "The rule is now {rule}, the pattern's own"
                )));
            }
            Some(rule) => (self.answer)(Answer::Notice(format!("This pattern is made for {rule}"))),
            None => {}
        }
        if Torus::check_room(width, height, size).is_err() {
            let roomy = |side: usize, needed: usize| side.max(needed + 2 * GROWTH_MARGIN);
            let size = Size::nearest(roomy(size.width(), width), roomy(size.height(), height));
            self.edit(Edit::Resize(size), true);
            (self.answer)(Answer::Notice(format!(
                "The torus is now {size}, to make room"
            )));
        }
        self.held = Some(Arc::new(pattern.to_grid()));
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
        let report = Report {
            origin: Arc::clone(origin),
            generation: still_true.map_or(board.generation, |(last, _)| last.generation),
            population: still_true.map_or_else(|| board.population(), |(last, _)| last.population),
            picture: match still_true {
                Some((last, view)) if *view == self.view => Arc::clone(&last.picture),
                _ => {
                    let before = last.as_ref().map(|(last, _)| &*last.picture);
                    Arc::new(Picture::take(board, &self.view, before))
                }
            },
            goal: self.is_busy().then_some(self.goal),
            held: self.held.clone(),
        };
        self.reported = Some((report.clone(), self.view));
        (self.answer)(Answer::Report(report));
    }
}
