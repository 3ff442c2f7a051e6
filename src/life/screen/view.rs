//! Which part of the torus is on screen, and how large.
//!
//! The board is shown in *dots*. A dot is one cell or, far out, a square of cells. Dots are counted
//! from the torus's top left, and go on past the seams as the torus does.

use ratatui::layout::{Position, Rect};

use crate::life::Size;
use crate::life::rules::grid::Area;

/// A character is two braille dots wide and four high, which makes those dots square.
pub(super) const CHARACTER: (usize, usize) = (2, 4);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Zoom {
    /// A dot's side, in braille dots.
    pub(super) dot_side: usize,
    /// A dot's side, in cells.
    pub(super) scale: usize,
}

impl Zoom {
    const LARGEST: Self = Self::cells(16);
    /// A cell is two characters: the smallest that the mouse can pick out.
    pub(super) const BLOCKS: Self = Self::cells(4);
    pub(super) const HALF_BLOCKS: Self = Self::cells(2);
    pub(super) const BRAILLE: Self = Self::cells(1);

    const fn cells(dot_side: usize) -> Self {
        Self { dot_side, scale: 1 }
    }

    /// From the closest to one at which the largest torus fits a small terminal.
    fn all() -> impl DoubleEndedIterator<Item = Self> {
        let far = (1..=10).map(|power| Self {
            dot_side: 1,
            scale: 1 << power,
        });
        [16, 12, 8, 4, 2, 1].map(Self::cells).into_iter().chain(far)
    }

    /// The closest zoom at which so many cells fit in `area`.
    pub(super) fn fitting(width: usize, height: usize, area: Rect) -> Self {
        let fits = |zoom: &Self| {
            let (across, down) = zoom.cells_in(area);
            width <= across && height <= down
        };
        let furthest = Self::all().next_back().unwrap_or(Self::LARGEST);
        Self::all().find(fits).unwrap_or(furthest)
    }

    /// How many whole cells `area` shows, across and down.
    pub(super) fn cells_in(self, area: Rect) -> (usize, usize) {
        let cells = |dots: usize| dots / self.dot_side * self.scale;
        let (width, height) = (usize::from(area.width), usize::from(area.height));
        (cells(width * CHARACTER.0), cells(height * CHARACTER.1))
    }

    pub(super) fn is_closer_than(self, other: Self) -> bool {
        self.dot_side > other.dot_side || self.scale < other.scale
    }

    /// This zoom, or `limit` if this one is closer.
    pub(super) fn at_most(self, limit: Self) -> Self {
        if self.is_closer_than(limit) {
            limit
        } else {
            self
        }
    }
}

/// The view in one direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Axis {
    /// The dot at the area's edge.
    pub(super) first: i64,
    /// How many dots the area shows whole.
    pub(super) count: usize,
    /// How many dots go once round the torus.
    pub(super) lap: usize,
    /// The first dot of the one lap, in the middle of the area, that is shown in full colour.
    pub(super) lap_start: i64,
    pub(super) scale: usize,
    cells: usize,
}

impl Axis {
    fn new(cells: usize, pan: i64, visible_cells: usize, scale: usize) -> Self {
        let (lap, count) = (cells.div_ceil(scale), visible_cells / scale);
        let lap_start = pan.rem_euclid(cells as i64) / scale as i64;
        Self {
            first: lap_start + lap as i64 / 2 - count as i64 / 2,
            count,
            lap,
            lap_start,
            scale,
            cells,
        }
    }

    /// The first cell of a dot.
    pub(super) fn cell(self, dot: i64) -> usize {
        dot.rem_euclid(self.lap as i64) as usize * self.scale
    }

    /// The same, but counting on past the seams, so that distances come out right.
    fn unwrapped_cell(self, dot: i64) -> i64 {
        dot.div_euclid(self.lap as i64) * self.cells as i64 + self.cell(dot) as i64
    }

    pub(super) fn is_in_lap(self, dot: i64) -> bool {
        (0..self.lap as i64).contains(&(dot - self.lap_start))
    }

    /// How many dots from the area's edge a cell is shown. It may be out of view on either side.
    pub(super) fn offset(self, cell: usize) -> i64 {
        let in_lap = ((cell / self.scale) as i64 - self.lap_start).rem_euclid(self.lap as i64);
        self.lap_start + in_lap - self.first
    }

    /// How far to pan, in cells, so that `cell` is in view.
    fn shortfall(self, cell: usize) -> i64 {
        let (offset, count) = (self.offset(cell), self.count as i64);
        let margin = if self.lap > self.count { count / 8 } else { 0 };
        (offset - offset.min(count - 1 - margin).max(margin)) * self.scale as i64
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct View {
    pub(super) torus: Size,
    pub(super) area: Rect,
    pub(super) zoom: Zoom,
    /// From the torus's centre to the cell in the middle of the area.
    pan: (i64, i64),
}

impl View {
    pub(super) fn new(torus: Size, area: Rect, zoom: Zoom) -> Self {
        Self {
            torus,
            area,
            zoom,
            pan: (0, 0),
        }
    }

    pub(super) fn of_whole(torus: Size, area: Rect) -> Self {
        let zoom = Zoom::fitting(torus.width(), torus.height(), area);
        Self::new(torus, area, zoom)
    }

    pub(super) fn across(&self) -> Axis {
        let (visible, _) = self.zoom.cells_in(self.area);
        Axis::new(self.torus.width(), self.pan.0, visible, self.zoom.scale)
    }

    pub(super) fn down(&self) -> Axis {
        let (_, visible) = self.zoom.cells_in(self.area);
        Axis::new(self.torus.height(), self.pan.1, visible, self.zoom.scale)
    }

    pub(super) fn centre(&self) -> (usize, usize) {
        let (x, y) = Area::from(self.torus).centre(self.torus);
        self.torus
            .wrap(x as i64 + self.pan.0, y as i64 + self.pan.1)
    }

    pub(super) fn centre_on(&mut self, (x, y): (usize, usize)) {
        let centre = self.centre();
        self.pan_by(x as i64 - centre.0 as i64, y as i64 - centre.1 as i64);
    }

    pub(super) fn pan_by(&mut self, across: i64, down: i64) {
        let (x, y) = self.torus.wrap(self.pan.0 + across, self.pan.1 + down);
        self.pan = (x as i64, y as i64);
    }

    /// Pans by sixteenths of what is in view.
    pub(super) fn scroll(&mut self, across: i64, down: i64) {
        let step = |axis: Axis| ((axis.count.min(axis.lap) / 16).max(1) * axis.scale) as i64;
        self.pan_by(across * step(self.across()), down * step(self.down()));
    }

    /// Pans no more than it takes to see `cell`.
    pub(super) fn reveal(&mut self, (x, y): (usize, usize)) {
        self.pan_by(self.across().shortfall(x), self.down().shortfall(y));
    }

    /// Shows `cells` as large as it can, with some room round them.
    pub(super) fn fit(&mut self, cells: Area) {
        let roomy = |length: usize, side: usize| (length + length / 8 + 4).min(side);
        let width = roomy(cells.width, self.torus.width());
        let height = roomy(cells.height, self.torus.height());
        self.zoom = Zoom::fitting(width, height, self.area).at_most(Zoom::cells(8));
        self.centre_on(cells.centre(self.torus));
    }

    pub(super) fn zoom_in(&mut self) {
        let closer = Zoom::all().rfind(|zoom| zoom.is_closer_than(self.zoom));
        self.zoom = closer.unwrap_or(self.zoom);
    }

    /// Goes no further than braille, or than it takes to see the whole torus.
    pub(super) fn zoom_out(&mut self) {
        let furthest = Self::of_whole(self.torus, self.area)
            .zoom
            .at_most(Zoom::BRAILLE);
        let further = Zoom::all().find(|&zoom| self.zoom.is_closer_than(zoom));
        self.zoom = further
            .filter(|&zoom| !furthest.is_closer_than(zoom))
            .unwrap_or(self.zoom);
    }

    /// The cell at a place on the terminal, counting on past the seams and beyond the area.
    pub(super) fn cell_at(&self, place: Position) -> (i64, i64) {
        let along = |axis: Axis, place: u16, edge: u16, dots: usize| {
            let braille_dots = (i64::from(place) - i64::from(edge)) * dots as i64;
            axis.unwrapped_cell(axis.first + braille_dots.div_euclid(self.zoom.dot_side as i64))
        };
        (
            along(self.across(), place.x, self.area.x, CHARACTER.0),
            along(self.down(), place.y, self.area.y, CHARACTER.1),
        )
    }

    /// The characters that show a cell, if it is in view.
    pub(super) fn place_of(&self, (x, y): (usize, usize)) -> Option<Rect> {
        let side = self.zoom.dot_side;
        let along = |axis: Axis, cell: usize, dots: usize| {
            let start = usize::try_from(axis.offset(cell)).ok()? * side / dots;
            Some((u16::try_from(start).ok()?, side.div_ceil(dots) as u16))
        };
        let (x, width) = along(self.across(), x, CHARACTER.0)?;
        let (y, height) = along(self.down(), y, CHARACTER.1)?;
        let (x, y) = (self.area.x.checked_add(x)?, self.area.y.checked_add(y)?);
        Some(Rect::new(x, y, width, height).intersection(self.area))
            .filter(|place| !place.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AREA: Rect = Rect::new(3, 1, 56, 23);

    #[test]
    fn a_cell_is_found_where_it_is_shown_after_any_pan() {
        for (size, pan) in [
            ("23x23", 0),
            ("23x23", -30),
            ("1000x7", 499),
            ("32768x99", -5),
        ] {
            let mut view = View::new(size.parse().unwrap(), AREA, Zoom::BLOCKS);
            view.pan_by(pan, pan);
            for cell in [(0, 0), (22, 6), (5, 3)] {
                view.reveal(cell);
                let (x, y) = view.cell_at(view.place_of(cell).unwrap().as_position());
                assert_eq!(view.torus.wrap(x, y), cell, "{size}");
            }
        }
    }

    #[test]
    fn zooming_out_stops_once_the_whole_torus_is_seen() {
        for (size, scale) in [("23x23", 1), ("113x50", 2), ("32768x32768", 512)] {
            let mut view = View::new(size.parse().unwrap(), AREA, Zoom::LARGEST);
            (0..20).for_each(|_| view.zoom_out());
            assert_eq!(view.zoom, Zoom { dot_side: 1, scale });
            (0..20).for_each(|_| view.zoom_in());
            assert_eq!(view.zoom, Zoom::LARGEST);
        }
    }
}
