//! How the pieces look at each size. Red is always round and green always square.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::grid::{paint, whole_rows};
use crate::gangsters::rules::{Piece, Side};
use crate::shell::theme::mix;
use crate::shell::{Canvas, Theme, centered};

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

/// Draws a piece in the middle of a cell, which is given in pixels, over whatever is there.
pub(super) fn draw(canvas: &mut Canvas, piece: Piece, cell: Rect) {
    let theme = canvas.theme;
    let area = whole_rows(cell);
    let size = usize::from(area.height.max(1)) - 1;
    let color = color(theme, piece);
    if cell.width == 4 {
        let rows = SMALL_PIXELS[place_in_set(piece)].iter();
        for (row, y) in rows.zip(cell.bottom() - 3..) {
            for (code, x) in row.bytes().zip(cell.x..) {
                if let Some(color) = pixel(theme, code, color) {
                    paint(canvas, x, y, color);
                }
            }
        }
    } else if size >= BLOCKS.len() && !is_lettered(theme) {
        let rows = PIXELS[size - BLOCKS.len()][place_in_set(piece)];
        // The sprite leaves a border of one pixel.
        canvas.pixels(area, |x, y| {
            let row = rows.get(usize::from(y.checked_sub(1)?))?;
            pixel(
                theme,
                *row.as_bytes().get(usize::from(x.checked_sub(1)?))?,
                color,
            )
        });
    } else {
        let rows = glyph_sets(theme)[size.min(BLOCKS.len() - 1)][place_in_set(piece)];
        draw_glyphs(canvas, rows, color, area);
    }
}

fn draw_glyphs(canvas: &mut Canvas, rows: &[&str], color: Color, cell: Rect) {
    let theme = canvas.theme;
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
            canvas.put(x, y, glyph.encode_utf8(&mut [0; 4]), style);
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
