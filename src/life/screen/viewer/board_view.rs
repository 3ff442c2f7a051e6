//! How the board is seen: where on the screen, which part of it, and flat or as a donut.

use std::time::{Duration, Instant};

use crossterm::event::{MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::panel;
use crate::life::picture::donut::{Donut, texture_view};
use crate::life::picture::{Camera, Follow, Point, View, Window, Zoom};
use crate::life::rules::{Region, Topology};
use crate::life::screen::editor::Editor;
use crate::life::screen::keys::{Action, DRAWING, ViewAction, WATCHING};
use crate::life::screen::simulation::{Report, ViewRequest};
use crate::life::screen::start::Start;
use crate::shell::{Chrome, FRAME_TIME, Session};

/// The donut's spin is smooth at these paces, in real pixels and on the tour.
const PIXEL_DONUT_FRAME_TIME: Duration = Duration::from_millis(28);
const TOUR_FRAME_TIME: Duration = Duration::from_millis(45);
/// How late a generation may be, and still bring the next frame with it.
const GRACE: Duration = Duration::from_millis(3);

pub(super) fn chrome(shows_panel: bool) -> Chrome {
    if shows_panel {
        Chrome::Bare
    } else {
        Chrome::Full
    }
}

/// Where the board is drawn on this terminal, and in what pixels.
pub(super) fn place(shows_panel: bool, session: &Session) -> (Rect, Window) {
    let (mut area, _) = panel::split(chrome(shows_panel).area(session.terminal), shows_panel);
    let Some(graphics) = session.graphics else {
        return (area, Window::of_glyphs(area.as_size()));
    };
    area.height = area.height.min(graphics.rows);
    (
        area,
        Window::of_terminal(area.as_size(), graphics.character),
    )
}

pub(super) struct BoardView {
    pub(super) area: Rect,
    shows_panel: bool,
    pub(super) shows_ages: bool,
    /// Where the keys and the camera have put the view. What is `shown` zooms smoothly after it.
    view: View,
    shown: View,
    camera: Camera,
    camera_moved: Instant,
    /// The view from before the editor closed in, for when play goes on.
    before_drawing: Option<View>,
    donut: Option<Donut>,
    /// Things move only when a frame is due, however often other events redraw the screen.
    last_frame: Instant,
    next_frame: Option<Instant>,
    /// Where the pointer last was, while it drags the board.
    dragged_at: Option<Position>,
}

impl BoardView {
    pub(super) fn new(start: &Start, session: &Session) -> Self {
        let (area, window) = place(true, session);
        let (view, follow) = start.first_view(window);
        Self {
            area,
            shows_panel: true,
            shows_ages: true,
            view,
            shown: view,
            camera: Camera::new(follow),
            camera_moved: session.now,
            before_drawing: None,
            donut: None,
            last_frame: session.now,
            next_frame: None,
            dragged_at: None,
        }
    }

    pub(super) fn view(&self) -> &View {
        &self.view
    }

    pub(super) fn shown(&self) -> &View {
        &self.shown
    }

    pub(super) fn window(&self) -> Window {
        self.view.window
    }

    pub(super) fn topology(&self) -> Topology {
        self.view.topology
    }

    pub(super) fn donut(&self) -> Option<&Donut> {
        self.donut.as_ref()
    }

    pub(super) fn following(&self) -> Follow {
        self.camera.follow
    }

    pub(super) fn shows_panel(&self) -> bool {
        self.shows_panel
    }

    /// What the simulation is to sample.
    pub(super) fn request(&self, may_follow: bool) -> ViewRequest {
        match (self.donut, self.topology()) {
            (Some(_), Topology::Torus(size)) => ViewRequest {
                view: texture_view(size, self.window()),
                wants_focus: false,
            },
            _ => ViewRequest {
                view: self.shown,
                wants_focus: may_follow && self.camera.follow != Follow::Off,
            },
        }
    }

    pub(super) fn set_panel(&mut self, shows_panel: bool, session: &Session) {
        self.shows_panel = shows_panel;
        self.fit_terminal(session);
    }

    pub(super) fn fit_terminal(&mut self, session: &Session) {
        let (area, window) = place(self.shows_panel, session);
        self.area = area;
        if window == self.window() {
            return;
        }
        if let Some(before) = &mut self.before_drawing {
            *before = before.refitted(window);
            self.view = self.view.in_window(window);
            self.view.zoom = window.for_drawing(self.view.zoom);
        } else {
            self.view = self.view.refitted(window);
        }
        self.shown = self.view;
        self.camera.cuts = true;
    }

    /// Sets the view for a board that is about to replace this one.
    pub(super) fn show(&mut self, start: &Start) {
        let (view, follow) = start.first_view(self.window());
        self.start_over(view, Camera::new(follow));
    }

    /// Shows a changed board whole if its cells can then be seen, and follows its pattern if not.
    pub(super) fn set_topology(&mut self, topology: Topology) {
        let view = View::new(topology, self.window(), self.view.zoom);
        match view.whole().filter(|whole| whole.zoom.scale == 1) {
            Some(whole) => self.start_over(whole, Camera::new(Follow::Off)),
            None => self.start_over(view, Camera::cutting()),
        }
    }

    fn start_over(&mut self, view: View, camera: Camera) {
        self.view = view;
        self.shown = view;
        self.camera = camera;
        self.before_drawing = None;
        if view.topology == Topology::Plane {
            self.donut = None;
        }
    }

    pub(super) fn set_donut(&mut self, is_donut: bool) {
        self.donut = (is_donut && self.topology() != Topology::Plane).then(Donut::flat);
    }

    pub(super) fn act(
        &mut self,
        action: ViewAction,
        report: Option<&Report>,
        editor: Option<&Editor>,
        session: &mut Session,
    ) {
        let is_drawing = editor.is_some();
        match (action, &mut self.donut) {
            (ViewAction::Pan(across, down), Some(donut)) => donut.turn(across as f32, down as f32),
            (ViewAction::ZoomIn, Some(donut)) => donut.zoom(1.0),
            (ViewAction::ZoomOut, Some(donut)) => donut.zoom(-1.0),
            (ViewAction::Donut, Some(donut)) => donut.reverse(),
            (ViewAction::Donut, None) => self.set_donut(true),
            (ViewAction::Pan(across, down), None) => self.scroll(across, down, is_drawing),
            (ViewAction::ZoomIn, None) => self.zoom(View::zoom_in, is_drawing),
            (ViewAction::ZoomOut, None) => self.zoom(View::zoom_out, is_drawing),
            (ViewAction::FitPattern, _) => match report {
                Some(report) if report.population == 0 => session.notify("The board is empty"),
                _ => {
                    self.camera = Camera::cutting();
                    report.inspect(|report| self.follow(report, false, session.now));
                }
            },
            (ViewAction::FitTorus, _) => {
                self.take_from_camera(is_drawing);
                if let Some(whole) = self.view.whole() {
                    self.view = whole;
                } else if let Some(bounds) =
                    report.and_then(|report| report.present.as_ref()?.bounds())
                {
                    self.view.fit(bounds);
                }
            }
            (ViewAction::Colors, _) => self.shows_ages = !self.shows_ages,
            (ViewAction::Panel, _) => {
                self.set_panel(!self.shows_panel, session);
                if !self.shows_panel {
                    let key = session.key(
                        if is_drawing { &DRAWING } else { &WATCHING },
                        Action::View(action),
                    );
                    session.notify(format!("Full screen: {key} brings the panel back"));
                }
            }
        }
        if let Some(editor) = editor {
            self.view.zoom = self.window().for_drawing(self.view.zoom);
            self.view.reveal(editor.cell());
        }
    }

    /// The user moves the view, so the camera lets go of it. What the editor does is not for good.
    fn take_from_camera(&mut self, is_drawing: bool) {
        if !is_drawing {
            self.camera.follow = Follow::Off;
            self.before_drawing = None;
        }
    }

    fn scroll(&mut self, across: i64, down: i64, is_drawing: bool) {
        self.take_from_camera(is_drawing);
        self.view.scroll(across, down);
    }

    fn zoom(&mut self, change: fn(&mut View), is_drawing: bool) {
        change(&mut self.view);
        if !is_drawing {
            self.before_drawing = None;
            if self.camera.follow == Follow::PositionAndZoom {
                self.camera.follow = Follow::Position;
            }
        }
    }

    /// Lets the camera move the view to a report's focus.
    pub(super) fn follow(&mut self, report: &Report, has_moved: bool, now: Instant) {
        self.camera.cuts |= report.is_jump;
        if let Some(focus) = report.focus
            && report.origin.topology() == self.topology()
            && (has_moved || self.camera.cuts)
        {
            self.camera
                .track(&mut self.view, focus, now - self.camera_moved);
            self.camera_moved = now;
        }
        // In glyphs a new generation is drawn anyway, so the donut's next frame comes with it.
        if has_moved && self.donut.is_some() && self.window().is_glyphs {
            self.next_frame = None;
        }
    }

    /// Goes to a cell, close enough to make its object out.
    pub(super) fn visit(&mut self, cell: Point) {
        self.take_from_camera(false);
        self.view.centre_on(cell);
        self.zoom_in_to(Zoom::HALF_BLOCKS);
    }

    /// Closes in on some cells, and leaves room round them.
    pub(super) fn frame(&mut self, cells: Region) {
        self.take_from_camera(false);
        self.view.zoom = self.view.zoom_for(cells, 1.0);
        self.view.centre_on(cells.centre());
    }

    fn zoom_in_to(&mut self, zoom: Zoom) {
        let zoom = self.window().scaled(zoom);
        if zoom.is_closer_than(self.view.zoom) {
            self.view.zoom = zoom;
        }
    }

    pub(super) fn prepare_for_drawing(&mut self) {
        self.donut = None;
        self.before_drawing.get_or_insert(self.view);
        self.view.zoom = self.window().for_drawing(self.view.zoom);
    }

    /// Close enough for the mouse to pick out single cells.
    pub(super) fn close_in(&mut self) {
        self.zoom_in_to(Zoom::BLOCKS);
    }

    /// Shows all of a pattern that is held at `cell`.
    pub(super) fn frame_held(&mut self, cell: Point, width: u64, height: u64) {
        let window = self.window();
        let fitting = window.for_drawing(window.fitting(width + 2, height + 2));
        self.view.zoom = self.view.zoom.at_most(fitting);
        self.view.centre_on(cell);
    }

    pub(super) fn reveal(&mut self, cell: Point) {
        self.view.reveal(cell);
    }

    /// Draws back from the editor's close view.
    pub(super) fn draw_back(&mut self) {
        let Some(before) = self.before_drawing.take() else {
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

    /// The cell at a place on the terminal, if that is on the board.
    pub(super) fn cell_at(&self, place: Position) -> Option<Point> {
        self.area.contains(place).then(|| self.cell_beyond(place))
    }

    /// The same for any place, as if the board went on.
    fn cell_beyond(&self, place: Position) -> Point {
        let column = i64::from(place.x) - i64::from(self.area.x);
        let row = i64::from(place.y) - i64::from(self.area.y);
        self.view.cell_at(column, row)
    }

    pub(super) fn follow_mouse(&mut self, mouse: MouseEvent, is_drawing: bool) {
        let place = Position::new(mouse.column, mouse.row);
        match (mouse.kind, self.dragged_at) {
            (MouseEventKind::Drag(_), Some(last)) => self.drag(last, place, is_drawing),
            (MouseEventKind::Up(_), _) => self.dragged_at = None,
            _ if !self.area.contains(place) => {}
            (MouseEventKind::Down(_), _) => self.dragged_at = Some(place),
            (MouseEventKind::ScrollUp, _) => self.zoom_at(place, true, is_drawing),
            (MouseEventKind::ScrollDown, _) => self.zoom_at(place, false, is_drawing),
            (MouseEventKind::ScrollLeft, _) => self.scroll(-1, 0, is_drawing),
            (MouseEventKind::ScrollRight, _) => self.scroll(1, 0, is_drawing),
            _ => {}
        }
    }

    fn drag(&mut self, from: Position, to: Position, is_drawing: bool) {
        self.dragged_at = Some(to);
        if let Some(donut) = &mut self.donut {
            return donut.drag(
                i32::from(to.x) - i32::from(from.x),
                i32::from(to.y) - i32::from(from.y),
            );
        }
        self.take_from_camera(is_drawing);
        self.bring(self.cell_beyond(from), to);
    }

    /// Zooms so that the cell under the pointer stays there.
    fn zoom_at(&mut self, place: Position, is_inwards: bool, is_drawing: bool) {
        if let Some(donut) = &mut self.donut {
            return donut.zoom(if is_inwards { 1.0 } else { -1.0 });
        }
        self.take_from_camera(is_drawing);
        let cell = self.cell_beyond(place);
        if is_inwards {
            self.view.zoom_in();
        } else {
            self.view.zoom_out();
        }
        self.bring(cell, place);
    }

    /// Pans so that `cell` is at `place`.
    fn bring(&mut self, cell: Point, place: Position) {
        let there = self.cell_beyond(place);
        self.view.pan_by(cell.0 - there.0, cell.1 - there.1);
    }

    /// Moves the donut and a zoom that is under way on, if their frame is due.
    pub(super) fn animate(&mut self, is_touring: bool, session: &Session) {
        let now = session.now;
        let is_due = self.next_frame.is_none_or(|due| due <= now);
        if session.theme.less_motion || self.shown.zoom == self.view.zoom {
            self.shown = self.view;
        } else if is_due {
            self.shown.approach(self.view);
        }
        match &mut self.donut {
            Some(donut) if session.theme.less_motion => donut.finish_moving(),
            Some(donut) if is_due => donut.advance(now - self.last_frame),
            _ => {}
        }
        self.donut.take_if(|donut| donut.is_flat());
        if !is_due {
            return;
        }
        let interval = match self.donut {
            Some(_) if is_touring => TOUR_FRAME_TIME,
            Some(_) if !self.window().is_glyphs => PIXEL_DONUT_FRAME_TIME,
            _ => FRAME_TIME,
        };
        let is_moving =
            self.shown != self.view || self.donut.is_some() && !session.theme.less_motion;
        let grace = if self.next_frame.is_none() {
            GRACE
        } else {
            Duration::ZERO
        };
        self.last_frame = now;
        self.next_frame = is_moving.then_some(now + interval + grace);
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.next_frame
    }
}
