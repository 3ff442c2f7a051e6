//! The trait that every screen implements.

use std::time::{Duration, Instant};

use crossterm::event::{KeyEvent, MouseEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::{Context, Game, KeyTable, Page, Session};
use crate::terminal::graphics::Picture;

/// The pace of animations: a little over 60 frames a second.
pub(crate) const FRAME_TIME: Duration = Duration::from_millis(16);

/// One page or dialog. Nothing slow may run in its methods: that goes to [`Context::spawn`].
pub(crate) trait Screen: 'static {
    /// What its keys mean.
    type Action: Copy + PartialEq + 'static;
    /// What its dialogs and workers answer; `Infallible` if it has none.
    type Message: Send + 'static;

    /// Whether it wants to know where the mouse is while no button is down.
    const HOVERS: bool = false;

    /// Its name in the header, after those of the pages below it.
    fn title(&self) -> String;

    /// The one table behind its keys, its footer and its help. A screen with modes has one each.
    fn keys(&self) -> &'static KeyTable<Self::Action>;

    /// Whether an action applies now. If not, its keys do nothing and the footer leaves it out.
    fn offers(&self, _action: Self::Action) -> bool {
        true
    }

    /// The footer's word for an action, where it depends on the state. `None` keeps the table's.
    fn footer(&self, _action: Self::Action) -> Option<&'static str> {
        None
    }

    fn update(
        &mut self,
        event: Event<Self::Action, Self::Message>,
        cx: &mut Context<Self::Message>,
    ) -> Flow;

    /// Answers Esc. A screen with something to lose asks first.
    fn back(&mut self, _cx: &mut Context<Self::Message>) -> Flow {
        Flow::Close
    }

    /// The terminal's window has lost the keyboard, though it may still be in view.
    fn focus_lost(&mut self, _cx: &mut Context<Self::Message>) {}

    /// Draws into `area`, which is at least [`Screen::min_size`]. It may keep its layout, to
    /// make sense of mouse positions.
    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session);

    /// Where the terminal's cursor belongs, as the screen was last drawn.
    fn cursor(&self) -> Option<Position> {
        None
    }

    /// The picture that it last drew, if the session has [graphics](Session::graphics).
    fn picture(&self) -> Option<Picture> {
        None
    }

    /// When it wants its next [`Event::Tick`]. `None` while nothing moves, so the loop sleeps.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    /// The smallest area that it can draw in. In a smaller one it is hidden.
    fn min_size(&self) -> Size {
        Size::new(60, 16)
    }

    fn chrome(&self) -> Chrome {
        Chrome::Titled
    }

    /// The game whose rules the help offers, here and on the pages opened from here.
    fn game(&self) -> Option<&'static Game> {
        None
    }
}

/// What happens to a screen.
#[derive(Debug)]
pub(crate) enum Event<Action, Message> {
    /// It is in view and has the keys: the first event, and the one that ends `Hidden`.
    Shown,
    /// Another page covers it, the terminal is too small, or the program is suspended or ends.
    /// Only messages arrive until it is shown again; a game in real time should pause.
    Hidden,
    Action(Action),
    /// A key that has no action now. In a table for [typing](KeyTable::typing), any character.
    Typed(KeyEvent),
    /// Positions are the terminal's, as are those of the area that it draws in.
    Mouse(MouseEvent),
    Paste(String),
    /// Its deadline has come, perhaps a while ago.
    Tick,
    /// The terminal has another size or other graphics; see [`Context::area`].
    Resized,
    Message(Message),
}

/// Where to go after an event.
#[must_use]
pub(crate) enum Flow {
    Stay,
    /// Puts a page on top; Esc comes back from it.
    Open(Page),
    Replace(Page),
    Close,
}

impl Flow {
    pub(crate) fn open(screen: impl Screen) -> Self {
        Self::Open(Page::new(screen))
    }

    /// Opens a page, or warns of why there is none.
    pub(crate) fn try_open(page: color_eyre::Result<Page>, session: &mut Session) -> Self {
        let warn = |report: color_eyre::Report| {
            session.warn(format!("{report:#}"));
            Self::Stay
        };
        page.map_or_else(warn, Self::Open)
    }

    pub(crate) fn replace(screen: impl Screen) -> Self {
        Self::Replace(Page::new(screen))
    }
}

/// What the shell draws around a screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Chrome {
    /// A header and a footer, which leave 80×22 of an 80×24 terminal.
    Titled,
    /// Only the footer, which leaves 80×23.
    Bare,
    /// Nothing but notices.
    Full,
    /// Only the footer, with the page below showing through. See [`Dialog`](super::widgets::Dialog).
    Dialog,
}

impl Chrome {
    /// The rows that it takes from the terminal.
    pub(crate) fn rows(self) -> u16 {
        match self {
            Self::Titled => 2,
            Self::Bare | Self::Dialog => 1,
            Self::Full => 0,
        }
    }

    /// What is left to the screen in a terminal of this size.
    pub(crate) fn area(self, terminal: Size) -> Rect {
        let height = terminal.height.saturating_sub(self.rows());
        Rect::new(0, u16::from(self == Self::Titled), terminal.width, height)
    }
}
