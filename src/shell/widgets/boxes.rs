//! Backgrounds, borders and dialogs.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::{Color, Stylize};
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::UnicodeWidthStr;

use super::centered;
use crate::shell::Theme;

/// Empties an area, leaving a background.
pub(crate) struct Fill(Cell);

impl Fill {
    pub(crate) fn new(background: Color, theme: &Theme) -> Self {
        let mut blank = Cell::EMPTY;
        blank.set_fg(theme.text).set_bg(background);
        Self(blank)
    }
}

impl Widget for Fill {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let area = area.intersection(buf.area);
        // A wide glyph just left of the area would cover its first column.
        if area.x > buf.area.x && area.width > 0 {
            for y in area.top()..area.bottom() {
                let cell = &mut buf[(area.x - 1, y)];
                if cell.symbol().width() > 1 {
                    cell.set_char(' ');
                }
            }
        }
        for position in area.positions() {
            buf[position].clone_from(&self.0);
        }
    }
}

/// A quiet border with a title, which may be empty.
pub(crate) fn panel(title: &str, theme: &Theme) -> Block<'static> {
    border(title, theme.line, theme.muted)
}

pub(crate) fn border(title: &str, color: Color, title_color: Color) -> Block<'static> {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(color);
    if title.is_empty() {
        return block;
    }
    block.title("─".fg(color) + format!(" {title} ").fg(title_color).bold())
}

/// A box in the middle of its area, for contents of a size.
pub(crate) struct Dialog<'a> {
    title: &'a str,
    contents: Size,
    theme: &'a Theme,
}

impl<'a> Dialog<'a> {
    pub(crate) fn new(title: &'a str, contents: Size, theme: &'a Theme) -> Self {
        Self {
            title,
            contents,
            theme,
        }
    }

    /// Where the contents go.
    pub(crate) fn inner(&self, area: Rect) -> Rect {
        self.outer(area).inner(Margin::new(3, 2))
    }

    fn outer(&self, area: Rect) -> Rect {
        let Size { width, height } = self.contents;
        centered(area, width.saturating_add(6), height.saturating_add(4))
    }
}

impl Widget for Dialog<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let outer = self.outer(area);
        Fill::new(self.theme.surface, self.theme).render(outer, buf);
        border(self.title, self.theme.accent, self.theme.text).render(outer, buf);
    }
}
