//! Pixels that are smaller than a character.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::symbols::braille::BRAILLE;
use ratatui::widgets::Widget;

/// A lit pixel. Where a character has one colour for many pixels, the highest rank gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pixel {
    pub(crate) color: Color,
    pub(crate) rank: u8,
}

impl From<Color> for Pixel {
    fn from(color: Color) -> Self {
        Self { color, rank: 0 }
    }
}

#[derive(Debug, Clone, Copy)]
enum Glyphs {
    HalfBlocks,
    Silhouette,
    Braille,
}

/// A picture, asked for pixel by pixel from the area's corner. `None` leaves what is there.
pub(crate) struct Pixels<F> {
    glyphs: Glyphs,
    pixel: F,
}

impl<P: Into<Pixel>, F: FnMut(u16, u16) -> Option<P>> Pixels<F> {
    /// Square pixels, one to a column and two to a row, each in its own colour.
    pub(crate) fn half_blocks(pixel: F) -> Self {
        let glyphs = Glyphs::HalfBlocks;
        Self { glyphs, pixel }
    }

    /// The same pixels in the foreground alone, so that a style laid over them keeps the shape.
    pub(crate) fn silhouette(pixel: F) -> Self {
        let glyphs = Glyphs::Silhouette;
        Self { glyphs, pixel }
    }

    /// Two pixels to a column and four to a row.
    pub(crate) fn braille(pixel: F) -> Self {
        let glyphs = Glyphs::Braille;
        Self { glyphs, pixel }
    }

    /// Which pixels of a character are lit, as bits in reading order, and their colour.
    fn lit(&mut self, left: u16, top: u16, width: u16, height: u16) -> Option<(usize, Color)> {
        let mut bits: usize = 0;
        let mut highest: Option<Pixel> = None;
        for index in 0..width * height {
            let Some(pixel) = (self.pixel)(left + index % width, top + index / width) else {
                continue;
            };
            let pixel: Pixel = pixel.into();
            bits |= 1 << index;
            if highest.is_none_or(|highest| pixel.rank > highest.rank) {
                highest = Some(pixel);
            }
        }
        Some((bits, highest?.color))
    }

    fn color(&mut self, x: u16, y: u16) -> Option<Color> {
        (self.pixel)(x, y).map(|pixel| pixel.into().color)
    }
}

impl<P: Into<Pixel>, F: FnMut(u16, u16) -> Option<P>> Widget for Pixels<F> {
    fn render(mut self, area: Rect, buf: &mut Buffer) {
        for place in area.intersection(buf.area).positions() {
            let x = place.x - area.x;
            let y = place.y - area.y;
            match self.glyphs {
                Glyphs::HalfBlocks => {
                    let upper = self.color(x, 2 * y);
                    let lower = self.color(x, 2 * y + 1);
                    paint_halves(&mut buf[place], upper, lower);
                }
                Glyphs::Silhouette => {
                    if let Some((bits, color)) = self.lit(x, 2 * y, 1, 2) {
                        buf[place]
                            .set_char([' ', '▀', '▄', '█'][bits])
                            .set_fg(color);
                    }
                }
                Glyphs::Braille => {
                    if let Some((bits, color)) = self.lit(2 * x, 4 * y, 2, 4) {
                        buf[place].set_char(BRAILLE[bits]).set_fg(color);
                    }
                }
            }
        }
    }
}

/// A half that is not given stays as it is, be it the background or an earlier pixel.
fn paint_halves(cell: &mut Cell, upper: Option<Color>, lower: Option<Color>) {
    match (upper, lower) {
        (None, None) => cell,
        // The background too, since some fonts leave a gap around a block.
        (Some(upper), Some(lower)) => cell.set_symbol("▀").set_fg(upper).set_bg(lower),
        (Some(upper), None) if cell.symbol() == "▄" => cell.set_bg(upper),
        (Some(upper), None) => cell.set_symbol("▀").set_fg(upper),
        (None, Some(lower)) if cell.symbol() == "▀" => cell.set_bg(lower),
        (None, Some(lower)) => cell.set_symbol("▄").set_fg(lower),
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    const AREA: Rect = Rect::new(0, 0, 2, 1);

    #[test]
    fn a_half_block_keeps_the_half_that_is_not_painted() {
        let mut buf = Buffer::empty(AREA);
        Pixels::half_blocks(|_, y| (y == 0).then_some(Color::Red)).render(AREA, &mut buf);
        Pixels::half_blocks(|_, y| (y == 1).then_some(Color::Blue)).render(AREA, &mut buf);
        let cell = &buf[(1, 0)];
        assert_eq!(
            (cell.symbol(), cell.fg, cell.bg),
            ("▀", Color::Red, Color::Blue)
        );
    }

    #[test]
    fn a_braille_character_takes_the_colour_of_its_highest_rank() {
        let mut buf = Buffer::empty(AREA);
        let pixel = |x, y| match (x, y) {
            (0, 0) => Some(Pixel {
                color: Color::Red,
                rank: 1,
            }),
            (1, 3) => Some(Pixel {
                color: Color::Blue,
                rank: 2,
            }),
            _ => None,
        };
        // What lies outside the buffer is clipped.
        Pixels::braille(pixel).render(Rect::new(0, 0, 9, 9), &mut buf);
        assert_eq!((buf[(0, 0)].symbol(), buf[(0, 0)].fg), ("⢁", Color::Blue));
        assert_eq!(buf[(1, 0)].symbol(), " ");
    }
}
