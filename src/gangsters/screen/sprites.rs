//! How the pieces look at each size. Red is always round and green always square.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::grid::{render_pixels, whole_rows};
use crate::gangsters::rules::{Piece, Side};
use crate::shell::theme::mix;
use crate::shell::widgets::put;
use crate::shell::{Theme, centered};

/// Red's car, green's car, the box and a post.
type Set = [&'static [&'static str]; 4];

/// By the rows of a cell. Letters serve where there is no colour, or no quarter blocks.
#[rustfmt::skip]
const LETTERED: [Set; 3] = [
    [&["R"], &["G"], &["$"], &["I"]],
    [&["(R)", "o-o"], &["[G]", "o-o"], &["___", "|$|"], &[" o ", "_I_"]],
    [
        &[" .-. ", "( R )", "'o-o'"],
        &["+---+", "| G |", "+o-o+"],
        &[" ___ ", "|=$=|", "|___|"],
        &["  o  ", "  I  ", " _I_ "],
    ],
];

/// A `♦` is the diamond on the box's front, and a `●` in a larger sprite is a tyre. Many fonts
/// lack the larger diamond, U+25C6, and borrow one that is too wide for its cell.
#[rustfmt::skip]
const BLOCKS: [Set; 3] = [
    [&["●"], &["■"], &["▐♦▌"], &["┃"]],
    [&["▗▟█▙▖", "▝●▀●▘"], &["▐██▄▖", "▝●▀●▘"], &["▗▄▄▄▖", "▐█♦█▌"], &["  █  ", " ▗█▖ "]],
    [
        &["  ▄▄▄  ", "▗▟▄█▄▙▖", "▝●▀▀▀●▘"],
        &["▗▄▄▄▄▄ ", "▐███▄▟▖", "▝●▀▀▀●▘"],
        &["▗▄▄▄▄▄▖", "▐██♦██▌", "▝▀▀▀▀▀▘"],
        &["  ▗▄▖  ", "   █   ", "  ▗█▖  "],
    ],
];

/// Square pixels: `#` is the piece's colour, `+` and `-` a lighter and a darker shade, `w` glass,
/// `d` diamond, `o` a tyre and `y` a lamp. These are for cells four columns wide.
#[rustfmt::skip]
const SMALL_PIXELS: Set = [
    &[" # ", "###", "o o"],
    &["##w", "###", "o o"],
    &["+++", "#d#", "---"],
    &[" + ", " # ", "-#-"],
];

/// For cells of four, five and six rows.
#[rustfmt::skip]
const PIXELS: [Set; 3] = [
    [
        &["       ", "  +++  ", " #w#w# ", "######y", "#######", " o   o "],
        &["++++   ", "####-+ ", "####-w ", "####-#y", "#######", " o   o "],
        &[" +++++ ", "+#####+", "-ddddd-", "##ddd##", "###d###", "-------"],
        &["  +++  ", "  -#-  ", "   #   ", "   #   ", "   #   ", "  ---  "],
    ],
    [
        &["         ", "   +++   ", "  #w#w#  ", " ##w#ww# ", "########y", "#########", "-oo---oo-", " oo   oo "],
        &["         ", "+++++    ", "#####-## ", "#####-ww ", "#####-###", "########y", "-oo---oo-", " oo   oo "],
        &["         ", " +++++++ ", "+#######+", "---------", "##ddddd##", "###ddd###", "####d####", "---------"],
        &["   +++   ", "   +++   ", "   -#-   ", "    #    ", "    #    ", "    #    ", "   ###   ", "  -----  "],
    ],
    [
        &["           ", "           ", "   ++++    ", "  #ww#w#   ", " ##ww#ww#  ", "+########+y", "###########", "-oo-----oo-", " oo     oo ", "           "],
        &["           ", "+++++++    ", "######-+++ ", "#----#-#ww ", "######-#ww ", "######-###y", "###########", "-oo-----oo-", " oo     oo ", "           "],
        &["           ", " +++++++++ ", "+#########+", "###########", "----ddd----", "###ddddd###", "####ddd####", "#####d#####", "###########", "-----------"],
        &["     +     ", "    +++    ", "    +++    ", "    -#-    ", "     #     ", "     #     ", "     #     ", "     #     ", "    ###    ", "   -----   "],
    ],
];

pub(super) fn side_color(theme: &Theme, side: Side) -> Color {
    match side {
        Side::Red => theme.red,
        Side::Green => theme.green,
    }
}

pub(super) fn color(theme: &Theme, piece: Piece) -> Color {
    match piece {
        Piece::Car(side) => side_color(theme, side),
        Piece::Box => theme.gold,
        Piece::Post => mix(theme.line, theme.muted, 0.7),
    }
}

/// The piece as it is shown in text.
pub(super) fn symbol(theme: &Theme, piece: Piece) -> &'static str {
    glyph_sets(theme)[0][place_in_set(piece)][0].trim_matches(['▐', '▌'])
}

pub(super) fn symbol_of(theme: &Theme, piece: Piece) -> Span<'static> {
    symbol(theme, piece).fg(color(theme, piece))
}

/// A piece in the middle of a cell, over whatever is there. The cell's area is given in pixels.
pub(super) struct Sprite<'a> {
    pub(super) piece: Piece,
    pub(super) theme: &'a Theme,
}

impl Widget for Sprite<'_> {
    fn render(self, cell: Rect, buf: &mut Buffer) {
        let Self { piece, theme } = self;
        let area = whole_rows(cell);
        let size = usize::from(area.height.max(1)) - 1;
        let color = color(theme, piece);
        let mut render_bitmap = |rows: &[&str], x: u16, y: u16| {
            let area = Rect::new(x, y, rows[0].len() as u16, rows.len() as u16);
            render_pixels(area, buf, |x, y| {
                pixel(
                    theme,
                    rows[usize::from(y)].as_bytes()[usize::from(x)],
                    color,
                )
            });
        };
        if cell.width == 4 {
            render_bitmap(SMALL_PIXELS[place_in_set(piece)], cell.x, cell.bottom() - 3);
        } else if size >= BLOCKS.len() && !is_lettered(theme) {
            // The sprite leaves a border of one pixel.
            let rows = PIXELS[size - BLOCKS.len()][place_in_set(piece)];
            render_bitmap(rows, area.x + 1, 2 * area.y + 1);
        } else {
            let rows = glyph_sets(theme)[size.min(BLOCKS.len() - 1)][place_in_set(piece)];
            render_glyphs(rows, color, area, buf, theme);
        }
    }
}

fn render_glyphs(rows: &[&str], color: Color, cell: Rect, buf: &mut Buffer, theme: &Theme) {
    let area = centered(cell, rows[0].chars().count() as u16, rows.len() as u16);
    for (row, y) in rows.iter().zip(area.y..) {
        for (glyph, x) in row.chars().zip(area.x..area.right()) {
            let style = match glyph {
                ' ' => continue,
                '●' if rows.len() > 1 => Style::new().fg(theme.text),
                '♦' => Style::new().fg(theme.background).bg(color),
                _ if is_lettered(theme) => Style::new().fg(color).bold(),
                _ => Style::new().fg(color),
            };
            put(buf, x, y, glyph.encode_utf8(&mut [0; 4]), style);
        }
    }
}

fn pixel(theme: &Theme, code: u8, color: Color) -> Option<Color> {
    let shade = |towards: Color| mix(color, towards, if theme.has_shades() { 0.3 } else { 0.0 });
    match code {
        b'#' => Some(color),
        b'+' => Some(shade(Color::Rgb(255, 255, 255))),
        b'-' => Some(shade(Color::Rgb(0, 0, 0))),
        b'w' => Some(Color::Rgb(205, 235, 255)),
        b'd' => Some(Color::Rgb(40, 150, 230)),
        b'o' => Some(mix(theme.text, theme.muted, 0.5)),
        b'y' => Some(Color::Rgb(255, 225, 120)),
        _ => None,
    }
}

fn is_lettered(theme: &Theme) -> bool {
    theme.ascii || theme.has_console_font || !theme.has_colors()
}

fn glyph_sets(theme: &Theme) -> &'static [Set; 3] {
    if is_lettered(theme) {
        &LETTERED
    } else {
        &BLOCKS
    }
}

fn place_in_set(piece: Piece) -> usize {
    match piece {
        Piece::Car(side) => side as usize,
        Piece::Box => 2,
        Piece::Post => 3,
    }
}
