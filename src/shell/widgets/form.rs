//! A column of choices and buttons.

use crossterm::event::MouseEvent;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::{List, click, cycled};
use crate::shell::Canvas;

/// The rows kept under the fields for the selected one's hint.
const HINT_ROWS: u16 = 4;

/// One row of a form, made afresh from its owner's state whenever it is needed.
#[derive(Debug, Clone)]
pub(crate) struct Field {
    /// Its name in stored files, so it is there to stay.
    pub(crate) id: &'static str,
    pub(crate) label: &'static str,
    /// Empty for a button.
    pub(crate) options: Vec<String>,
    pub(crate) chosen: usize,
    /// What a button shows beside its label.
    note: String,
    hint: String,
}

impl Field {
    /// One of some options, each up to 20 characters, which left and right go through.
    pub(crate) fn choice(
        id: &'static str,
        label: &'static str,
        options: impl IntoIterator<Item = impl ToString>,
        chosen: usize,
    ) -> Self {
        let options = options
            .into_iter()
            .map(|option| option.to_string())
            .collect();
        Self {
            options,
            chosen,
            ..Self::button(id, label)
        }
    }

    /// Something that Enter does.
    pub(crate) fn button(id: &'static str, label: &'static str) -> Self {
        Self {
            id,
            label,
            options: Vec::new(),
            chosen: 0,
            note: String::new(),
            hint: String::new(),
        }
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.note = note.into();
        self
    }

    /// A sentence shown while the field is selected.
    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = hint.into();
        self
    }

    pub(crate) fn value(&self) -> Option<&str> {
        self.options.get(self.chosen).map(String::as_str)
    }

    fn turned(&self, by: isize) -> Option<FormEvent> {
        let option = cycled(self.chosen, by, self.options.len());
        (!self.options.is_empty()).then_some(FormEvent::Chose(self.id, option))
    }

    fn pressed(&self) -> FormEvent {
        self.turned(1).unwrap_or(FormEvent::Pressed(self.id))
    }
}

/// What the keys do to a form.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Move {
    Up,
    Down,
    Previous,
    Next,
    /// Presses a button, or takes a choice's next option.
    Press,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FormEvent {
    Chose(&'static str, usize),
    Pressed(&'static str),
}

#[derive(Debug, Default)]
pub(crate) struct Form {
    list: List,
    /// The column where options begin; a click before it turns a choice back.
    options_x: u16,
}

impl Form {
    pub(crate) fn selected<'f>(&self, fields: &'f [Field]) -> Option<&'f Field> {
        fields.get(self.list.selected)
    }

    pub(crate) fn select_first(&mut self) {
        self.list.selected = 0;
    }

    pub(crate) fn take_move(&mut self, step: Move, fields: &[Field]) -> Option<FormEvent> {
        match step {
            Move::Up => self.list.step(-1, fields.len()),
            Move::Down => self.list.step(1, fields.len()),
            Move::Previous => return self.selected(fields)?.turned(-1),
            Move::Next => return self.selected(fields)?.turned(1),
            Move::Press => return Some(self.selected(fields)?.pressed()),
        }
        None
    }

    pub(crate) fn take_mouse(&mut self, mouse: MouseEvent, fields: &[Field]) -> Option<FormEvent> {
        self.list.follow_mouse(mouse, fields.len());
        let field = &fields[self.list.clicked(mouse, fields.len())?];
        match click(mouse)?.x {
            x if field.options.is_empty() || x >= self.options_x => Some(field.pressed()),
            x if x + 3 >= self.options_x => field.turned(-1),
            _ => None,
        }
    }

    /// Draws the fields, and the selected one's hint under them.
    pub(crate) fn draw(&mut self, canvas: &mut Canvas, area: Rect, fields: &[Field]) {
        let theme = canvas.theme;
        let has_value = |field: &&Field| !field.options.is_empty() || !field.note.is_empty();
        let label_widths = fields
            .iter()
            .filter(has_value)
            .map(|field| field.label.chars().count());
        let label_width = label_widths.max().unwrap_or(0) + 1;
        self.options_x = area.x + label_width as u16 + 4;

        let height = (fields.len() as u16).min(area.height.saturating_sub(HINT_ROWS));
        let selected = self.list.selected;
        self.list
            .draw(canvas, Rect { height, ..area }, fields.len(), |index| {
                let field = &fields[index];
                let label = format!("{:label_width$}", field.label);
                let arrow =
                    |arrow: &'static str| Span::raw(if index == selected { arrow } else { "  " });
                match field.value() {
                    Some(value) => Line::from(vec![
                        label.fg(theme.muted),
                        arrow("◂ "),
                        value.into(),
                        arrow(" ▸"),
                    ]),
                    None if field.note.is_empty() => label.fg(theme.accent).into(),
                    None => label.fg(theme.muted) + format!("  {}", field.note).into(),
                }
            });
        if let Some(field) = self.selected(fields) {
            let (width, rows) = (
                area.width.saturating_sub(2),
                area.height.saturating_sub(height + 1),
            );
            let hint = Rect::new(area.x + 2, area.y + height + 1, width, rows);
            canvas.prose(field.hint.as_str().fg(theme.muted), hint);
        }
    }
}
