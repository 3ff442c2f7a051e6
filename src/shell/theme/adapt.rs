//! Reduces a finished frame to what the terminal can show, so that no screen has to.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::{Depth, Theme, ascii, console_font, rgb};
use crate::terminal::graphics::Rgb;
use crate::text::is_unprintable;

/// A colour no further than this from the background, in any channel, is a shade of it.
const SHADE: u8 = 52;
/// A background must be further than this to be worth reverse video.
const TINT: u8 = 72;
/// The levels of each channel in the 6×6×6 cube of the 256 colours.
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

impl Theme {
    pub(in crate::shell) fn adapt(&self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            // No control character may reach the terminal, whatever a screen drew.
            if cell.symbol().contains(is_unprintable) {
                cell.set_char('?');
            }
            if cell.fg == Color::Reset {
                cell.fg = self.text;
            }
            if cell.bg == Color::Reset {
                cell.bg = self.background;
            }
            if self.ascii || !self.has_shades() {
                self.flatten_half_block(cell);
            }
            if self.ascii {
                self.spell_in_ascii(cell);
            } else if self.has_console_font
                && let Ok(glyph) = cell.symbol().parse::<char>()
                && !glyph.is_ascii()
            {
                cell.set_char(console_font::fallback(glyph));
            }
            // Some fonts leave a gap around a block, which shows as a seam.
            if cell.symbol() == "█" && self.has_shades() {
                cell.bg = cell.fg;
            }
            match self.depth {
                Depth::Auto | Depth::Full => {}
                Depth::Indexed => {
                    cell.fg = indexed(cell.fg);
                    cell.bg = indexed(cell.bg);
                }
                Depth::Basic => self.use_basic_colors(cell),
                Depth::None => self.use_no_colors(cell),
            }
        }
    }

    fn distance(&self, color: Color) -> u8 {
        let color = rgb(color);
        let background = rgb(self.background);
        (0..3)
            .map(|i| color[i].abs_diff(background[i]))
            .max()
            .unwrap_or(0)
    }

    /// Picks the glyph that shows a half block's two pixels without relying on faint colours.
    fn flatten_half_block(&self, cell: &mut Cell) {
        let (upper, lower) = match cell.symbol() {
            "▀" => (cell.fg, cell.bg),
            "▄" => (cell.bg, cell.fg),
            "█" => (cell.fg, cell.fg),
            _ => return,
        };
        let (glyph, fg, bg) = match (self.distance(upper) > SHADE, self.distance(lower) > SHADE) {
            (false, false) => (' ', upper, lower),
            (true, false) => ('▀', upper, lower),
            (false, true) => ('▄', lower, upper),
            (true, true) if upper != lower && self.has_colors() && !self.ascii => {
                ('▀', upper, lower)
            }
            (true, true) if self.distance(upper) < self.distance(lower) => {
                ('█', lower, self.background)
            }
            (true, true) => ('█', upper, self.background),
        };
        cell.set_char(glyph).set_fg(fg).set_bg(bg);
    }

    fn spell_in_ascii(&self, cell: &mut Cell) {
        if cell.symbol() == "█" && self.has_colors() {
            cell.bg = cell.fg;
        }
        if !cell.symbol().is_ascii()
            && let Some(glyph) = cell.symbol().chars().next()
        {
            cell.set_char(ascii::fallback(glyph));
        }
    }

    fn use_basic_colors(&self, cell: &mut Cell) {
        let is_light = rgb(self.background)[1] > 127;
        let (paper, ink) = if is_light {
            (Color::White, Color::Black)
        } else {
            (Color::Black, Color::White)
        };
        let same = cell.fg == cell.bg;
        let is_half_block = cell.symbol() == "▀";
        let is_tinted = self.distance(cell.bg) > if is_half_block { SHADE } else { TINT };
        cell.bg = if is_tinted {
            basic(rgb(cell.bg), is_light)
        } else {
            paper
        };
        cell.fg = match basic(rgb(cell.fg), is_light) {
            _ if same => cell.bg,
            _ if is_tinted && self.distance(cell.fg) <= SHADE => paper,
            color if color != cell.bg || is_half_block => color,
            _ if is_tinted => ink,
            _ => Color::DarkGray,
        };
        // Terminals show bold in the brighter colour, which is too faint on a bright background.
        if cell.fg == Color::Black || is_light && cell.fg != Color::White {
            cell.modifier.remove(Modifier::BOLD);
        }
    }

    fn use_no_colors(&self, cell: &mut Cell) {
        if self.distance(cell.bg) > TINT {
            cell.modifier.toggle(Modifier::REVERSED);
        } else if self.distance(cell.fg) <= 2 * SHADE && cell.symbol() != " " {
            cell.modifier.insert(Modifier::DIM);
        }
        cell.fg = Color::Reset;
        cell.bg = Color::Reset;
    }
}

/// The nearest of the cube's colours and the 24 greys.
fn indexed(color: Color) -> Color {
    let color = rgb(color);
    let steps = color.map(|level| match level {
        0..48 => 0,
        48..115 => 1,
        _ => (level - 35) / 40,
    });
    let mean = color.iter().map(|&level| u16::from(level)).sum::<u16>() / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
    let error = |other: Rgb| {
        (0..3)
            .map(|i| u32::from(color[i].abs_diff(other[i])).pow(2))
            .sum::<u32>()
    };
    if error([8 + 10 * grey; 3]) < error(steps.map(|step| CUBE_LEVELS[usize::from(step)])) {
        Color::Indexed(232 + grey)
    } else {
        Color::Indexed(16 + 36 * steps[0] + 6 * steps[1] + steps[2])
    }
}

/// One of the 16 by hue, since terminals agree on their hues and on little else.
fn basic(color: Rgb, on_light: bool) -> Color {
    let [red, green, blue] = color;
    let most = red.max(green).max(blue);
    let least = red.min(green).min(blue);
    if most - least < 44 {
        return match most {
            0..56 => Color::Black,
            56..150 => Color::DarkGray,
            150..224 => Color::Gray,
            _ => Color::White,
        };
    }
    let is_on =
        |level: u8, fifths: u16| 5 * u16::from(level - least) > fifths * u16::from(most - least);
    let (dim, bright) = match (is_on(red, 2), is_on(green, 2), is_on(blue, 3)) {
        (true, false, false) => (Color::Red, Color::LightRed),
        (true, true, false) => (Color::Yellow, Color::LightYellow),
        (false, true, false) => (Color::Green, Color::LightGreen),
        (_, true, true) => (Color::Cyan, Color::LightCyan),
        (true, false, true) => (Color::Magenta, Color::LightMagenta),
        (false, false, _) => (Color::Blue, Color::LightBlue),
    };
    if most > 200 && !on_light { bright } else { dim }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::theme::Palette;
    use clap::ValueEnum;
    use ratatui::layout::Rect;
    use ratatui::style::Style;

    fn adapted(theme: &Theme, symbol: &str, fg: Color, bg: Color) -> Cell {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 1, 1));
        buffer[(0, 0)].set_symbol(symbol).set_fg(fg).set_bg(bg);
        theme.adapt(&mut buffer);
        buffer[(0, 0)].clone()
    }

    #[test]
    fn rivals_differ_and_text_shows_in_every_palette_at_every_depth() {
        for &palette in Palette::value_variants() {
            for depth in [Depth::Full, Depth::Indexed, Depth::Basic] {
                let theme = Theme {
                    depth,
                    ..palette.into()
                };
                let shown = |color| adapted(&theme, "x", color, theme.surface);
                assert_ne!(shown(theme.red).fg, shown(theme.green).fg);
                assert_ne!(shown(theme.cyan).fg, shown(theme.orange).fg);
                for color in [theme.text, theme.muted, theme.line, theme.accent] {
                    assert_ne!(shown(color).fg, shown(color).bg, "{palette:?} {depth:?}");
                }
            }
        }
    }

    #[test]
    fn without_colours_the_glyphs_carry_the_picture() {
        let theme = Theme {
            depth: Depth::None,
            ..Palette::Dark.into()
        };
        assert_eq!(
            adapted(&theme, "▀", theme.surface, theme.red),
            Cell::new("▄")
        );
        assert_eq!(adapted(&theme, "▀", theme.green, theme.red), Cell::new("█"));
        assert_eq!(
            adapted(&theme, "x", theme.background, theme.red).modifier,
            Modifier::REVERSED
        );
    }

    #[test]
    fn black_is_never_bold_among_16_colours() {
        let theme = Theme {
            depth: Depth::Basic,
            ..Palette::Dark.into()
        };
        let mut buffer = Buffer::empty(Rect::new(0, 0, 2, 1));
        let bold = Style::new().bold();
        buffer[(0, 0)].set_style(bold.fg(theme.background).bg(theme.red));
        buffer[(1, 0)].set_style(bold.fg(theme.text));
        theme.adapt(&mut buffer);
        let [banner, text] = [0, 1].map(|x| (buffer[(x, 0)].fg, buffer[(x, 0)].modifier));
        assert_eq!(banner, (Color::Black, Modifier::empty()));
        assert_eq!(text, (Color::White, Modifier::BOLD));
    }

    #[test]
    fn control_characters_never_pass() {
        let theme = Theme::from(Palette::Dark);
        assert_eq!(
            adapted(&theme, "\u{9b}", theme.text, theme.background).symbol(),
            "?"
        );
    }
}
