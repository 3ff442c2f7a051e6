//! The mouse on the board.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{Message, Viewer};
use crate::life::screen::editor::{Editor, Mode};
use crate::life::screen::keys::{Tool, ViewAction};
use crate::life::screen::simulation::Report;
use crate::life::screen::view::{self, Point, View};
use crate::shell::Context;

/// What a button that is down is doing.
#[derive(Debug, Clone, Copy)]
pub(super) enum Drag {
    /// The board follows the pointer, which was last here.
    Pan(Position),
    /// The cursor follows the pointer, at this distance from it.
    Cursor(Point),
}

impl Viewer {
    pub(super) fn follow_mouse(&mut self, mouse: MouseEvent, cx: &mut Context<Message>) {
        let place = Position::new(mouse.column, mouse.row);
        let (pointed, is_on_board) = (self.view.cell_at(place), self.view.area.contains(place));
        if self.follow_ash_mouse(mouse) {
            return;
        }
        if let Some(rolled) = &mut self.rolled {
            match (mouse.kind, self.drag.replace(Drag::Pan(place))) {
                (MouseEventKind::Drag(_), Some(Drag::Pan(last))) => rolled.donut.drag(
                    i32::from(place.x) - i32::from(last.x),
                    i32::from(place.y) - i32::from(last.y),
                ),
                (MouseEventKind::ScrollUp, _) => rolled.donut.zoom(1.0),
                (MouseEventKind::ScrollDown, _) => rolled.donut.zoom(-1.0),
                _ => {}
            }
            return;
        }
        self.hovered = Some(pointed).filter(|_| is_on_board);
        match (mouse.kind, self.drag) {
            (MouseEventKind::Drag(_), Some(Drag::Pan(last))) => {
                self.take_over();
                let from = self.view.cell_at(last);
                self.view.pan_by(from.0 - pointed.0, from.1 - pointed.1);
                self.drag = Some(Drag::Pan(place));
            }
            (MouseEventKind::Drag(_), Some(Drag::Cursor(offset))) if is_on_board => {
                self.move_cursor((pointed.0 + offset.0, pointed.1 + offset.1));
            }
            (MouseEventKind::Up(_), drag) => {
                self.drag = None;
                let is_busy = !matches!(self.mode(), None | Some(Mode::Free | Mode::Selected(_)));
                // Putting down ends a stroke, a selection and a move alike.
                if is_busy && matches!(drag, Some(Drag::Cursor(_))) {
                    self.apply_tool(Tool::Apply, cx);
                }
            }
            _ if !is_on_board => {}
            (MouseEventKind::Down(button), _) => self.press(button, place, cx),
            (MouseEventKind::Moved, _) if self.editor.as_ref().is_some_and(Editor::is_holding) => {
                self.move_cursor(pointed);
            }
            (MouseEventKind::ScrollUp, _) => self.zoom_at(place, View::zoom_in),
            (MouseEventKind::ScrollDown, _) => self.zoom_at(place, View::zoom_out),
            (MouseEventKind::ScrollLeft, _) => self.look(ViewAction::Pan(-1, 0), cx),
            (MouseEventKind::ScrollRight, _) => self.look(ViewAction::Pan(1, 0), cx),
            _ => {}
        }
    }

    fn press(&mut self, button: MouseButton, place: Position, cx: &mut Context<Message>) {
        let pointed = self.view.cell_at(place);
        let cell = view::wrap(self.view.topology, pointed);
        let (Some(editor), false) = (&mut self.editor, button == MouseButton::Middle) else {
            self.drag = Some(Drag::Pan(place));
            return;
        };
        let (across, down) = (self.view.across(), self.view.down());
        let grabbed = editor.selection().filter(|area| {
            let is_within = |distance: i64, length: u64| (0..length as i64).contains(&distance);
            is_within(across.distance(area.x, cell.0), area.width)
                && is_within(down.distance(area.y, cell.1), area.height)
        });
        let is_lit = |report: &Report| report.raster.at(cell).is_lit();
        let tool = match button {
            MouseButton::Right if editor.is_holding() => return self.let_go(),
            MouseButton::Right => Some(Tool::Select),
            _ if editor.is_holding() => None,
            _ if grabbed.is_some() => Some(Tool::Move),
            _ if editor.selection().is_some() => return self.let_go(),
            _ => Some(Tool::Pen(!self.report.as_ref().is_some_and(is_lit))),
        };
        if tool != Some(Tool::Move) {
            editor.cursor = pointed;
        }
        if matches!(tool, Some(Tool::Select | Tool::Pen(_))) {
            editor.mode = Mode::Free;
        }
        if let Some(tool) = tool {
            self.apply_tool(tool, cx);
        }
        let cursor = self.editor.as_ref().map_or(pointed, |editor| editor.cursor);
        self.drag = Some(Drag::Cursor((cursor.0 - pointed.0, cursor.1 - pointed.1)));
    }

    fn move_cursor(&mut self, to: Point) {
        let commands = self.editor.as_mut().map(|editor| editor.move_to(to));
        self.send_all(commands.unwrap_or_default());
    }

    /// Zooms so that the cell under the pointer stays there.
    fn zoom_at(&mut self, place: Position, zoom: fn(&mut View)) {
        self.take_over();
        let before = self.view.cell_at(place);
        zoom(&mut self.view);
        let after = self.view.cell_at(place);
        self.view.pan_by(before.0 - after.0, before.1 - after.1);
    }
}
