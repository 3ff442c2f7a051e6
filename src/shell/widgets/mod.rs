//! The widgets that screens share. Whatever falls outside the buffer is clipped.

mod boxes;
mod form;
mod list;
mod pixels;
mod prose;
mod text_field;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

pub(crate) use boxes::{Dialog, Fill, border, panel};
pub(crate) use form::{Field, Form, FormEvent, FormMove, FormState, id_from_words};
pub(crate) use list::{ListMove, ScrollList, Selection, list_keys};
pub(crate) use pixels::{Pixel, Pixels};
pub(crate) use prose::{Prose, stressed, wrap};
pub(crate) use text_field::{TextField, TextFieldState};

/// `Buffer::set_string`, for a place that may be off the screen.
pub(crate) fn put(buf: &mut Buffer, x: u16, y: u16, text: &str, style: impl Into<Style>) {
    if buf.area.contains(Position::new(x, y)) {
        buf.set_string(x, y, text, style);
    }
}

/// The middle of `area`, as much of this size as fits.
pub(crate) fn centered(area: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(area.width);
    let height = height.min(area.height);
    let x = area.x + (area.width - width) / 2;
    let y = area.y + (area.height - height) / 2;
    Rect::new(x, y, width, height)
}

/// The index `by` further on among `count`, going round the ends.
pub(crate) fn cycled(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count.max(1) as isize) as usize
}

/// Where the left button went down, if that is what happened.
pub(crate) fn click(mouse: MouseEvent) -> Option<Position> {
    let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left);
    is_click.then_some(Position::new(mouse.column, mouse.row))
}

/// Which way the wheel turned: 1 for down, -1 for up, else 0.
pub(crate) fn scroll(mouse: MouseEvent) -> isize {
    match mouse.kind {
        MouseEventKind::ScrollDown => 1,
        MouseEventKind::ScrollUp => -1,
        _ => 0,
    }
}
