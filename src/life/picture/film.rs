//! A board's pictures for a file, flat or as a donut.

use std::io::{self, Write};
use std::time::Duration;

use super::donut::{Donut, GBuffer, Texture, texture_view};
use super::{BoardColors, Gif, OLD_AGE, Raster, Shot, Window};
use crate::life::Size;
use crate::life::engine::Stepper;
use crate::life::rules::Board;
use crate::terminal::graphics::Image;

pub(crate) const GIF_FRAME_TIME: Duration = Duration::from_millis(80);
/// The frames of a GIF that does not loop.
const FRAMES: u64 = 120;
/// A board with a period up to this loops on it, a frame for each generation.
const LONGEST_LOOP: u64 = 360;
/// A GIF ends early rather than take more time slices of stepping than this.
const MAX_SLICES: u32 = 10_000;

enum Projection {
    Flat,
    Donut {
        donut: Donut,
        gbuffer: GBuffer,
        size: Size,
        window: Window,
    },
}

pub(crate) struct Film {
    shot: Shot,
    projection: Projection,
    colors: BoardColors,
}

impl Film {
    pub(crate) fn flat(shot: Shot, colors: BoardColors) -> Self {
        Self {
            shot,
            projection: Projection::Flat,
            colors,
        }
    }

    /// `board` is a torus of `size`. The ages go on from `before`.
    pub(crate) fn donut(
        board: &Board,
        size: Size,
        before: Option<&Raster>,
        donut: Donut,
        window: Window,
        colors: BoardColors,
    ) -> Self {
        Self {
            shot: Shot::new(board, texture_view(size, window), before),
            projection: Projection::Donut {
                donut,
                gbuffer: GBuffer::default(),
                size,
                window,
            },
            colors,
        }
    }

    /// Takes a later generation, which is seen `elapsed` after the last.
    pub(crate) fn observe(&mut self, board: &Board, elapsed: Duration) {
        self.shot.observe(board, elapsed);
        if let Projection::Donut { donut, .. } = &mut self.projection {
            donut.advance(elapsed);
        }
    }

    /// How many dots it samples, if they are single cells, which have ages.
    pub(crate) fn aged_dots(&self) -> Option<u64> {
        let view = self.shot.view();
        let (across, down) = view.window.cells(view.zoom);
        (view.zoom.scale == 1).then(|| across * down)
    }

    pub(crate) fn image(&mut self) -> Image {
        match &mut self.projection {
            Projection::Flat => self.shot.scene().image(&self.colors),
            Projection::Donut {
                donut,
                gbuffer,
                size,
                window,
            } => {
                let texture = Texture::new(self.shot.raster(), *size, *window);
                donut.image(gbuffer, &texture, *window, &self.colors)
            }
        }
    }

    pub(crate) fn write_png(&mut self, file: &mut dyn Write) -> io::Result<()> {
        self.image().write_png(file, png::Compression::Balanced)
    }

    /// Plays on from `board`, `step` generations a frame. What repeats is filmed for one period.
    pub(crate) fn write_gif(
        &mut self,
        board: &Board,
        step: u64,
        file: &mut dyn Write,
    ) -> io::Result<()> {
        if let Some(period) = period_of(board) {
            return self.write_loop(board, period, file);
        }
        let mut gif = Gif::starting_with(&self.image(), file)?;
        let mut stepper = Stepper::new(board.clone());
        let mut slices = 0..MAX_SLICES;
        for _ in 1..FRAMES {
            if stepper
                .advance_while(step, |_| slices.next().is_some())
                .is_err()
            {
                break;
            }
            self.observe(&stepper.board(), GIF_FRAME_TIME);
            gif.add(&self.image())?;
        }
        gif.finish()
    }

    /// The view stands still, and the ages are first let come round too, so that the loop has no seam.
    fn write_loop(&mut self, board: &Board, period: u64, file: &mut dyn Write) -> io::Result<()> {
        self.shot.hold_still();
        let mut stepper = Stepper::new(board.clone());
        let mut step = |film: &mut Self| -> io::Result<()> {
            stepper.advance(1).map_err(io::Error::other)?;
            film.shot.observe(&stepper.board(), GIF_FRAME_TIME);
            Ok(())
        };
        for _ in 0..u64::from(OLD_AGE).next_multiple_of(period) {
            step(self)?;
        }
        let mut gif = Gif::starting_with(&self.image(), file)?;
        for _ in 1..period {
            step(self)?;
            gif.add(&self.image())?;
        }
        gif.finish()
    }
}

/// The fewest steps after which the board is as it is now, if those are few and quick to make.
fn period_of(board: &Board) -> Option<u64> {
    let mut stepper = Stepper::new(board.clone());
    let mut slices = 0..MAX_SLICES / 5;
    for period in 1..=LONGEST_LOOP {
        stepper.advance_while(1, |_| slices.next().is_some()).ok()?;
        if stepper.board().has_cells_of(board) {
            return Some(period);
        }
    }
    None
}
