//! The viewer's board as a donut.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::{Message, Viewer};
use crate::life::Size;
use crate::life::rules::Topology;
use crate::life::screen::colors::BoardColors;
use crate::life::screen::donut::{Donut, Texture};
use crate::life::screen::keys::{Action, Board, WATCHING};
use crate::life::screen::raster::{Dot, Raster};
use crate::life::screen::view::{CHARACTER, View, Zoom};
use crate::shell::{Canvas, Context, FRAME_TIME};

/// The tour only spins the donut, which is smooth at this pace.
const TOUR_FRAME_TIME: Duration = Duration::from_millis(45);

/// How late a generation may be, and still bring the donut's next frame with it.
const GRACE: Duration = Duration::from_millis(3);

pub(super) struct Rolled {
    pub(super) donut: Donut,
    /// The last texture, and the raster and colouring that it was made from.
    texture: Option<(Texture, Arc<Raster>, bool)>,
    /// The donut moves only when a frame is due, however often other events redraw the screen.
    last_frame: Option<Instant>,
    pub(super) next_frame: Option<Instant>,
}

/// The view whose raster has every cell of the torus, at the resolution of a texture.
pub(super) fn texture_view(size: Size) -> View {
    let scale = size.width().max(size.height()).div_ceil(Texture::MAX_SIDE) as u64;
    let [columns, rows] = [CHARACTER.0, CHARACTER.1].map(|dots| (Texture::MAX_SIDE / dots) as u16);
    View::new(
        Topology::Torus(size),
        Rect::new(0, 0, columns, rows),
        Zoom { dot_side: 1, scale },
    )
}

impl Viewer {
    pub(in crate::life::screen) fn on_donut(mut self, is_donut: bool) -> Self {
        self.set_donut(is_donut && self.editor.is_none());
        self
    }

    pub(super) fn set_donut(&mut self, is_donut: bool) {
        self.rolled = is_donut.then(|| Rolled {
            donut: Donut::flat(),
            texture: None,
            last_frame: None,
            next_frame: None,
        });
    }

    pub(super) fn switch_donut(&mut self, cx: &mut Context<Message>) {
        match &mut self.rolled {
            Some(rolled) => rolled.donut.reverse(),
            None if self.view.topology == Topology::Plane => {
                let key = cx
                    .settings
                    .keymap
                    .name(&WATCHING, &[Action::Board(Board::Plane)]);
                cx.notify(format!(
                    "Only a torus rolls up: {key} puts the pattern on one"
                ));
            }
            None => self.set_donut(true),
        }
    }

    /// Goes back to the flat view when the donut has opened out, or the board is no torus any more.
    pub(super) fn settle_donut(&mut self, cx: &Context<Message>) {
        let is_flat_only =
            self.view.topology == Topology::Plane || self.editor.is_some() || self.ash.is_some();
        self.rolled
            .take_if(|rolled| is_flat_only || rolled.donut.is_flat(&cx.theme));
        let interval = self.frame_time();
        if let Some(rolled) = self
            .rolled
            .as_mut()
            .filter(|rolled| rolled.next_frame.is_none_or(|due| due <= cx.now))
        {
            rolled.last_frame = Some(cx.now);
            rolled.next_frame = (!cx.theme.less_motion).then_some(cx.now + interval);
        }
    }

    fn frame_time(&self) -> Duration {
        self.tour.as_ref().map_or(FRAME_TIME, |_| TOUR_FRAME_TIME)
    }

    pub(super) fn draw_donut(&mut self, canvas: &mut Canvas) {
        let interval = self.frame_time();
        let (Some(rolled), Some(report), Some(size)) =
            (&mut self.rolled, &self.report, self.view.topology.size())
        else {
            return;
        };
        rolled.texture.take_if(|(_, raster, shows_ages)| {
            !Arc::ptr_eq(raster, &report.raster) || *shows_ages != self.shows_ages
        });
        let (texture, ..) = rolled.texture.get_or_insert_with(|| {
            rolled.last_frame = Some(canvas.now);
            rolled.next_frame = rolled.next_frame.map(|_| canvas.now + interval + GRACE);
            let (colors, scale) = (
                BoardColors::new(canvas.theme, self.shows_ages),
                texture_view(size).zoom.scale as usize,
            );
            let texture = Texture::new(
                size.width().div_ceil(scale),
                size.height().div_ceil(scale),
                |x, y| match report.raster.at(((x * scale) as i64, (y * scale) as i64)) {
                    Dot::Trail(_) => None,
                    dot => colors.of(dot),
                },
            );
            (texture, Arc::clone(&report.raster), self.shows_ages)
        });
        let now = rolled.last_frame.unwrap_or(canvas.now);
        rolled.donut.draw(canvas, self.view.area, texture, now);
    }
}
