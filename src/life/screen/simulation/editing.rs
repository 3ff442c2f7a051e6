//! Edits, undo and the held pattern. Each edit starts a new timeline.

use std::sync::Arc;

use super::{Command, Response, Simulation};
use crate::life::engine::timeline::SPARE_BOARDS;
use crate::life::rules::edit::Edit;
use crate::life::rules::{Board, Topology};
use crate::life::screen::graph::Graph;
use crate::life::screen::start::{check_memory, snug};
use crate::life::{Size, Torus};
use crate::shell::UndoStack;
use crate::text::InputError;

const UNDO_BYTES: usize = 256 << 20;
const UNDO_STEPS: usize = 1000;
/// An edit copies the board for undo, for the new origin and twice for the new stepper.
const EDIT_BOARDS: usize = 4;
/// The room on every side of a pattern for whose sake a torus is made.
pub(super) const GROWTH_MARGIN: usize = 20;

/// All that undo must put back.
#[derive(Debug)]
pub(super) struct UndoState {
    origin: Arc<Board>,
    present: Arc<Board>,
}

impl<A: Fn(Response)> Simulation<A> {
    pub(super) fn change(&mut self, command: Command) -> Result<(), InputError> {
        match command {
            Command::Edit(edit) => self.edit(edit, true)?,
            Command::EditFurther(edit) => self.edit(edit, false)?,
            Command::SwitchTopology => self.edit(Edit::Topology(self.other_topology()), true)?,
            Command::Undo => self.restore(UndoStack::undo, "There is nothing to undo")?,
            Command::Redo => self.restore(UndoStack::redo, "There is nothing to redo")?,
            Command::Replace(start) => {
                self.make_room(start.topology)?;
                self.begin(start.build()?, true);
                self.has_jumped = true;
            }
            Command::Show(start) => {
                self.history = UndoStack::default();
                self.begin(start.build()?, false);
                self.has_jumped = true;
            }
            Command::Copy(region) => {
                self.copy(region)?;
                self.held.clone().inspect(|held| self.export(held));
            }
            Command::CopyAll => self.export_all(),
            Command::StepHeld(by) => self.step_held(by),
            Command::Cut(region) => {
                self.change(Command::Copy(region))?;
                self.edit(Edit::Clear(region), true)?;
            }
            Command::Lift(region) => {
                let lifted = self
                    .copy(region)
                    .and_then(|()| self.edit(Edit::Clear(region), true));
                lifted.inspect_err(|_| (self.respond)(Response::NothingLifted))?;
            }
            Command::Hold(pattern) => self.hold(&pattern)?,
            Command::ChangeHeld(change) => {
                self.set_held(self.held.as_ref().map(|held| held.changed(change)));
            }
            Command::Stamp(centre, ends_a_move) => {
                if let Some(held) = self.held.clone() {
                    self.edit(Edit::Stamp(held, centre), !ends_a_move)?;
                }
            }
            _ => {}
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
        let has_room = |size: Size| Torus::check_room(width, height, size).is_ok();
        let last = self
            .last_torus
            .filter(|last| last.size().is_some_and(has_room));
        last.unwrap_or(Topology::Torus(snug(
            width + GROWTH_MARGIN,
            height + GROWTH_MARGIN,
            self.view.0.area,
        )))
    }

    pub(super) fn edit(&mut self, edit: Edit, is_new_step: bool) -> Result<(), InputError> {
        if let Edit::Topology(topology) = edit {
            self.make_room(topology)?;
        }
        self.make_room(self.timeline.origin().topology())?;
        let board = self.timeline.present().edited(edit)?;
        self.begin(board, is_new_step);
        Ok(())
    }

    /// Gives up old undo steps until there is memory for a change to a board of `topology`.
    fn make_room(&mut self, topology: Topology) -> Result<(), InputError> {
        let rule = self.timeline.origin().rule();
        while check_memory(topology, rule, SPARE_BOARDS).is_err() && !self.history.done().is_empty()
        {
            self.history.forget_oldest();
        }
        check_memory(topology, rule, EDIT_BOARDS)
    }

    fn undo_state(&self) -> UndoState {
        UndoState {
            origin: Arc::clone(self.timeline.origin()),
            present: self.timeline.snapshot(),
        }
    }

    fn begin(&mut self, board: Board, is_new_step: bool) {
        if is_new_step {
            self.history.push(self.undo_state());
            let bytes = |state: &UndoState| state.origin.bytes() + state.present.bytes();
            while let steps @ [_, _, ..] = self.history.done()
                && (steps.len() > UNDO_STEPS || steps.iter().map(bytes).sum::<usize>() > UNDO_BYTES)
            {
                self.history.forget_oldest();
            }
        }
        self.start_from(Arc::new(board));
        self.halt();
    }

    fn start_from(&mut self, origin: Arc<Board>) {
        if let torus @ Topology::Torus(_) = self.timeline.origin().topology() {
            self.last_torus = Some(torus);
        }
        self.origin_population = origin.population();
        self.graph = Graph::new(origin.generation(), self.origin_population);
        (self.cycle, self.focus) = (None, None);
        self.timeline.start_from(origin);
    }

    fn restore(
        &mut self,
        pick: fn(&mut UndoStack<UndoState>) -> Option<&mut UndoState>,
        none: &str,
    ) -> Result<(), InputError> {
        let origin = self.timeline.origin();
        check_memory(origin.topology(), origin.rule(), EDIT_BOARDS)?;
        let current = self.undo_state();
        let Some(stored) = pick(&mut self.history) else {
            self.notify(none.to_owned());
            return Ok(());
        };
        let UndoState { origin, present } = std::mem::replace(stored, current);
        self.start_from(origin);
        self.timeline.resume(&present);
        self.has_jumped = true;
        self.halt();
        Ok(())
    }
}
