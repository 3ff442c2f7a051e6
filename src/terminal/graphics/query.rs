//! Asks the terminal what it can do, and keeps its answers.

use ratatui::layout::Size;

use super::GraphicsMode;

/// Every terminal answers this, and only once it has taken in all that came before.
pub(super) const STATUS_QUERY: &str = "\x1b[5n";

/// A terminal that does not know a query says nothing to it, so the status is asked for last. One
/// that prints kitty's query does so on a screen that is about to be cleared.
pub(super) const QUERIES: &str = concat!(
    // tmux takes kitty's query for a title, so the title is saved and restored round it.
    "\x1b[22;0t\x1b_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[23;0t",
    // The number of sixel colours, a character's size in pixels, and the terminal's version.
    "\x1b[?1;1;0S\x1b[16t\x1b[>q",
    "\x1b[5n",
);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(windows, expect(dead_code, reason = "Windows' console is not asked"))]
pub(crate) enum Answer {
    /// The primary device attributes.
    Attributes {
        has_sixel: bool,
    },
    HasKitty,
    SixelColors(u32),
    CharacterSize(Size),
    /// It claims sixels whether or not the terminal that it runs in has them.
    IsTmux,
    Status,
}

#[cfg(unix)]
impl Answer {
    pub(in crate::terminal) fn of_csi(parameters: &str, last: u8) -> Option<Self> {
        let is_private = parameters.starts_with('?');
        let numbers = parameters.trim_start_matches('?').split(';');
        let numbers: Vec<u32> = numbers.map(|number| number.parse().unwrap_or(0)).collect();
        match (is_private, &numbers[..], last) {
            (true, [_, features @ ..], b'c') => Some(Self::Attributes {
                has_sixel: features.contains(&4),
            }),
            (true, &[1, 0, colors], b'S') => Some(Self::SixelColors(colors)),
            (false, &[6, height @ 1..=512, width @ 1..=512], b't') => {
                Some(Self::CharacterSize(Size::new(width as u16, height as u16)))
            }
            (false, [0], b'n') => Some(Self::Status),
            _ => None,
        }
    }

    /// `text` is what stands between a control string's Esc and its terminator.
    pub(in crate::terminal) fn of_control_string(text: &[u8]) -> Option<Self> {
        if text == b"_Gi=1;OK" {
            Some(Self::HasKitty)
        } else {
            text.starts_with(b"P>|tmux").then_some(Self::IsTmux)
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Protocol {
    Kitty,
    Sixel,
}

/// What the terminal has said.
#[derive(Debug, Default)]
pub(super) struct Capabilities {
    has_kitty: bool,
    has_sixel: bool,
    /// Its sixels have too few colours, or may lead nowhere.
    is_sixel_unfit: bool,
    pub(super) character: Option<Size>,
}

impl Capabilities {
    pub(super) fn take(&mut self, answer: Answer) {
        match answer {
            Answer::Attributes { has_sixel } => self.has_sixel = has_sixel,
            Answer::HasKitty => self.has_kitty = true,
            Answer::SixelColors(colors) => self.is_sixel_unfit |= colors < 256,
            Answer::CharacterSize(size) => self.character = Some(size),
            Answer::IsTmux => self.is_sixel_unfit = true,
            Answer::Status => {}
        }
    }

    pub(super) fn protocol(&self, mode: GraphicsMode) -> Option<Protocol> {
        match mode {
            GraphicsMode::Kitty => Some(Protocol::Kitty),
            GraphicsMode::Sixel => Some(Protocol::Sixel),
            GraphicsMode::Auto if self.has_kitty => Some(Protocol::Kitty),
            GraphicsMode::Auto if self.has_sixel && !self.is_sixel_unfit => Some(Protocol::Sixel),
            GraphicsMode::Auto | GraphicsMode::Off => None,
        }
    }
}
