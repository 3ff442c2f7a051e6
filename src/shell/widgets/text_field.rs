//! A line to type in.

use crossterm::event::{Event as Input, KeyEvent};
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::widgets::Paragraph;
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;

use crate::shell::Canvas;
use crate::text::is_unprintable;

/// As long as a path can be.
const MAX_BYTES: usize = 4096;

#[derive(Debug, Default)]
pub(crate) struct TextField {
    input: tui_input::Input,
    /// The text is a suggestion: the first character typed replaces it.
    is_suggestion: bool,
}

impl TextField {
    pub(crate) fn suggesting(text: &str) -> Self {
        Self {
            input: text.into(),
            is_suggestion: !text.is_empty(),
        }
    }

    pub(crate) fn value(&self) -> &str {
        self.input.value()
    }

    /// The text if it is the user's own, else nothing.
    pub(crate) fn typed(&self) -> &str {
        if self.is_suggestion { "" } else { self.value() }
    }

    /// The text if it is still the suggestion, else nothing.
    pub(crate) fn suggestion(&self) -> &str {
        if self.is_suggestion { self.value() } else { "" }
    }

    pub(crate) fn handle_key(&mut self, key: KeyEvent) {
        if let Some(request) = to_input_request(&Input::Key(key)) {
            self.handle(request);
        }
    }

    pub(crate) fn paste(&mut self, text: &str) {
        for character in text.trim().chars().take(MAX_BYTES) {
            self.handle(InputRequest::InsertChar(character));
        }
    }

    fn handle(&mut self, request: InputRequest) {
        if let InputRequest::InsertChar(character) = request {
            if is_unprintable(character) || self.value().len() >= MAX_BYTES {
                return;
            }
            if self.is_suggestion {
                self.input.reset();
            }
        }
        self.is_suggestion = false;
        self.input.handle(request);
    }

    /// Draws in the first row of `area`, with `placeholder` while it is empty.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect, placeholder: &str) {
        let theme = canvas.theme;
        canvas.fill(Rect { height: 1, ..area }, theme.raised);
        canvas.put(area.x, area.y, "›", theme.accent);
        let line = Rect::new(area.x + 2, area.y, area.width.saturating_sub(2), 1);
        let hidden = self
            .input
            .visual_scroll(line.width.saturating_sub(1).into());
        let text = match self.value() {
            "" => placeholder.fg(theme.muted),
            value if self.is_suggestion => value.fg(theme.accent),
            value => value.into(),
        };
        canvas.render(Paragraph::new(text).scroll((0, hidden as u16)), line);
        let column = self.input.visual_cursor().saturating_sub(hidden) as u16;
        canvas.cursor = Some(Position::new(line.x + column, line.y));
    }
}
