//! A dialog that asks for a line of text.

use std::convert::Infallible;

use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;

use crate::shell::widgets::TextField;
use crate::shell::{Canvas, Context, Event, Flow, Frame, KeyTable, Reply, Screen, bind};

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
    field: TextField,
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
            field: TextField::suggesting(suggestion),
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

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.dialog(area, &self.title, 52, 5);
        self.field.draw(canvas, inside, "");
        let text = match &self.error {
            Some(error) => error.as_str().fg(canvas.theme.danger),
            None => self.hint.as_str().fg(canvas.theme.muted),
        };
        canvas.prose(text, Rect::new(inside.x, inside.y + 2, inside.width, 3));
    }

    fn min_size(&self) -> Size {
        Size::new(40, 9)
    }

    fn frame(&self) -> Frame {
        Frame::Dialog
    }
}
