//! Panning, zooming and the camera.

use std::time::Instant;

use ratatui::layout::Rect;

use super::rolled::texture_view;
use super::{Message, Viewer, panel};
use crate::life::rules::Topology;
use crate::life::screen::camera::{Camera, Follow};
use crate::life::screen::editor::{Editor, Mode};
use crate::life::screen::keys::{Action, ViewAction};
use crate::life::screen::simulation::Command;
use crate::life::screen::start::Start;
use crate::life::screen::view::{View, Zoom};
use crate::shell::{Context, Screen};

impl Viewer {
    pub(super) fn look(&mut self, action: ViewAction, cx: &mut Context<Message>) {
        if let Some(rolled) = &mut self.rolled {
            match action {
                ViewAction::Pan(across, down) => {
                    return rolled.donut.turn(across as f32, down as f32);
                }
                ViewAction::ZoomIn => return rolled.donut.zoom(1.0),
                ViewAction::ZoomOut => return rolled.donut.zoom(-1.0),
                _ => {}
            }
        }
        match action {
            ViewAction::Donut => self.switch_donut(cx),
            ViewAction::Notes => self.turn_notes(cx),
            ViewAction::Pan(across, down) => {
                self.take_over();
                self.view.scroll(across, down);
            }
            ViewAction::ZoomIn => self.zoom(View::zoom_in),
            ViewAction::ZoomOut => self.zoom(View::zoom_out),
            ViewAction::FitPattern
                if self
                    .report
                    .as_ref()
                    .is_some_and(|report| report.population == 0) =>
            {
                cx.notify("The board is empty");
            }
            ViewAction::FitPattern => {
                self.camera = Camera::cutting();
                self.aim(cx.now);
            }
            ViewAction::FitTorus => self.show_whole(),
            ViewAction::Colors => self.shows_ages = !self.shows_ages,
            ViewAction::Panel => {
                self.shows_panel = !self.shows_panel;
                if !self.shows_panel {
                    let key = cx
                        .settings
                        .keymap
                        .name(self.keys(), &[Action::View(action)]);
                    cx.notify(format!("Full screen: {key} brings the panel back"));
                }
            }
        }
        if let Some(editor) = &self.editor {
            self.view.zoom = self.view.zoom.for_drawing();
            self.view.reveal(editor.cell());
        }
    }

    /// The user moves the view, so the camera lets go of it.
    pub(super) fn take_over(&mut self) {
        if self.editor.is_none() {
            (self.camera.follow, self.view_before_drawing) = (Follow::Off, None);
        }
    }

    fn zoom(&mut self, change: fn(&mut View)) {
        change(&mut self.view);
        if self.editor.is_none() {
            self.view_before_drawing = None;
            if self.camera.follow == Follow::PositionAndZoom {
                self.camera.follow = Follow::Position;
            }
        }
    }

    fn show_whole(&mut self) {
        self.take_over();
        if let Some(whole) = self.view.whole() {
            self.view = whole;
        } else if let Some(bounds) = self
            .report
            .as_ref()
            .and_then(|report| report.present.as_ref()?.bounds())
        {
            self.view.fit(bounds);
        }
    }

    /// Lets the camera move the view to the last report's focus.
    pub(super) fn aim(&mut self, now: Instant) {
        let report = self
            .report
            .as_ref()
            .filter(|report| report.origin.topology() == self.view.topology);
        if let Some(focus) = report
            .and_then(|report| report.focus)
            .filter(|_| self.editor.is_none())
        {
            self.camera.track(&mut self.view, focus, now);
        }
    }

    /// Draws back from the editor's close view.
    pub(super) fn resume_watching(&mut self) {
        let Some(before) = self.view_before_drawing.take() else {
            return;
        };
        match self.view.whole() {
            Some(whole) if before.whole() == Some(before) && self.camera.follow == Follow::Off => {
                self.view = whole;
            }
            _ => self.view.zoom = before.zoom,
        }
        self.camera.cuts = true;
    }

    /// Sets the view for a board that is about to replace this one.
    pub(super) fn show_start(&mut self, start: &Start) {
        let (view, follows) = start.first_view(self.view.area);
        (self.view, self.camera) = (view, Camera::new(follows));
        (self.editor, self.view_before_drawing) = (None, None);
        self.pacer.speed = self.pacer.speed.changed(0, start.topology);
    }

    /// Shows a new board whole if its cells can then be seen, and follows its pattern if not.
    pub(super) fn follow_topology(&mut self, topology: Topology) {
        self.view = View::new(topology, self.view.area, self.view.zoom);
        (self.camera, self.view_before_drawing) = (Camera::cutting(), None);
        if let Some(whole) = self
            .view
            .whole()
            .filter(|whole| !Zoom::BRAILLE.is_closer_than(whole.zoom))
        {
            (self.view, self.camera) = (whole, Camera::new(false));
        }
        self.pacer.speed = self.pacer.speed.changed(0, topology);
        if let Some(editor) = &mut self.editor {
            let held = Some(editor.mode).filter(|_| editor.is_holding());
            self.view.zoom = self.view.zoom.for_drawing();
            *editor = Editor::new(&self.view);
            editor.mode = held.unwrap_or(Mode::Free);
        }
    }

    /// Fits the view to the terminal, and has the simulation follow it.
    pub(super) fn settle_view(&mut self, area: Rect) {
        let (board, _) = panel::split(area, self.shows_panel);
        if board != self.view.area {
            let was_whole = self.view.whole() == Some(self.view) && self.editor.is_none();
            self.view.area = board;
            self.view = self.view.whole().filter(|_| was_whole).unwrap_or(self.view);
            self.camera.cuts = true;
        }
        let wanted = match self.view.topology.size().filter(|_| self.rolled.is_some()) {
            Some(size) => (texture_view(size), false),
            None => (
                self.view,
                self.camera.follow != Follow::Off && self.editor.is_none(),
            ),
        };
        if std::mem::replace(&mut self.sent_view, wanted) != wanted {
            self.send(Command::View(wanted.0, wanted.1));
        }
    }
}
