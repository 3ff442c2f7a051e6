//! Detects the terminal's colours from the environment, and derives the theme.

use super::{DisplayFlags, Settings};
use crate::shell::theme::{Depth, Palette, Theme};

#[derive(Debug, Clone, Default)]
pub(crate) struct Environment {
    pub(crate) flags: DisplayFlags,
    pub(crate) depth: Depth,
    pub(crate) is_light: bool,
}

impl Environment {
    pub(crate) fn detect(flags: DisplayFlags, variable: impl Fn(&str) -> Option<String>) -> Self {
        let variable = |name: &str| variable(name).unwrap_or_default();
        let term = variable("TERM");
        // `vt100`, but not `vte-256color`.
        let model = term.strip_prefix("vt").unwrap_or_default();
        let is_dec_terminal = model.starts_with(|digit: char| digit.is_ascii_digit());
        let depth = if !variable("NO_COLOR").is_empty() || term == "dumb" || is_dec_terminal {
            Depth::None
        } else if matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
            || term.ends_with("-direct")
            || cfg!(windows)
        {
            Depth::Full
        } else if ["256", "kitty", "alacritty", "foot", "ghostty", "wezterm"]
            .iter()
            .any(|sign| term.contains(sign))
        {
            Depth::Indexed
        } else {
            Depth::Basic
        };
        let is_light = matches!(variable("COLORFGBG").rsplit(';').next(), Some("7" | "15"));
        Self {
            flags,
            depth,
            is_light,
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
            ascii: self.flags.ascii || settings.ascii,
            less_motion: self.flags.less_motion || settings.less_motion,
            ..palette.into()
        }
    }
}
