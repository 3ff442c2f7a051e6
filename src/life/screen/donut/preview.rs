//! A soup on a spinning donut, for the menu.

use std::time::Duration;

use rand::Rng as _;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::StatefulWidget;

use super::DonutGlyphs;
use crate::life::picture::donut::{Donut, GBuffer, Texture, texture_view};
use crate::life::picture::{Shot, Window};
use crate::life::{Rule, Size, Torus};
use crate::rng::Rng;
use crate::shell::{Preview, Theme};

/// The spin is slow enough to look smooth at this pace.
const FRAME_TIME: Duration = Duration::from_millis(45);
const FRAMES_A_GENERATION: u64 = 2;
const DENSITY: f64 = 35.0;
/// A soup is shown from when shapes have begun to form in it, until it has mostly settled.
const GENERATIONS: std::ops::Range<u64> = 12..240;

pub(in crate::life::screen) fn for_menu(rng: Rng) -> Box<dyn Preview> {
    Box::new(DonutPreview {
        donut: Donut::rolled(),
        gbuffer: GBuffer::default(),
        soup: None,
        frames: 0,
        rng,
    })
}

struct DonutPreview {
    donut: Donut,
    gbuffer: GBuffer,
    /// Made when the area is known.
    soup: Option<Soup>,
    frames: u64,
    rng: Rng,
}

struct Soup {
    torus: Torus,
    shot: Shot,
}

impl Soup {
    fn new(size: Size, window: Window, seed: u64) -> Self {
        let torus = Torus::soup(size, Rule::LIFE, DENSITY, seed);
        let shot = Shot::new(&torus.clone().into(), texture_view(size, window), None);
        let mut soup = Self { torus, shot };
        (0..GENERATIONS.start).for_each(|_| soup.step());
        soup
    }

    fn step(&mut self) {
        self.torus.advance(1);
        self.shot.observe(&self.torus.clone().into(), FRAME_TIME);
    }
}

impl Preview for DonutPreview {
    fn step(&mut self) -> Option<Duration> {
        self.frames += 1;
        self.donut.advance(FRAME_TIME);
        self.soup
            .take_if(|soup| soup.torus.generation() >= GENERATIONS.end);
        if let Some(soup) = &mut self.soup
            && self.frames.is_multiple_of(FRAMES_A_GENERATION)
        {
            soup.step();
        }
        Some(FRAME_TIME)
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        // This makes a cell about two pixels wide.
        let height = usize::from(area.height.min(area.width / 2)).max(14);
        let size = Size::nearest(height * 12 / 5, height);
        let window = Window::of_glyphs(area.as_size());
        self.soup.take_if(|soup| soup.torus.size() != size);
        let soup = self
            .soup
            .get_or_insert_with(|| Soup::new(size, window, self.rng.next_u64()));
        let texture = &Texture::new(soup.shot.raster(), size, window);
        DonutGlyphs {
            donut: &self.donut,
            texture,
            shows_ages: true,
            theme,
        }
        .render(area, buf, &mut self.gbuffer);
    }
}
