//! A scrolling list with one row selected.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{StatefulWidget, Widget};
use unicode_width::UnicodeWidthStr;

use super::{click, cycled, put, scroll};
use crate::shell::Theme;

/// What the keys of [`list_keys`] do: -1 is up and 1 down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ListMove {
    Row(isize),
    Page(isize),
}

/// A key table with the keys that move through a list, made actions by `$wrap`, before its own.
macro_rules! list_keys {
    ($name:literal, $wrap:path, [$($own:expr),* $(,)?]) => {{
        use $crate::shell::{KeyTable, widgets::ListMove::{Page, Row}};
        KeyTable::new($name, &[
            bind($wrap(Row(-1)), "up", "up", "Select").footer("select"),
            bind($wrap(Row(1)), "down", "down", "Select").footer("select"),
            bind($wrap(Page(-1)), "page-up", "pageup", "Select a screen further"),
            bind($wrap(Page(1)), "page-down", "pagedown", "Select a screen further"),
            $($own),*
        ])
    }};
}
pub(crate) use list_keys;

/// The selection and the scrolling of a [`ScrollList`].
#[derive(Debug, Default)]
pub(crate) struct Selection {
    pub(crate) selected: usize,
    first_shown: usize,
    area: Rect,
}

impl Selection {
    /// Moves the selection among `length` rows. A single step goes round the ends.
    pub(crate) fn step(&mut self, by: isize, length: usize) {
        self.selected = match by {
            _ if length == 0 => 0,
            -1 | 1 => cycled(self.selected, by, length),
            _ => self.selected.saturating_add_signed(by).min(length - 1),
        };
    }

    pub(crate) fn handle_move(&mut self, step: ListMove, length: usize) {
        match step {
            ListMove::Row(by) => self.step(by, length),
            ListMove::Page(by) => self.step(by * self.area.height.max(2) as isize, length),
        }
    }

    /// Follows the wheel and clicks. Gives `true` for a click on the row that was selected already.
    pub(crate) fn follow_mouse(&mut self, mouse: MouseEvent, length: usize) -> bool {
        let scrolled = self.selected.saturating_add_signed(scroll(mouse));
        self.selected = scrolled.min(length.saturating_sub(1));
        let row = self.clicked(mouse, length);
        row.is_some_and(|row| std::mem::replace(&mut self.selected, row) == row)
    }

    /// The terminal's row on which the selection was last drawn.
    pub(super) fn selected_y(&self) -> u16 {
        self.area.y + self.selected.saturating_sub(self.first_shown) as u16
    }

    fn scroll_into_view(&mut self, area: Rect, length: usize) {
        let height = usize::from(area.height);
        self.area = area;
        self.selected = self.selected.min(length.saturating_sub(1));
        self.first_shown = (self.first_shown.min(length.saturating_sub(height)))
            .max((self.selected + 1).saturating_sub(height))
            .min(self.selected);
    }

    pub(crate) fn clicked(&self, mouse: MouseEvent, length: usize) -> Option<usize> {
        let place = click(mouse).filter(|&place| self.area.contains(place))?;
        Some(self.first_shown + usize::from(place.y - self.area.y)).filter(|&row| row < length)
    }
}

/// Unlike ratatui's `List`, it asks only for the rows in view, so it may be of any length. They
/// start two columns in.
pub(crate) struct ScrollList<'a, F> {
    length: usize,
    row: F,
    theme: &'a Theme,
}

impl<'a, 'r, F: FnMut(usize) -> Line<'r>> ScrollList<'a, F> {
    pub(crate) fn new(length: usize, theme: &'a Theme, row: F) -> Self {
        Self { length, row, theme }
    }
}

impl<'r, F: FnMut(usize) -> Line<'r>> StatefulWidget for ScrollList<'_, F> {
    type State = Selection;

    fn render(mut self, area: Rect, buf: &mut Buffer, state: &mut Selection) {
        let muted = self.theme.muted;
        state.scroll_into_view(area, self.length);
        for (index, place) in (state.first_shown..self.length).zip(area.rows()) {
            let text = Rect::new(place.x + 2, place.y, place.width.saturating_sub(3), 1);
            let line = (self.row)(index);
            if line.to_string().trim_end().width() > text.width.into() {
                put(buf, text.right(), place.y, "…", muted);
            }
            line.render(text, buf);
            if index == state.selected {
                put(buf, place.x, place.y, "›", Style::new());
                buf.set_style(place, self.theme.selected());
            }
        }
        let edge = area.right().saturating_sub(1);
        if state.first_shown > 0 {
            put(buf, edge, area.y, "↑", muted);
        }
        if state.first_shown + usize::from(area.height) < self.length {
            put(buf, edge, area.bottom().saturating_sub(1), "↓", muted);
        }
    }
}
