//! The cursor, the selection and the pens. Their effects go to the simulation as commands.

use rand::Rng as _;

use super::keys::Tool;
use super::scene::Marks;
use super::simulation::Command;
use super::view::{self, FURTHEST_CELL, Point, View};
use crate::life::rules::edit::Edit;
use crate::life::rules::grid::Grid;
use crate::life::rules::{Region, Topology};
use crate::rng::Rng;

/// What the cursor is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Free,
    /// It leaves cells alive, or empty, wherever it goes.
    Pen(bool),
    /// The selection reaches from here to the cursor.
    Selecting(Point),
    Selected(Region),
    Holding,
    /// Holding what it has lifted off the board.
    Moving,
}

#[derive(Debug)]
pub(super) struct Editor {
    topology: Topology,
    pub(super) cursor: Point,
    pub(super) mode: Mode,
}

impl Editor {
    pub(super) fn new(view: &View) -> Self {
        Self {
            topology: view.topology,
            cursor: view.centre(),
            mode: Mode::Free,
        }
    }

    pub(super) fn cell(&self) -> Point {
        view::wrap(self.topology, self.cursor)
    }

    /// `region` in the board's own coordinates, and no larger than a torus.
    fn on_board(&self, region: Region) -> Region {
        let (x, y) = view::wrap(self.topology, (region.x, region.y));
        let most = self.topology.size().map_or(region, view::whole);
        Region::new(
            x,
            y,
            region.width.min(most.width),
            region.height.min(most.height),
        )
    }

    pub(super) fn is_holding(&self) -> bool {
        matches!(self.mode, Mode::Holding | Mode::Moving)
    }

    pub(super) fn selection(&self) -> Option<Region> {
        match self.mode {
            Mode::Selected(area) => Some(area),
            Mode::Selecting(anchor) => {
                let [one, other] = [anchor, self.cursor].map(|(x, y)| Region::new(x, y, 1, 1));
                Some(self.on_board(one.union(other)))
            }
            _ => None,
        }
    }

    pub(super) fn marks<'a>(&self, held: Option<&'a Grid>) -> Marks<'a> {
        let held = held.filter(|_| self.is_holding());
        let around =
            |held: &Grid| Region::around(self.cell(), held.width() as u64, held.height() as u64);
        let place = held.map(|held| self.on_board(around(held)));
        Marks {
            cursor: Some(self.cell()),
            area: place.or(self.selection()),
            held,
            lit: None,
        }
    }

    pub(super) fn offers(&self, tool: Tool) -> bool {
        let has_selection = self.selection().is_some();
        match tool {
            Tool::Cursor(..) | Tool::Apply => true,
            Tool::Copy | Tool::Cut | Tool::Move => has_selection,
            Tool::Turn | Tool::Mirror | Tool::Flip => has_selection || self.is_holding(),
            Tool::Pen(_) | Tool::Paste => !has_selection && !self.is_holding(),
            Tool::Select | Tool::SelectAll | Tool::Clear | Tool::RandomFill => !self.is_holding(),
        }
    }

    /// With no selection a tool works on `all`. `scale` is the cursor's step.
    pub(super) fn apply(
        &mut self,
        tool: Tool,
        all: Region,
        scale: i64,
        percent: f64,
        rng: &mut Rng,
    ) -> Vec<Command> {
        let (area, at) = (self.selection().unwrap_or(all), self.cursor);
        let moved = |from: i64, by: i64| {
            from.saturating_add(by * scale)
                .clamp(-FURTHEST_CELL, FURTHEST_CELL)
        };
        let edit = |edit| vec![Command::Edit(edit)];
        let stamp = |ends_a_move| vec![Command::Stamp(self.cell(), ends_a_move)];
        let (mode, commands) = match (tool, self.mode) {
            (Tool::Cursor(x, y), _) => return self.move_to((moved(at.0, x), moved(at.1, y))),
            (Tool::Apply, Mode::Holding) => (Mode::Free, stamp(false)),
            (Tool::Apply, Mode::Moving) => (Mode::Free, stamp(true)),
            (Tool::Apply | Tool::Select, Mode::Selecting(_)) => (Mode::Selected(area), vec![]),
            (Tool::Apply, Mode::Pen(_)) => (Mode::Free, vec![]),
            (Tool::Apply, _) => (Mode::Free, edit(Edit::Toggle(at))),
            (Tool::Pen(wanted), Mode::Pen(down)) if wanted == down => (Mode::Free, vec![]),
            (Tool::Pen(is_alive), _) => (Mode::Pen(is_alive), edit(Edit::Line(at, at, is_alive))),
            (Tool::Select, _) => (Mode::Selecting(at), vec![]),
            (Tool::SelectAll, _) => (Mode::Selected(all), vec![]),
            (Tool::Copy, _) => (Mode::Free, vec![Command::Copy(area)]),
            (Tool::Cut, _) => (Mode::Free, vec![Command::Cut(area)]),
            (Tool::Paste, _) => (Mode::Holding, vec![]),
            (Tool::Move, _) => return self.lift(),
            (Tool::Turn, _) => return self.change_held(Grid::turned),
            (Tool::Mirror, _) => return self.change_held(Grid::mirrored),
            (Tool::Flip, _) => return self.change_held(Grid::flipped),
            (Tool::Clear, _) => (Mode::Free, edit(Edit::Clear(area))),
            (Tool::RandomFill, mode) => {
                (mode, edit(Edit::RandomFill(area, percent, rng.next_u64())))
            }
        };
        self.mode = mode;
        commands
    }

    pub(super) fn move_to(&mut self, to: Point) -> Vec<Command> {
        let from = std::mem::replace(&mut self.cursor, to);
        match self.mode {
            Mode::Pen(is_alive) if from != to => {
                vec![Command::EditFurther(Edit::Line(from, to, is_alive))]
            }
            _ => vec![],
        }
    }

    /// Ends whatever the cursor is doing. What was being moved goes back to its place.
    pub(super) fn let_go(&mut self) -> Vec<Command> {
        match std::mem::replace(&mut self.mode, Mode::Free) {
            Mode::Moving => vec![Command::Undo],
            _ => vec![],
        }
    }

    /// Takes the selection off the board, holding it where it lay.
    pub(super) fn lift(&mut self) -> Vec<Command> {
        let Some(area) = self.selection() else {
            return vec![];
        };
        (self.cursor, self.mode) = (area.centre(), Mode::Moving);
        vec![Command::Lift(area)]
    }

    fn change_held(&mut self, change: fn(&Grid) -> Grid) -> Vec<Command> {
        let mut commands = self.lift();
        commands.push(Command::ChangeHeld(change));
        commands
    }
}
