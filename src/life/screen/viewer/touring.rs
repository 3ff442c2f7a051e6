//! The viewer left to itself: the tour, and soups that reseed.

use std::time::Duration;

use color_eyre::Result;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{Message, Viewer};
use crate::life::screen::keys::{Action, TOURING};
use crate::life::screen::simulation::Command;
use crate::life::screen::start::{self, Start};
use crate::life::screen::tour::{Programme, Staleness, Tour};
use crate::shell::widgets::wrap;
use crate::shell::{Canvas, Chrome, Context, Session};

/// How long a scene's caption stays.
const CAPTION_TIME: Duration = Duration::from_secs(10);

impl Viewer {
    pub(in crate::life::screen) fn touring(session: &mut Session) -> Result<Self> {
        let mut programme = Programme::default();
        let scene = programme.next(Chrome::Full.area(session.terminal), &mut session.rng)?;
        let mut viewer = Self::new(scene.start.clone(), session);
        viewer.tour = Some(Tour {
            programme,
            scene,
            began: session.now,
        });
        viewer.shows_panel = false;
        viewer.play(true, session.now);
        Ok(viewer)
    }

    pub(super) fn next_scene(&mut self, cx: &mut Context<Message>) {
        let (Some(tour), area) = (&mut self.tour, Chrome::Full.area(cx.terminal)) else {
            return;
        };
        tour.began = cx.now;
        match tour.programme.next(area, &mut cx.rng) {
            Ok(scene) => tour.scene = scene,
            Err(error) => return cx.warn(error.to_string()),
        }
        let (start, is_donut) = (tour.scene.start.clone(), tour.scene.is_donut);
        self.pacer.speed = tour.scene.speed(Duration::ZERO);
        self.show_start(&start);
        self.set_donut(is_donut);
        self.send(Command::Show(start.clone()));
        (self.start, self.staleness) = (start, Staleness::default());
        self.resume(cx.now);
    }

    pub(super) fn take_tour_over(&mut self, is_playing: bool, cx: &mut Context<Message>) {
        (self.tour, self.shows_panel) = (None, true);
        self.play(is_playing, cx.now);
    }

    pub(super) fn new_soup(&mut self, cx: &mut Context<Message>) {
        let seed = start::short_seed(&mut cx.rng);
        match Start::soup(self.start.sowing(), seed, self.view.topology, self.rule()) {
            Ok(start) => {
                self.replace_board(start, cx);
                self.play(self.reseeds || !cx.theme.less_motion, cx.now);
            }
            Err(error) => {
                self.reseeds = false;
                cx.warn(error.to_string());
            }
        }
    }

    /// Called for each new generation that is played. It moves on when the board has had its time.
    pub(super) fn consider_moving_on(&mut self, population: u64, cx: &mut Context<Message>) {
        let is_stale = self.staleness.is_stale(population);
        if let Some(tour) = &self.tour {
            let (scene, age) = (&tour.scene, cx.now - tour.began);
            self.pacer.speed = scene.speed(age);
            // A ship or an oscillator is stale from the start, and is shown for just that.
            let can_fade = scene.start.is_soup()
                || population == 0
                || self.pacer.speed != scene.speed(Duration::ZERO) && age > scene.length / 2;
            if age >= scene.length || is_stale && can_fade {
                self.next_scene(cx);
            }
        } else if self.reseeds && is_stale {
            self.new_soup(cx);
        }
    }

    pub(super) fn draw_caption(&self, canvas: &mut Canvas, area: Rect) {
        let Some(tour) = self
            .tour
            .as_ref()
            .filter(|tour| canvas.now < tour.began + CAPTION_TIME)
        else {
            return;
        };
        let (theme, scene) = (canvas.theme, &tour.scene);
        let mut lines = wrap(
            Line::from(scene.title.clone().fg(theme.gold).bold()),
            area.width - 4,
        );
        lines.extend(wrap(scene.caption, area.width - 4));
        let mut keys = canvas.hint(&TOURING, &[Action::TakeOver(true)], "takes over  ");
        keys.extend(canvas.hint(&TOURING, &[Action::NextScene], "next"));
        lines.extend(tour.programme.is_at_first_scene().then_some(keys));
        let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
        let place = Rect::new(
            area.x,
            area.bottom().saturating_sub(lines.len() as u16),
            width + 4,
            lines.len() as u16,
        );
        canvas.fill(place, theme.background);
        canvas.text(
            lines,
            Rect {
                x: place.x + 2,
                width,
                ..place
            },
        );
    }
}
