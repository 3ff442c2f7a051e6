//! The flat board in real pixels.

use std::sync::Arc;

use ratatui::layout::{Margin, Rect};

use super::raster::Dot;
use super::{BoardColors, Ink, Scanline, Scene, Window};
use crate::terminal::graphics::Image;

impl Scene<'_> {
    /// It works out one pixel of each run of like columns and rows, and copies that.
    pub(crate) fn image(&self, colors: &BoardColors) -> Image {
        let Window { width, height, .. } = self.view.window;
        let columns = self.columns();
        let runs: Vec<&[Scanline]> = columns.chunk_by(|one, next| one == next).collect();
        let is_cloudy = self.is_cloudy();
        let ink = |dot: Dot| {
            if is_cloudy {
                self.cloud(dot)
            } else {
                self.unmarked(dot)
            }
        };
        let indices: Vec<u8> = Dot::all()
            .map(|dot| ink(dot).unwrap_or(Ink::Board).index())
            .collect();
        let mut pixels: Vec<u8> = Vec::with_capacity(width * height);
        for rows in self.rows().chunk_by(|one, next| one == next) {
            let start = pixels.len();
            let row = &rows[0];
            let is_plain = row.is_plain() && self.marks.lit.is_none();
            for columns in &runs {
                let column = &columns[0];
                let index = match self.dot_in_lap(column, row) {
                    Some(dot) if is_plain && column.is_plain() => indices[dot.index()],
                    Some(dot) if is_cloudy => {
                        ink(dot).unwrap_or_else(|| self.ground(column, row)).index()
                    }
                    None if self.view.zoom.scale > 1 && self.marks.held.is_none() => {
                        self.ground(column, row).index()
                    }
                    _ => self
                        .ink(column, row)
                        .unwrap_or_else(|| self.ground(column, row))
                        .index(),
                };
                match columns.len() {
                    1 => pixels.push(index),
                    length => pixels.resize(pixels.len() + length, index),
                }
            }
            for _ in 1..rows.len() {
                pixels.extend_from_within(start..start + width);
            }
        }
        if self.marks.held.is_none()
            && let Some(place) = self
                .marks
                .cursor
                .and_then(|cursor| self.view.place_of(cursor))
        {
            self.outline(place, &mut pixels);
        }
        Image {
            width,
            height,
            pixels: Arc::new(pixels),
            palette: colors.palette(),
        }
    }

    fn ground(&self, column: &Scanline, row: &Scanline) -> Ink {
        let is_editing = self.marks.cursor.is_some();
        if !(column.is_in_lap && row.is_in_lap) {
            Ink::Outside
        } else if column.is_seam || row.is_seam {
            Ink::Line
        } else if column.in_marks.is_some() && row.in_marks.is_some() {
            Ink::Selected
        } else if is_editing && (column.is_gap || row.is_gap) {
            Ink::Grid
        } else if !is_editing && column.is_landmark && row.is_landmark {
            Ink::Line
        } else {
            Ink::Board
        }
    }

    /// The cursor: a frame round its cell, which is large enough to find at any zoom.
    fn outline(&self, cell: Rect, pixels: &mut [u8]) {
        let Window { width, height, .. } = self.view.window;
        let room = 9_u16.saturating_sub(cell.width) / 2 + 1;
        let outer = cell.outer(Margin::new(room, room));
        let inner = outer.inner(Margin::new(2, 2));
        let window = Rect::new(0, 0, width as u16, height as u16);
        for place in outer
            .intersection(window)
            .positions()
            .filter(|&place| !inner.contains(place))
        {
            pixels[usize::from(place.y) * width + usize::from(place.x)] = Ink::Marked.index();
        }
    }
}
