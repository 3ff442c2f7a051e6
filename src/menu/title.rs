//! The program's name in large letters.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;
use ratatui::widgets::Widget;

use super::GAMES;
use crate::shell::Theme;
use crate::shell::theme::mix;
use crate::shell::widgets::{Pixels, put};

const LETTERS: &str = include_str!("../../assets/title.txt");
/// For when a pixel would be half a cell, which ASCII cannot draw.
const ASCII_LETTERS: &str = include_str!("../../assets/title-ascii.txt");

/// The cells that the title takes, each of its pixels `scale` columns wide.
pub(super) fn size(scale: u16) -> Size {
    let width = LETTERS.lines().map(str::len).max().unwrap_or(0);
    Size::new(
        width as u16 * scale,
        (LETTERS.lines().count() as u16 * scale).div_ceil(2),
    )
}

pub(super) struct Logo<'a> {
    pub(super) scale: u16,
    pub(super) theme: &'a Theme,
}

impl Widget for Logo<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { scale, theme } = self;
        let rows: Vec<&[u8]> = LETTERS.lines().map(str::as_bytes).collect();
        let width = f32::from(size(scale).width);
        if theme.ascii && scale == 1 {
            for (y, line) in (area.y..).zip(ASCII_LETTERS.lines()) {
                for (x, stroke) in (0..).zip(line.split_inclusive(|_| true)) {
                    put(
                        buf,
                        area.x + x,
                        y,
                        stroke,
                        color_at(theme, f32::from(x) / width),
                    );
                }
            }
            return;
        }
        Pixels::half_blocks(|x, y| {
            let pixel = rows
                .get(usize::from(y / scale))?
                .get(usize::from(x / scale))?;
            (*pixel == b'#').then(|| color_at(theme, f32::from(x) / width))
        })
        .render(area, buf);
    }
}

/// The games' colours, one running into the next as `along` goes from 0 to 1.
fn color_at(theme: &Theme, along: f32) -> Color {
    let color = |place: f32| {
        GAMES
            .get(place as usize)
            .map_or(theme.accent, |game| (game.color)(theme))
    };
    if !theme.has_shades() {
        return color(along * GAMES.len() as f32);
    }
    let place = along * (GAMES.len() as f32 - 1.0);
    mix(color(place), color(place.ceil()), place.fract())
}
