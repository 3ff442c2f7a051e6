//! Boards to look at: previews, the game that plays itself in the menu, and the rules' pictures.

use std::time::Duration;

use ratatui::layout::Rect;

use super::board::{Arrow, Scene};
use super::practice::tasks;
use crate::gangsters::engine;
use crate::gangsters::rules::{Game, Layout, Position, Slide};
use crate::rng::Rng;
use crate::shell::{Canvas, FRAME_TIME, Preview};
use crate::versus::Level;

const FRAMES_A_SLIDE: u8 = 14;
const BETWEEN_SLIDES: Duration = Duration::from_millis(450);
const BETWEEN_GAMES: Duration = Duration::from_secs(2);

pub(super) struct Still(Layout);

impl Still {
    pub(super) fn boxed(layout: &Layout) -> Box<dyn Preview> {
        Box::new(Self(*layout))
    }
}

impl Preview for Still {
    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        Scene::of(&self.0).draw(canvas, area);
    }
}

/// Two computers on a board so small that a turn takes them microseconds.
pub(super) struct Exhibition {
    rng: Rng,
    game: Game,
    shown: Position,
    /// What is left to show of the last turn, the next slide last.
    slides: Vec<Slide>,
    frame: u8,
}

impl Exhibition {
    pub(super) fn new(rng: Rng) -> Self {
        let start = Position::open(6, 5).unwrap_or_else(|_| Position::classic());
        Self {
            rng,
            game: Game::new(start),
            shown: start,
            slides: Vec::new(),
            frame: 0,
        }
    }
}

impl Preview for Exhibition {
    fn step(&mut self) -> Option<Duration> {
        let Some(&slide) = self.slides.last() else {
            let turn = engine::choose(&self.game, Level::Medium, &mut self.rng, &|| false);
            match turn.filter(|&turn| self.game.play(turn).is_ok()) {
                Some(turn) => self.slides = turn.slides().rev().collect(),
                None => *self = Self::new(self.rng.clone()),
            }
            self.game.draw_if_endless();
            return Some(BETWEEN_SLIDES);
        };
        self.frame = (self.frame + 1) % FRAMES_A_SLIDE;
        if self.frame > 0 {
            return Some(FRAME_TIME);
        }
        self.shown = self.shown.after_slide(slide);
        self.slides.pop();
        Some((self.shown.outcome()).map_or(BETWEEN_SLIDES, |_| BETWEEN_GAMES))
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let mut scene = Scene::of(self.shown.layout());
        match self.slides.last() {
            Some(&slide) if self.frame > 0 => {
                scene.animation = Some((slide, f32::from(self.frame) / f32::from(FRAMES_A_SLIDE)));
            }
            Some(&slide) => scene.arrows.push(Arrow::plain(slide, canvas.theme.accent)),
            None => {}
        }
        scene.draw(canvas, area);
    }
}

/// For each rule page, a step of the lesson and the turn to draw on it; with none, the box's slides.
const PAGES: [(usize, &str); 3] = [(1, "d3-b1"), (0, ""), (3, "a2-a4,a1-a3")];

pub(super) fn illustrate(page: usize, canvas: &mut Canvas, area: Rect) {
    let (step, turn) = PAGES[page.min(PAGES.len() - 1)];
    let start = tasks::lesson()[step].start;
    let color = canvas.theme.accent;
    let mut scene = Scene::of(start.layout());
    scene.arrows = match start.parse_turn(turn) {
        Ok(turn) => Arrow::of_turn(turn, color),
        Err(_) => start
            .slides()
            .map(|slide| Arrow::plain(slide, color))
            .collect::<Vec<_>>(),
    };
    scene.draw(canvas, area);
}

#[test]
fn the_turns_that_the_rule_pages_show_win() {
    for (step, turn) in [PAGES[0], PAGES[2]] {
        let start = tasks::lesson()[step].start;
        let end = start.after(start.parse_turn(turn).unwrap());
        assert_eq!(end.winner(), Some(start.mover()));
    }
}
