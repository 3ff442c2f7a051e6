//! Cells of two columns or more, with trails drawn as lines: heavy for player 1, double for player 2.
//! It needs no shades and no colours, so it is the look for a plain terminal.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::widgets::{Block, BorderType, Widget};

use super::{Board, color, wall_color};
use crate::shell::theme::mix;
use crate::shell::widgets::{Fill, centered, put};
use crate::tron::{Heading, Player, Point, Turn};

/// By player, then by the sum of a line's ends: 1 north, 2 east, 4 south, 8 west.
const LINES: [[char; 13]; 2] = [
    [
        '■', '■', '■', '┗', '■', '┃', '┏', '■', '■', '┛', '━', '■', '┓',
    ],
    [
        '□', '□', '□', '╚', '□', '║', '╔', '□', '□', '╝', '═', '□', '╗',
    ],
];
const ASCII_LINES: [char; 2] = ['o', '='];
const TERRITORY_MARKS: [char; 2] = ['•', '°'];

/// How far a crash lights up the floor, in cells.
const BLAST_REACH: f32 = 6.0;

/// Draws the cells from `corner` on that fit in `frame`, each `zoom` rows high.
pub(super) fn draw(board: &Board, buf: &mut Buffer, frame: Rect, corner: Point, zoom: u16) {
    let window = Window {
        board,
        frame,
        inside: frame.inner(Margin::new(1, 1)),
        corner,
        zoom: zoom.into(),
    };
    window.draw_frame(buf);
    window.draw_floor(buf);
    for player in Player::BOTH {
        window.draw_trail(buf, player);
    }
    for player in Player::BOTH {
        window.draw_head(buf, player);
    }
    for player in Player::BOTH {
        window.draw_crash(buf, player);
    }
}

fn arrow(heading: Heading) -> char {
    match heading {
        Heading::North => '▲',
        Heading::East => '▶',
        Heading::South => '▼',
        Heading::West => '◀',
    }
}

struct Window<'a> {
    board: &'a Board<'a>,
    frame: Rect,
    inside: Rect,
    corner: Point,
    zoom: i32,
}

impl Window<'_> {
    /// Where a cell's line passes, in the terminal's columns and rows.
    fn anchor(&self, cell: Point) -> Point {
        Point {
            x: i32::from(self.inside.x) + (cell.x - self.corner.x) * 2 * self.zoom + self.zoom - 1,
            y: i32::from(self.inside.y)
                + (cell.y - self.corner.y) * self.zoom
                + (self.zoom - 1) / 2,
        }
    }

    fn cell_at(&self, place: Position) -> Point {
        Point {
            x: self.corner.x + i32::from(place.x - self.inside.x) / (2 * self.zoom),
            y: self.corner.y + i32::from(place.y - self.inside.y) / self.zoom,
        }
    }

    /// The part of the window that a cell covers. The arena's frame is the window's border.
    fn cell_area(&self, cell: Point) -> Rect {
        let anchor = self.anchor(cell);
        let left = anchor.x - self.zoom + 1;
        let top = anchor.y - (self.zoom - 1) / 2;
        let [left, top, right, bottom] = [left, top, left + 2 * self.zoom, top + self.zoom]
            .map(|edge| edge.clamp(0, u16::MAX.into()) as u16);
        let is_frame = self.board.game.arena().index(cell).is_none();
        let bounds = if is_frame { self.frame } else { self.inside };
        Rect::new(left, top, right - left, bottom - top).intersection(bounds)
    }

    fn put(&self, buf: &mut Buffer, place: Point, glyph: char, style: Style) {
        if let (Ok(x), Ok(y)) = (u16::try_from(place.x), u16::try_from(place.y))
            && self.inside.contains(Position::new(x, y))
        {
            put(buf, x, y, glyph.encode_utf8(&mut [0; 4]), style);
        }
    }

    /// A side of the window beyond which the arena goes on is dotted.
    fn draw_frame(&self, buf: &mut Buffer) {
        let arena = self.board.game.arena();
        let columns = i32::from(self.inside.width) / (2 * self.zoom);
        let rows = i32::from(self.inside.height) / self.zoom;
        let mut border = BorderType::Rounded.to_border_set();
        for (side, is_open) in [
            (&mut border.horizontal_top, self.corner.y > 0),
            (&mut border.vertical_left, self.corner.x > 0),
            (
                &mut border.horizontal_bottom,
                self.corner.y + rows < arena.height() as i32,
            ),
            (
                &mut border.vertical_right,
                self.corner.x + columns < arena.width() as i32,
            ),
        ] {
            if is_open {
                *side = "·";
            }
        }
        let color = mix(wall_color(self.board.theme), self.board.theme.violet, 0.5);
        let block = Block::bordered().border_set(border).border_style(color);
        block.render(self.frame, buf);
    }

    fn draw_floor(&self, buf: &mut Buffer) {
        let theme = self.board.theme;
        let board = self.board;
        for place in self.inside.positions() {
            let cell = self.cell_at(place);
            let here = Point::new(place.x.into(), place.y.into());
            let floor = mix(board.floor(cell), theme.danger, self.blast_glow(cell));
            let is_free_spot = here == self.anchor(cell) && board.game.is_empty(cell);
            let (glyph, ink) = match board.territory_owner(cell) {
                _ if board.game.arena().is_wall(cell) && theme.ascii => ('#', theme.muted),
                _ if board.game.arena().is_wall(cell) => ('█', wall_color(theme)),
                Some(player) if is_free_spot && theme.ascii => {
                    (player.digit(), theme.fade(color(theme, player), 0.5))
                }
                Some(player) if is_free_spot => (
                    TERRITORY_MARKS[player.index()],
                    theme.fade(color(theme, player), 0.4),
                ),
                None if is_free_spot && !theme.has_shades() => ('·', theme.line),
                _ => (' ', theme.text),
            };
            self.put(buf, here, glyph, Style::new().fg(ink).bg(floor));
        }
    }

    /// How strongly the ring of light from a crash falls on a cell.
    fn blast_glow(&self, cell: Point) -> f32 {
        let game = self.board.game;
        let blast = self.board.blast;
        let crashes = Player::BOTH
            .into_iter()
            .filter_map(|player| game.crash(player));
        let glow = crashes.map(|crash| {
            let distance = ((cell.x - crash.at.x) as f32).hypot((cell.y - crash.at.y) as f32);
            let ring = (1.0 - (distance - blast * BLAST_REACH).abs() / 1.5) * (1.0 - blast);
            let embers = 0.3 * (1.0 - distance / 2.5);
            (0.7 * ring).max(embers)
        });
        glow.fold(0.0, f32::max)
    }

    fn draw_trail(&self, buf: &mut Buffer, player: Player) {
        let theme = self.board.theme;
        let trail = self.board.game.trail(player);
        let color = color(theme, player);
        let line = |ends: &[Heading]| {
            let sum: usize = ends.iter().map(|&end| 1 << end as usize).sum();
            if theme.ascii {
                ASCII_LINES[player.index()]
            } else {
                LINES[player.index()][sum]
            }
        };
        for (index, &cell) in trail.iter().enumerate() {
            let cell_area = self.cell_area(cell);
            if cell_area.is_empty() {
                continue;
            }
            let mut style = Style::new().fg(color);
            if theme.has_shades() {
                let heat = self.board.heat(player, trail.len() - 1 - index);
                Fill::new(theme.fade(color, 0.78 - 0.22 * heat), theme).render(cell_area, buf);
                style = style.fg(mix(color, theme.text, 0.6 * heat));
            }
            let linked = [index.wrapping_sub(1), index + 1].map(|index| trail.get(index));
            let ends = linked.into_iter().flatten();
            let ends: Vec<Heading> = ends.map(|&next| cell.heading_to(next)).collect();
            self.put(buf, self.anchor(cell), line(&ends), style);
            for &end in &ends {
                let glyph = line(&[end, end.after(Turn::Back)]);
                let mut place = self.anchor(cell).towards(end);
                while place.x >= 0
                    && cell_area.contains(Position::new(place.x as u16, place.y as u16))
                {
                    self.put(buf, place, glyph, style);
                    place = place.towards(end);
                }
            }
        }
    }

    fn draw_head(&self, buf: &mut Buffer, player: Player) {
        let theme = self.board.theme;
        let head = self.board.game.head(player);
        let facing = self.board.facing(player);
        let color = color(theme, player);
        Fill::new(color, theme).render(self.cell_area(head), buf);
        let mut label = [player.digit(), arrow(facing)];
        if facing == Heading::West {
            label.reverse();
        }
        let anchor = self.anchor(head);
        let style = Style::new().fg(theme.background).bold();
        self.put(buf, anchor, label[0], style);
        self.put(buf, anchor.towards(Heading::East), label[1], style);
    }

    /// A head that was run into stays in view, and the crossed-out one is the rider's own.
    fn draw_crash(&self, buf: &mut Buffer, player: Player) {
        let theme = self.board.theme;
        let game = self.board.game;
        let Some(crash) = game.crash(player) else {
            return;
        };
        let hit_a_head = crash.at == game.head(!player);
        let cell_area = self.cell_area(if hit_a_head {
            game.head(player)
        } else {
            crash.at
        });
        Fill::new(theme.danger, theme).render(cell_area, buf);
        let cross = "╳╳".fg(theme.background).bold();
        cross.render(centered(cell_area, 2, 1), buf);
    }
}
