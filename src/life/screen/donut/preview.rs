//! A soup on a spinning donut, for the menu.

use std::time::Duration;

use rand::Rng as _;
use ratatui::layout::Rect;

use super::{Donut, Texture};
use crate::life::screen::colors::BoardColors;
use crate::life::screen::raster::{Dot, OLD_AGE};
use crate::life::{Rule, Size, Torus};
use crate::rng::Rng;
use crate::shell::{Canvas, Preview};

/// The spin is slow enough to look smooth at this pace.
const FRAME_TIME: Duration = Duration::from_millis(45);
const FRAMES_A_GENERATION: u64 = 2;
const DENSITY: f64 = 35.0;
/// A soup is shown from when shapes have begun to form in it, until it has mostly settled.
const GENERATIONS: std::ops::Range<u64> = 12..240;

pub(in crate::life::screen) fn for_menu(rng: Rng) -> Box<dyn Preview> {
    Box::new(DonutPreview {
        donut: Donut::rolled(),
        soup: None,
        frames: 0,
        rng,
    })
}

struct DonutPreview {
    donut: Donut,
    /// Made when the area is known.
    soup: Option<Soup>,
    frames: u64,
    rng: Rng,
}

struct Soup {
    torus: Torus,
    /// For each cell, row by row, the generations that it has lived through.
    ages: Vec<u8>,
}

impl Soup {
    fn new(size: Size, seed: u64) -> Self {
        let mut soup = Self {
            torus: Torus::soup(size, Rule::LIFE, DENSITY, seed),
            ages: vec![0; size.width() * size.height()],
        };
        (0..GENERATIONS.start).for_each(|_| soup.step());
        soup
    }

    fn step(&mut self) {
        let width = self.torus.size().width();
        for (index, age) in self.ages.iter_mut().enumerate() {
            let is_alive = self.torus.cells.get(index % width, index / width);
            *age = if is_alive { OLD_AGE.min(*age + 1) } else { 0 };
        }
        self.torus.advance(1);
    }
}

impl Preview for DonutPreview {
    fn step(&mut self) -> Option<Duration> {
        self.frames += 1;
        self.soup
            .take_if(|soup| soup.torus.generation() >= GENERATIONS.end);
        if let Some(soup) = &mut self.soup
            && self.frames.is_multiple_of(FRAMES_A_GENERATION)
        {
            soup.step();
        }
        Some(FRAME_TIME)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        // This makes a cell about two pixels wide.
        let height = usize::from(area.height.min(area.width / 2)).max(14);
        let size = Size::nearest(height * 12 / 5, height);
        let soup = self.soup.take().filter(|soup| soup.torus.size() == size);
        let soup = self
            .soup
            .insert(soup.unwrap_or_else(|| Soup::new(size, self.rng.next_u64())));
        let colors = BoardColors::new(canvas.theme, true);
        let texture = Texture::new(size.width(), size.height(), |x, y| {
            let age = soup.ages[y * size.width() + x];
            colors
                .of(Dot::Alive(age))
                .filter(|_| soup.torus.cells.get(x, y))
        });
        self.donut.draw(canvas, area, &texture, canvas.now);
    }
}
