//! A dialog that asks for a line of text.

use std::convert::Infallible;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Stylize;
use ratatui::widgets::{StatefulWidget, Widget};

use crate::shell::widgets::{Dialog, Prose, TextField, TextFieldState};
use crate::shell::{Chrome, Context, Event, Flow, KeyTable, Reply, Screen, Session, bind};

/// The key table of a line that is being typed, in a dialog or on a form's row.
macro_rules! prompt_keys {
    ($accept:expr) => {
        KeyTable::new(
            "prompt",
            &[bind($accept, "accept", "enter", "Accept what is typed").footer("accept")],
        )
        .typing()
    };
}
pub(crate) use prompt_keys;

pub(super) const KEYS: KeyTable<()> = prompt_keys!(());

type Parser<T> = Box<dyn Fn(&str) -> Result<T, String>>;

pub(crate) struct Prompt<T> {
    title: String,
    hint: String,
    field: TextFieldState,
    error: Option<String>,
    parse: Parser<T>,
    reply: Reply<T>,
}

impl<T> Prompt<T> {
    /// Stays open, saying why, until `parse` accepts the text.
    pub(crate) fn new(
        title: &str,
        hint: &str,
        suggestion: &str,
        parse: impl Fn(&str) -> Result<T, String> + 'static,
        reply: Reply<T>,
    ) -> Self {
        Self {
            title: title.to_owned(),
            hint: hint.to_owned(),
            field: TextFieldState::suggesting(suggestion),
            error: None,
            parse: Box::new(parse),
            reply,
        }
    }
}

impl<T: 'static> Screen for Prompt<T> {
    type Action = ();
    type Message = Infallible;

    fn title(&self) -> String {
        self.title.clone()
    }

    fn keys(&self) -> &'static KeyTable<()> {
        &KEYS
    }

    fn update(&mut self, event: Event<(), Infallible>, _: &mut Context<Infallible>) -> Flow {
        match event {
            Event::Typed(key) => self.field.handle_key(key),
            Event::Paste(text) => self.field.paste(&text),
            Event::Action(()) => match (self.parse)(self.field.value().trim()) {
                Ok(value) => {
                    self.reply.send(value);
                    return Flow::Close;
                }
                Err(error) => self.error = Some(error),
            },
            _ => {}
        }
        Flow::Stay
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let dialog = Dialog::new(&self.title, Size::new(52, 5), theme);
        let inside = dialog.inner(area);
        dialog.render(area, buf);
        TextField::new("", theme).render(inside, buf, &mut self.field);
        let text = match &self.error {
            Some(error) => error.as_str().fg(theme.danger),
            None => self.hint.as_str().fg(theme.muted),
        };
        Prose::new(text).render(Rect::new(inside.x, inside.y + 2, inside.width, 3), buf);
    }

    fn cursor(&self) -> Option<Position> {
        self.field.cursor
    }

    fn min_size(&self) -> Size {
        Size::new(40, 9)
    }

    fn chrome(&self) -> Chrome {
        Chrome::Dialog
    }
}
