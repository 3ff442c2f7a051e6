//! A type-erased screen, so that screens of any kind can share a stack.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use crossterm::event::MouseEventKind;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::keys::AnyKeyTable;
use super::{Chrome, Context, Event, Flow, Game, Screen, Session};
use crate::terminal::graphics::Picture;

/// An event whose action is a row of the key table, and whose message is of any type.
pub(super) type AnyEvent = Event<usize, Box<dyn Any + Send>>;

/// Where a page's messages are sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Address(u64);

/// Any screen, ready to be opened.
pub(crate) struct Page {
    pub(super) address: Address,
    pub(super) screen: Box<dyn AnyScreen>,
}

impl Page {
    pub(crate) fn new(screen: impl Screen) -> Self {
        static PAGES_MADE: AtomicU64 = AtomicU64::new(0);
        Self {
            address: Address(PAGES_MADE.fetch_add(1, Ordering::Relaxed)),
            screen: Box::new(screen),
        }
    }

    /// Hands a paste to a page that is about to open. Gives the page that takes it up.
    pub(crate) fn with_paste(mut self, text: String, session: &mut Session) -> Self {
        match self
            .screen
            .update(Event::Paste(text), session, self.address)
        {
            Flow::Open(page) | Flow::Replace(page) => page,
            Flow::Stay | Flow::Close => self,
        }
    }

    /// The smallest terminal that can show it.
    pub(super) fn needed_size(&self) -> Size {
        let Size { width, height } = self.screen.min_size();
        Size::new(width, height.saturating_add(self.screen.chrome().rows()))
    }

    pub(super) fn fits(&self, terminal: Size) -> bool {
        let needed = self.needed_size();
        terminal.width >= needed.width && terminal.height >= needed.height
    }
}

/// [`Screen`], without its associated types.
pub(super) trait AnyScreen {
    fn title(&self) -> String;
    fn table(&self) -> AnyKeyTable;
    fn offers(&self, row: usize) -> bool;
    fn footer(&self, row: usize) -> Option<&'static str>;
    fn notices(&self, mouse: MouseEventKind) -> bool;
    fn update(&mut self, event: AnyEvent, session: &mut Session, address: Address) -> Flow;
    fn back(&mut self, session: &mut Session, address: Address) -> Flow;
    fn focus_lost(&mut self, session: &mut Session, address: Address);
    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session);
    fn cursor(&self) -> Option<Position>;
    fn picture(&self) -> Option<Picture>;
    fn deadline(&self) -> Option<Instant>;
    fn min_size(&self) -> Size;
    fn chrome(&self) -> Chrome;
    fn game(&self) -> Option<&'static Game>;
}

impl<S: Screen> AnyScreen for S {
    fn title(&self) -> String {
        Screen::title(self)
    }

    fn table(&self) -> AnyKeyTable {
        self.keys().table()
    }

    fn offers(&self, row: usize) -> bool {
        let action = self.keys().action(row);
        action.is_some_and(|action| Screen::offers(self, action))
    }

    fn footer(&self, row: usize) -> Option<&'static str> {
        Screen::footer(self, self.keys().action(row)?)
    }

    fn notices(&self, mouse: MouseEventKind) -> bool {
        S::HOVERS || mouse != MouseEventKind::Moved
    }

    fn update(&mut self, event: AnyEvent, session: &mut Session, address: Address) -> Flow {
        let event = match event {
            Event::Shown => Event::Shown,
            Event::Hidden => Event::Hidden,
            Event::Typed(key) => Event::Typed(key),
            Event::Mouse(mouse) => Event::Mouse(mouse),
            Event::Paste(text) => Event::Paste(text),
            Event::Tick => Event::Tick,
            Event::Resized => Event::Resized,
            Event::Action(row) => match self.keys().action(row) {
                Some(action) if Screen::offers(self, action) => Event::Action(action),
                _ => return Flow::Stay,
            },
            Event::Message(message) => match message.downcast::<S::Message>() {
                Ok(message) => Event::Message(*message),
                Err(_) => return Flow::Stay,
            },
        };
        let mut cx = Context::new(session, address, Screen::chrome(self));
        Screen::update(self, event, &mut cx)
    }

    fn back(&mut self, session: &mut Session, address: Address) -> Flow {
        let mut cx = Context::new(session, address, Screen::chrome(self));
        Screen::back(self, &mut cx)
    }

    fn focus_lost(&mut self, session: &mut Session, address: Address) {
        let mut cx = Context::new(session, address, Screen::chrome(self));
        Screen::focus_lost(self, &mut cx);
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        Screen::render(self, area, buf, session);
    }

    fn cursor(&self) -> Option<Position> {
        Screen::cursor(self)
    }

    fn picture(&self) -> Option<Picture> {
        Screen::picture(self)
    }

    fn deadline(&self) -> Option<Instant> {
        Screen::deadline(self)
    }

    fn min_size(&self) -> Size {
        Screen::min_size(self)
    }

    fn chrome(&self) -> Chrome {
        Screen::chrome(self)
    }

    fn game(&self) -> Option<&'static Game> {
        Screen::game(self)
    }
}
