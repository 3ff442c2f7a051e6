//! The view as a PNG, or as a GIF that plays on from it.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::style::Color;

use super::camera::{Camera, Follow};
use super::colors::BoardColors;
use super::flicker::FlickerGuard;
use super::raster::{Dot, OLD_AGE, Raster, TRAIL_LENGTH};
use super::view::{Axis, CHARACTER, View};
use crate::life::engine::Stepper;
use crate::life::engine::focus::focus;
use crate::life::formats::picture::{Gif, Picture, write_png};
use crate::life::rules::{Board, Region};
use crate::shell::Theme;

pub(super) const FRAMES: u32 = 150;
const FRAME_TIME: Duration = Duration::from_millis(60);
/// A GIF ends early rather than take more time slices of stepping than this.
const MAX_SLICES: u32 = 10_000;
/// The picture is enlarged by a whole factor, up to this width.
const WIDTH: usize = 720;

/// What is needed of the screen to draw its view elsewhere.
pub(super) struct Shot {
    pub(super) view: View,
    pub(super) follow: Follow,
    pub(super) focus: Option<Region>,
    /// It has the cells' ages.
    pub(super) raster: Option<Arc<Raster>>,
    pub(super) theme: Theme,
    pub(super) shows_ages: bool,
    pub(super) generations_a_frame: u64,
}

impl Shot {
    pub(super) fn write_png(&self, board: &Board, file: &mut dyn Write) -> io::Result<()> {
        let raster = Raster::take(board, &self.view, self.raster.as_deref());
        write_png(file, &paint(&self.view, &raster), &self.palette())
    }

    pub(super) fn write_gif(&self, board: &Board, file: &mut dyn Write) -> io::Result<()> {
        let (mut view, mut aim, began) = (self.view, self.focus, Instant::now());
        let mut raster = Raster::take(board, &view, self.raster.as_deref());
        let (mut stepper, mut camera, mut slices) = (
            Stepper::new(board.clone()),
            Camera::default(),
            0..MAX_SLICES,
        );
        camera.follow = self.follow;
        let first = paint(&view, &raster);
        let mut gif = Gif::new(file, first.width, first.height, &self.palette())?;
        gif.frame(&first.pixels, FRAME_TIME)?;
        let mut guard = FlickerGuard::default();
        'frames: for frame in 1..FRAMES {
            let mut left = self.generations_a_frame;
            while left > 0 {
                let Some(Ok(made)) = slices.next().map(|_| stepper.advance_slice(left)) else {
                    break 'frames;
                };
                left -= made;
            }
            aim = aim.and_then(|aim| focus(&stepper.board(), Some(aim)));
            if let Some(aim) = aim {
                camera.track(&mut view, aim, began + FRAME_TIME * frame);
            }
            let next = Raster::take(&stepper.board(), &view, Some(&raster));
            if guard.admits(&raster, &next) {
                raster = next;
            }
            gif.frame(&paint(&view, &raster).pixels, FRAME_TIME)?;
        }
        gif.finish()
    }

    fn palette(&self) -> Vec<[u8; 3]> {
        let colors = BoardColors::new(&self.theme, self.shows_ages);
        let rgb = |dot: Dot| match colors.of(dot).unwrap_or(colors.board) {
            Color::Rgb(red, green, blue) => [red, green, blue],
            _ => [0; 3],
        };
        let graded = || (0..32).map(|level| 8 * level);
        let dots = std::iter::once(Dot::Empty)
            .chain((0..=OLD_AGE).map(Dot::Alive))
            .chain((0..=TRAIL_LENGTH).map(Dot::Trail));
        dots.chain(graded().map(Dot::Dying))
            .chain(graded().map(Dot::Density))
            .map(rgb)
            .collect()
    }
}

/// A dot's place in [`Shot::palette`].
fn index(dot: Dot) -> u8 {
    const TRAILS: u8 = 1 + OLD_AGE + 1;
    const DYING: u8 = TRAILS + TRAIL_LENGTH + 1;
    match dot {
        Dot::Empty | Dot::Thin(_) => 0,
        Dot::Alive(age) => 1 + age,
        Dot::Trail(left) => TRAILS + left,
        Dot::Dying(decay) => DYING + decay / 8,
        Dot::Density(share) => DYING + 32 + share / 8,
    }
}

/// The picture's size depends on the view's area alone, so a GIF can zoom.
fn paint(view: &View, raster: &Raster) -> Picture {
    let [columns, rows] = [
        usize::from(view.area.width) * CHARACTER.0,
        usize::from(view.area.height) * CHARACTER.1,
    ];
    let factor = (WIDTH / columns.max(1)).max(1);
    let side = view.zoom.dot_side * factor;
    let cells = |axis: Axis, length: usize| -> Vec<Option<i64>> {
        let dot = |pixel: usize| {
            let dot = axis.first + (pixel / side) as i64;
            let is_gap = side >= 8 && pixel % side == side - 1;
            (axis.is_in_lap(dot) && !is_gap).then(|| axis.cell(dot))
        };
        (0..length * factor).map(dot).collect()
    };
    let columns: Vec<Option<usize>> = cells(view.across(), columns)
        .into_iter()
        .map(|cell| raster.columns.index(cell?))
        .collect();
    let rows: Vec<Option<usize>> = cells(view.down(), rows)
        .into_iter()
        .map(|cell| raster.rows.index(cell?))
        .collect();
    let mut pixels: Vec<u8> = Vec::with_capacity(columns.len() * rows.len());
    for alike in rows.chunk_by(|one, next| one == next) {
        let line: Vec<u8> = columns
            .iter()
            .map(|&column| raster.dot(column, alike[0]).map_or(0, index))
            .collect();
        pixels.extend(line.repeat(alike.len()));
    }
    Picture {
        width: columns.len(),
        height: rows.len(),
        pixels,
    }
}
