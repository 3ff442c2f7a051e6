//! What each pixel of a flat view shows, be it drawn in real pixels or in glyphs.
//!
//! One copy of the torus, the *lap*, is in full colour. Round it the torus repeats in grey, so
//! that what leaves by one edge is seen to be what comes in by the other. On the plane, faint
//! landmarks show the view's own motion.

use std::collections::HashSet;

use super::colors::Ink;
use super::dimension::Dimension;
use super::raster::{Dot, DotRange, OLD_AGE, Raster, TRAIL_LENGTH};
use super::view::{Point, View};
use crate::life::rules::Region;
use crate::life::rules::grid::Grid;

/// In rows of text.
const LANDMARK_SPACING: usize = 8;

const FAINTEST_CLOUD: u8 = 5;

/// What the editor and the list of objects lay over the board.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Marks<'a> {
    pub(crate) cursor: Option<Point>,
    /// The selection, or the place of the held pattern.
    pub(crate) area: Option<Region>,
    pub(crate) held: Option<&'a Grid>,
    /// The dots to light up, each by its first cell. All others are dimmed.
    pub(crate) lit: Option<&'a HashSet<Point>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) view: &'a View,
    pub(crate) raster: &'a Raster,
    pub(crate) marks: Marks<'a>,
}

/// What is known of one column, or one row, of pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct Scanline {
    /// The first cell of its dot.
    cell: i64,
    in_raster: Option<usize>,
    /// Its cell, counted from the edge of the marked area.
    pub(crate) in_marks: Option<usize>,
    pub(crate) is_in_lap: bool,
    /// It starts the torus's first cell, somewhere other than at the lap's edge.
    pub(crate) is_seam: bool,
    pub(crate) is_landmark: bool,
    /// It is between two cells that are large enough to stand apart as tiles.
    pub(super) is_gap: bool,
}

impl Scanline {
    /// Whether it has nothing but the board's own cells.
    pub(super) fn is_plain(&self) -> bool {
        self.is_in_lap
            && self.in_marks.is_none()
            && !(self.is_seam || self.is_landmark || self.is_gap)
    }

    /// What two scanlines come to in one glyph.
    pub(crate) fn merged(self, other: Self) -> Self {
        Self {
            in_marks: self.in_marks.or(other.in_marks),
            is_in_lap: self.is_in_lap || other.is_in_lap,
            is_seam: self.is_seam || other.is_seam,
            is_landmark: self.is_landmark || other.is_landmark,
            ..self
        }
    }
}

impl<'a> Scene<'a> {
    /// The board alone.
    pub(crate) fn new(view: &'a View, raster: &'a Raster) -> Self {
        Self {
            view,
            raster,
            marks: Marks::default(),
        }
    }

    pub(crate) fn columns(&self) -> Vec<Scanline> {
        let marked = self.marks.area.map(|area| (area.x, area.width));
        self.scanlines(
            self.view.across(),
            self.view.window.width,
            self.raster.columns,
            marked,
        )
    }

    pub(crate) fn rows(&self) -> Vec<Scanline> {
        let marked = self.marks.area.map(|area| (area.y, area.height));
        self.scanlines(
            self.view.down(),
            self.view.window.height,
            self.raster.rows,
            marked,
        )
    }

    /// `marked` is the marked area's start and length.
    fn scanlines(
        &self,
        along: Dimension,
        pixels: usize,
        raster: DotRange,
        marked: Option<(i64, u64)>,
    ) -> Vec<Scanline> {
        let window = self.view.window;
        let side = along.side;
        let landmark_spacing =
            (LANDMARK_SPACING * window.character.1 / side as usize).next_power_of_two() as i64;
        let gap: i64 = match side {
            8.. if window.is_glyphs => 2,
            5.. if !window.is_glyphs => 1 + side / 24,
            _ => 0,
        };
        let scanline = |pixel: usize| {
            let (dot, within) = along.dot_at(pixel as i64);
            let cell = along.cell(dot);
            let is_in_lap = along.is_in_lap(dot);
            let offset = |(start, length): (i64, u64)| {
                let holds_start = cell.div_euclid(along.scale) == start.div_euclid(along.scale);
                let offset = if holds_start {
                    0
                } else {
                    along.distance(start, cell)
                };
                usize::try_from(offset)
                    .ok()
                    .filter(|&offset| is_in_lap && (offset as u64) < length)
            };
            Scanline {
                cell,
                in_raster: raster.index(cell),
                in_marks: marked.and_then(offset),
                is_in_lap,
                is_seam: within == 0 && cell == 0 && along.lap.is_some_and(|lap| dot != lap.start),
                is_landmark: within < gap.max(1) + i64::from(!window.is_glyphs)
                    && along.lap.is_none()
                    && dot % landmark_spacing == 0,
                is_gap: within >= side - gap,
            }
        };
        (0..pixels).map(scanline).collect()
    }

    /// Whether the view is of a crowd from far out, which is shaded by its density.
    pub(crate) fn is_cloudy(&self) -> bool {
        let has_marks = self.marks.area.is_some() || self.marks.lit.is_some();
        self.raster.is_crowded && self.view.zoom.scale > 1 && !has_marks
    }

    /// The shade of a dot in a cloudy view. The curve keeps thin parts of a pattern in sight.
    pub(super) fn cloud(&self, dot: Dot) -> Option<Ink> {
        match dot {
            Dot::Density(share) | Dot::Thin(share) => Some(Ink::Cloud(
                self.raster
                    .level((f32::from(share) * self.raster.densest).sqrt() * 0.9),
            )),
            _ => self.unmarked(dot),
        }
    }

    /// The shade of the 2×2 dots from this corner on, for a half block. It takes in the dots round
    /// them, or the regular lines of a machine would beat against the characters as a tartan.
    pub(crate) fn blurred_cloud(
        &self,
        columns: &[Scanline],
        rows: &[Scanline],
        (left, top): (usize, usize),
    ) -> Option<Ink> {
        const WEIGHTS: [f32; 6] = [2.0, 6.0, 8.0, 8.0, 6.0, 2.0];
        let dot = |x: usize, y: usize| {
            self.dot_in_lap(
                columns.get((left + x).checked_sub(2)?)?,
                rows.get((top + y).checked_sub(2)?)?,
            )
        };
        let own = [(2, 2), (3, 2), (2, 3), (3, 3)].map(|(x, y)| dot(x, y).unwrap_or(Dot::Empty));
        let mut dying = own.iter().filter(|dot| matches!(dot, Dot::Dying(_)));
        if let Some(Dot::Dying(decay)) = dying.nth(1) {
            return Some(Ink::Dying(decay / 8));
        }
        dot(2, 2).or(dot(3, 3))?;
        let mut shares: f32 = 0.0;
        let mut weights: f32 = 0.0;
        for (y, down) in WEIGHTS.into_iter().enumerate() {
            for (x, across) in WEIGHTS.into_iter().enumerate() {
                let share = match dot(x, y) {
                    None => continue,
                    Some(Dot::Density(share) | Dot::Thin(share)) => f32::from(share),
                    Some(Dot::Dying(_)) => self.raster.densest / 2.0,
                    Some(_) => 0.0,
                };
                shares += share * across * down;
                weights += across * down;
            }
        }
        let level = self.raster.level(shares / weights);
        // A lone ship must not fade away, nor a pattern spread over its outline.
        (own != [Dot::Empty; 4] || level >= FAINTEST_CLOUD)
            .then_some(Ink::Cloud(level.max(FAINTEST_CLOUD)))
    }

    pub(super) fn dot_in_lap(&self, column: &Scanline, row: &Scanline) -> Option<Dot> {
        if column.is_in_lap && row.is_in_lap {
            self.raster.dot(column.in_raster, row.in_raster)
        } else {
            None
        }
    }

    /// `None` where the board is empty.
    pub(crate) fn ink(&self, column: &Scanline, row: &Scanline) -> Option<Ink> {
        if column.is_gap || row.is_gap {
            return None;
        }
        if let (Some(held), Some(x), Some(y)) = (self.marks.held, column.in_marks, row.in_marks)
            && held.get(x, y)
        {
            return Some(Ink::Marked);
        }
        let dot = self.raster.dot(column.in_raster, row.in_raster)?;
        if !(column.is_in_lap && row.is_in_lap) {
            // From far out, repeats would only blur the torus's outline.
            return matches!(dot, Dot::Alive(_)).then_some(Ink::Echo);
        }
        if self.marks.held.is_none() && column.in_marks.is_some() && row.in_marks.is_some() {
            return dot.is_lit().then_some(Ink::Marked);
        }
        if let Some(lit) = self.marks.lit {
            let ink = || {
                if lit.contains(&(column.cell, row.cell)) {
                    Ink::Marked
                } else {
                    Ink::Dimmed
                }
            };
            return dot.is_lit().then(ink);
        }
        self.unmarked(dot)
    }

    pub(super) fn unmarked(&self, dot: Dot) -> Option<Ink> {
        match dot {
            Dot::Alive(age) => Some(Ink::Age(age.min(OLD_AGE))),
            Dot::Thin(_) if self.view.window.is_glyphs => None,
            Dot::Density(share) | Dot::Thin(share) => {
                Some(Ink::Density(self.raster.level(share.into())))
            }
            Dot::Dying(decay) => Some(Ink::Dying(decay / 8)),
            // Trails would hide the editor's grid and marks.
            Dot::Trail(left) if self.marks.cursor.is_none() => {
                Some(Ink::Trail(left.min(TRAIL_LENGTH)))
            }
            Dot::Empty | Dot::Trail(_) => None,
        }
    }
}
