//! How the pieces look at each size. Red is always round and green always square.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::gangsters::rules::{Piece, Side};
use crate::shell::theme::mix;
use crate::shell::{Canvas, Theme, centered};

/// Red's car, green's car, the box and a post.
type Set = [&'static [&'static str]; 4];

/// By the height of a cell. Letters serve where there is no colour, or no glyph but ASCII.
#[rustfmt::skip]
const LETTERED: [Set; 3] = [
    [&["R"], &["G"], &["$"], &["###"]],
    [&["(R)", "o-o"], &["[G]", "o-o"], &["/$\\", "\\$/"], &["###", "###"]],
    [
        &[" .-. ", "( R )", "'o-o'"],
        &["+---+", "| G |", "+o-o+"],
        &[" /^\\ ", "< $ >", " \\_/ "],
        &["#####", "#####", "#####"],
    ],
];

#[rustfmt::skip]
const BLOCKS: [Set; 3] = [
    [&["●"], &["■"], &["◆"], &["▐█▌"]],
    [&["▗▟█▙▖", "▝●▀●▘"], &["▐██▄▖", "▝●▀●▘"], &["▄███▄", " ▀█▀ "], &["▐███▌", "▐███▌"]],
    [
        &["  ▄▄▄  ", "▗▟▄█▄▙▖", "▝●▀▀▀●▘"],
        &["▗▄▄▄▄▄ ", "▐███▄▟▖", "▝●▀▀▀●▘"],
        &[" ▗▄▄▄▖ ", "▝█████▘", "  ▀█▀  "],
        &[" ▄▄▄▄▄ ", " █████ ", " ▀▀▀▀▀ "],
    ],
];

/// Square pixels for cells of four, five and six rows: `#` is the piece's colour, `+` and `-` a
/// lighter and a darker shade, `w` glass, `o` a tyre and `y` a lamp.
#[rustfmt::skip]
const PIXELS: [Set; 3] = [
    [
        &["       ", "  +++  ", " #w#w# ", "######y", "#######", " o   o "],
        &["++++   ", "####-+ ", "####-w ", "####-#y", "#######", " o   o "],
        &["       ", " ++##- ", "+++##--", " ++#-- ", "  +#-  ", "   #   "],
        &[" +++++ ", " ##### ", " ##### ", " ##### ", " ##### ", " ----- "],
    ],
    [
        &["         ", "   +++   ", "  #w#w#  ", " ##w#ww# ", "########y", "#########", "-oo---oo-", " oo   oo "],
        &["         ", "+++++    ", "#####-## ", "#####-ww ", "#####-###", "########y", "-oo---oo-", " oo   oo "],
        &["         ", "  ++#--  ", " +++##-- ", "++++###--", " +++##-- ", "  ++#--  ", "   +#-   ", "    #    "],
        &["  +++++  ", " +++++++ ", " ######- ", " ######- ", " ######- ", " ######- ", " ######- ", "  -----  "],
    ],
    [
        &["           ", "           ", "   ++++    ", "  #ww#w#   ", " ##ww#ww#  ", "+########+y", "###########", "-oo-----oo-", " oo     oo ", "           "],
        &["           ", "+++++++    ", "######-+++ ", "#----#-#ww ", "######-#ww ", "######-###y", "###########", "-oo-----oo-", " oo     oo ", "           "],
        &["           ", "   +++##   ", "  ++w+##-  ", " +++++##-- ", "+++####----", " +++###--- ", "  ++###--  ", "   ++#--   ", "    +#-    ", "     #     "],
        &["           ", "  +++++++  ", " +++++++++ ", " ########- ", " ########- ", " ########- ", " ########- ", " ########- ", "  -------  ", "           "],
    ],
];

/// The most rows that a cell is given.
pub(super) const MAX_CELL_HEIGHT: u16 = (BLOCKS.len() + PIXELS.len()) as u16;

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
        Piece::Post => mix(theme.line, theme.muted, 0.4),
    }
}

/// The piece as it is shown in text and on the smallest boards.
pub(super) fn symbol(theme: &Theme, piece: Piece) -> &'static str {
    glyph_sets(theme)[0][place_in_set(piece)][0]
}

/// Draws a piece in the middle of a cell, over whatever is there.
pub(super) fn draw(canvas: &mut Canvas, piece: Piece, cell: Rect) {
    let theme = canvas.theme;
    let size = usize::from(cell.height.clamp(1, MAX_CELL_HEIGHT)) - 1;
    let color = color(theme, piece);
    if size >= BLOCKS.len() && !is_lettered(theme) {
        let rows = PIXELS[size - BLOCKS.len()][place_in_set(piece)];
        return draw_pixels(canvas, rows, color, cell);
    }
    let rows = glyph_sets(theme)[size.min(BLOCKS.len() - 1)][place_in_set(piece)];
    let area = centered(cell, rows[0].chars().count() as u16, rows.len() as u16);
    for (row, y) in rows.iter().zip(area.y..) {
        for (glyph, x) in row.chars().zip(area.x..area.right()) {
            let style = match glyph {
                ' ' => continue,
                '●' if rows.len() > 1 => Style::new().fg(theme.text),
                _ if is_lettered(theme) => Style::new().fg(color).bold(),
                _ => Style::new().fg(color),
            };
            canvas.put(x, y, glyph.encode_utf8(&mut [0; 4]), style);
        }
    }
}

fn draw_pixels(canvas: &mut Canvas, rows: &[&str], color: Color, cell: Rect) {
    const WHITE: Color = Color::Rgb(255, 255, 255);
    const BLACK: Color = Color::Rgb(0, 0, 0);
    let theme = canvas.theme;
    let shade = |towards: Color| mix(color, towards, if theme.has_shades() { 0.3 } else { 0.0 });
    let area = centered(cell, rows[0].len() as u16, rows.len() as u16 / 2 + 1);
    canvas.pixels(area, |x, y| {
        // One pixel down, which centres an even number of them in the cell.
        match rows.get(usize::from(y.checked_sub(1)?))?.as_bytes()[usize::from(x)] {
            b'#' => Some(color),
            b'+' => Some(shade(WHITE)),
            b'-' => Some(shade(BLACK)),
            b'w' => Some(Color::Rgb(205, 235, 255)),
            b'o' => Some(mix(theme.text, theme.muted, 0.5)),
            b'y' => Some(Color::Rgb(255, 225, 120)),
            _ => None,
        }
    });
}

fn is_lettered(theme: &Theme) -> bool {
    theme.ascii || !theme.has_colors()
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
