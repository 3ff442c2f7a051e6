//! The cursor, the selection and the pens. Their effects go to the simulation as changes.

use crossterm::event::{MouseButton, MouseEventKind};
use rand::Rng as _;

use super::keys::Tool;
use super::simulation::Change;
use crate::life::Size;
use crate::life::picture::{FURTHEST_CELL, Marks, Point, Raster, View, view};
use crate::life::rules::edit::Edit;
use crate::life::rules::grid::Grid;
use crate::life::rules::{Board, Region, Topology};
use crate::rng::Rng;

/// What the cursor is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum CursorMode {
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

/// What a tool needs to know of the board and the view.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scope {
    /// What it works on if nothing is selected.
    everything: Region,
    /// The cells that the cursor moves by.
    step: i64,
    /// How many cells of a hundred live in a random fill.
    percent: f64,
}

impl Scope {
    /// Everything is a torus or the plane's live cells; but only what is in view is filled.
    pub(super) fn new(tool: Tool, view: &View, board: Option<&Board>, percent: f64) -> Self {
        let (width, height) = view.window.cells(view.zoom);
        let in_view = Region::around(view.centre(), width, height);
        let everything = match (view.topology, tool) {
            (Topology::Torus(size), _) => size.region(),
            (Topology::Plane, Tool::Clear | Tool::SelectAll) => {
                board.and_then(Board::bounds).unwrap_or(in_view)
            }
            (Topology::Plane, _) => in_view,
        };
        Self {
            everything,
            step: view.zoom.scale as i64,
            percent,
        }
    }
}

#[derive(Debug)]
pub(super) struct Editor {
    topology: Topology,
    cursor: Point,
    pub(super) mode: CursorMode,
    /// While a button is down the cursor follows the pointer, at this distance from it.
    grip: Option<Point>,
}

impl Editor {
    pub(super) fn new(view: &View) -> Self {
        Self {
            topology: view.topology,
            cursor: view.centre(),
            mode: CursorMode::Free,
            grip: None,
        }
    }

    /// The board has another topology. What is held stays held.
    pub(super) fn move_to_board(&mut self, view: &View) {
        let mode = if self.is_holding() {
            self.mode
        } else {
            CursorMode::Free
        };
        *self = Self {
            mode,
            ..Self::new(view)
        };
    }

    pub(super) fn cell(&self) -> Point {
        view::wrap(self.topology, self.cursor)
    }

    /// `region` in the board's own coordinates, and no larger than a torus.
    fn on_board(&self, region: Region) -> Region {
        let (x, y) = view::wrap(self.topology, (region.x, region.y));
        let most = self.topology.size().map_or(region, Size::region);
        Region::new(
            x,
            y,
            region.width.min(most.width),
            region.height.min(most.height),
        )
    }

    pub(super) fn is_holding(&self) -> bool {
        matches!(self.mode, CursorMode::Holding | CursorMode::Moving)
    }

    pub(super) fn selection(&self) -> Option<Region> {
        match self.mode {
            CursorMode::Selected(area) => Some(area),
            CursorMode::Selecting(anchor) => {
                let [one, other] = [anchor, self.cursor].map(|(x, y)| Region::new(x, y, 1, 1));
                Some(self.on_board(one.union(other)))
            }
            _ => None,
        }
    }

    pub(super) fn marks<'a>(&self, held: Option<&'a Grid>) -> Marks<'a> {
        let held = if self.is_holding() { held } else { None };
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

    pub(super) fn apply(&mut self, tool: Tool, scope: Scope, rng: &mut Rng) -> Vec<Change> {
        let area = self.selection().unwrap_or(scope.everything);
        let moved = |from: i64, by: i64| {
            from.saturating_add(by * scope.step)
                .clamp(-FURTHEST_CELL, FURTHEST_CELL)
        };
        match (tool, self.mode) {
            (Tool::Cursor(x, y), _) => {
                self.move_to((moved(self.cursor.0, x), moved(self.cursor.1, y)))
            }
            (Tool::Apply, CursorMode::Free | CursorMode::Selected(_)) => {
                self.finish_with(Change::Edit(Edit::Toggle(self.cursor)))
            }
            (Tool::Apply, _) | (Tool::Select, CursorMode::Selecting(_)) => self.put_down(),
            (Tool::Pen(wanted), CursorMode::Pen(down)) if wanted == down => self.put_down(),
            (Tool::Pen(is_alive), _) => self.lower_pen(is_alive),
            (Tool::Select, _) => self.enter(CursorMode::Selecting(self.cursor)),
            (Tool::SelectAll, _) => self.enter(CursorMode::Selected(scope.everything)),
            (Tool::Paste, _) => self.enter(CursorMode::Holding),
            (Tool::Copy, _) => self.finish_with(Change::Copy(area)),
            (Tool::Cut, _) => self.finish_with(Change::Cut(area)),
            (Tool::Clear, _) => self.finish_with(Change::Edit(Edit::Clear(area))),
            (Tool::Move, _) => self.lift(),
            (Tool::Turn, _) => self.change_held(Grid::turned),
            (Tool::Mirror, _) => self.change_held(Grid::mirrored),
            (Tool::Flip, _) => self.change_held(Grid::flipped),
            (Tool::RandomFill, _) => vec![Change::Edit(Edit::RandomFill(
                area,
                scope.percent,
                rng.next_u64(),
            ))],
        }
    }

    /// `pointed` is the cell under the pointer, if that is on the board. Gives `None` for an event
    /// that is the view's.
    pub(super) fn follow_mouse(
        &mut self,
        kind: MouseEventKind,
        pointed: Option<Point>,
        view: &View,
        raster: Option<&Raster>,
    ) -> Option<Vec<Change>> {
        match (kind, self.grip, pointed) {
            (MouseEventKind::Drag(_), Some((across, down)), Some((x, y))) => {
                Some(self.move_to((x + across, y + down)))
            }
            (MouseEventKind::Up(_), Some(_), _) => {
                self.grip = None;
                Some(self.put_down())
            }
            (MouseEventKind::Down(MouseButton::Right), _, Some(_)) if self.is_holding() => {
                Some(self.let_go())
            }
            (MouseEventKind::Down(MouseButton::Right), _, Some(pointed)) => {
                self.cursor = pointed;
                self.grip = Some((0, 0));
                Some(self.enter(CursorMode::Selecting(pointed)))
            }
            (MouseEventKind::Down(MouseButton::Left), _, Some(pointed)) => {
                Some(self.press(pointed, view, raster))
            }
            (MouseEventKind::Moved, _, Some(pointed)) if self.is_holding() => {
                Some(self.move_to(pointed))
            }
            _ => None,
        }
    }

    /// Takes hold of what is held or selected, or starts a stroke that flips the cell pointed at.
    fn press(&mut self, pointed: Point, view: &View, raster: Option<&Raster>) -> Vec<Change> {
        let cell = view::wrap(self.topology, pointed);
        let is_within = |distance: i64, length: u64| (0..length as i64).contains(&distance);
        let is_on = |area: Region| {
            is_within(view.across().distance(area.x, cell.0), area.width)
                && is_within(view.down().distance(area.y, cell.1), area.height)
        };
        let changes = match self.selection() {
            Some(area) if is_on(area) => self.lift(),
            Some(_) => return self.let_go(),
            None if self.is_holding() => self.move_to(pointed),
            None => {
                self.cursor = pointed;
                self.lower_pen(!raster.is_some_and(|raster| raster.is_lit(cell)))
            }
        };
        self.grip = Some((self.cursor.0 - pointed.0, self.cursor.1 - pointed.1));
        changes
    }

    fn enter(&mut self, mode: CursorMode) -> Vec<Change> {
        self.mode = mode;
        vec![]
    }

    fn finish_with(&mut self, change: Change) -> Vec<Change> {
        self.mode = CursorMode::Free;
        vec![change]
    }

    fn lower_pen(&mut self, is_alive: bool) -> Vec<Change> {
        self.mode = CursorMode::Pen(is_alive);
        vec![Change::Edit(Edit::Line(self.cursor, self.cursor, is_alive))]
    }

    /// Ends a stroke, a selection and a move alike.
    fn put_down(&mut self) -> Vec<Change> {
        match (self.mode, self.selection()) {
            (_, Some(area)) => self.enter(CursorMode::Selected(area)),
            (CursorMode::Holding | CursorMode::Moving, _) => {
                let ends_a_move = self.mode == CursorMode::Moving;
                self.finish_with(Change::Stamp {
                    centre: self.cell(),
                    ends_a_move,
                })
            }
            _ => self.enter(CursorMode::Free),
        }
    }

    fn move_to(&mut self, to: Point) -> Vec<Change> {
        let from = std::mem::replace(&mut self.cursor, to);
        match self.mode {
            CursorMode::Pen(is_alive) if from != to => {
                vec![Change::EditFurther(Edit::Line(from, to, is_alive))]
            }
            _ => vec![],
        }
    }

    /// Ends whatever the cursor is doing. What was being moved goes back to its place.
    pub(super) fn let_go(&mut self) -> Vec<Change> {
        self.grip = None;
        match std::mem::replace(&mut self.mode, CursorMode::Free) {
            CursorMode::Moving => vec![Change::Undo],
            _ => vec![],
        }
    }

    /// Takes the selection off the board, holding it where it lay.
    fn lift(&mut self) -> Vec<Change> {
        let Some(area) = self.selection() else {
            return vec![];
        };
        self.cursor = area.centre();
        self.mode = CursorMode::Moving;
        vec![Change::Lift(area)]
    }

    fn change_held(&mut self, change: fn(&Grid) -> Grid) -> Vec<Change> {
        let mut changes = self.lift();
        changes.push(Change::TurnHeld(change));
        changes
    }
}
