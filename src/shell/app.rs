//! The stack of pages: who gets an event, and what is drawn. It touches no terminal and no clock.

use std::sync::atomic::Ordering;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use crossterm::event::{
    Event as Input, KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Color;
use ratatui::widgets::{StatefulWidget, Widget};

use super::chrome::{Footer, Header, Hint, NoticeBar, TooSmall};
use super::keys::{Key, KeyTarget};
use super::page::{Address, AnyEvent};
use super::pages::Help;
use super::session::Notice;
use super::theme::rgb;
use super::widgets::Fill;
use super::work::Envelope;
use super::{Chrome, Event, Flow, Page, Session, Theme};
use crate::terminal::Overlay;
use crate::terminal::graphics::Graphics;

/// A notice outlasts the keys that were already on their way when it appeared.
const NOTICE_READING_TIME: Duration = Duration::from_millis(800);

/// Bounded, so that a busy worker cannot keep the keys waiting.
const MESSAGES_AT_ONCE: usize = 64;

pub(super) struct App {
    // Before the session, so that the pages cancel their workers before it waits for them.
    pages: Vec<Page>,
    pub(super) session: Session,
    /// The page that was last told it is shown.
    shown: Option<Address>,
    /// The footer as it was last drawn, for the mouse.
    hints: Vec<(Rect, KeyTarget)>,
    needs_drawing: bool,
}

impl App {
    pub(super) fn new(session: Session, pages: Vec<Page>) -> Self {
        let mut app = Self {
            pages,
            session,
            shown: None,
            hints: Vec::new(),
            needs_drawing: true,
        };
        app.follow_view();
        app
    }

    /// Whether the last page has closed.
    pub(super) fn is_over(&self) -> bool {
        self.pages.is_empty()
    }

    pub(super) fn needs_drawing(&self) -> bool {
        self.needs_drawing
    }

    pub(super) fn ask_for_drawing(&mut self) {
        self.needs_drawing = true;
    }

    /// To the pages, other graphics are another size.
    pub(super) fn set_graphics(&mut self, graphics: Option<Graphics>) {
        if self.session.graphics != graphics {
            self.session.graphics = graphics;
            self.tell_all_of_resize();
        }
    }

    /// Hidden pages too: one that is hidden for its size may be able to shrink.
    fn tell_all_of_resize(&mut self) {
        self.needs_drawing = true;
        let addresses: Vec<Address> = self.pages.iter().map(|page| page.address).collect();
        for address in addresses {
            self.tell(address, Event::Resized);
        }
    }

    /// When [`App::tick`] next has something to do.
    pub(super) fn deadline(&self) -> Option<Instant> {
        let page = self.in_view().and_then(|page| page.screen.deadline());
        let notice = self.session.notice.as_ref().map(Notice::until);
        page.into_iter().chain(notice).min()
    }

    pub(super) fn tick(&mut self) {
        let now = self.session.now;
        let expired = self.session.notice.take_if(|notice| notice.until() <= now);
        self.needs_drawing |= expired.is_some();
        let deadline = self.in_view().and_then(|page| page.screen.deadline());
        if deadline.is_some_and(|deadline| deadline <= now) {
            self.tell_page_in_view(Event::Tick);
        }
    }

    pub(super) fn take_input(&mut self, input: Input) {
        match input {
            Input::Key(key) => self.handle_key(key),
            Input::Mouse(mouse) => self.take_mouse(mouse),
            Input::Paste(text) => self.tell_page_in_view(Event::Paste(text)),
            Input::Resize(width, height) => {
                self.session.terminal = Size::new(width, height);
                self.tell_all_of_resize();
            }
            Input::FocusLost => {
                if let Some(Page { address, screen }) = self.pages.last_mut() {
                    screen.focus_lost(&mut self.session, *address);
                    self.needs_drawing = true;
                }
            }
            Input::FocusGained => {}
        }
    }

    pub(super) fn take_envelope(&mut self, envelope: Envelope) {
        match envelope {
            Envelope::Message { cancelled, .. } if cancelled.load(Ordering::Relaxed) => {}
            Envelope::Message { to, message, .. } => self.tell(to, Event::Message(message)),
            Envelope::Warning(text) => {
                self.session.warn(text);
                self.needs_drawing = true;
            }
        }
    }

    /// Finishes an event. Messages come first, so that a page knows a dialog's answer by the time
    /// that it is shown again, and before the next key.
    pub(super) fn settle(&mut self, envelopes: &Receiver<Envelope>) {
        for envelope in envelopes.try_iter().take(MESSAGES_AT_ONCE) {
            self.take_envelope(envelope);
        }
        self.follow_view();
    }

    /// Tells the pages which of them has come into view or left it.
    fn follow_view(&mut self) {
        while self.shown != self.in_view().map(|page| page.address) {
            self.hide();
            self.shown = self.in_view().map(|page| page.address);
            // The lowest page is the menu, which only offers games.
            if let Some(game) = self
                .pages
                .iter()
                .skip(1)
                .find_map(|page| page.screen.game())
            {
                self.session.remember_last_game(game);
            }
            self.tell_page_in_view(Event::Shown);
        }
    }

    pub(super) fn hide(&mut self) {
        if let Some(address) = self.shown.take() {
            self.tell(address, Event::Hidden);
        }
    }

    pub(super) fn in_view(&self) -> Option<&Page> {
        self.pages
            .last()
            .filter(|page| page.fits(self.session.terminal))
    }

    fn handle_key(&mut self, event: KeyEvent) {
        let now = self.session.now;
        let is_read = |notice: &mut Notice| notice.since + NOTICE_READING_TIME <= now;
        self.needs_drawing |= self.session.notice.take_if(is_read).is_some();
        let Some(page) = self.pages.last() else {
            return;
        };
        let table = page.screen.table();
        let target =
            Key::of(event).and_then(|key| self.session.settings.keymap.target(&table, key));
        match target {
            Some(KeyTarget::Row(row)) if !page.screen.offers(row) => {
                self.tell_page_in_view(Event::Typed(event));
            }
            Some(target) => self.act(target),
            // Some terminals send Backspace so. A binding of Ctrl-H itself comes first.
            None if Key::of(event) == Some(Key::CTRL_H) => {
                self.handle_key(KeyCode::Backspace.into());
            }
            None => self.tell_page_in_view(Event::Typed(event)),
        }
    }

    fn take_mouse(&mut self, mouse: MouseEvent) {
        let place = Position::new(mouse.column, mouse.row);
        let hint = self.hints.iter().find(|(area, _)| area.contains(place));
        match hint {
            Some(&(_, target)) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                // They are another page's if this click changes pages.
                self.hints.clear();
                self.needs_drawing = true;
                self.act(target);
            }
            _ if self
                .in_view()
                .is_some_and(|page| page.screen.notices(mouse.kind)) =>
            {
                self.tell_page_in_view(Event::Mouse(mouse));
            }
            _ => {}
        }
    }

    fn act(&mut self, target: KeyTarget) {
        let Some(top) = self.pages.len().checked_sub(1) else {
            return;
        };
        let flow = match target {
            KeyTarget::Row(row) => return self.tell_page_in_view(Event::Action(row)),
            KeyTarget::Back => {
                let Page { address, screen } = &mut self.pages[top];
                screen.back(&mut self.session, *address)
            }
            KeyTarget::Help if Help::owns(&self.pages[top].screen.table()) => Flow::Close,
            KeyTarget::Help if self.in_view().is_none() => Flow::Stay,
            KeyTarget::Help => {
                let game = self.pages.iter().rev().find_map(|page| page.screen.game());
                Flow::open(Help::on_keys(self.pages[top].screen.table(), game))
            }
        };
        self.follow(top, flow);
    }

    fn tell_page_in_view(&mut self, event: AnyEvent) {
        if let Some(address) = self.in_view().map(|page| page.address) {
            self.tell(address, event);
        }
    }

    fn tell(&mut self, address: Address, event: AnyEvent) {
        if let Some(index) = self.pages.iter().position(|page| page.address == address) {
            let flow = self.pages[index]
                .screen
                .update(event, &mut self.session, address);
            self.follow(index, flow);
        }
    }

    fn follow(&mut self, index: usize, flow: Flow) {
        self.needs_drawing = true;
        if matches!(flow, Flow::Replace(_) | Flow::Close) {
            self.pages.truncate(index);
        }
        if let Flow::Open(page) | Flow::Replace(page) = flow {
            self.pages.push(page);
        }
    }

    /// Draws the whole terminal.
    pub(super) fn render(&mut self, buf: &mut Buffer) -> Overlay {
        self.needs_drawing = false;
        self.hints.clear();
        let theme = &self.session.theme;
        Fill::new(theme.background, theme).render(buf.area, buf);
        let mut overlay = Overlay::default();
        if self.in_view().is_some() {
            overlay = self.render_pages(buf);
            self.render_last_rows(buf);
        } else if let Some(top) = self.pages.last() {
            let needed = top.needed_size();
            TooSmall { needed, theme }.render(buf.area, buf);
        }
        self.session.theme.adapt(buf);
        overlay
    }

    /// The top page, and those that show through behind it.
    fn render_pages(&mut self, buf: &mut Buffer) -> Overlay {
        let mut overlay = Overlay::default();
        let session = &self.session;
        let theme = &session.theme;
        let is_opaque = |page: &Page| page.screen.chrome() != Chrome::Dialog;
        let lowest = self.pages.iter().rposition(is_opaque).unwrap_or(0);
        let titles: Vec<String> = self.pages[..=lowest]
            .iter()
            .map(|page| page.screen.title())
            .collect();
        for page in &mut self.pages[lowest..] {
            if !page.fits(session.terminal) {
                continue;
            }
            let chrome = page.screen.chrome();
            match chrome {
                Chrome::Titled => Header {
                    titles: &titles,
                    theme,
                }
                .render(buf.area, buf),
                Chrome::Dialog => dim(buf, &mut overlay, theme),
                Chrome::Bare | Chrome::Full => {}
            }
            page.screen
                .render(chrome.area(session.terminal), buf, session);
            overlay.cursor = page.screen.cursor();
            overlay.picture = page.screen.picture().or(overlay.picture);
        }
        overlay
    }

    /// A notice or the footer. It comes last, since what a screen offers may depend on its layout.
    fn render_last_rows(&mut self, buf: &mut Buffer) {
        let theme = &self.session.theme;
        if let Some(notice) = &self.session.notice {
            NoticeBar { notice, theme }.render(buf.area, buf);
        } else if let Some(top) = self.pages.last()
            && top.screen.chrome() != Chrome::Full
        {
            let keymap = &self.session.settings.keymap;
            let hints = Hint::for_screen(top.screen.as_ref(), keymap, self.pages.len());
            Footer { hints, theme }.render(buf.area, buf, &mut self.hints);
        }
    }
}

/// Fades all that is drawn so far, behind a dialog.
fn dim(buf: &mut Buffer, overlay: &mut Overlay, theme: &Theme) {
    for cell in &mut buf.content {
        cell.fg = theme.fade(cell.fg, 0.5);
        cell.bg = theme.fade(cell.bg, 0.5);
    }
    if let Some(picture) = &mut overlay.picture {
        for color in &mut picture.image.palette {
            *color = rgb(theme.fade(Color::from(*color), 0.5));
        }
    }
}

/// However the program ends, the page in view gets a last chance to save.
impl Drop for App {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.hide();
        }
    }
}
