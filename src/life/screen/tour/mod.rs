//! The tour as it plays, and its captions.

mod programme;

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::keys::{Action, TOURING};
use super::pace::Speed;
use super::simulation::Report;
use super::staleness::Staleness;
use crate::life::catalog::finds::Find;
use crate::life::picture::{Marks, Window};
use crate::life::rules::Region;
use crate::shell::Session;
use crate::shell::widgets::{Fill, wrap};
use crate::text::{InputError, grouped};
use programme::{Programme, Scene};

/// How long a scene's caption stays.
const CAPTION_TIME: Duration = Duration::from_secs(10);

/// A rare object is shown slowly, once it is there.
const FIND_SPEED: u32 = 3;

/// What the tour wants done.
pub(super) enum Cue {
    /// Close in on the rare object that has just appeared here.
    Frame(Region),
    NextScene,
}

pub(super) struct Tour {
    programme: Programme,
    pub(super) scene: Scene,
    began: Instant,
    /// When the scene's rare object appeared.
    found_at: Option<Instant>,
    staleness: Staleness,
}

impl Tour {
    pub(super) fn new(window: Window, session: &mut Session) -> Result<Self, InputError> {
        let mut programme = Programme::default();
        Ok(Self {
            scene: programme.next(window, &mut session.rng)?,
            programme,
            began: session.now,
            found_at: None,
            staleness: Staleness::default(),
        })
    }

    pub(super) fn next_scene(
        &mut self,
        window: Window,
        session: &mut Session,
    ) -> Result<(), InputError> {
        self.began = session.now;
        self.found_at = None;
        self.staleness = Staleness::default();
        self.scene = self.programme.next(window, &mut session.rng)?;
        Ok(())
    }

    pub(super) fn speed(&self, now: Instant) -> Speed {
        if self.found_at.is_some() {
            Speed::frugal(FIND_SPEED)
        } else {
            self.scene.speed(now - self.began)
        }
    }

    fn found(&self) -> Option<Find> {
        self.found_at.and(self.scene.find)
    }

    pub(super) fn marks(&self) -> Marks<'static> {
        Marks {
            area: self.found().map(|find| find.region),
            ..Marks::default()
        }
    }

    /// Takes each new generation that is played.
    pub(super) fn observe(&mut self, report: &Report, now: Instant) -> Option<Cue> {
        match (self.scene.find, self.found_at) {
            (Some(_), Some(found_at)) => (now >= found_at + CAPTION_TIME).then_some(Cue::NextScene),
            // The last scene's reports may still be on their way.
            (Some(find), None)
                if report.generation >= find.generation
                    && report.version.name == self.scene.start.name =>
            {
                self.found_at = Some(now);
                Some(Cue::Frame(find.region))
            }
            _ => self
                .is_scene_over(report.population, now)
                .then_some(Cue::NextScene),
        }
    }

    fn is_scene_over(&mut self, population: u64, now: Instant) -> bool {
        let scene = &self.scene;
        let age = now - self.began;
        // A ship or an oscillator is stale from the start, and is shown for just that.
        let has_quickened = scene.speed(age) != scene.speed(Duration::ZERO);
        let can_fade =
            scene.start.is_any_soup() || population == 0 || has_quickened && age > scene.length / 2;
        self.staleness.is_stale(population) && can_fade || age >= scene.length
    }
}

/// Says what a scene is, at the foot of the screen while it is new.
pub(super) struct Caption<'a> {
    pub(super) tour: &'a Tour,
    pub(super) session: &'a Session,
}

impl Widget for Caption<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { tour, session } = self;
        if session.now >= tour.found_at.unwrap_or(tour.began) + CAPTION_TIME {
            return;
        }
        let theme = &session.theme;
        let (title, caption) = match tour.found() {
            Some(find) => (
                format!("A {}", find.name()),
                format!(
                    "It appears at generation {} of the soup with seed {}.",
                    grouped(find.generation),
                    find.seed
                ),
            ),
            None => (tour.scene.title.clone(), tour.scene.caption.to_owned()),
        };
        let mut lines = wrap(
            vec![Line::from(title.fg(theme.gold).bold()), caption.into()],
            area.width - 4,
        );
        if tour.programme.is_at_first_scene() {
            let mut keys = session.hint(
                &TOURING,
                &[Action::TakeOver {
                    keeps_playing: true,
                }],
                "takes over  ",
            );
            keys.extend(session.hint(&TOURING, &[Action::NextScene], "next"));
            lines.push(keys);
        }
        let text = Text::from(lines);
        let height = text.height() as u16;
        let place = Rect::new(
            area.x,
            area.bottom().saturating_sub(height),
            text.width() as u16 + 4,
            height,
        );
        Fill::new(theme.background, theme).render(place, buf);
        text.render(place.inner(Margin::new(2, 0)), buf);
    }
}
