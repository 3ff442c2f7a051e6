//! What screens draw on. Anything outside it is clipped, never a panic.

#![allow(dead_code)]

use std::time::Instant;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::UnicodeWidthStr;

use super::keys::Keymap;
use super::widgets::{centered, wrap};
use super::{KeyTable, Session, Theme};

/// The frame being drawn. Screens draw in the theme's full colours and in any glyph; the
/// finished frame is reduced to what the terminal can show.
pub(crate) struct Canvas<'a> {
    pub(crate) buffer: &'a mut Buffer,
    pub(crate) theme: &'a Theme,
    /// The moment that this frame shows, for animations.
    pub(crate) now: Instant,
    pub(crate) keymap: &'a Keymap,
    pub(crate) session: &'a Session,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(buffer: &'a mut Buffer, session: &'a Session) -> Self {
        Self {
            buffer,
            theme: &session.theme,
            now: session.now,
            keymap: &session.settings.keymap,
            session,
        }
    }

    /// The whole terminal.
    pub(crate) fn area(&self) -> Rect {
        self.buffer.area
    }

    pub(crate) fn render(&mut self, widget: impl Widget, area: Rect) {
        let area = area.intersection(self.area());
        if !area.is_empty() {
            self.cut_wide_glyphs_before(area);
            widget.render(area, self.buffer);
        }
    }

    /// Draws lines as they are, cut at the area's edges.
    pub(crate) fn text<'t>(&mut self, text: impl Into<Text<'t>>, area: Rect) {
        self.render(text.into(), area);
    }

    /// Draws lines wrapped to the area's width, and says how many rows they need.
    pub(crate) fn prose<'t>(&mut self, text: impl Into<Text<'t>>, area: Rect) -> u16 {
        let lines = wrap(text, area.width);
        let rows = lines.len() as u16;
        self.text(lines, area);
        rows
    }

    /// Writes from a cell onwards. What `style` leaves out stays as it was.
    pub(crate) fn put(&mut self, x: u16, y: u16, text: &str, style: impl Into<Style>) {
        if self.area().contains(Position::new(x, y)) {
            self.buffer.set_string(x, y, text, style);
        }
    }

    /// Empties an area, leaving this background.
    pub(crate) fn fill(&mut self, area: Rect, background: Color) {
        let mut blank = Cell::EMPTY;
        blank.set_fg(self.theme.text).set_bg(background);
        let area = area.intersection(self.area());
        self.cut_wide_glyphs_before(area);
        for position in area.positions() {
            self.buffer[position].clone_from(&blank);
        }
    }

    /// A wide glyph just left of `area` would cover its first column.
    fn cut_wide_glyphs_before(&mut self, area: Rect) {
        for row in area.rows().filter(|row| row.x > 0 && row.width > 0) {
            let cell = &mut self.buffer[(row.x - 1, row.y)];
            if cell.symbol().width() > 1 {
                cell.set_char(' ');
            }
        }
    }

    /// Paints square pixels, one to a column and two to a row, counted from the area's corner.
    /// `None` leaves the background that is there.
    pub(crate) fn pixels(&mut self, area: Rect, mut pixel: impl FnMut(u16, u16) -> Option<Color>) {
        for position in area.intersection(self.area()).positions() {
            let (x, y) = (position.x - area.x, 2 * (position.y - area.y));
            let cell = &mut self.buffer[position];
            match (pixel(x, y), pixel(x, y + 1)) {
                (None, None) => continue,
                (Some(upper), None) => cell.set_symbol("▀").set_fg(upper),
                (None, Some(lower)) => cell.set_symbol("▄").set_fg(lower),
                // The background too, since some fonts leave a gap around a block.
                (Some(upper), Some(lower)) => cell.set_symbol("▀").set_fg(upper).set_bg(lower),
            };
        }
    }

    /// Draws a rounded border with a title, which may be empty, and gives the area inside.
    pub(crate) fn panel(&mut self, area: Rect, title: &str) -> Rect {
        self.border(area, title, self.theme.line, self.theme.muted);
        area.inner(Margin::new(1, 1))
    }

    /// Draws a box in the middle of `area` for contents of this size, and gives their place.
    pub(crate) fn dialog(&mut self, area: Rect, title: &str, width: u16, height: u16) -> Rect {
        let outer = centered(area, width.saturating_add(6), height.saturating_add(4));
        self.fill(outer, self.theme.surface);
        self.border(outer, title, self.theme.accent, self.theme.text);
        outer.inner(Margin::new(3, 2))
    }

    pub(crate) fn border(&mut self, area: Rect, title: &str, border: Color, title_color: Color) {
        let mut block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(border);
        if !title.is_empty() {
            block = block.title("─".fg(border) + format!(" {title} ").fg(title_color).bold());
        }
        self.render(block, area);
    }

    /// The name of an action's key as the user has it, for a prompt such as "press r".
    pub(crate) fn key<A: Copy + PartialEq>(&self, table: &KeyTable<A>, action: A) -> String {
        self.keymap.name(table, &[action])
    }

    /// A key and what it does, as the footer would show them.
    pub(crate) fn hint<A: Copy + PartialEq>(
        &self,
        table: &KeyTable<A>,
        actions: &[A],
        label: &str,
    ) -> Line<'static> {
        let keys = self.keymap.name(table, actions);
        keys.fg(self.theme.accent).bold() + format!(" {label}").fg(self.theme.muted)
    }
}
