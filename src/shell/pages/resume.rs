//! "Continue": opens the one piece of work that is kept, or offers a choice of several.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;
use std::time::SystemTime;

use color_eyre::Report;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::widgets::Widget;

use super::{Item, Picker};
use crate::shell::drafts::{self, Kept, Work};
use crate::shell::{
    Context, Event, Flow, Game, KeyTable, MenuEntry, Page, Screen, Session, Worker, centered,
};

pub(super) const KEYS: KeyTable<Infallible> = KeyTable::new("loading", &[]);

pub(crate) const CONTINUE: &str = "Continue";

/// The menu's entry, if there is anything to continue.
pub(crate) fn continue_entry<W: Work>(session: &Session) -> Option<MenuEntry> {
    drafts::any::<W>(session).then(|| MenuEntry {
        label: CONTINUE.to_owned(),
        open: |_| Ok(continue_page::<W>()),
    })
}

pub(crate) fn continue_page<W: Work>() -> Page {
    Page::new(Resume::<W> {
        worker: None,
        kept: Rc::default(),
    })
}

enum Message<W> {
    Loaded((Vec<Kept<W>>, Option<Report>)),
    Chosen(usize),
}

struct Resume<W> {
    worker: Option<Worker>,
    /// Shared with the picker's previews.
    kept: Rc<RefCell<Vec<Kept<W>>>>,
}

impl<W: Work> Resume<W> {
    fn open(&self, index: usize, session: &mut Session) -> Flow {
        let kept = self.kept.borrow_mut().swap_remove(index);
        let draft = kept.draft();
        kept.work.open(draft, session).map_or_else(
            |report| {
                session.warn(format!("{report:#}"));
                Flow::Close
            },
            Flow::Replace,
        )
    }

    fn offer(&self, cx: &mut Context<Message<W>>) -> Flow {
        let item = |kept: &Kept<W>| Item {
            tag: age(kept.modified),
            ..kept.work.item()
        };
        let items = self.kept.borrow().iter().map(item).collect();
        let kept = Rc::clone(&self.kept);
        let preview = move |index: usize| kept.borrow()[index].work.preview();
        Flow::open(Picker::new(
            W::game().name,
            items,
            preview,
            cx.reply(Message::Chosen),
        ))
    }
}

fn age(modified: SystemTime) -> String {
    match modified.elapsed() {
        Ok(age) if age.as_secs() >= 60 => format!("{} ago", indicatif::HumanDuration(age)),
        _ => "just now".to_owned(),
    }
}

impl<W: Work> Screen for Resume<W> {
    type Action = Infallible;
    type Message = Message<W>;

    fn title(&self) -> String {
        CONTINUE.to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Infallible> {
        &KEYS
    }

    fn update(
        &mut self,
        event: Event<Infallible, Message<W>>,
        cx: &mut Context<Message<W>>,
    ) -> Flow {
        match event {
            Event::Shown if self.worker.is_none() => {
                let load = drafts::loader::<W>(cx);
                self.worker = Some(cx.spawn(|job| job.send(Message::Loaded(load()))));
                Flow::Stay
            }
            // The picker was dismissed.
            Event::Shown if !self.kept.borrow().is_empty() => Flow::Close,
            Event::Message(Message::Loaded((kept, failure))) => {
                let count = kept.len();
                *self.kept.borrow_mut() = kept;
                match failure {
                    Some(report) => cx.warn(format!("{report:#}")),
                    None if count == 0 => cx.notify("There is nothing to continue"),
                    None => {}
                }
                match count {
                    0 => Flow::Close,
                    1 => self.open(0, cx),
                    _ => self.offer(cx),
                }
            }
            Event::Message(Message::Chosen(index)) => self.open(index, cx),
            _ => Flow::Stay,
        }
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        "Opening…".fg(theme.muted).render(centered(area, 8, 1), buf);
    }

    fn game(&self) -> Option<&'static Game> {
        Some(W::game())
    }
}
