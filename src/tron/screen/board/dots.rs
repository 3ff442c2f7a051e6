//! One pixel for each cell, or for several.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::widgets::Widget;

use super::{Board, color, wall_color};
use crate::shell::theme::mix;
use crate::shell::widgets::{Pixels, centered, put};
use crate::tron::{Player, Point, Tile};

pub(super) fn draw(board: &Board, buf: &mut Buffer, space: Rect) -> Rect {
    let theme = board.theme;
    let arena = board.game.arena();
    let room = space.inner(Margin::new(1, 1));
    let cells_per_pixel = usize::max(
        arena.width().div_ceil(room.width.max(1).into()),
        arena.height().div_ceil(2 * usize::from(room.height.max(1))),
    );
    let [width, height] =
        [arena.width(), arena.height()].map(|side| side.div_ceil(cells_per_pixel));
    let frame = centered(space, width as u16 + 2, height.div_ceil(2) as u16 + 2);
    let pixel_of = |cell: Point| {
        // The frame is one pixel thick, and the first row holds only its lower half.
        let shrink = |place: i32| place.div_euclid(cells_per_pixel as i32);
        (shrink(cell.x) + 1, shrink(cell.y) + 2)
    };
    let marks = marks(board);
    let marks: Vec<_> = marks.map(|(cell, color)| (pixel_of(cell), color)).collect();
    Pixels::half_blocks(|x, y| {
        let column = usize::from(x);
        let row = usize::from(y);
        if let Some((_, color)) = marks
            .iter()
            .find(|(pixel, _)| *pixel == (x.into(), y.into()))
        {
            Some(*color)
        } else if (1..=width).contains(&column) && (2..height + 2).contains(&row) {
            let span = |pixel: usize, side: usize| {
                pixel * cells_per_pixel..side.min((pixel + 1) * cells_per_pixel)
            };
            let across = span(column - 1, arena.width());
            let down = span(row - 2, arena.height());
            let cells = down.flat_map(|y| across.clone().map(move |x| Point::new(x, y)));
            // A trail or a wall shows, however thin it is.
            let rank = |&cell: &Point| match board.game.tile(cell) {
                Tile::Empty => 0,
                Tile::Wall => 1,
                Tile::Trail(_) => 2,
            };
            Some(tile_color(board, cells.max_by_key(rank)?))
        } else {
            (1..=height + 2).contains(&row).then(|| wall_color(theme))
        }
    })
    .render(frame, buf);
    frame
}

/// A pixel has no shape, so in play each rider's number rides along the frame, in line with its head.
pub(super) fn draw_numbers(board: &Board, buf: &mut Buffer, frame: Rect) {
    let theme = board.theme;
    for (player, row) in Player::BOTH
        .into_iter()
        .zip([frame.y, frame.bottom().saturating_sub(1)])
    {
        let column = frame.x + 1 + board.game.head(player).x as u16;
        let style = Style::new().fg(theme.background).bg(color(theme, player));
        put(buf, column, row, &player.digit().to_string(), style.bold());
    }
}

/// The cells that must show however small the picture is, the most important first.
fn marks(board: &Board) -> impl Iterator<Item = (Point, Color)> {
    let game = board.game;
    let theme = board.theme;
    let crashes = Player::BOTH.map(|player| Some((game.crash(player)?.at, theme.danger)));
    let heads = Player::BOTH.map(|player| {
        (
            game.head(player),
            mix(color(theme, player), theme.text, 0.7),
        )
    });
    crashes.into_iter().flatten().chain(heads)
}

fn tile_color(board: &Board, cell: Point) -> Color {
    let theme = board.theme;
    match board.game.tile(cell) {
        Tile::Empty => board.floor(cell),
        Tile::Wall => wall_color(theme),
        Tile::Trail(player) => {
            // The second trail is beaded, so that more than its colour sets it apart.
            let is_odd = (cell.x + cell.y) % 2 != 0;
            let is_beaded = player == Player::Two && is_odd;
            theme.fade(color(theme, player), if is_beaded { 0.4 } else { 0.15 })
        }
    }
}
