//! Boards to look at: previews, the game that plays itself in the menu, and the rules' pictures.

use std::time::Duration;

use rand::RngExt;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::board::{Arrow, Scene};
use super::tasks;
use crate::gangsters::rules::{BoardLayout, Position, Slide, Turn};
use crate::rng::Rng;
use crate::shell::{FRAME_TIME, Preview, Session, Theme};

/// Games between our own levels on open 6×5, one to a line.
const EXHIBITION: &str = include_str!(concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/assets/gangsters/exhibition.txt"
));

const FRAMES_A_SLIDE: u8 = 14;
const BETWEEN_SLIDES: Duration = Duration::from_millis(450);
const BETWEEN_GAMES: Duration = Duration::from_secs(2);

/// A picture of a board. It has no coordinates, which lets its cells be larger.
pub(super) struct Still(BoardLayout);

impl Still {
    pub(super) fn boxed(layout: &BoardLayout) -> Box<dyn Preview> {
        Box::new(Self(*layout))
    }
}

impl Preview for Still {
    fn render(&mut self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let mut scene = Scene::new(&self.0, theme);
        scene.has_coordinates = false;
        scene.render(area, buf);
    }
}

/// Replays the [`EXHIBITION`] games in turn, so that the menu never searches.
pub(super) struct Exhibition {
    number: usize,
    shown: Position,
    /// What is left to show of the game, the next slide last.
    slides: Vec<Slide>,
    frame: u8,
}

impl Exhibition {
    pub(super) fn new(mut rng: Rng) -> Self {
        Self::of_game(rng.random_range(0..EXHIBITION.lines().count()))
    }

    fn of_game(number: usize) -> Self {
        let start = Position::open(6, 5).unwrap_or_else(|_| Position::classic());
        let line = EXHIBITION.lines().cycle().nth(number).unwrap_or_default();
        let turns = line.split(' ').scan(start, |position, text| {
            let turn = position.parse_turn(text).ok()?;
            *position = position.after(turn);
            Some(turn)
        });
        let mut slides: Vec<Slide> = turns.flat_map(Turn::slides).collect();
        slides.reverse();
        Self {
            number,
            shown: start,
            slides,
            frame: 0,
        }
    }
}

impl Preview for Exhibition {
    fn step(&mut self) -> Option<Duration> {
        let Some(&slide) = self.slides.last() else {
            *self = Self::of_game(self.number + 1);
            return Some(BETWEEN_SLIDES);
        };
        self.frame = (self.frame + 1) % FRAMES_A_SLIDE;
        if self.frame > 0 {
            return Some(FRAME_TIME);
        }
        self.shown = self.shown.after_slide(slide);
        self.slides.pop();
        match self.shown.outcome() {
            Some(_) => Some(BETWEEN_GAMES),
            None => Some(BETWEEN_SLIDES),
        }
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let mut scene = Scene::new(self.shown.layout(), theme);
        match self.slides.last() {
            Some(&slide) if self.frame > 0 => {
                scene.animation = Some((slide, f32::from(self.frame) / f32::from(FRAMES_A_SLIDE)));
            }
            Some(&slide) => scene.arrows.push(Arrow::plain(slide, theme.accent)),
            None => {}
        }
        scene.render(area, buf);
    }
}

/// For each rule page, a step of the lesson and the turn to draw on it; with none, the box's slides.
const PAGES: [(usize, &str); 3] = [(1, "d3-b1"), (0, ""), (3, "a2-a4,a1-a3")];

pub(super) fn illustrate(page: usize, area: Rect, buf: &mut Buffer, session: &Session) {
    let theme = &session.theme;
    let (step, turn) = PAGES[page.min(PAGES.len() - 1)];
    let start = tasks::lesson()[step].start;
    let color = theme.accent;
    let mut scene = Scene::new(start.layout(), theme);
    scene.arrows = match start.parse_turn(turn) {
        Ok(turn) => Arrow::of_turn(turn, color),
        Err(_) => start
            .slides()
            .map(|slide| Arrow::plain(slide, color))
            .collect::<Vec<_>>(),
    };
    scene.render(area, buf);
}

#[test]
fn the_turns_that_the_rule_pages_show_win() {
    for (step, turn) in [PAGES[0], PAGES[2]] {
        let start = tasks::lesson()[step].start;
        let end = start.after(start.parse_turn(turn).unwrap());
        assert_eq!(end.winner(), Some(start.mover()));
    }
}

#[test]
fn every_exhibition_game_is_shown_to_its_end() {
    for number in 0..EXHIBITION.lines().count() {
        let mut exhibition = Exhibition::of_game(number);
        while !exhibition.slides.is_empty() {
            exhibition.step();
        }
        assert!(exhibition.shown.winner().is_some(), "game {number}");
    }
}
