//! The board, flat or as a donut, in real pixels or in glyphs.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{StatefulWidget, Widget};

use super::board_view::BoardView;
use crate::life::picture::donut::{Donut, GBuffer, Texture};
use crate::life::picture::{BoardColors, Marks, Raster, Scene, View};
use crate::life::screen::donut::DonutGlyphs;
use crate::life::screen::flat::FlatBoard;
use crate::shell::Theme;
use crate::terminal::graphics::{PLACEHOLDER, Picture};

pub(super) struct BoardWidget<'a> {
    pub(super) view: &'a BoardView,
    pub(super) raster: &'a Arc<Raster>,
    pub(super) marks: Marks<'a>,
    pub(super) theme: &'a Theme,
}

/// What is kept from frame to frame. Most frames are drawn for the panel's sake.
#[derive(Default)]
pub(super) struct BoardCache {
    gbuffer: GBuffer,
    picture: Option<Picture>,
    /// All that the picture shows, unless it has marks.
    subject: Option<Subject>,
}

struct Subject {
    raster: Arc<Raster>,
    view: View,
    donut: Option<Donut>,
    shows_ages: bool,
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.raster, &other.raster)
            && (self.view, self.donut, self.shows_ages)
                == (other.view, other.donut, other.shows_ages)
    }
}

impl BoardCache {
    pub(super) fn picture(&self) -> Option<Picture> {
        self.picture.clone()
    }
}

impl BoardWidget<'_> {
    fn scene(&self) -> Scene<'_> {
        Scene {
            view: self.view.shown(),
            raster: self.raster,
            marks: self.marks,
        }
    }

    fn donut(&self) -> Option<(&Donut, Texture)> {
        let donut = self.view.donut()?;
        let size = self.view.topology().size()?;
        Some((donut, Texture::new(self.raster, size, self.view.window())))
    }

    fn update_picture(&self, area: Rect, cache: &mut BoardCache) {
        let has_marks =
            self.marks.cursor.is_some() || self.marks.area.is_some() || self.marks.lit.is_some();
        let subject = (!has_marks).then(|| Subject {
            raster: Arc::clone(self.raster),
            view: *self.view.shown(),
            donut: self.view.donut().copied(),
            shows_ages: self.view.shows_ages,
        });
        // A donut that moves takes a new generation with its next frame, which leaves time for the keys.
        let is_between_frames = self.view.deadline().is_some()
            && cache.subject.as_ref().is_some_and(|last| {
                last.donut.is_some()
                    && (last.donut.as_ref(), &last.view) == (self.view.donut(), self.view.shown())
            });
        if is_between_frames || subject.is_some() && subject == cache.subject {
            return;
        }
        let colors = BoardColors::in_full(self.theme, self.view.shows_ages);
        let image = match self.donut() {
            Some((donut, texture)) => {
                donut.image(&mut cache.gbuffer, &texture, self.view.window(), &colors)
            }
            None => self.scene().image(&colors),
        };
        cache.picture = Some(Picture { area, image });
        cache.subject = subject;
    }
}

impl StatefulWidget for BoardWidget<'_> {
    type State = BoardCache;

    fn render(self, area: Rect, buf: &mut Buffer, cache: &mut BoardCache) {
        if !self.view.window().is_glyphs {
            for place in area.intersection(buf.area).positions() {
                buf[place].set_symbol(PLACEHOLDER);
            }
            return self.update_picture(area, cache);
        }
        cache.picture = None;
        cache.subject = None;
        let theme = self.theme;
        let shows_ages = self.view.shows_ages;
        match &self.donut() {
            Some((donut, texture)) => DonutGlyphs {
                donut,
                texture,
                shows_ages,
                theme,
            }
            .render(area, buf, &mut cache.gbuffer),
            None => FlatBoard::new(self.scene(), shows_ages, theme).render(area, buf),
        }
    }
}
