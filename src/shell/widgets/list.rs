//! A scrolling list with one row selected.

use crossterm::event::MouseEvent;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::{click, cycled, scroll};
use crate::shell::Canvas;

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

/// The selection and the scrolling of a list. Its rows are its owner's.
#[derive(Debug, Default)]
pub(crate) struct List {
    pub(crate) selected: usize,
    first_shown: usize,
    area: Rect,
}

impl List {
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

    pub(crate) fn clicked(&self, mouse: MouseEvent, length: usize) -> Option<usize> {
        let place = click(mouse).filter(|&place| self.area.contains(place))?;
        Some(self.first_shown + usize::from(place.y - self.area.y)).filter(|&row| row < length)
    }

    /// Draws the rows around the selection, asking `row` for each. They start two columns in.
    pub(crate) fn draw<'r>(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        length: usize,
        mut row: impl FnMut(usize) -> Line<'r>,
    ) {
        let height = usize::from(area.height);
        self.area = area;
        self.selected = self.selected.min(length.saturating_sub(1));
        self.first_shown = (self.first_shown.min(length.saturating_sub(height)))
            .max((self.selected + 1).saturating_sub(height))
            .min(self.selected);
        for (index, place) in (self.first_shown..length).zip(area.rows()) {
            let text = Rect::new(place.x + 2, place.y, place.width.saturating_sub(3), 1);
            let line = row(index);
            if line.to_string().trim_end().width() > text.width.into() {
                canvas.put(text.right(), place.y, "…", canvas.theme.muted);
            }
            canvas.render(line, text);
            if index == self.selected {
                canvas.put(place.x, place.y, "›", Style::new());
                canvas.buffer.set_style(place, canvas.theme.selected());
            }
        }
        let edge = area.right().saturating_sub(1);
        if self.first_shown > 0 {
            canvas.put(edge, area.y, "↑", canvas.theme.muted);
        }
        if self.first_shown + height < length {
            let last = area.bottom().saturating_sub(1);
            canvas.put(edge, last, "↓", canvas.theme.muted);
        }
    }
}
