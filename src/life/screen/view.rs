//! Which part of the board is on screen, and how large.
//!
//! The board is shown in *dots*. A dot is one cell or, far out, a square of cells. Dots are counted
//! from cell 0, and on a torus go on past the seams. One time round a torus is a *lap*.

use ratatui::layout::{Position, Rect};

use crate::life::Size;
use crate::life::rules::{Region, Topology};

/// A cell. On a torus it may be counted on past the seams, so that a stroke can cross them.
pub(super) type Point = (i64, i64);

/// A character is two braille dots wide and four high, which makes those dots square.
pub(super) const CHARACTER: (usize, usize) = (2, 4);

/// The plane's own limit.
pub(super) const FURTHEST_CELL: i64 = 1 << 61;

/// The board's own coordinates for `point`.
pub(super) fn wrap(topology: Topology, (x, y): Point) -> Point {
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

/// Every cell of a torus.
pub(super) fn whole(size: Size) -> Region {
    Region::new(0, 0, size.width() as u64, size.height() as u64)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Zoom {
    /// A dot's side, in braille dots.
    pub(super) dot_side: usize,
    /// A dot's side, in cells.
    pub(super) scale: u64,
}

impl Zoom {
    /// A cell is two characters: the smallest that the mouse can pick out.
    pub(super) const BLOCKS: Self = Self::cells(4);
    pub(super) const HALF_BLOCKS: Self = Self::cells(2);
    pub(super) const BRAILLE: Self = Self::cells(1);

    const fn cells(dot_side: usize) -> Self {
        Self { dot_side, scale: 1 }
    }

    /// From the closest to one at which the whole plane fits a small terminal.
    fn all() -> impl DoubleEndedIterator<Item = Self> {
        let scales = (0..56).flat_map(|power| [2 << power, 3 << power]);
        let far = scales.map(|scale| Self { dot_side: 1, scale });
        [16, 12, 10, 8, 6, 4, 2, 1]
            .map(Self::cells)
            .into_iter()
            .chain(far)
    }

    /// Those that the keys go through: a large cell is whole characters, as the cursor needs.
    fn steps() -> impl DoubleEndedIterator<Item = Self> {
        Self::all()
            .filter(|zoom| zoom.dot_side < CHARACTER.1 || zoom.dot_side.is_multiple_of(CHARACTER.1))
    }

    /// The closest zoom at which so many cells fit in `area`.
    pub(super) fn fitting(width: u64, height: u64, area: Rect) -> Self {
        let fits = |zoom: &Self| {
            let (across, down) = zoom.cells_in(area);
            width <= across && height <= down
        };
        Self::all()
            .find(fits)
            .or(Self::all().next_back())
            .unwrap_or(Self::BRAILLE)
    }

    /// The closest zoom that is no closer than this one, and suits the cursor.
    pub(super) fn for_drawing(self) -> Self {
        Self::steps()
            .find(|zoom| !zoom.is_closer_than(self))
            .unwrap_or(self)
    }

    fn dots_in(self, area: Rect) -> (usize, usize) {
        let (width, height) = (usize::from(area.width), usize::from(area.height));
        (
            width * CHARACTER.0 / self.dot_side,
            height * CHARACTER.1 / self.dot_side,
        )
    }

    /// How many whole cells `area` shows, across and down.
    pub(super) fn cells_in(self, area: Rect) -> (u64, u64) {
        let (across, down) = self.dots_in(area);
        (
            self.scale.saturating_mul(across as u64),
            self.scale.saturating_mul(down as u64),
        )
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

/// A torus in one direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Lap {
    pub(super) dots: i64,
    /// The first dot of the one lap, in the middle of the area, that is shown in full colour.
    pub(super) start: i64,
    pub(super) cells: i64,
}

/// The view in one direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Axis {
    /// The dot at the area's edge.
    pub(super) first: i64,
    /// How many dots the area shows whole.
    pub(super) count: usize,
    pub(super) scale: i64,
    /// `None` on the plane.
    pub(super) lap: Option<Lap>,
}

impl Axis {
    fn new(side: Option<usize>, centre: i64, count: usize, scale: u64) -> Self {
        let lap = side.map(|side| Lap {
            dots: (side as u64).div_ceil(scale) as i64,
            start: (centre - side as i64 / 2).rem_euclid(side as i64) / scale as i64,
            cells: side as i64,
        });
        let middle = lap.map_or(centre.div_euclid(scale as i64), |lap| {
            lap.start + lap.dots / 2
        });
        Self {
            first: middle - count as i64 / 2,
            count,
            scale: scale as i64,
            lap,
        }
    }

    /// The first cell of a dot.
    pub(super) fn cell(self, dot: i64) -> i64 {
        self.lap
            .map_or(dot, |lap| dot.rem_euclid(lap.dots))
            .saturating_mul(self.scale)
    }

    /// The same, but counting on past the seams, so that distances come out right.
    fn unwrapped_cell(self, dot: i64) -> i64 {
        let cell = self.cell(dot).clamp(-FURTHEST_CELL, FURTHEST_CELL);
        self.lap
            .map_or(0, |lap| dot.div_euclid(lap.dots) * lap.cells)
            + cell
    }

    pub(super) fn is_in_lap(self, dot: i64) -> bool {
        self.lap
            .is_none_or(|lap| (0..lap.dots).contains(&(dot - lap.start)))
    }

    /// Whether a whole lap is in view.
    pub(super) fn shows_all(self) -> bool {
        self.lap.is_some_and(|lap| lap.dots <= self.count as i64)
    }

    /// How far `cell` is after `start`; on a torus, going forwards.
    pub(super) fn distance(self, start: i64, cell: i64) -> i64 {
        let distance = cell.saturating_sub(start);
        self.lap
            .map_or(distance, |lap| distance.rem_euclid(lap.cells))
    }

    /// How many dots from the area's edge a cell is shown. It may be out of view on either side.
    pub(super) fn offset(self, cell: i64) -> i64 {
        let dot = cell.div_euclid(self.scale);
        self.lap.map_or(dot, |lap| {
            lap.start + (dot - lap.start).rem_euclid(lap.dots)
        }) - self.first
    }

    /// How far to pan, in cells, so that `cell` is in view.
    fn shortfall(self, cell: i64) -> i64 {
        let (offset, count) = (self.offset(cell), self.count as i64);
        let margin = if self.shows_all() { 0 } else { count / 8 };
        (offset - offset.min(count - 1 - margin).max(margin)).saturating_mul(self.scale)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct View {
    pub(super) topology: Topology,
    pub(super) area: Rect,
    pub(super) zoom: Zoom,
    /// The cell in the middle of the area.
    centre: Point,
}

impl View {
    /// On the middle of the board.
    pub(super) fn new(topology: Topology, area: Rect, zoom: Zoom) -> Self {
        let centre = topology.size().map_or((0, 0), |size| whole(size).centre());
        Self {
            topology,
            area,
            zoom,
            centre,
        }
    }

    pub(super) fn of_whole(size: Size, area: Rect) -> Self {
        let zoom = Zoom::fitting(size.width() as u64, size.height() as u64, area);
        Self::new(Topology::Torus(size), area, zoom)
    }

    /// The view of the whole board in the same area, if it is a torus.
    pub(super) fn whole(&self) -> Option<Self> {
        Some(Self::of_whole(self.topology.size()?, self.area))
    }

    pub(super) fn across(&self) -> Axis {
        let (count, _) = self.zoom.dots_in(self.area);
        Axis::new(
            self.topology.size().map(Size::width),
            self.centre.0,
            count,
            self.zoom.scale,
        )
    }

    pub(super) fn down(&self) -> Axis {
        let (_, count) = self.zoom.dots_in(self.area);
        Axis::new(
            self.topology.size().map(Size::height),
            self.centre.1,
            count,
            self.zoom.scale,
        )
    }

    pub(super) fn centre(&self) -> Point {
        self.centre
    }

    pub(super) fn centre_on(&mut self, cell: Point) {
        self.centre = wrap(self.topology, cell);
    }

    pub(super) fn pan_by(&mut self, across: i64, down: i64) {
        let (x, y) = self.centre;
        self.centre_on((x.saturating_add(across), y.saturating_add(down)));
    }

    /// Pans by sixteenths of what is in view.
    pub(super) fn scroll(&mut self, across: i64, down: i64) {
        let step = |axis: Axis, by: i64| {
            let dots = axis
                .lap
                .map_or(i64::MAX, |lap| lap.dots)
                .min(axis.count as i64);
            axis.scale.saturating_mul(by * (dots / 16).max(1))
        };
        self.pan_by(step(self.across(), across), step(self.down(), down));
    }

    /// Pans no more than it takes to see `cell`.
    pub(super) fn reveal(&mut self, (x, y): Point) {
        self.pan_by(self.across().shortfall(x), self.down().shortfall(y));
    }

    /// The closest zoom that shows `cells` and, round them, this fraction of their size.
    pub(super) fn zoom_for(&self, cells: Region, room: f64) -> Zoom {
        // Any closer, and a small ship would jump rather than glide.
        let closest = Zoom::cells(if self.area.height < 36 { 6 } else { 8 });
        let roomy = |length: u64| length + (length as f64 * room) as u64 + 2;
        let zoom =
            Zoom::fitting(roomy(cells.width), roomy(cells.height), self.area).at_most(closest);
        let whole = self.whole().map(|whole| whole.zoom);
        whole
            .filter(|whole| whole.is_closer_than(zoom))
            .unwrap_or(zoom)
    }

    /// Shows `cells` as large as it can.
    pub(super) fn fit(&mut self, cells: Region) {
        self.zoom = self.zoom_for(cells, 0.0);
        self.centre_on(cells.centre());
    }

    pub(super) fn zoom_in(&mut self) {
        let closer = Zoom::steps().rfind(|zoom| zoom.is_closer_than(self.zoom));
        self.zoom = closer.unwrap_or(self.zoom);
    }

    /// On a torus, goes no further than braille, or than it takes to see the whole of it.
    pub(super) fn zoom_out(&mut self) {
        let furthest = self.whole().map(|whole| whole.zoom.at_most(Zoom::BRAILLE));
        let further = Zoom::steps().find(|&zoom| self.zoom.is_closer_than(zoom));
        let is_allowed =
            |&zoom: &Zoom| furthest.is_none_or(|furthest| !furthest.is_closer_than(zoom));
        self.zoom = further.filter(is_allowed).unwrap_or(self.zoom);
    }

    /// The cell at a place on the terminal, counting on past the seams and beyond the area.
    pub(super) fn cell_at(&self, place: Position) -> Point {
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
    pub(super) fn place_of(&self, (x, y): Point) -> Option<Rect> {
        let side = self.zoom.dot_side;
        let along = |axis: Axis, cell: i64, dots: usize| {
            let start = usize::from(u16::try_from(axis.offset(cell)).ok()?) * side / dots;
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
        for (board, pan) in [
            ("23x23", 0),
            ("23x23", -30),
            ("1000x7", 499),
            ("32768x99", -5),
            ("infinite", -7),
            ("infinite", i64::MAX),
        ] {
            let mut view = View::new(board.parse().unwrap(), AREA, Zoom::BLOCKS);
            view.pan_by(pan, pan);
            for cell in [(0, 0), (22, 6), (5, 3)] {
                view.reveal(cell);
                let found = view.cell_at(view.place_of(cell).unwrap().as_position());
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
            let mut view = View::new(board.parse().unwrap(), AREA, Zoom::BLOCKS);
            (0..200).for_each(|_| view.zoom_out());
            assert_eq!(view.zoom, Zoom { dot_side: 1, scale });
            view.scroll(6, -6);
            (0..200).for_each(|_| view.zoom_in());
            assert_eq!(view.zoom, Zoom::cells(16));
        }
    }
}
