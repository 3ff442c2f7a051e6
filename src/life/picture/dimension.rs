//! A view in one direction: from pixels to dots to cells, and back.
//!
//! Dots are counted from cell 0, and on a torus go on past the seams. One time round a torus is a
//! *lap*.

use super::{Window, Zoom};

/// The plane's own limit.
pub(crate) const FURTHEST_CELL: i64 = 1 << 61;

/// A torus in one direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Lap {
    pub(crate) dots: i64,
    /// The first dot of the one lap, in the middle of the window, that is shown in full colour.
    pub(crate) start: i64,
    pub(crate) cells: i64,
}

/// The view in one direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Dimension {
    /// The dot at the window's edge.
    pub(crate) first: i64,
    /// How many dots the window shows whole.
    pub(crate) count: usize,
    pub(crate) scale: i64,
    /// A dot's side, and how far from the edge the first whole dot starts, in pixels.
    pub(crate) side: i64,
    pub(crate) inset: i64,
    /// `None` on the plane.
    pub(crate) lap: Option<Lap>,
}

impl Dimension {
    /// `side` is the torus's, and `pixels` the window's.
    pub(super) fn new(
        side: Option<usize>,
        centre: i64,
        pixels: usize,
        zoom: Zoom,
        window: Window,
    ) -> Self {
        let Zoom { dot_side, scale } = zoom;
        let count = pixels / dot_side;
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
            side: dot_side as i64,
            // A glyph cannot be shifted by less than its size.
            inset: if window.is_glyphs {
                0
            } else {
                (pixels % dot_side / 2) as i64
            },
            lap,
        }
    }

    /// The dot at a pixel, and how far into it that is.
    pub(crate) fn dot_at(self, pixel: i64) -> (i64, i64) {
        let place = pixel - self.inset;
        (
            self.first + place.div_euclid(self.side),
            place.rem_euclid(self.side),
        )
    }

    /// The first cell of a dot.
    pub(crate) fn cell(self, dot: i64) -> i64 {
        self.lap
            .map_or(dot, |lap| dot.rem_euclid(lap.dots))
            .saturating_mul(self.scale)
    }

    /// The same, but counting on past the seams, so that distances come out right.
    pub(super) fn unwrapped_cell(self, dot: i64) -> i64 {
        let cell = self.cell(dot).clamp(-FURTHEST_CELL, FURTHEST_CELL);
        self.lap
            .map_or(0, |lap| dot.div_euclid(lap.dots) * lap.cells)
            + cell
    }

    pub(crate) fn is_in_lap(self, dot: i64) -> bool {
        self.lap
            .is_none_or(|lap| (0..lap.dots).contains(&(dot - lap.start)))
    }

    /// Whether a whole lap is in view.
    pub(crate) fn shows_all(self) -> bool {
        self.lap.is_some_and(|lap| lap.dots <= self.count as i64)
    }

    /// How far `cell` is after `start`; on a torus, going forwards.
    pub(crate) fn distance(self, start: i64, cell: i64) -> i64 {
        let distance = cell.saturating_sub(start);
        self.lap
            .map_or(distance, |lap| distance.rem_euclid(lap.cells))
    }

    /// The same, but the shorter way round a torus.
    pub(crate) fn gap(self, start: i64, cell: i64) -> i64 {
        let forwards = self.distance(start, cell);
        let backwards = -self.distance(cell, start);
        std::cmp::min_by_key(forwards, backwards, |gap| gap.unsigned_abs())
    }

    /// How many dots from the window's edge a cell is shown. It may be out of view on either side.
    pub(crate) fn offset(self, cell: i64) -> i64 {
        let dot = cell.div_euclid(self.scale);
        self.lap.map_or(dot, |lap| {
            lap.start + (dot - lap.start).rem_euclid(lap.dots)
        }) - self.first
    }

    /// How far to pan, in cells, so that `cell` is in view.
    pub(super) fn shortfall(self, cell: i64) -> i64 {
        let offset = self.offset(cell);
        let count = self.count as i64;
        let margin = if self.shows_all() { 0 } else { count / 8 };
        (offset - offset.min(count - 1 - margin).max(margin)).saturating_mul(self.scale)
    }
}
