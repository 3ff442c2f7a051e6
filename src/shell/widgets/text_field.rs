//! A line to type in.

use crossterm::event::{Event as Input, KeyEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::widgets::{Paragraph, StatefulWidget, Widget};
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;

use super::{Fill, put};
use crate::shell::Theme;
use crate::text::is_unprintable;

/// As long as a path can be.
const MAX_BYTES: usize = 4096;

#[derive(Debug, Default)]
pub(crate) struct TextFieldState {
    input: tui_input::Input,
    /// The text is a suggestion: the first character typed replaces it.
    is_suggestion: bool,
    /// Where the cursor was when the field was last drawn.
    pub(crate) cursor: Option<Position>,
}

impl TextFieldState {
    pub(crate) fn suggesting(text: &str) -> Self {
        Self {
            input: text.into(),
            is_suggestion: !text.is_empty(),
            cursor: None,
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
}

/// Takes the first row of its area.
pub(crate) struct TextField<'a> {
    placeholder: &'a str,
    theme: &'a Theme,
}

impl<'a> TextField<'a> {
    /// `placeholder` shows while the field is empty.
    pub(crate) fn new(placeholder: &'a str, theme: &'a Theme) -> Self {
        Self { placeholder, theme }
    }
}

impl StatefulWidget for TextField<'_> {
    type State = TextFieldState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut TextFieldState) {
        let theme = self.theme;
        Fill::new(theme.raised, theme).render(Rect { height: 1, ..area }, buf);
        put(buf, area.x, area.y, "›", theme.accent);
        let line = Rect::new(area.x + 2, area.y, area.width.saturating_sub(2), 1);
        let hidden = state
            .input
            .visual_scroll(line.width.saturating_sub(1).into());
        let text = match state.value() {
            "" => self.placeholder.fg(theme.muted),
            value if state.is_suggestion => value.fg(theme.accent),
            value => value.into(),
        };
        Paragraph::new(text)
            .scroll((0, hidden as u16))
            .render(line, buf);
        let column = state.input.visual_cursor().saturating_sub(hidden) as u16;
        state.cursor = Some(Position::new(line.x + column, line.y));
    }
}
