//! A dialog that stands in for a page while a worker reads what the page needs.

use std::convert::Infallible;

use color_eyre::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;

use super::resume::KEYS;
use crate::shell::widgets::Dialog;
use crate::shell::{Chrome, Context, Event, Flow, KeyTable, Page, Screen, Session, Worker};

type Load<T> = Box<dyn FnOnce() -> Result<T> + Send>;

struct Loading<T> {
    text: &'static str,
    load: Option<Load<T>>,
    open: fn(T, &mut Session) -> Result<Page>,
    worker: Option<Worker>,
}

/// Shows `text` while `load` runs, and then the page that `open` makes. An error is a warning.
pub(crate) fn loading<T: Send + 'static>(
    text: &'static str,
    load: impl FnOnce() -> Result<T> + Send + 'static,
    open: fn(T, &mut Session) -> Result<Page>,
) -> Page {
    Page::new(Loading {
        text,
        load: Some(Box::new(load)),
        open,
        worker: None,
    })
}

impl<T: Send + 'static> Screen for Loading<T> {
    type Action = Infallible;
    type Message = Result<T>;

    fn title(&self) -> String {
        self.text.to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Infallible> {
        &KEYS
    }

    fn update(&mut self, event: Event<Infallible, Result<T>>, cx: &mut Context<Result<T>>) -> Flow {
        if let Some(load) = self.load.take() {
            self.worker = Some(cx.spawn(|job| job.send(load())));
        }
        let Event::Message(loaded) = event else {
            return Flow::Stay;
        };
        match loaded.and_then(|loaded| (self.open)(loaded, cx)) {
            Ok(page) => Flow::Replace(page),
            Err(report) => {
                cx.warn(format!("{report:#}"));
                Flow::Close
            }
        }
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let dialog = Dialog::new("", Size::new(self.text.chars().count() as u16, 1), theme);
        let inside = dialog.inner(area);
        dialog.render(area, buf);
        self.text.render(inside, buf);
    }

    fn chrome(&self) -> Chrome {
        Chrome::Dialog
    }
}
