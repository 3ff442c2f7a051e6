//! Draws a game as large as the room allows.
//!
//! A terminal's cell is twice as tall as it is wide, so sizes are counted in square pixels: one to
//! a column and two to a row. With shades, two pixels a cell are enough for [`neon`] tubes,
//! and without them for [`glyphs`]. Below that a cell is a [`dots`] pixel at most.

mod dots;
mod glyphs;
mod neon;

use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::style::Color;

use crate::shell::theme::mix;
use crate::shell::{Canvas, Theme, centered};
use crate::tron::{Game, Heading, Player, Point, Step};
use crate::versus::BySide;

/// How long a crash throws sparks.
pub(super) const BLAST_TIME: Duration = Duration::from_millis(700);

const MAX_PIXELS: u16 = 24;

/// The cells behind a head over which its trail cools down.
const COOLING_CELLS: f32 = 14.0;

pub(super) fn color(theme: &Theme, player: Player) -> Color {
    match player {
        Player::One => theme.cyan,
        Player::Two => theme.orange,
    }
}

/// The largest arena whose cells still get two pixels each in `space`.
pub(super) fn room(space: Rect) -> (usize, usize) {
    let columns = space.width.saturating_sub(3);
    let rows = space.height.saturating_sub(2);
    (usize::from(columns / 2), usize::from(rows))
}

/// A game at one moment.
pub(super) struct Scene<'a> {
    pub(super) game: &'a Game,
    /// The way that each rider is about to turn, where that is no secret.
    pub(super) aims: [Option<Heading>; 2],
    /// How far the riders have slid into their head cells, from 0 to 1.
    pub(super) slide: f32,
    /// How much of [`BLAST_TIME`] has passed since a crash, from 0 to 1.
    pub(super) blast: f32,
    /// See [`Game::territory`].
    pub(super) territory: Option<&'a [Option<Player>]>,
}

impl<'a> Scene<'a> {
    pub(super) fn still(game: &'a Game) -> Self {
        Self {
            game,
            aims: [None; 2],
            slide: 1.0,
            blast: 1.0,
            territory: None,
        }
    }

    /// Draws the whole arena, at whatever loss of detail, and gives the place of its frame.
    pub(super) fn draw_whole(&self, canvas: &mut Canvas, space: Rect) -> Rect {
        let arena = self.game.arena();
        let neon_pixels = neon::pixels_per_cell(arena, space).filter(|_| can_shade(canvas.theme));
        if let Some(pixels) = neon_pixels {
            return neon::draw(self, canvas, space, pixels);
        }
        match self.pixels_per_cell(space) {
            0 | 1 => dots::draw(self, canvas, space),
            pixels => {
                let zoom = pixels / 2;
                let columns = arena.width() as u16 * 2;
                let rows = arena.height() as u16;
                let frame = centered(space, columns * zoom + 2, rows * zoom + 2);
                glyphs::draw(self, canvas, frame, Point::new(0, 0), zoom);
                frame
            }
        }
    }

    /// Draws the game so that it can be played: whole if every cell shows, else as two windows that
    /// follow the riders. Gives the place of the frame, and about where each head is.
    pub(super) fn draw(&self, canvas: &mut Canvas, space: Rect) -> (Rect, BySide<Position>) {
        let arena = self.game.arena();
        let fewest_pixels = if can_shade(canvas.theme) { 1 } else { 2 };
        if self.pixels_per_cell(space) >= fewest_pixels {
            let frame = self.draw_whole(canvas, space);
            if usize::from(frame.width) < 2 * arena.width() {
                dots::draw_numbers(self, canvas, frame);
            }
            let along = |cell: i32, cells: usize, length: u16| {
                ((2 * cell as usize + 1) * usize::from(length) / (2 * cells)) as u16
            };
            let heads = BySide::from_fn(|player: Player| {
                let head = self.game.head(player);
                Position::new(
                    frame.x + along(head.x, arena.width(), frame.width),
                    frame.y + along(head.y, arena.height(), frame.height),
                )
            });
            return (frame, heads);
        }
        let halves = Layout::horizontal([Constraint::Fill(1); 2]).areas::<2>(space);
        let heads = BySide::from_fn(|player: Player| {
            let half = halves[player.index()];
            let (columns, rows) = room(half);
            let columns = columns.min(arena.width());
            let rows = rows.min(arena.height());
            let head = self.game.head(player);
            let first_shown = |centre: i32, shown: usize, all: usize| {
                (centre as usize).saturating_sub(shown / 2).min(all - shown)
            };
            let corner = Point::new(
                first_shown(head.x, columns, arena.width()),
                first_shown(head.y, rows, arena.height()),
            );
            let frame = centered(half, columns as u16 * 2 + 2, rows as u16 + 2);
            glyphs::draw(self, canvas, frame, corner, 1);
            let across = (head.x - corner.x) as u16;
            let down = (head.y - corner.y) as u16;
            Position::new(frame.x + 1 + 2 * across, frame.y + 1 + down)
        });
        (space, heads)
    }

    fn pixels_per_cell(&self, space: Rect) -> u16 {
        let arena = self.game.arena();
        let inside = space.inner(Margin::new(1, 1));
        let across = inside.width / arena.width() as u16;
        let down = inside.height.saturating_mul(2) / arena.height() as u16;
        across.min(down).min(MAX_PIXELS)
    }

    /// The step that ends a game moves nobody, so the heads show where each was going.
    fn facing(&self, player: Player) -> Heading {
        let heading = self.game.heading(player);
        match (self.game.outcome(), self.game.steps().last()) {
            (Some(_), Some(Step::Ride(turns))) => heading.after(turns[player.index()]),
            _ => self.aims[player.index()].unwrap_or(heading),
        }
    }

    fn territory_owner(&self, point: Point) -> Option<Player> {
        self.territory?[self.game.arena().index(point)?]
    }

    fn floor(&self, theme: &Theme, point: Point) -> Color {
        let is_odd = (point.x + point.y) % 2 != 0;
        let floor = mix(
            theme.background,
            theme.surface,
            if is_odd { 0.9 } else { 0.35 },
        );
        match self.territory_owner(point) {
            Some(player) => mix(floor, color(theme, player), 0.17),
            None => floor,
        }
    }

    /// How brightly a trail burns this many cells behind its head, from 0 to 1.
    fn heat(&self, player: Player, cells_behind: usize) -> f32 {
        match self.game.crash(player) {
            Some(_) => 1.0 - self.blast,
            None => 1.0,
        }
        .min(1.0 - cells_behind as f32 / COOLING_CELLS)
        .max(0.0)
    }
}

fn can_shade(theme: &Theme) -> bool {
    theme.has_shades() && !theme.ascii
}

fn wall_color(theme: &Theme) -> Color {
    mix(theme.line, theme.violet, 0.3)
}
