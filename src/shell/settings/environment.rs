//! Detects the terminal's colours and glyphs from the environment, and derives the theme.

use super::{DisplayFlags, Settings};
use crate::shell::theme::{Depth, Palette, Theme};

/// Terminals with 24-bit colour, by a word of their `TERM`, which unlike `COLORTERM` crosses ssh.
const FULL_COLOR: [&str; 8] = [
    "direct",
    "kitty",
    "foot",
    "alacritty",
    "ghostty",
    "wezterm",
    "contour",
    "rio",
];
/// Terminals with 256 colours, whose whole `TERM` does not say so.
const INDEXED_COLOR: [&str; 5] = ["xterm", "tmux", "putty", "konsole", "vte"];

#[derive(Debug, Clone, Default)]
pub(crate) struct Environment {
    pub(crate) flags: DisplayFlags,
    pub(crate) depth: Depth,
    pub(crate) is_light: bool,
    /// The terminal does not read UTF-8.
    is_ascii: bool,
    is_linux_console: bool,
}

impl Environment {
    pub(crate) fn detect(flags: DisplayFlags, variable: impl Fn(&str) -> Option<String>) -> Self {
        let variable = |name: &str| variable(name).unwrap_or_default();
        let term = variable("TERM");
        // `vt100`, but not `vte-256color`.
        let model = term.strip_prefix("vt").unwrap_or_default();
        let is_plain = term == "dumb" || model.starts_with(|digit: char| digit.is_ascii_digit());
        let is_linux_console = term.split('-').next() == Some("linux");
        let depth = if !variable("NO_COLOR").is_empty() || is_plain {
            Depth::None
        } else if matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
            || term.split('-').any(|word| FULL_COLOR.contains(&word))
            || cfg!(windows)
        {
            Depth::Full
        } else if term.contains("256") || INDEXED_COLOR.contains(&term.as_str()) {
            Depth::Indexed
        } else {
            Depth::Basic
        };
        let locales = ["LC_ALL", "LC_CTYPE", "LANG"].map(variable);
        let locale = locales.iter().find(|locale| !locale.is_empty());
        let is_ascii =
            is_plain || cfg!(unix) && locale.is_some_and(|name| names_other_charset(name));
        let is_light = matches!(variable("COLORFGBG").rsplit(';').next(), Some("7" | "15"));
        Self {
            flags,
            depth,
            is_light,
            is_ascii,
            is_linux_console,
        }
    }

    pub(crate) fn theme(&self, settings: &Settings) -> Theme {
        let palette = match self.flags.theme.unwrap_or(settings.palette) {
            Palette::Auto if self.is_light => Palette::Light,
            palette => palette,
        };
        let depth = Some(settings.depth).filter(|&depth| depth != Depth::Auto);
        Theme {
            depth: depth.unwrap_or(self.depth),
            ascii: self.flags.ascii || settings.ascii.unwrap_or(self.is_ascii),
            has_console_font: self.is_linux_console,
            less_motion: self.flags.less_motion || settings.less_motion,
            ..palette.into()
        }
    }
}

/// As in `pl_PL.ISO-8859-2`. A locale that names none, such as `C`, says nothing of the terminal.
fn names_other_charset(locale: &str) -> bool {
    let charset = locale.split_once('.').map(|(_, rest)| rest.to_lowercase());
    charset.is_some_and(|charset| !charset.starts_with("utf"))
}
