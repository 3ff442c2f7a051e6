//! One pixel for each cell, or for several.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use super::{Scene, color, wall_color};
use crate::shell::theme::mix;
use crate::shell::{Canvas, Theme, centered};
use crate::tron::{Player, Point, Tile};

pub(super) fn draw(scene: &Scene, canvas: &mut Canvas, space: Rect) -> Rect {
    let (theme, arena) = (canvas.theme, scene.game.arena());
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
    let marks = marks(scene, theme);
    let marks: Vec<_> = marks.map(|(cell, color)| (pixel_of(cell), color)).collect();
    canvas.pixels(frame, |x, y| {
        let (column, row) = (usize::from(x), usize::from(y));
        if let Some((_, color)) = marks.iter().find(|mark| mark.0 == (x.into(), y.into())) {
            Some(*color)
        } else if (1..=width).contains(&column) && (2..height + 2).contains(&row) {
            let middle = |pixel: usize, side: usize| {
                (pixel * cells_per_pixel + cells_per_pixel / 2).min(side - 1)
            };
            let cell = Point::new(
                middle(column - 1, arena.width()),
                middle(row - 2, arena.height()),
            );
            Some(tile_color(scene, theme, cell))
        } else {
            (1..=height + 2).contains(&row).then(|| wall_color(theme))
        }
    });
    // A pixel has no shape, so each rider's number rides along the frame, in line with its head.
    for (player, row) in Player::BOTH
        .into_iter()
        .zip([frame.y, frame.bottom().saturating_sub(1)])
    {
        let (x, _) = pixel_of(scene.game.head(player));
        let style = Style::new()
            .fg(theme.background)
            .bg(color(theme, player))
            .bold();
        canvas.put(frame.x + x as u16, row, &player.digit().to_string(), style);
    }
    frame
}

/// The cells that must show however small the picture is, the most important first.
fn marks(scene: &Scene, theme: &Theme) -> impl Iterator<Item = (Point, Color)> {
    let game = scene.game;
    let crashes = Player::BOTH.map(|player| Some((game.crash(player)?.at, theme.danger)));
    let heads = Player::BOTH.map(|player| {
        (
            game.head(player),
            mix(color(theme, player), theme.text, 0.7),
        )
    });
    crashes.into_iter().flatten().chain(heads)
}

fn tile_color(scene: &Scene, theme: &Theme, cell: Point) -> Color {
    match scene.game.tile(cell) {
        Tile::Empty => scene.floor(theme, cell),
        Tile::Wall => wall_color(theme),
        Tile::Trail(player) => {
            // The second trail is beaded, so that more than its colour sets it apart.
            let is_odd = (cell.x + cell.y) % 2 != 0;
            let is_beaded = player == Player::Two && is_odd;
            theme.fade(color(theme, player), if is_beaded { 0.4 } else { 0.15 })
        }
    }
}
