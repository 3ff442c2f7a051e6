//! Small boards that play by themselves: in the pickers, the set-up page and the rules.

use std::sync::Arc;
use std::time::Duration;

use rand::Rng as _;
use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::flicker::FlickerGuard;
use super::raster::Raster;
use super::scene::Scene;
use super::start;
use super::view::{View, Zoom};
use crate::life::catalog::soups::SoupRecipe;
use crate::life::engine::Stepper;
use crate::life::rules::{Board, Rule, Topology};
use crate::life::{Pattern, Size, Torus};
use crate::rng::Rng;
use crate::shell::{Canvas, Preview, centered};

/// A soup is shown from this generation on, when shapes have begun to form in it.
const SOUP_WARM_UP: u64 = 12;
/// A soup, or a pattern that spreads, starts again after so many generations.
const SHOW_LENGTH: u64 = 500;
/// A pattern with a longer side would take too long to preview.
const LONGEST_SIDE: usize = 1500;

#[derive(Debug, Clone)]
pub(super) enum Subject {
    Soup(SoupRecipe),
    Pattern(Arc<Pattern>),
}

pub(super) struct Demo {
    subject: Subject,
    rule: Rule,
    /// The torus, if it is not to be chosen for the area.
    size: Option<Size>,
    rng: Rng,
    /// Made when the area is known.
    playback: Option<Playback>,
}

struct Playback {
    stepper: Stepper,
    view: View,
    raster: Raster,
    guard: FlickerGuard,
    last_generation: u64,
}

impl Demo {
    pub(super) fn new(subject: Subject, rule: Rule, rng: Rng) -> Self {
        Self {
            subject,
            rule,
            size: None,
            rng,
            playback: None,
        }
    }

    /// On a torus of this size, which is small, and has room for the subject.
    pub(super) fn on(self, size: Option<Size>) -> Self {
        Self { size, ..self }
    }

    fn start_playback(&mut self, area: Rect) -> Playback {
        let size = self.size.unwrap_or(start::filling(area, Zoom::HALF_BLOCKS));
        let seed = self.rng.next_u64();
        match &self.subject {
            Subject::Soup(sowing) => {
                let soup = sowing
                    .board(Topology::Torus(size), self.rule, seed)
                    .unwrap_or_else(|_| Torus::new(size, self.rule).into());
                let length = sowing.side.map_or(SHOW_LENGTH, |_| SHOW_LENGTH / 4);
                let mut playback = Playback::new(soup, View::of_whole(size, area), length);
                (0..SOUP_WARM_UP).for_each(|_| playback.step());
                playback
            }
            Subject::Pattern(pattern) => self.playback_of(pattern, area),
        }
    }

    /// What keeps its size goes round a small torus for good. What spreads is seen from close by.
    fn playback_of(&self, pattern: &Pattern, area: Rect) -> Playback {
        let snug = |(width, height): (usize, usize)| start::snug(width + 2, height + 2, area);
        let fitted = || start::greatest_extent(pattern, self.rule).map(snug);
        if let Some(size) = self.size.or_else(fitted) {
            let torus = pattern.lay_on_torus(size, self.rule);
            return Playback::new(torus.into(), View::of_whole(size, area), u64::MAX);
        }
        let (width, height) = pattern.extent();
        let size = Size::nearest(width + SHOW_LENGTH as usize, height + SHOW_LENGTH as usize);
        let zoom = Zoom::fitting(width as u64, height as u64, area).at_most(Zoom::HALF_BLOCKS);
        let mut view = View::new(Topology::Torus(size), area, zoom);
        view.centre_on(pattern.region(Topology::Torus(size)).centre());
        let torus = pattern.lay_on_torus(size, self.rule);
        Playback::new(torus.into(), view, SHOW_LENGTH / 2)
    }
}

impl Playback {
    fn new(board: Board, view: View, length: u64) -> Self {
        Self {
            raster: Raster::take(&board, &view, None),
            guard: FlickerGuard::default(),
            last_generation: board.generation().saturating_add(length),
            stepper: Stepper::new(board),
            view,
        }
    }

    fn step(&mut self) {
        if self.stepper.advance(1).is_ok() {
            let next = Raster::take(&self.stepper.board(), &self.view, Some(&self.raster));
            if self.guard.admits(&self.raster, &next) {
                self.raster = next;
            }
        }
    }
}

impl Preview for Demo {
    fn step(&mut self) -> Option<Duration> {
        self.playback
            .take_if(|playback| playback.stepper.generation() >= playback.last_generation);
        if let Some(playback) = &mut self.playback {
            playback.step();
        }
        let is_large = |playback: &Playback| playback.view.zoom.is_closer_than(Zoom::HALF_BLOCKS);
        let is_slow = self.playback.as_ref().is_some_and(is_large);
        Some(Duration::from_millis(if is_slow { 140 } else { 70 }))
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        if let Subject::Pattern(pattern) = &self.subject
            && let (width, height) = pattern.extent()
            && width.max(height) > LONGEST_SIDE
        {
            let words = format!("{width}×{height} cells").fg(canvas.theme.muted);
            return canvas.text(words.into_centered_line(), centered(area, area.width, 1));
        }
        let playback = self
            .playback
            .take()
            .filter(|playback| playback.view.area == area);
        let playback = playback.unwrap_or_else(|| self.start_playback(area));
        Scene::new(&playback.view, &playback.raster).draw(canvas);
        self.playback = Some(playback);
    }
}
