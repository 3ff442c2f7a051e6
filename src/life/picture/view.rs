//! Which part of the board is on screen, and how large.

use ratatui::layout::Rect;

use super::dimension::{Dimension, FURTHEST_CELL};
use super::{Window, Zoom};
use crate::life::Size;
use crate::life::rules::{Region, Topology};

/// A cell. On a torus it may be counted on past the seams, so that a stroke can cross them.
pub(crate) type Point = (i64, i64);

/// A zoom that is under way covers this share of what is left in each frame.
const ZOOM_EASING: f64 = 0.3;

/// The board's own coordinates for `point`.
pub(crate) fn wrap(topology: Topology, (x, y): Point) -> Point {
    match topology {
        Topology::Torus(size) => (
            x.rem_euclid(size.width() as i64),
            y.rem_euclid(size.height() as i64),
        ),
        Topology::Plane => (
            x.clamp(-FURTHEST_CELL, FURTHEST_CELL),
            y.clamp(-FURTHEST_CELL, FURTHEST_CELL),
        ),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct View {
    pub(crate) topology: Topology,
    pub(crate) window: Window,
    pub(crate) zoom: Zoom,
    /// The cell in the middle of the window.
    centre: Point,
}

impl View {
    /// On the middle of the board.
    pub(crate) fn new(topology: Topology, window: Window, zoom: Zoom) -> Self {
        let centre = topology
            .size()
            .map_or((0, 0), |size| size.region().centre());
        Self {
            topology,
            window,
            zoom,
            centre,
        }
    }

    pub(crate) fn of_whole(size: Size, window: Window) -> Self {
        let zoom = window.fitting(size.width() as u64, size.height() as u64);
        Self::new(Topology::Torus(size), window, zoom)
    }

    /// The view of the whole board in the same window, if it is a torus.
    pub(crate) fn whole(&self) -> Option<Self> {
        Some(Self::of_whole(self.topology.size()?, self.window))
    }

    /// The same place in another window, with cells of about the same size to the eye.
    pub(crate) fn in_window(self, window: Window) -> Self {
        let mut view = Self { window, ..self };
        if window.character != self.window.character {
            let ratio = window.character.1 as f64 / self.window.character.1 as f64;
            view.zoom_to_about(self.zoom.pixels_a_cell() * ratio);
        }
        view
    }

    /// The same, but a torus that was seen whole still is.
    pub(crate) fn refitted(self, window: Window) -> Self {
        match self.topology {
            Topology::Torus(size) if self.whole() == Some(self) => Self::of_whole(size, window),
            _ => self.in_window(window),
        }
    }

    fn zoom_to_about(&mut self, pixels_a_cell: f64) {
        let error = |zoom: &Zoom| (zoom.pixels_a_cell() / pixels_a_cell).ln().abs();
        let zooms = self.window.zooms().into_iter();
        self.zoom = zooms
            .min_by(|one, other| error(one).total_cmp(&error(other)))
            .unwrap_or(self.zoom);
    }

    /// One frame of a smooth zoom to `goal`. Glyphs have too few sizes for one, and go there at once.
    pub(crate) fn approach(&mut self, goal: Self) {
        let from = self.zoom.pixels_a_cell();
        let to = goal.zoom.pixels_a_cell();
        let is_same_place = (self.topology, self.window) == (goal.topology, goal.window);
        let before = std::mem::replace(self, goal);
        if goal.window.is_glyphs || !is_same_place || before.zoom == goal.zoom {
            return;
        }
        self.zoom_to_about(from * (to / from).powf(ZOOM_EASING));
        if self.zoom == before.zoom {
            self.zoom_to_about(from * (to / from).sqrt());
        }
        if self.zoom == before.zoom {
            self.zoom = goal.zoom;
        }
        // The centre moves as the width in view does, so that the point zoomed at stays still.
        let left = (1.0 / self.zoom.pixels_a_cell() - 1.0 / to) / (1.0 / from - 1.0 / to);
        let back = |along: Dimension, goal: i64, start: i64| {
            (along.gap(goal, start) as f64 * left).round() as i64
        };
        self.pan_by(
            back(goal.across(), goal.centre.0, before.centre.0),
            back(goal.down(), goal.centre.1, before.centre.1),
        );
    }

    pub(crate) fn across(&self) -> Dimension {
        let side = self.topology.size().map(Size::width);
        Dimension::new(
            side,
            self.centre.0,
            self.window.width,
            self.zoom,
            self.window,
        )
    }

    pub(crate) fn down(&self) -> Dimension {
        let side = self.topology.size().map(Size::height);
        Dimension::new(
            side,
            self.centre.1,
            self.window.height,
            self.zoom,
            self.window,
        )
    }

    pub(crate) fn centre(&self) -> Point {
        self.centre
    }

    pub(crate) fn centre_on(&mut self, cell: Point) {
        self.centre = wrap(self.topology, cell);
    }

    pub(crate) fn pan_by(&mut self, across: i64, down: i64) {
        let (x, y) = self.centre;
        self.centre_on((x.saturating_add(across), y.saturating_add(down)));
    }

    /// Pans by sixteenths of what is in view.
    pub(crate) fn scroll(&mut self, across: i64, down: i64) {
        let step = |axis: Dimension, by: i64| {
            let dots = axis
                .lap
                .map_or(i64::MAX, |lap| lap.dots)
                .min(axis.count as i64);
            axis.scale.saturating_mul(by * (dots / 16).max(1))
        };
        self.pan_by(step(self.across(), across), step(self.down(), down));
    }

    /// Pans no more than it takes to see `cell`.
    pub(crate) fn reveal(&mut self, (x, y): Point) {
        self.pan_by(self.across().shortfall(x), self.down().shortfall(y));
    }

    /// The closest zoom that shows `cells` and, round them, this fraction of their size.
    pub(crate) fn zoom_for(&self, cells: Region, room: f64) -> Zoom {
        // Any closer, and a small ship would jump rather than glide.
        let closest = self
            .window
            .scaled(Zoom::cells(if self.window.rows() < 36 { 6 } else { 8 }));
        let roomy = |length: u64| length + (length as f64 * room) as u64 + 2;
        let zoom = self
            .window
            .fitting(roomy(cells.width), roomy(cells.height))
            .at_most(closest);
        let whole = self.whole().map(|whole| whole.zoom);
        whole
            .filter(|whole| whole.is_closer_than(zoom))
            .unwrap_or(zoom)
    }

    /// Shows `cells` as large as it can.
    pub(crate) fn fit(&mut self, cells: Region) {
        self.zoom = self.zoom_for(cells, 0.0);
        self.centre_on(cells.centre());
    }

    pub(crate) fn zoom_in(&mut self) {
        let closer = self
            .window
            .zoom_steps()
            .into_iter()
            .rfind(|zoom| zoom.is_closer_than(self.zoom));
        self.zoom = closer.unwrap_or(self.zoom);
    }

    /// On a torus, goes no further than braille, or than it takes to see the whole of it.
    pub(crate) fn zoom_out(&mut self) {
        let furthest = self
            .whole()
            .map(|whole| whole.zoom.at_most(self.window.scaled(Zoom::BRAILLE)));
        let further = self
            .window
            .zoom_steps()
            .into_iter()
            .find(|&zoom| self.zoom.is_closer_than(zoom));
        let is_allowed =
            |&zoom: &Zoom| furthest.is_none_or(|furthest| !furthest.is_closer_than(zoom));
        self.zoom = further.filter(is_allowed).unwrap_or(self.zoom);
    }

    /// The cell at a character, counted from the window's corner. It may be outside the window, and
    /// past the seams.
    pub(crate) fn cell_at(&self, column: i64, row: i64) -> Point {
        let along = |along: Dimension, place: i64, character: usize| {
            let middle = if self.window.is_glyphs {
                0
            } else {
                character / 2
            };
            let (dot, _) = along.dot_at(place * character as i64 + middle as i64);
            along.unwrapped_cell(dot)
        };
        let (width, height) = self.window.character;
        (
            along(self.across(), column, width),
            along(self.down(), row, height),
        )
    }

    /// The pixels that show a cell, if it is in view.
    pub(crate) fn place_of(&self, (x, y): Point) -> Option<Rect> {
        let start = |along: Dimension, cell: i64| {
            u16::try_from(along.offset(cell).checked_mul(along.side)? + along.inset).ok()
        };
        let side = self.zoom.dot_side as u16;
        let place = Rect::new(start(self.across(), x)?, start(self.down(), y)?, side, side);
        let window = Rect::new(0, 0, self.window.width as u16, self.window.height as u16);
        window.intersects(place).then(|| window.intersection(place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn glyphs() -> Window {
        Window::of_glyphs((56, 23).into())
    }

    fn pixels() -> Window {
        Window::of_terminal((56, 23).into(), (9, 19).into())
    }

    #[test]
    fn a_zoom_in_pixels_takes_some_frames_and_ends_on_its_goal() {
        let start = View::new(Topology::Plane, pixels(), Zoom::cells(8));
        for zoom in [
            Zoom::cells(19),
            Zoom::cells(2),
            Zoom {
                dot_side: 1,
                scale: 96,
            },
        ] {
            let mut goal = View { zoom, ..start };
            goal.pan_by(40, -7);
            let mut view = start;
            let frames = (1..30).find(|_| {
                view.approach(goal);
                view == goal
            });
            assert!(
                frames.is_some_and(|frames| frames > 3),
                "{zoom:?}: {frames:?}"
            );
        }
    }

    #[test]
    fn the_mouse_reaches_every_cell_of_the_editor_in_pixels() {
        let view = View::new(Topology::Plane, pixels(), pixels().scaled(Zoom::BLOCKS));
        for step in 0..22 {
            let (one, next) = (view.cell_at(step, step), view.cell_at(step + 1, step + 1));
            assert!(next.0 - one.0 <= 1 && next.1 - one.1 == 1);
        }
    }

    #[test]
    fn a_cell_is_found_where_it_is_shown_after_any_pan() {
        for (board, pan) in [
            ("23x23", 0),
            ("23x23", -30),
            ("1000x7", 499),
            ("32768x99", -5),
            ("infinite", -7),
            ("infinite", i64::MAX),
        ] {
            let mut view = View::new(board.parse().unwrap(), glyphs(), Zoom::BLOCKS);
            view.pan_by(pan, pan);
            for cell in [(0, 0), (22, 6), (5, 3)] {
                view.reveal(cell);
                let place = view.place_of(cell).unwrap();
                let found = view.cell_at((place.x / 2).into(), (place.y / 4).into());
                assert_eq!(wrap(view.topology, found), cell, "{board}");
            }
        }
    }

    #[test]
    fn zooming_out_stops_once_the_whole_board_is_seen() {
        for (board, scale) in [
            ("23x23", 1),
            ("113x50", 2),
            ("32768x32768", 384),
            ("infinite", 3 << 55),
        ] {
            let mut view = View::new(board.parse().unwrap(), glyphs(), Zoom::BLOCKS);
            (0..200).for_each(|_| view.zoom_out());
            assert_eq!(view.zoom, Zoom { dot_side: 1, scale });
            view.scroll(6, -6);
            (0..200).for_each(|_| view.zoom_in());
            assert_eq!(view.zoom, Zoom::cells(16));
        }
    }
}
