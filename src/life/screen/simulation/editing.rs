//! Edits, undo and the held pattern. Each edit starts a new timeline.

use std::sync::Arc;

use super::{Change, Response, Simulation, Version};
use crate::life::Size;
use crate::life::engine::Budget;
use crate::life::rules::edit::Edit;
use crate::life::rules::{Board, Topology};
use crate::life::screen::graph::Graph;
use crate::life::screen::start::snug;
use crate::shell::UndoStack;
use crate::text::InputError;

const UNDO_STEPS: usize = 1000;
/// The room on every side of a pattern for whose sake a torus is made.
pub(super) const GROWTH_MARGIN: usize = 20;

/// All that undo must put back.
#[derive(Debug)]
pub(super) struct UndoState {
    version: Version,
    origin: Arc<Board>,
    present: Arc<Board>,
}

impl Simulation<'_> {
    pub(super) fn change(&mut self, change: Change) -> Result<(), InputError> {
        match change {
            Change::Edit(edit) => self.edit(edit, true)?,
            Change::EditFurther(edit) => self.edit(edit, false)?,
            Change::SwitchTopology => self.edit(Edit::Topology(self.other_topology()), true)?,
            Change::Undo => self.restore(UndoStack::undo, "There is nothing to undo"),
            Change::Redo => self.restore(UndoStack::redo, "There is nothing to redo"),
            Change::Replace(start) => {
                let start = start.with_seed_chosen(self.now);
                self.begin(start.build()?, Version::of(&start, self.changes + 1), true);
                self.has_jumped = true;
            }
            Change::Show(start) => {
                let start = start.with_seed_chosen(self.now);
                self.history = UndoStack::default();
                self.begin(start.build()?, Version::of(&start, self.changes + 1), false);
                self.has_jumped = true;
            }
            Change::Copy(region) => {
                self.copy(region)?;
                self.held.clone().inspect(|held| self.export(held));
            }
            Change::CopyCells(patch) => {
                self.export(&patch);
                self.set_held(Some(patch));
            }
            Change::CopyAll => self.export_all(),
            Change::StepHeld(by) => self.step_held(by),
            Change::Cut(region) => {
                self.change(Change::Copy(region))?;
                self.edit(Edit::Clear(region), true)?;
            }
            Change::Lift(region) => {
                let lifted = self
                    .copy(region)
                    .and_then(|()| self.edit(Edit::Clear(region), true));
                lifted.inspect_err(|_| (self.respond)(Response::NothingLifted))?;
            }
            Change::Hold(pattern) => self.hold(&pattern)?,
            Change::TurnHeld(change) => {
                self.set_held(self.held.as_ref().map(|held| held.changed(change)));
            }
            Change::Stamp {
                centre,
                ends_a_move,
            } => {
                if let Some(held) = self.held.clone() {
                    self.edit(Edit::Stamp(held, centre), !ends_a_move)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn notify(&self, text: String) {
        (self.respond)(Response::Notice(text));
    }

    fn other_topology(&self) -> Topology {
        let board = self.timeline.present();
        if board.torus().is_some() {
            return Topology::Plane;
        }
        let bounds = board.bounds().unwrap_or_default();
        let [width, height] =
            [bounds.width, bounds.height].map(|side| side.min(Size::MAX_SIDE as u64) as usize);
        let has_room = |size: Size| size.check_room(width, height).is_ok();
        let last = self
            .last_torus
            .filter(|last| last.size().is_some_and(has_room));
        last.unwrap_or(Topology::Torus(snug(
            width + GROWTH_MARGIN,
            height + GROWTH_MARGIN,
            self.view.view.window,
        )))
    }

    pub(super) fn edit(&mut self, edit: Edit, is_new_step: bool) -> Result<(), InputError> {
        let present = self.timeline.present();
        let mut version = self.version.clone();
        if present.generation() > self.timeline.origin().generation() {
            version.id = self.changes + 1;
            version.is_drawn = false;
        }
        match edit {
            Edit::Topology(topology) => Budget::COPIED_TORUS.check(topology, present.rule())?,
            Edit::Rule(rule) => Budget::COPIED_TORUS.check(present.topology(), rule)?,
            _ => version.is_drawn = true,
        }
        self.begin(present.edited(edit)?, version, is_new_step);
        Ok(())
    }

    fn undo_state(&self) -> UndoState {
        UndoState {
            version: self.version.clone(),
            origin: Arc::clone(self.timeline.origin()),
            present: self.timeline.snapshot(),
        }
    }

    fn begin(&mut self, board: Board, version: Version, is_new_step: bool) {
        if is_new_step {
            self.history.push(self.undo_state());
            let bytes = |state: &UndoState| state.origin.bytes() + state.present.bytes();
            while let steps @ [_, _, ..] = self.history.done()
                && (steps.len() > UNDO_STEPS
                    || steps.iter().map(bytes).sum::<usize>() > Budget::UNDO.bytes())
            {
                self.history.forget_oldest();
            }
        }
        self.start_from(Arc::new(board), version);
        self.halt();
    }

    fn start_from(&mut self, origin: Arc<Board>, version: Version) {
        let is_reported = self
            .reported
            .as_ref()
            .is_some_and(|(report, _)| report.changes == self.changes);
        if version.id != self.version.id && !is_reported {
            // The screen keeps only what it is told of.
            self.report();
        }
        self.version = version;
        self.changes += 1;
        if let torus @ Topology::Torus(_) = self.timeline.origin().topology() {
            self.last_torus = Some(torus);
        }
        self.origin_population = origin.population();
        self.graph = Graph::new(origin.generation(), self.origin_population);
        self.cycle = None;
        self.focus = None;
        self.timeline.start_from(origin);
    }

    fn restore(
        &mut self,
        pick: fn(&mut UndoStack<UndoState>) -> Option<&mut UndoState>,
        none: &str,
    ) {
        let current = self.undo_state();
        let Some(stored) = pick(&mut self.history) else {
            return self.notify(none.to_owned());
        };
        let UndoState {
            version,
            origin,
            present,
        } = std::mem::replace(stored, current);
        self.start_from(origin, version);
        self.timeline.resume(&present);
        self.has_jumped = true;
        self.halt();
    }
}
