//! Colours by their role, and what the terminal can show of them.

mod adapt;
mod ascii;
mod console_font;
mod palettes;

use ratatui::style::{Color, Modifier, Style};

use crate::terminal::graphics::Rgb;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Palette {
    /// Light if the terminal says that it is, else dark
    #[default]
    Auto,
    Dark,
    Light,
    HighContrast,
    ColorBlind,
}

/// How many colours the terminal shows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Depth {
    /// As many as the terminal says that it has
    #[default]
    Auto,
    #[value(name = "24-bit")]
    Full,
    #[value(name = "256")]
    Indexed,
    #[value(name = "16")]
    Basic,
    None,
}

/// How screens look. Every colour is RGB, so that any two can be mixed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Theme {
    pub(crate) background: Color,
    /// Bars, dialogs and boards: a step from the background.
    pub(crate) surface: Color,
    /// A step further: the other squares of a board, a field to type in.
    pub(crate) raised: Color,
    /// Borders and grids.
    pub(crate) line: Color,
    pub(crate) muted: Color,
    pub(crate) text: Color,
    /// Keys, and whatever is selected.
    pub(crate) accent: Color,
    pub(crate) good: Color,
    pub(crate) warning: Color,
    pub(crate) danger: Color,
    /// Red and green differ in every palette, as do cyan and orange.
    pub(crate) red: Color,
    pub(crate) green: Color,
    pub(crate) cyan: Color,
    pub(crate) orange: Color,
    pub(crate) gold: Color,
    pub(crate) violet: Color,
    pub(crate) depth: Depth,
    /// The font has only ASCII. Other glyphs get fallbacks, but a screen may know better ones.
    pub(crate) ascii: bool,
    /// The font is the Linux console's, without braille or quarter blocks. They get fallbacks.
    pub(crate) has_console_font: bool,
    /// Nothing should move that does not have to: no sliding, flashing or sparks.
    pub(crate) less_motion: bool,
}

impl Theme {
    /// Whether faint backgrounds and fades show. If not, only a glyph or a strong colour does.
    pub(crate) fn has_shades(&self) -> bool {
        !matches!(self.depth, Depth::Basic | Depth::None)
    }

    /// Whether colours show at all. Without them a strong background becomes reverse video.
    pub(crate) fn has_colors(&self) -> bool {
        self.depth != Depth::None
    }

    /// `color` taken towards the background, from 0 (not at all) to 1 (all the way).
    pub(crate) fn fade(&self, color: Color, amount: f32) -> Color {
        mix(color, self.background, amount)
    }

    /// The style of a list's selected row.
    pub(crate) fn selected(&self) -> Style {
        let style = Style::new().fg(self.text).add_modifier(Modifier::BOLD);
        if self.has_shades() {
            style.bg(self.fade(self.accent, 0.75))
        } else {
            style.add_modifier(Modifier::REVERSED)
        }
    }
}

/// The colour that lies `amount` of the way, 0 to 1, from one to the other.
pub(crate) fn mix(from: Color, to: Color, amount: f32) -> Color {
    let (Color::Rgb(r0, g0, b0), Color::Rgb(r1, g1, b1)) = (from, to) else {
        return from;
    };
    let amount = amount.clamp(0.0, 1.0);
    let between =
        |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * amount + 0.5) as u8;
    Color::Rgb(between(r0, r1), between(g0, g1), between(b0, b1))
}

/// The channels of one of a theme's colours.
pub(crate) fn rgb(color: Color) -> Rgb {
    match color {
        Color::Rgb(red, green, blue) => [red, green, blue],
        _ => [128; 3],
    }
}
