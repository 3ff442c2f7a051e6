//! Trails as tubes of light on a dark floor, with a bright line inside for player 1, and
//! bright beads for player 2.
//!
//! Shapes are signed distance fields, so edges are anti-aliased at any size and a head can stand
//! between two cells.

use std::f32::consts::TAU;
use std::ops::{Add, Mul, Sub};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;

use super::{Board, MAX_PIXELS, color, wall_color};
use crate::shell::Theme;
use crate::shell::theme::mix;
use crate::shell::widgets::{Pixels, centered};
use crate::tron::{Arena, Heading, Player, Point};

/// How far a trail lights the floor, in cells, and at least in pixels.
const GLOW_REACH: f32 = 0.8;
const MIN_GLOW_PIXELS: f32 = 2.4;
/// How far sparks fly, in cells.
const BLAST_REACH: f32 = 3.0;
const SPARKS: u16 = 22;

/// The pixels that the frame adds to a side. Cells of two pixels get one more, which shifts them by
/// half a pixel: a tube is then one bright pixel wide, and not two dim ones.
fn frame_pixels(pixels: u16) -> u16 {
    2 + u16::from(pixels == 2)
}

/// The size of the image, frame included.
fn image_size(arena: &Arena, pixels: u16) -> [u16; 2] {
    [arena.width(), arena.height()].map(|side| side as u16 * pixels + frame_pixels(pixels))
}

/// The largest cells that fit in `space`, if any are large enough.
pub(super) fn pixels_per_cell(arena: &Arena, space: Rect) -> Option<u16> {
    (2..=MAX_PIXELS).rfind(|&pixels| {
        let [width, height] = image_size(arena, pixels);
        width <= space.width && height.div_ceil(2) <= space.height
    })
}

/// Draws with cells of `pixels` to a side, and gives the place of the frame.
pub(super) fn draw(board: &Board, buf: &mut Buffer, space: Rect, pixels: u16) -> Rect {
    let [width, height] = image_size(board.game.arena(), pixels);
    let frame = centered(space, width, height.div_ceil(2));
    let mut image = Image::of_floor(board, pixels);
    for player in Player::BOTH {
        image.paint_trail(player);
    }
    for player in Player::BOTH {
        image.paint_head(player);
    }
    for player in Player::BOTH {
        image.paint_crash(player);
    }

    Pixels::half_blocks(|x, y| {
        let index = usize::from(y) * image.width + usize::from(x);
        image.colors.get(index).copied()
    })
    .render(frame, buf);
    frame
}

/// A place or a direction, in pixels.
#[derive(Clone, Copy)]
struct Vector {
    x: f32,
    y: f32,
}

fn vector(x: f32, y: f32) -> Vector {
    Vector { x, y }
}

impl Vector {
    fn of(heading: Heading) -> Self {
        let Point { x, y } = Point::new(0, 0).towards(heading);
        vector(x as f32, y as f32)
    }

    fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    fn distance_to_line(self, from: Self, to: Self) -> f32 {
        let line = to - from;
        let offset = self - from;
        let share = offset.dot(line) / line.dot(line).max(f32::EPSILON);
        (offset - line * share.clamp(0.0, 1.0)).length()
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        vector(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        vector(self.x * factor, self.y * factor)
    }
}

/// The part of a trail that is nearest to a pixel.
#[derive(Clone, Copy)]
struct Nearest {
    distance: f32,
    to_core: f32,
    heat: f32,
}

/// The arena and its frame.
struct Image<'a> {
    board: &'a Board<'a>,
    theme: &'a Theme,
    /// A cell's side.
    cell: f32,
    /// Where the first cell begins.
    margin: f32,
    width: usize,
    colors: Vec<Color>,
}

impl<'a> Image<'a> {
    fn of_floor(board: &'a Board, pixels: u16) -> Self {
        let theme = board.theme;
        let [width, height] = image_size(board.game.arena(), pixels).map(usize::from);
        let cell = f32::from(pixels);
        let margin = f32::from(frame_pixels(pixels)) / 2.0;
        // The cells at the corners of a square around a pixel's middle.
        let cells_around = |pixel: Vector, reach: f32| {
            let along = |place: f32| {
                [-reach, reach].map(|by| ((place + by - margin) / cell).floor() as i32)
            };
            let [left, right] = along(pixel.x);
            let [top, bottom] = along(pixel.y);
            [(left, top), (right, top), (left, bottom), (right, bottom)]
                .map(|(x, y)| Point { x, y })
        };
        let is_wall = |cell: &&Point| board.game.arena().is_wall(**cell);
        let walls = |cells: [Point; 4]| cells.iter().filter(is_wall).count();
        let rim = mix(wall_color(theme), theme.violet, 0.3);
        let color = |index: usize| {
            let pixel = vector((index % width) as f32 + 0.5, (index / width) as f32 + 0.5);
            let cells = cells_around(pixel, 0.25);
            let is_frame = board.game.arena().index(cells[0]).is_none();
            // A wall is a bright outline, and its light falls on the pixels that it half covers.
            match walls(cells) {
                0 if cells[0] == cells[3] => board.floor(cells[0]),
                4 if is_frame || walls(cells_around(pixel, 1.25)) < 4 => rim,
                4 => theme.fade(rim, 0.7),
                count => {
                    let [first, second, third, fourth] = cells.map(|cell| board.floor(cell));
                    let floor = mix(mix(first, second, 0.5), mix(third, fourth, 0.5), 0.5);
                    mix(floor, rim, 0.06 * count as f32)
                }
            }
        };
        Self {
            board,
            theme,
            cell,
            margin,
            width,
            colors: (0..width * height).map(color).collect(),
        }
    }

    fn middle(&self, cell: Point) -> Vector {
        let along = |place: i32| self.margin + (place as f32 + 0.5) * self.cell;
        vector(along(cell.x), along(cell.y))
    }

    /// Where a head is now, on its way into its cell.
    fn head(&self, player: Player) -> Vector {
        match *self.board.game.trail(player) {
            [.., neck, head] => {
                let neck = self.middle(neck);
                let head = self.middle(head);
                neck + (head - neck) * self.board.slide
            }
            _ => self.middle(self.board.game.head(player)),
        }
    }

    /// The index and the middle of each pixel in a square around `centre`.
    fn pixels_near(
        &self,
        centre: Vector,
        reach: f32,
    ) -> impl Iterator<Item = (usize, Vector)> + use<> {
        let width = self.width;
        let height = self.colors.len() / self.width;
        let span = |centre: f32, end: usize| {
            (centre - reach) as usize..end.min((centre + reach) as usize + 1)
        };
        let columns = span(centre.x, width);
        span(centre.y, height).flat_map(move |y| {
            let pixel = move |x| (y * width + x, vector(x as f32 + 0.5, y as f32 + 0.5));
            columns.clone().map(pixel)
        })
    }

    fn blend(&mut self, index: usize, color: Color, amount: f32) {
        self.colors[index] = mix(self.colors[index], color, amount);
    }

    fn paint_trail(&mut self, player: Player) {
        let trail = self.board.game.trail(player);
        let glow_reach = (GLOW_REACH * self.cell).max(MIN_GLOW_PIXELS);
        let mut nearest: Vec<Option<Nearest>> = vec![None; self.colors.len()];
        for (index, pair) in trail.windows(2).enumerate() {
            let cells_behind = trail.len() - 2 - index;
            let from = self.middle(pair[0]);
            let to = if cells_behind == 0 {
                self.head(player)
            } else {
                self.middle(pair[1])
            };
            let heat = self.board.heat(player, cells_behind);
            for (index, pixel) in self.pixels_near((from + to) * 0.5, 0.5 * self.cell + glow_reach)
            {
                let distance = pixel.distance_to_line(from, to);
                if nearest[index].is_none_or(|known| distance < known.distance) {
                    let to_core = match player {
                        Player::One => distance,
                        Player::Two => 0.7 * (pixel - from).length().min((pixel - to).length()),
                    };
                    nearest[index] = Some(Nearest {
                        distance,
                        to_core,
                        heat,
                    });
                }
            }
        }
        let color = color(self.theme, player);
        let radius = (self.cell * 0.2).max(0.5);
        // A tube of one pixel is all core, and would lose its colour.
        let whiteness = match player {
            _ if self.cell > 3.0 => 0.55,
            Player::One => 0.0,
            Player::Two => 0.3,
        };
        for (index, nearest) in nearest.into_iter().enumerate() {
            let Some(nearest) = nearest else { continue };
            let distance = nearest.distance;
            let heat = nearest.heat;
            let glow = (1.0 - distance / glow_reach).max(0.0);
            self.blend(index, color, glow * glow * (0.6 + 0.3 * heat));
            self.blend(index, color, radius + 0.5 - distance);
            let core = (1.0 - nearest.to_core / (radius + 0.3)).max(0.0);
            self.blend(index, self.theme.text, core * (whiteness + 0.45 * heat));
        }
    }

    /// An arrowhead in a halo.
    fn paint_head(&mut self, player: Player) {
        let centre = self.head(player);
        let ahead = Vector::of(self.board.facing(player));
        let aside = vector(ahead.y, ahead.x);
        let color = color(self.theme, player);
        let half = self.cell / 2.0;
        let reach = (self.cell * 1.3).max(3.5);
        // However small a head is, its middle is white.
        let sharpness = (3.6 / self.cell).max(1.2);
        for (index, pixel) in self.pixels_near(centre, reach) {
            let offset = pixel - centre;
            let glow = (1.0 - offset.length() / reach).max(0.0);
            self.blend(index, color, 0.55 * glow * glow);
            let forward = offset.dot(ahead);
            let sideways = offset.dot(aside).abs();
            let behind_tip = half + 0.5 - forward;
            let depth = (behind_tip * 0.56 - sideways).min(forward + half * 0.6);
            self.blend(index, color, 2.0 * depth + 0.9);
            self.blend(index, self.theme.text, (sharpness * depth - 0.1).min(0.9));
        }
    }

    /// Sparks that fly and fade, and a cross that stays.
    fn paint_crash(&mut self, player: Player) {
        let game = self.board.game;
        let theme = self.theme;
        let blast = self.board.blast;
        let Some(crash) = game.crash(player) else {
            return;
        };
        // A rider meets a thing at its edge, and the other rider in the middle of a free cell.
        let depth = if game.is_empty(crash.at) { 1.0 } else { 0.7 };
        let head = self.middle(game.head(player));
        let impact = head + (self.middle(crash.at) - head) * depth;

        let reach = BLAST_REACH * self.cell.max(4.0);
        let spread = 1.0 - (1.0 - blast).powi(2);
        for (index, pixel) in self.pixels_near(impact, reach) {
            let distance = (pixel - impact).length();
            let ring = (1.0 - (distance - spread * reach).abs() / self.cell).max(0.0);
            let embers = (1.0 - distance / (1.5 * self.cell)).max(0.0);
            self.blend(
                index,
                theme.danger,
                (ring * (1.0 - blast)).max(embers) * 0.6,
            );
        }
        for spark in 0..SPARKS {
            let (down, across) = (f32::from(spark) * TAU / f32::from(SPARKS)).sin_cos();
            let speed = 0.4 + f32::from(spark * 7 % 10) / 10.0;
            let place = impact + vector(across, down) * (speed * spread * reach);
            for (index, _) in self.pixels_near(place, 0.0) {
                self.blend(index, theme.gold, 1.5 * (1.0 - blast));
            }
        }
        // The cross stands on a pixel's middle, for crisp arms, and wholly inside the picture.
        let arm = (self.cell * 0.25).round().max(1.0);
        let settle =
            |place: f32, end: usize| place.floor().min(end as f32 - 1.0 - arm).max(arm) + 0.5;
        let centre = vector(
            settle(impact.x, self.width),
            settle(impact.y, self.colors.len() / self.width),
        );
        for (index, pixel) in self.pixels_near(centre, arm + 1.0) {
            let offset = pixel - centre;
            self.blend(index, theme.danger, 2.0 * (arm + 1.5 - offset.length()));
            let across = offset.x.abs();
            let down = offset.y.abs();
            if across <= arm && (across - down).abs() < 0.5 {
                self.blend(index, theme.text, 1.0);
            }
        }
    }
}
