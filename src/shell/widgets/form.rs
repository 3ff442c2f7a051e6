//! A column of choices and buttons.

use std::rc::Rc;

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::{Offset, Position, Rect};
use ratatui::style::Stylize;
use ratatui::widgets::{StatefulWidget, Widget};

use super::{Prose, ScrollList, Selection, TextField, TextFieldState, click, cycled};
use crate::shell::Theme;
use crate::shell::keys::Key;

/// The rows kept under the fields for the selected one's hint.
const HINT_ROWS: u16 = 4;

/// One option of a field, made from `(id, label, value)`, or from `(id, value)` to show its id.
#[derive(Debug, Clone)]
pub(crate) struct Choice<T> {
    /// Its name in `settings.toml`, which must never change.
    pub(crate) id: String,
    /// Up to 20 characters.
    pub(crate) label: String,
    pub(crate) value: T,
}

impl<Id: ToString, Label: ToString, T> From<(Id, Label, T)> for Choice<T> {
    fn from((id, label, value): (Id, Label, T)) -> Self {
        Self {
            id: id.to_string(),
            label: label.to_string(),
            value,
        }
    }
}

impl<Id: ToString, T> From<(Id, T)> for Choice<T> {
    fn from((id, value): (Id, T)) -> Self {
        (id.to_string(), id, value).into()
    }
}

/// Spells words as ids are spelt: `Fill, large cells` is `fill-large-cells`, and `23×23` is `23x23`.
pub(crate) fn id_from_words(words: &str) -> String {
    let plain = words.to_lowercase().replace('×', "x").replace('\'', "");
    let parts = plain.split(|c: char| !c.is_alphanumeric() && c != '.');
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    parts.join("-")
}

type Parser<T> = Rc<dyn Fn(&str) -> Result<T, String>>;

/// One row of a form, built from its owner's state whenever it is needed.
#[derive(Clone)]
pub(crate) struct Field<Change, Button> {
    /// Its name in `settings.toml`, which must never change. Empty for a button.
    pub(crate) id: &'static str,
    label: &'static str,
    pub(crate) options: Vec<Choice<Change>>,
    chosen: usize,
    pub(crate) parse: Option<Parser<Change>>,
    pub(crate) button: Option<Button>,
    /// What a button shows beside its label.
    note: String,
    hint: String,
}

impl<Change: Clone, Button: Clone> Field<Change, Button> {
    /// Options that left and right cycle through. Choosing one reports `change(value)`.
    pub(crate) fn choice<T: PartialEq>(
        id: &'static str,
        label: &'static str,
        options: impl IntoIterator<Item = impl Into<Choice<T>>>,
        chosen: &T,
        change: impl Fn(T) -> Change,
    ) -> Self {
        let options: Vec<Choice<T>> = options.into_iter().map(Into::into).collect();
        let chosen = options.iter().position(|option| option.value == *chosen);
        let to_change = |Choice { id, label, value }| (id, label, change(value)).into();
        Self {
            id,
            options: options.into_iter().map(to_change).collect(),
            chosen: chosen.unwrap_or(0),
            ..Self::new(label, None)
        }
    }

    pub(crate) fn button(label: &'static str, button: Button) -> Self {
        Self::new(label, Some(button))
    }

    fn new(label: &'static str, button: Option<Button>) -> Self {
        Self {
            id: "",
            label,
            options: Vec::new(),
            chosen: 0,
            parse: None,
            button,
            note: String::new(),
            hint: String::new(),
        }
    }

    /// Also takes a value that is typed on the row, if `parse` accepts it. `parse` reads a
    /// stored id too.
    pub(crate) fn typed(
        mut self,
        parse: impl Fn(&str) -> Result<Change, String> + 'static,
    ) -> Self {
        self.parse = Some(Rc::new(parse));
        self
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

    pub(crate) fn chosen(&self) -> Option<&Choice<Change>> {
        self.options.get(self.chosen)
    }

    fn cycled(&self, by: isize) -> Option<FormEvent<Change, Button>> {
        let index = cycled(self.chosen, by, self.options.len());
        Some(FormEvent::Chose(self.options.get(index)?.value.clone()))
    }

    fn pressed(&self) -> Option<FormEvent<Change, Button>> {
        let button = self.button.clone();
        button.map(FormEvent::Pressed).or_else(|| self.cycled(1))
    }
}

/// What the keys do to a form.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FormMove {
    Select(isize),
    Cycle(isize),
    /// Presses a button, starts or ends typing, or takes a choice's next option.
    Press,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FormEvent<Change, Button> {
    Chose(Change),
    Pressed(Button),
}

/// The selection of a [`Form`], and what is being typed in it.
#[derive(Debug, Default)]
pub(crate) struct FormState {
    list: Selection,
    /// The column where options begin; a click just before it selects the previous option.
    options_x: u16,
    /// What is being typed on the selected row.
    editor: Option<TextFieldState>,
    /// Why that was refused.
    error: Option<String>,
}

impl FormState {
    pub(crate) fn is_on_button<C, B>(&self, fields: &[Field<C, B>]) -> bool {
        let field = fields.get(self.list.selected);
        field.is_some_and(|field| field.button.is_some())
    }

    pub(crate) fn can_type<C, B>(&self, fields: &[Field<C, B>]) -> bool {
        let field = fields.get(self.list.selected);
        field.is_some_and(|field| field.parse.is_some())
    }

    pub(crate) fn selected(&self) -> usize {
        self.list.selected
    }

    pub(crate) fn is_typing(&self) -> bool {
        self.editor.is_some()
    }

    pub(crate) fn cursor(&self) -> Option<Position> {
        self.editor.as_ref()?.cursor
    }

    /// Drops what is being typed, and says whether anything was.
    pub(crate) fn cancel_typing(&mut self) -> bool {
        self.error = None;
        self.editor.take().is_some()
    }

    /// On a row that takes text, a letter or a digit starts the typing. A key that leaves the row
    /// accepts what is typed.
    pub(crate) fn handle_key<C: Clone, B: Clone>(
        &mut self,
        key: KeyEvent,
        fields: &[Field<C, B>],
    ) -> Option<FormEvent<C, B>> {
        let rows: isize = match key.code {
            KeyCode::Up | KeyCode::BackTab => -1,
            KeyCode::Down | KeyCode::Tab => 1,
            _ => 0,
        };
        if self.is_typing() && rows != 0 {
            let accepted = self.press(fields.get(self.list.selected)?)?;
            self.list.step(rows, fields.len());
            return Some(accepted);
        }
        let is_letter = Key::of(key)
            .and_then(Key::typed)
            .is_some_and(char::is_alphanumeric);
        if self.is_typing() || (is_letter && self.can_type(fields)) {
            self.editor.get_or_insert_default().handle_key(key);
        }
        None
    }

    pub(crate) fn paste<C, B>(&mut self, text: &str, fields: &[Field<C, B>]) {
        if self.can_type(fields) {
            self.editor.get_or_insert_default().paste(text);
        }
    }

    fn press<C: Clone, B: Clone>(&mut self, field: &Field<C, B>) -> Option<FormEvent<C, B>> {
        let Some(parse) = &field.parse else {
            return field.pressed();
        };
        let Some(editor) = &self.editor else {
            self.editor = Some(TextFieldState::suggesting(&field.chosen()?.label));
            return None;
        };
        match parse(editor.value().trim()) {
            Ok(change) => self.cancel_typing().then_some(FormEvent::Chose(change)),
            Err(error) => {
                self.error = Some(error);
                None
            }
        }
    }

    pub(crate) fn select_first(&mut self) {
        self.list.selected = 0;
    }

    pub(crate) fn handle_move<C: Clone, B: Clone>(
        &mut self,
        step: FormMove,
        fields: &[Field<C, B>],
    ) -> Option<FormEvent<C, B>> {
        match step {
            FormMove::Select(by) => self.list.step(by, fields.len()),
            FormMove::Cycle(by) => return fields.get(self.list.selected)?.cycled(by),
            FormMove::Press => return self.press(fields.get(self.list.selected)?),
        }
        None
    }

    pub(crate) fn handle_mouse<C: Clone, B: Clone>(
        &mut self,
        mouse: MouseEvent,
        fields: &[Field<C, B>],
    ) -> Option<FormEvent<C, B>> {
        if self.is_typing() {
            return None;
        }
        self.list.follow_mouse(mouse, fields.len());
        let field = &fields[self.list.clicked(mouse, fields.len())?];
        match click(mouse)?.x {
            x if field.button.is_some() || x >= self.options_x => field.pressed(),
            x if x + 3 >= self.options_x => field.cycled(-1),
            _ => None,
        }
    }
}

/// The fields, and the selected one's hint under them.
pub(crate) struct Form<'a, Change, Button> {
    fields: &'a [Field<Change, Button>],
    theme: &'a Theme,
}

impl<'a, Change, Button> Form<'a, Change, Button> {
    pub(crate) fn new(fields: &'a [Field<Change, Button>], theme: &'a Theme) -> Self {
        Self { fields, theme }
    }
}

impl<Change, Button> StatefulWidget for Form<'_, Change, Button> {
    type State = FormState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut FormState) {
        let Self { fields, theme } = self;
        let label_widths = (fields.iter())
            .filter(|field| field.button.is_none() || !field.note.is_empty())
            .map(|field| field.label.chars().count());
        let label_width = label_widths.max().unwrap_or(0) + 1;
        state.options_x = area.x + label_width as u16 + 4;

        let height = (fields.len() as u16).min(area.height.saturating_sub(HINT_ROWS));
        let selected = state.list.selected;
        let row = |index: usize| {
            let field = &fields[index];
            let label = format!("{:label_width$}", field.label);
            let value = match field.options.get(field.chosen) {
                Some(option) if index == selected => {
                    format!("◂ {} ▸", option.label)
                }
                Some(option) => format!("  {}", option.label),
                None if field.note.is_empty() => return label.fg(theme.accent).into(),
                None => format!("  {}", field.note),
            };
            label.fg(theme.muted) + value.into()
        };
        let list = Rect { height, ..area };
        ScrollList::new(fields.len(), theme, row).render(list, buf, &mut state.list);
        if let Some(editor) = &mut state.editor {
            let line = Rect::new(state.options_x - 2, state.list.selected_y(), area.width, 1);
            TextField::new("", theme).render(line.intersection(list), buf, editor);
        }
        if let Some(field) = fields.get(state.list.selected) {
            let text = match &state.error {
                Some(error) => error.as_str().fg(theme.danger),
                None => field.hint.as_str().fg(theme.muted),
            };
            let hint = area.offset(Offset::new(2, i32::from(height) + 1));
            Prose::new(text).render(hint.intersection(area), buf);
        }
    }
}
