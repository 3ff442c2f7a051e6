//! How a game presents itself to the menu and the command line.

use std::time::Duration;

use color_eyre::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::keys::AnyKeyTable;
use super::{Page, Session, Theme};
use crate::rng::Rng;

/// All that the rest of the program knows of a game.
pub(crate) struct Game {
    /// Its word on the command line and in stored files.
    pub(crate) id: &'static str,
    pub(crate) name: &'static str,
    /// Up to 28 characters, under its name in the menu.
    pub(crate) tagline: &'static str,
    /// A sentence or two, under its preview.
    pub(crate) about: &'static str,
    pub(crate) color: fn(&Theme) -> Color,
    /// Its rule pages. `# ` begins a page, `- ` an item, and `*stars*` stress words.
    pub(crate) rules: &'static str,
    /// Draws the picture for a rule page, counted from 0; 80×24 leaves it 34×18.
    pub(crate) illustrate: fn(usize, Rect, &mut Buffer, &Session),
    pub(crate) preview: fn(Rng) -> Box<dyn Preview>,
    /// Its set-up page.
    pub(crate) open: fn(&mut Session) -> Page,
    /// Up to four more ways in, such as a game to continue. Asked each time the menu is shown.
    pub(crate) entries: fn(&Session) -> Vec<MenuEntry>,
    /// How far the user has come, in a few short phrases for the menu. None before they begin.
    pub(crate) progress: fn(&Session) -> Vec<String>,
    /// Opens text that is pasted on the menu or on its set-up page. It may be a dropped path.
    pub(crate) paste: Option<fn(String) -> Page>,
    /// Every key table of its screens, so that the settings can list and check them.
    pub(crate) key_tables: fn() -> Vec<AnyKeyTable>,
}

/// A line under a game in the menu.
pub(crate) struct MenuEntry {
    /// Up to 24 characters.
    pub(crate) label: String,
    /// An error becomes a warning in the menu.
    pub(crate) open: fn(&mut Session) -> Result<Page>,
}

/// A picture that may move: a game that plays itself on the front page, or an item in a picker.
pub(crate) trait Preview {
    /// Moves on, quickly, and says how long to show the result: `None` for good.
    fn step(&mut self) -> Option<Duration> {
        None
    }

    /// Draws in any area from 24×8 up; 80×24 leaves it 42×12. It should be worth seeing before
    /// the first step too, since with less motion none is made.
    fn render(&mut self, area: Rect, buf: &mut Buffer, theme: &Theme);
}

type Opener = Box<dyn FnOnce(&mut Session) -> Result<Vec<Page>>>;

/// What is left to do once a command has run.
pub(crate) enum Launch {
    /// Nothing: the command has done its work.
    Done,
    /// To show these pages, stacked on the menu.
    Screens { open: Opener, have_pictures: bool },
}

impl Launch {
    /// `open` runs before the terminal is taken over, so its error is reported like any other.
    pub(crate) fn screens(open: impl FnOnce(&mut Session) -> Result<Vec<Page>> + 'static) -> Self {
        Self::Screens {
            open: Box::new(open),
            have_pictures: false,
        }
    }

    /// For pages whose size depends on the terminal's graphics. `open` must be quick, since it
    /// runs once the terminal has been taken over and asked.
    pub(crate) fn pictures(open: impl FnOnce(&mut Session) -> Result<Vec<Page>> + 'static) -> Self {
        Self::Screens {
            open: Box::new(open),
            have_pictures: true,
        }
    }
}
