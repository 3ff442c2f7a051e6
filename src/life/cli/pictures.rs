//! `life run`'s PNG and GIF, which are drawn as the screen draws.

use std::io::Write;
use std::time::Duration;

use color_eyre::Result;

use super::runner::Runner;
use crate::console::UsageError;
use crate::life::Size;
use crate::life::engine::Stepper;
use crate::life::engine::focus::focus;
use crate::life::picture::donut::Donut;
use crate::life::picture::{
    BoardColors, Film, Follow, GIF_FRAME_TIME, Gif, OLD_AGE, Shot, View, Window,
};
use crate::life::rules::{Board, Region, Topology};
use crate::shell::theme::Palette;
use crate::text;

const MAX_SIDE: usize = 4096;
/// Without `--pixels`, cells are as large as this side allows, but no larger than `LARGEST_CELL`.
const USUAL_SIDE: u64 = 800;
const LARGEST_CELL: u64 = 16;
/// Past these sides a pixel is many cells.
const PNG_SIDE: u64 = 4096;
const GIF_SIDE: u64 = 1024;
/// The most dots that are sampled, in all, to learn a picture's ages.
const AGEING_DOTS: u64 = 1 << 26;
/// For the donut, and for a camera that follows a pattern over the plane.
const USUAL_WINDOW: (usize, usize) = (640, 400);

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum ViewFlag {
    Flat,
    Donut,
}

#[derive(Debug, clap::Args)]
pub(super) struct PictureFlags {
    /// Draw a png or gif flat, or wrapped round a torus in three dimensions [default: flat]
    #[arg(long, ignore_case = true)]
    view: Option<ViewFlag>,
    /// The exact size of a png or gif, up to 4096 a side [default: one that suits the board]
    #[arg(long, value_name = "WxH", value_parser = pixels)]
    pixels: Option<Window>,
}

fn pixels(written: &str) -> Result<Window, String> {
    match text::dimensions(written) {
        Some((width @ 1..=MAX_SIDE, height @ 1..=MAX_SIDE)) => Ok(Window::of_file(width, height)),
        _ => Err(format!(
            "expected a width and a height from 1 to {MAX_SIDE}, such as 640x400"
        )),
    }
}

impl PictureFlags {
    pub(super) fn check(&self, is_picture: bool) -> Result<(), UsageError> {
        if !is_picture && (self.view.is_some() || self.pixels.is_some()) {
            return Err(UsageError(
                "`--view` and `--pixels` go with `--format png` or `gif`".to_owned(),
            ));
        }
        Ok(())
    }

    pub(super) fn check_board(&self, board: &Board) -> Result<(), UsageError> {
        if self.view == Some(ViewFlag::Donut) && board.torus().is_none() {
            let cause = "the donut is a torus, and this board is the plane; give it a size, such as `--size 144x60`";
            return Err(UsageError(cause.to_owned()));
        }
        Ok(())
    }

    /// The board after `generations`. The last of them are watched, to learn the cells' ages.
    pub(super) fn still(&self, mut runner: Runner, generations: u64) -> Result<Film> {
        let first_bounds = runner.board().bounds();
        let area = runner.board().topology().size().map_or(1, Size::area);
        let watched = generations.min(OLD_AGE.into()).min(AGEING_DOTS / area);
        runner.advance(generations - watched)?;
        let mut stepper = Stepper::new(runner.board());
        runner.advance(watched)?;
        let last = runner.board();
        let subject = if generations == 0 {
            first_bounds
        } else {
            focus(&last, first_bounds)
        };
        let mut film = self.film(&stepper.board(), subject, Follow::Off, PNG_SIDE);
        let affordable = film
            .aged_dots()
            .map_or(0, |dots| watched.min(AGEING_DOTS / dots.max(1)));
        for left in (1..watched).rev() {
            stepper.advance(1)?;
            if left < affordable {
                film.observe(&stepper.board(), Duration::ZERO);
            }
        }
        film.observe(&last, Duration::ZERO);
        Ok(film)
    }

    /// A frame for the start, and then so many `frames` that are `every` generations apart.
    pub(super) fn write_gif(
        &self,
        mut runner: Runner,
        frames: u64,
        every: u64,
        output: &mut dyn Write,
    ) -> Result<()> {
        let first = runner.board();
        let mut film = self.film(&first, first.bounds(), Follow::PositionAndZoom, GIF_SIDE);
        drop(first);
        let mut gif = Gif::starting_with(&film.image(), output)?;
        for _ in 0..frames {
            runner.advance(every)?;
            film.observe(&runner.board(), GIF_FRAME_TIME);
            gif.add(&film.image())?;
        }
        Ok(gif.finish()?)
    }

    /// A torus is shown whole. On the plane the view starts on `subject`.
    fn film(&self, board: &Board, subject: Option<Region>, follow: Follow, max_side: u64) -> Film {
        let colors = BoardColors::in_full(&Palette::Dark.into(), true);
        let usual = Window::of_file(USUAL_WINDOW.0, USUAL_WINDOW.1);
        let shot = match (board.topology(), self.view) {
            (Topology::Torus(size), Some(ViewFlag::Donut)) => {
                return Film::donut(
                    board,
                    size,
                    None,
                    Donut::rolled(),
                    self.pixels.unwrap_or(usual),
                    colors,
                );
            }
            (Topology::Torus(size), _) => {
                let window = self
                    .pixels
                    .unwrap_or_else(|| window_round(size.region(), max_side));
                Shot::new(board, View::of_whole(size, window), None)
            }
            (Topology::Plane, _) => {
                let cells = subject.unwrap_or_default();
                let roomy = Region::around(cells.centre(), cells.width + 4, cells.height + 4);
                let window = match follow {
                    Follow::Off => window_round(roomy, max_side),
                    _ => usual,
                };
                let window = self.pixels.unwrap_or(window);
                let mut view = View::new(Topology::Plane, window, window.fitting(1, 1));
                view.fit(cells);
                Shot::new(board, view, None).following(follow, subject)
            }
        };
        Film::flat(shot, colors)
    }
}

/// The window that just holds `cells`.
fn window_round(cells: Region, max_side: u64) -> Window {
    let longest = cells.width.max(cells.height);
    let scale = longest.div_ceil(max_side);
    let cell = (USUAL_SIDE / longest).clamp(1, LARGEST_CELL);
    let pixels = |length: u64| (length.div_ceil(scale) * cell) as usize;
    Window::of_file(pixels(cells.width), pixels(cells.height))
}
