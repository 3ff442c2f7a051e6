//! Small boards that play by themselves: in the pickers, the set-up page and the rules.

use std::sync::Arc;
use std::time::Duration;

use rand::Rng as _;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::widgets::Widget;

use super::flat::FlatBoard;
use super::start;
use crate::life::catalog::soups::SoupRecipe;
use crate::life::engine::Stepper;
use crate::life::picture::{Shot, View, Window, Zoom};
use crate::life::rules::{Board, Rule, Topology};
use crate::life::{Pattern, Size, Torus};
use crate::rng::Rng;
use crate::shell::{Preview, Theme, centered};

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
    run: Option<Run>,
}

struct Run {
    stepper: Stepper,
    shot: Shot,
    last_generation: u64,
}

impl Demo {
    pub(super) fn new(subject: Subject, rule: Rule, rng: Rng) -> Self {
        Self {
            subject,
            rule,
            size: None,
            rng,
            run: None,
        }
    }

    /// On a torus of this size, which is small, and has room for the subject.
    pub(super) fn on(self, size: Option<Size>) -> Self {
        Self { size, ..self }
    }

    fn start_run(&mut self, window: Window) -> Run {
        let size = self
            .size
            .unwrap_or(start::filling(window, Zoom::HALF_BLOCKS));
        let seed = self.rng.next_u64();
        match &self.subject {
            Subject::Soup(recipe) => {
                let soup = recipe
                    .board(Topology::Torus(size), self.rule, seed)
                    .unwrap_or_else(|_| Torus::new(size, self.rule).into());
                let length = recipe.side.map_or(SHOW_LENGTH, |_| SHOW_LENGTH / 4);
                let mut run = Run::new(soup, View::of_whole(size, window), length);
                (0..SOUP_WARM_UP).for_each(|_| run.step());
                run
            }
            Subject::Pattern(pattern) => self.run_of(pattern, window),
        }
    }

    /// What keeps its size goes round a small torus for good. What spreads is seen from close by.
    fn run_of(&self, pattern: &Pattern, window: Window) -> Run {
        let snug = |(width, height): (usize, usize)| start::snug(width + 2, height + 2, window);
        let fitted = || start::greatest_extent(pattern, self.rule).map(snug);
        if let Some(size) = self.size.or_else(fitted) {
            let torus = pattern.lay_on_torus(size, self.rule);
            return Run::new(torus.into(), View::of_whole(size, window), u64::MAX);
        }
        let (width, height) = pattern.extent();
        let size = Size::nearest(width + SHOW_LENGTH as usize, height + SHOW_LENGTH as usize);
        let zoom = window
            .fitting(width as u64, height as u64)
            .at_most(Zoom::HALF_BLOCKS);
        let mut view = View::new(Topology::Torus(size), window, zoom);
        view.centre_on(pattern.region(Topology::Torus(size)).centre());
        let torus = pattern.lay_on_torus(size, self.rule);
        Run::new(torus.into(), view, SHOW_LENGTH / 2)
    }
}

impl Run {
    fn new(board: Board, view: View, length: u64) -> Self {
        Self {
            shot: Shot::new(&board, view, None),
            last_generation: board.generation().saturating_add(length),
            stepper: Stepper::new(board),
        }
    }

    fn step(&mut self) {
        if self.stepper.advance(1).is_ok() {
            self.shot.observe(&self.stepper.board(), Duration::ZERO);
        }
    }
}

impl Preview for Demo {
    fn step(&mut self) -> Option<Duration> {
        self.run
            .take_if(|run| run.stepper.generation() >= run.last_generation);
        if let Some(run) = &mut self.run {
            run.step();
        }
        let is_large = |run: &Run| run.shot.view().zoom.is_closer_than(Zoom::HALF_BLOCKS);
        let is_slow = self.run.as_ref().is_some_and(is_large);
        Some(Duration::from_millis(if is_slow { 140 } else { 70 }))
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        if let Subject::Pattern(pattern) = &self.subject
            && let (width, height) = pattern.extent()
            && width.max(height) > LONGEST_SIDE
        {
            let words = format!("{width}×{height} cells").fg(theme.muted);
            return words
                .into_centered_line()
                .render(centered(area, area.width, 1), buf);
        }
        let window = Window::of_glyphs(area.as_size());
        let run = self
            .run
            .take()
            .filter(|run| run.shot.view().window == window);
        let run = run.unwrap_or_else(|| self.start_run(window));
        FlatBoard::new(run.shot.scene(), true, theme).render(area, buf);
        self.run = Some(run);
    }
}
