//! A dialog that asks for a line of text.

use std::convert::Infallible;

use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;

use crate::shell::widgets::TextField;
use crate::shell::{Canvas, Context, Event, Flow, Frame, KeyTable, Reply, Screen, bind};

pub(super) const KEYS: KeyTable<()> = KeyTable::new(
    "prompt",
    &[bind((), "accept", "enter", "Accept what is typed").footer("accept")],
)
.typing();

type Reader<T> = Box<dyn Fn(&str) -> Result<T, String>>;

pub(crate) struct Prompt<T> {
    title: String,
    hint: String,
    field: TextField,
    refusal: Option<String>,
    read: Reader<T>,
    reply: Reply<T>,
}

impl<T> Prompt<T> {
    /// Stays open, saying why, until `read` accepts the text.
    pub(crate) fn new(
        title: &str,
        hint: &str,
        suggestion: &str,
        read: impl Fn(&str) -> Result<T, String> + 'static,
        reply: Reply<T>,
    ) -> Self {
        Self {
            title: title.to_owned(),
            hint: hint.to_owned(),
            field: TextField::suggesting(suggestion),
            refusal: None,
            read: Box::new(read),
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
            Event::Typed(key) => self.field.take_key(key),
            Event::Paste(text) => self.field.paste(&text),
            Event::Action(()) => match (self.read)(self.field.value().trim()) {
                Ok(value) => {
                    self.reply.send(value);
                    return Flow::Close;
                }
                Err(refusal) => self.refusal = Some(refusal),
            },
            _ => {}
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.dialog(area, &self.title, 52, 5);
        self.field.draw(canvas, inside, "");
        let text = match &self.refusal {
            Some(refusal) => refusal.as_str().fg(canvas.theme.danger),
            None => self.hint.as_str().fg(canvas.theme.muted),
        };
        canvas.prose(
            text,
            Rect {
                y: inside.y + 2,
                height: 3,
                ..inside
            },
        );
    }

    fn min_size(&self) -> Size {
        Size::new(40, 9)
    }

    fn frame(&self) -> Frame {
        Frame::Dialog
    }
}
