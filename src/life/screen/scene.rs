//! Draws the board, with whatever the editor lays over it.
//!
//! One copy of the torus, the *lap*, is in full colour. Round it the torus repeats in grey, so
//! that what leaves by one edge is seen to be what comes in by the other. On the plane, faint
//! landmarks show the view's own motion.

use std::collections::HashSet;

use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::colors::BoardColors;
use super::raster::{Dot, Raster, Span};
use super::view::{Axis, CHARACTER, Point, View, Zoom};
use crate::life::rules::Region;
use crate::life::rules::grid::Grid;
use crate::shell::Canvas;

/// The bit of a braille character for each of its dots, by row and column.
const BRAILLE_BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const BLANK_BRAILLE: u32 = 0x2800;
/// From this size up, cells stand apart as tiles.
const TILE_SIDE: usize = 8;
/// In braille dots.
const LANDMARK_SPACING: usize = 32;

/// What the editor shows.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Marks<'a> {
    pub(super) cursor: Option<Point>,
    /// The selection, or the place of the held pattern.
    pub(super) area: Option<Region>,
    pub(super) held: Option<&'a Grid>,
    /// The dots to light up, each by its first cell. All others are dimmed.
    pub(super) lit: Option<&'a HashSet<Point>>,
}

pub(super) struct Scene<'a> {
    pub(super) view: &'a View,
    pub(super) raster: &'a Raster,
    pub(super) marks: Marks<'a>,
    pub(super) shows_ages: bool,
}

/// What is known of one column, or one row, of braille dots on the terminal.
#[derive(Debug, Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
struct Scanline {
    /// The first cell of its dot.
    cell: i64,
    in_raster: Option<usize>,
    /// Its cell, counted from the edge of the marked area.
    in_marks: Option<usize>,
    is_in_lap: bool,
    /// It starts the torus's first cell, somewhere other than at the lap's edge.
    is_seam: bool,
    is_gap: bool,
    is_landmark: bool,
}

#[derive(Debug, Clone, Copy)]
struct Pixel {
    color: Color,
    /// A braille character takes the colour of its highest-ranking pixel. 0 is a trail.
    rank: u8,
}

impl<'a> Scene<'a> {
    /// The board alone, in its ages' colours.
    pub(super) fn new(view: &'a View, raster: &'a Raster) -> Self {
        Self {
            view,
            raster,
            marks: Marks::default(),
            shows_ages: true,
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let (view, marked) = (self.view, self.marks.area);
        let columns = self.scanlines(
            view.across(),
            usize::from(view.area.width) * CHARACTER.0,
            self.raster.columns,
            marked.map(|area| (area.x, area.width)),
        );
        let rows = self.scanlines(
            view.down(),
            usize::from(view.area.height) * CHARACTER.1,
            self.raster.rows,
            marked.map(|area| (area.y, area.height)),
        );
        let colors = BoardColors::new(canvas.theme, self.shows_ages);
        self.draw_ground(canvas, &colors, &columns, &rows);
        let is_shaded = canvas.theme.has_shades()
            && !canvas.theme.ascii
            && self.marks.area.is_none()
            && self.marks.lit.is_none();
        if let Some(densest) = self
            .raster
            .crowded
            .filter(|_| is_shaded && view.zoom.scale > 1)
        {
            canvas.pixels(view.area, |x, y| {
                let (columns, rows) = (
                    &columns[2 * usize::from(x)..][..2],
                    &rows[2 * usize::from(y)..][..2],
                );
                let shares = rows.iter().flat_map(|row| {
                    columns.iter().filter_map(|column| {
                        let dot = self.raster.dot(column.in_raster, row.in_raster)?;
                        (column.is_in_lap && row.is_in_lap).then(|| f32::from(dot.share()))
                    })
                });
                let density = shares.sum::<f32>() / 4.0 / densest;
                (density > 0.0).then(|| colors.cloud(density.max(0.15)))
            });
        } else if view.zoom.is_closer_than(Zoom::BRAILLE) {
            canvas.pixels(view.area, |x, y| {
                let (column, row) = (columns[2 * usize::from(x)], rows[2 * usize::from(y)]);
                Some(self.pixel(&colors, column, row)?.color)
            });
        } else {
            self.draw_braille(canvas, &colors, &columns, &rows);
        }
        if let Some(cursor) = self.marks.cursor.filter(|_| self.marks.held.is_none()) {
            self.draw_cursor(canvas, &colors, cursor);
        }
    }

    /// `marked` is the marked area's start and length.
    fn scanlines(
        &self,
        axis: Axis,
        length: usize,
        raster: Span,
        marked: Option<(i64, u64)>,
    ) -> Vec<Scanline> {
        let side = self.view.zoom.dot_side;
        let landmark_spacing = (LANDMARK_SPACING / side).next_power_of_two() as i64;
        let scanline = |place: usize| {
            let dot = axis.first + (place / side) as i64;
            let (cell, is_in_lap) = (axis.cell(dot), axis.is_in_lap(dot));
            let offset = |(start, length): (i64, u64)| {
                let holds_start = cell.div_euclid(axis.scale) == start.div_euclid(axis.scale);
                let offset = if holds_start {
                    0
                } else {
                    axis.distance(start, cell)
                };
                usize::try_from(offset)
                    .ok()
                    .filter(|&offset| (offset as u64) < length)
            };
            let starts_dot = place.is_multiple_of(side);
            Scanline {
                cell,
                in_raster: raster.index(cell),
                in_marks: marked.filter(|_| is_in_lap).and_then(offset),
                is_in_lap,
                is_seam: starts_dot && cell == 0 && axis.lap.is_some_and(|lap| dot != lap.start),
                is_landmark: starts_dot && axis.lap.is_none() && dot % landmark_spacing == 0,
                is_gap: side >= TILE_SIDE && place % side >= side - 2,
            }
        };
        (0..length).map(scanline).collect()
    }

    fn pixel(&self, colors: &BoardColors, column: Scanline, row: Scanline) -> Option<Pixel> {
        if column.is_gap || row.is_gap {
            return None;
        }
        if let (Some(held), Some(x), Some(y)) = (self.marks.held, column.in_marks, row.in_marks)
            && held.get(x, y)
        {
            let (color, rank) = (colors.held, u8::MAX);
            return Some(Pixel { color, rank });
        }
        let dot = self.raster.dot(column.in_raster, row.in_raster)?;
        if !(column.is_in_lap && row.is_in_lap) {
            // From far out, repeats would only blur the torus's outline.
            let (color, rank) = (colors.echo?, 1);
            return matches!(dot, Dot::Alive(_)).then_some(Pixel { color, rank });
        }
        if self.marks.held.is_none() && column.in_marks.is_some() && row.in_marks.is_some() {
            let (color, rank) = (colors.held, u8::MAX);
            return dot.is_lit().then_some(Pixel { color, rank });
        }
        if let Some(lit) = self.marks.lit {
            let (color, rank) = if lit.contains(&(column.cell, row.cell)) {
                (colors.held, u8::MAX)
            } else {
                (colors.dimmed?, 1)
            };
            return dot.is_lit().then_some(Pixel { color, rank });
        }
        let rank = match dot {
            Dot::Alive(age) => u8::MAX - 1 - age,
            Dot::Density(share) | Dot::Thin(share) => 2 + share / 2,
            Dot::Dying(_) => 1,
            // Trails would hide the editor's grid and marks.
            Dot::Trail(_) if self.marks.cursor.is_none() => 0,
            Dot::Empty | Dot::Trail(_) => return None,
        };
        colors.of(dot).map(|color| Pixel { color, rank })
    }

    /// The empty board: its lap, its seams and the marked area, each with a glyph of its own for
    /// terminals that show no shades.
    fn draw_ground(
        &self,
        canvas: &mut Canvas,
        colors: &BoardColors,
        columns: &[Scanline],
        rows: &[Scanline],
    ) {
        let (theme, area) = (canvas.theme, self.view.area);
        let has_grid = self.marks.cursor.is_some() && !Zoom::BLOCKS.is_closer_than(self.view.zoom);
        let has_landmarks = theme.has_shades() && !theme.ascii && !has_grid;
        let side = self.view.zoom.dot_side;
        let columns = by_character(columns, CHARACTER.0);
        let rows = by_character(rows, CHARACTER.1);
        let borders_lap = |scanlines: &[Scanline], index: usize| {
            let nearby = &scanlines[index.saturating_sub(1)..scanlines.len().min(index + 2)];
            nearby.iter().any(|scanline| scanline.is_in_lap)
        };
        for place in area.intersection(canvas.area()).positions() {
            let (x, y) = (usize::from(place.x - area.x), usize::from(place.y - area.y));
            let (column, row, cell) = (columns[x], rows[y], &mut canvas.buffer[place]);
            if !(column.is_in_lap && row.is_in_lap) {
                if !theme.has_shades() && borders_lap(&columns, x) && borders_lap(&rows, y) {
                    let edge = match (column.is_in_lap, row.is_in_lap) {
                        (true, _) => '─',
                        (_, true) => '│',
                        _ => '+',
                    };
                    cell.set_char(edge).set_fg(theme.line);
                }
                continue;
            }
            let starts_cell =
                (x * CHARACTER.0).is_multiple_of(side) && (y * CHARACTER.1).is_multiple_of(side);
            let (glyph, color, ground) = match (column.is_seam, row.is_seam) {
                _ if column.in_marks.is_some() && row.in_marks.is_some() => (
                    if theme.has_shades() { ' ' } else { '░' },
                    theme.accent,
                    colors.selected,
                ),
                (true, _) => ('┊', theme.line, colors.board),
                (_, true) => ('┈', theme.line, colors.board),
                _ if has_grid && starts_cell
                    || has_landmarks && column.is_landmark && row.is_landmark =>
                {
                    ('·', theme.line, colors.board)
                }
                _ => (' ', theme.line, colors.board),
            };
            cell.set_char(glyph).set_fg(color).set_bg(ground);
        }
    }

    fn draw_braille(
        &self,
        canvas: &mut Canvas,
        colors: &BoardColors,
        columns: &[Scanline],
        rows: &[Scanline],
    ) {
        let area = self.view.area;
        for place in area.intersection(canvas.area()).positions() {
            let columns = &columns[usize::from(place.x - area.x) * CHARACTER.0..];
            let rows = &rows[usize::from(place.y - area.y) * CHARACTER.1..];
            let mut highest: Option<Pixel> = None;
            let glyph = braille(|x, y| {
                let pixel = self
                    .pixel(colors, columns[x], rows[y])
                    .filter(|pixel| pixel.rank > 0);
                highest = pixel
                    .into_iter()
                    .chain(highest)
                    .max_by_key(|pixel| pixel.rank);
                pixel.is_some()
            });
            if let (Some(glyph), Some(pixel)) = (glyph, highest) {
                canvas.buffer[place].set_char(glyph).set_fg(pixel.color);
            }
        }
    }

    /// Brackets: on the cell where it has the room, else on either side of it.
    fn draw_cursor(&self, canvas: &mut Canvas, colors: &BoardColors, cursor: Point) {
        let (theme, view) = (canvas.theme, self.view);
        let Some(place) = view.place_of(cursor) else {
            return;
        };
        let is_alive = self.raster.at(cursor).is_lit();
        let style = Style::new().fg(theme.gold).bold();
        if place.width >= 2 {
            let ground = if is_alive {
                theme.gold
            } else {
                colors.selected
            };
            let style = style.fg(if is_alive {
                theme.background
            } else {
                theme.gold
            });
            canvas.fill(place, ground);
            for row in place.rows() {
                canvas.put(row.left(), row.y, "[", style);
                canvas.put(row.right() - 1, row.y, "]", style);
            }
            return;
        }
        if view.zoom == Zoom::HALF_BLOCKS {
            let half = view.down().offset(cursor.1).rem_euclid(2) as u16;
            let color = if is_alive { theme.gold } else { theme.muted };
            canvas.fill(place, colors.board);
            canvas.pixels(place, |_, y| (y == half).then_some(color));
        }
        for (x, bracket) in [(place.x.wrapping_sub(1), "["), (place.right(), "]")] {
            if view.area.contains(Position::new(x, place.y)) {
                canvas.fill(Rect { x, ..place }, colors.board);
                canvas.put(x, place.y, bracket, style);
            }
        }
    }
}

/// The braille character with the dots that `is_lit` picks by column and row, if it picks any.
pub(super) fn braille(mut is_lit: impl FnMut(usize, usize) -> bool) -> Option<char> {
    let mut pattern = 0;
    for (y, bits) in BRAILLE_BITS.into_iter().enumerate() {
        for (x, bit) in bits.into_iter().enumerate() {
            pattern |= u8::from(is_lit(x, y)) * bit;
        }
    }
    char::from_u32(BLANK_BRAILLE + u32::from(pattern)).filter(|_| pattern != 0)
}

/// Merges the scanlines of each character into one.
fn by_character(scanlines: &[Scanline], each: usize) -> Vec<Scanline> {
    let merge = |one: Scanline, other: Scanline| Scanline {
        in_marks: one.in_marks.or(other.in_marks),
        is_in_lap: one.is_in_lap || other.is_in_lap,
        is_seam: one.is_seam || other.is_seam,
        is_landmark: one.is_landmark || other.is_landmark,
        ..one
    };
    let characters = scanlines.chunks(each);
    characters
        .filter_map(|scanlines| scanlines.iter().copied().reduce(merge))
        .collect()
}
