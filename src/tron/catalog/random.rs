//! Arenas made by chance. Each is symmetric, so it is fair, and all its free cells are connected.

use std::ops::RangeInclusive;

use rand::RngExt;

use crate::rng::Rng;
use crate::tron::{Arena, Player, Point};

/// The sides of a random arena whose size nobody chose.
pub(crate) const USUAL_SIDES: RangeInclusive<usize> = 13..=23;

/// About how many cells in a hundred are walls.
const WALL_PERCENT: RangeInclusive<usize> = 3..=16;

/// What takes one player's half of the arena to the other's.
#[derive(Clone, Copy)]
enum Symmetry {
    HalfTurn,
    Mirror,
}

/// Scatters walls over an arena of the size of `floor`, and moves the starts.
pub(crate) fn generate(floor: &Arena, rng: &mut Rng) -> Arena {
    loop {
        if let Some(arena) = attempt(floor, rng) {
            return arena;
        }
    }
}

/// `None` if the walls happen to part the riders, or to shut off much of the floor.
fn attempt(floor: &Arena, rng: &mut Rng) -> Option<Arena> {
    let width = floor.width();
    let height = floor.height();
    let symmetry = if rng.random_ratio(2, 3) {
        Symmetry::HalfTurn
    } else {
        Symmetry::Mirror
    };
    let twin = |point: Point| Point {
        x: width as i32 - 1 - point.x,
        y: match symmetry {
            Symmetry::HalfTurn => height as i32 - 1 - point.y,
            Symmetry::Mirror => point.y,
        },
    };
    let start = Point::new(
        rng.random_range(0..width.div_ceil(4)),
        rng.random_range(0..height),
    );
    let starts = [start, twin(start)];
    // Nobody should meet a wall before they have had time to see it.
    let is_runway = |point: Point| {
        let ahead = |start: &Point| start.towards(start.heading_to(twin(*start)));
        let is_near = |cell: Point| (cell.x - point.x).abs() + (cell.y - point.y).abs() <= 2;
        starts.iter().map(ahead).any(is_near)
    };

    let mut walls = vec![false; width * height];
    let mut wanted = walls.len() * rng.random_range(WALL_PERCENT) / 200;
    while wanted > 0 {
        for point in block(floor, rng).take(wanted) {
            wanted -= 1;
            for point in [point, twin(point)] {
                if let Some(index) = floor.index(point) {
                    walls[index] = !is_runway(point);
                }
            }
        }
    }
    without_pockets(&Arena::from_parts(width, walls, starts))
}

/// The cells of a bar or a small square, some of which may lie outside the arena.
fn block(floor: &Arena, rng: &mut Rng) -> impl Iterator<Item = Point> + use<> {
    let left = rng.random_range(0..floor.width());
    let top = rng.random_range(0..floor.height());
    let length = rng.random_range(2..=2 + floor.width().min(floor.height()) / 4);
    let (width, height) = match rng.random_range(0..5) {
        0 | 1 => (length, 1),
        2 | 3 => (1, length),
        _ => (2, 2),
    };
    (top..top + height).flat_map(move |y| (left..left + width).map(move |x| Point::new(x, y)))
}

/// Walls up the cells that nobody can reach.
fn without_pockets(arena: &Arena) -> Option<Arena> {
    let starts = Player::BOTH.map(|player| arena.start(player));
    let distances = arena.distances(starts[0], |point| !arena.is_wall(point));
    let walls: Vec<bool> = distances.iter().map(Option::is_none).collect();
    let is_roomy = walls.iter().filter(|&&wall| wall).count() * 4 <= walls.len();
    let arena = Arena::from_parts(arena.width(), walls, starts);
    (is_roomy && !arena.is_wall(starts[1])).then_some(arena)
}
