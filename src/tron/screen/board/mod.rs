//! Draws a game as large as the room allows.
//!
//! A terminal's cell is twice as tall as it is wide, so sizes are counted in square pixels: one to
//! a column and two to a row. With shades, two pixels a cell are enough for [`neon`] tubes,
//! and without them for [`glyphs`]. Below that a cell is a [`dots`] pixel at most.

mod dots;
mod glyphs;
mod neon;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::style::Color;
use ratatui::widgets::{StatefulWidget, Widget};

use crate::shell::Theme;
use crate::shell::theme::mix;
use crate::shell::widgets::centered;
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

/// A game at one moment. As a widget it shows the whole arena, at whatever loss of detail.
pub(super) struct Board<'a> {
    pub(super) game: &'a Game,
    pub(super) theme: &'a Theme,
    /// The way that each rider is about to turn, where that is no secret.
    pub(super) aims: BySide<Option<Heading>>,
    /// How far the riders have slid into their head cells, from 0 to 1.
    pub(super) slide: f32,
    /// How much of [`BLAST_TIME`] has passed since a crash, from 0 to 1.
    pub(super) blast: f32,
    /// See [`Game::territory`].
    pub(super) territory: Option<&'a [Option<Player>]>,
}

impl<'a> Board<'a> {
    pub(super) fn still(game: &'a Game, theme: &'a Theme) -> Self {
        Self {
            game,
            theme,
            aims: BySide::default(),
            slide: 1.0,
            blast: 1.0,
            territory: None,
        }
    }

    /// Gives the place of the frame.
    fn draw_whole(&self, buf: &mut Buffer, space: Rect) -> Rect {
        let arena = self.game.arena();
        if can_shade(self.theme)
            && let Some(pixels) = neon::pixels_per_cell(arena, space)
        {
            return neon::draw(self, buf, space, pixels);
        }
        match self.pixels_per_cell(space) {
            0 | 1 => dots::draw(self, buf, space),
            pixels => {
                let zoom = pixels / 2;
                let columns = arena.width() as u16 * 2;
                let rows = arena.height() as u16;
                let frame = centered(space, columns * zoom + 2, rows * zoom + 2);
                glyphs::draw(self, buf, frame, Point::new(0, 0), zoom);
                frame
            }
        }
    }

    /// Draws the cells around a rider's head, and gives the head's place.
    fn draw_window(&self, buf: &mut Buffer, space: Rect, player: Player) -> Position {
        let arena = self.game.arena();
        let (columns, rows) = room(space);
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
        let frame = centered(space, columns as u16 * 2 + 2, rows as u16 + 2);
        glyphs::draw(self, buf, frame, corner, 1);
        Position::new(
            frame.x + 1 + 2 * (head.x - corner.x) as u16,
            frame.y + 1 + (head.y - corner.y) as u16,
        )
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
            _ => self.aims[player].unwrap_or(heading),
        }
    }

    fn territory_owner(&self, point: Point) -> Option<Player> {
        self.territory?[self.game.arena().index(point)?]
    }

    fn floor(&self, point: Point) -> Color {
        let theme = self.theme;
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

impl Widget for Board<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        self.draw_whole(buf, area);
    }
}

/// A board that can be played: whole if every cell shows, else two windows that follow the riders.
pub(super) struct PlayableBoard<'a>(pub(super) Board<'a>);

/// Where a [`PlayableBoard`] was drawn.
#[derive(Debug, Default)]
pub(super) struct Placement {
    pub(super) frame: Rect,
    /// About where each head is.
    pub(super) heads: BySide<Position>,
}

impl StatefulWidget for PlayableBoard<'_> {
    type State = Placement;

    fn render(self, area: Rect, buf: &mut Buffer, placement: &mut Placement) {
        let Self(board) = self;
        let game = board.game;
        let fewest_pixels = if can_shade(board.theme) { 1 } else { 2 };
        if board.pixels_per_cell(area) < fewest_pixels {
            let halves = BySide(Layout::horizontal([Constraint::Fill(1); 2]).areas(area));
            placement.frame = area;
            placement.heads =
                BySide::from_fn(|player| board.draw_window(buf, halves[player], player));
            return;
        }
        let frame = board.draw_whole(buf, area);
        if usize::from(frame.width) < 2 * game.arena().width() {
            dots::draw_numbers(&board, buf, frame);
        }
        let along = |cell: i32, cells: usize, length: u16| {
            ((2 * cell as usize + 1) * usize::from(length) / (2 * cells)) as u16
        };
        let inside = frame.inner(Margin::new(1, 1));
        placement.frame = frame;
        placement.heads = BySide::from_fn(|player| {
            let head = game.head(player);
            Position::new(
                inside.x + along(head.x, game.arena().width(), inside.width),
                inside.y + along(head.y, game.arena().height(), inside.height),
            )
        });
    }
}

fn can_shade(theme: &Theme) -> bool {
    theme.has_shades() && !theme.ascii
}

fn wall_color(theme: &Theme) -> Color {
    mix(theme.line, theme.violet, 0.3)
}
