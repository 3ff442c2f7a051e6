//! The bitboard of a proof. An arena fits one integer, so a position is its own exact key.

use crate::tron::engine::position::CellId;
use crate::tron::{Heading, Point};

/// The largest arena. The sixteenth column keeps rows apart, and the eighth row holds a key's heads.
pub(super) const MAX_SIZE: (usize, usize) = (15, 7);

const ROW: u32 = 16;

/// A set of cells, a bit each. A head is a set of one.
pub(super) type Cells = u128;

pub(super) fn at(point: Point) -> Cells {
    1 << (ROW as i32 * point.y + point.x)
}

/// The engine's name for a set of one.
pub(super) fn cell(one: Cells) -> CellId {
    let index = one.trailing_zeros();
    CellId::at(Point::new((index % ROW) as usize, (index / ROW) as usize))
}

pub(super) fn towards(cells: Cells, heading: Heading) -> Cells {
    match heading {
        Heading::North => cells >> ROW,
        Heading::East => cells << 1,
        Heading::South => cells << ROW,
        Heading::West => cells >> 1,
    }
}

pub(super) fn neighbours(cells: Cells) -> Cells {
    cells >> ROW | cells << 1 | cells << ROW | cells >> 1
}

/// The cells of `free` that a rider at `head` can reach.
pub(super) fn flood(head: Cells, free: Cells) -> Cells {
    let mut reached = 0;
    let mut front = neighbours(head) & free;
    while front != 0 {
        reached |= front;
        front = neighbours(front) & free & !reached;
    }
    reached
}

/// Each cell as a set of one.
pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

pub(super) fn key(free: Cells, heads: [Cells; 2]) -> u128 {
    let [first, second] = heads.map(|head| u128::from(head.trailing_zeros()));
    free | first << 112 | second << 120
}
