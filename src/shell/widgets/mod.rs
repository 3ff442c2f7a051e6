//! Parts that screens are built from.

mod form;
mod list;
mod prose;
mod text_field;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

pub(crate) use form::{Field, Form, FormEvent, FormMove};
pub(crate) use list::{List, ListMove, list_keys};
pub(crate) use prose::{stressed, wrap};
pub(crate) use text_field::TextField;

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
