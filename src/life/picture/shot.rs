//! A view that goes on from one generation to the next: its camera, and its cells' ages.

use std::time::Duration;

use super::{Camera, FlickerGuard, Follow, Raster, Scene, View};
use crate::life::engine::focus::focus;
use crate::life::rules::{Board, Region};

pub(crate) struct Shot {
    view: View,
    /// Where the camera has put the view, which zooms smoothly after it.
    goal: View,
    camera: Camera,
    focus: Option<Region>,
    raster: Raster,
    guard: FlickerGuard,
}

impl Shot {
    /// The ages go on from `before`.
    pub(crate) fn new(board: &Board, view: View, before: Option<&Raster>) -> Self {
        Self {
            view,
            goal: view,
            camera: Camera::default(),
            focus: None,
            raster: Raster::take(board, &view, before),
            guard: FlickerGuard::default(),
        }
    }

    /// Has the camera follow what is in `focus` now.
    pub(crate) fn following(mut self, follow: Follow, focus: Option<Region>) -> Self {
        self.camera.follow = follow;
        self.focus = focus;
        self
    }

    pub(super) fn hold_still(&mut self) {
        self.camera.follow = Follow::Off;
    }

    pub(crate) fn view(&self) -> &View {
        &self.view
    }

    pub(crate) fn raster(&self) -> &Raster {
        &self.raster
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        Scene::new(&self.view, &self.raster)
    }

    /// Takes a later generation, which is seen `elapsed` after the last.
    pub(crate) fn observe(&mut self, board: &Board, elapsed: Duration) {
        if self.camera.follow != Follow::Off {
            self.focus = focus(board, self.focus);
            if let Some(focus) = self.focus {
                self.camera.track(&mut self.goal, focus, elapsed);
            }
            self.view.approach(self.goal);
        }
        let next = Raster::take(board, &self.view, Some(&self.raster));
        if !next.has_scale_of(&self.raster) || self.guard.admits(&self.raster, &next) {
            self.raster = next;
        }
    }
}
